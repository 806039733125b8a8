// A specialization constant sizes every kind of array. `far` is past the end of each.
#version 450
layout(constant_id = 4) const int COUNT = 2;
layout(binding = 0) buffer Data { int far; int results[7]; };
layout(binding = 1) buffer Block { ivec3 padded[COUNT]; } blocks[COUNT];
struct Holder { int first; int rest[COUNT]; };
int numbers[2 * COUNT];
shared int tile[COUNT][COUNT];

int Sum(int values[COUNT]) {
  int sum = 0;
  for (int i = 0; i < COUNT; ++i) sum += values[i];
  return sum;
}

void main() {
  int local[COUNT];
  Holder holder;
  int unwritten = 0;
  for (int i = 0; i < COUNT; ++i) {
    unwritten |= local[i] | holder.rest[i];
    local[i] = 10 * (i + 1);
    holder.rest[i] = i + 1;
    for (int j = 0; j < COUNT; ++j) {
      unwritten |= tile[i][j] | numbers[j];
      tile[i][j] = (i + 1) * (j + 1);
    }
  }
  for (int i = 0; i < 2 * COUNT; ++i) numbers[i] = 10 * (i + 1);
  results = int[](local.length(), local[far], numbers[far], Sum(holder.rest), holder.rest[far], unwritten, tile[far][far]);
  blocks[far].padded[far] = ivec3(1);
}
