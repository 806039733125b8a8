// what: Long arrays with padded elements are copied whole in both directions, twice, and the padding is left alone.
// storage 0:0 u32 1 9 9 9 2 9 9 9 3 9 9 9 4 9 9 9 5 9 9 9 6 9 9 9
// expect 0:0 u32 3 9 9 9 4 9 9 9 5 9 9 9 6 9 9 9 1 9 9 9 2 9 9 9

#version 450
layout(local_size_x = 1) in;
layout(binding = 0, std140) buffer Data { uint list[6]; };
void main() {
  for (int turn = 0; turn < 2; ++turn) {
    uint old[6] = list;
    uint turned[6];
    for (int i = 0; i < 6; ++i) turned[i] = old[(i + 1) % 6];
    list = turned;
  }
}
