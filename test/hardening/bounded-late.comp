// A specialization constant sizes arrays that a stride or a later member bounds. `far` is past the end of each.
#version 450
layout(constant_id = 0) const int COUNT = 2;
struct Cells { int cells[COUNT]; };
struct Row { int first; int rest[COUNT]; };
layout(binding = 0) buffer Data { int far; int before[COUNT]; layout(offset = 16) int after; Cells grid[2]; };
layout(binding = 1) buffer Rows { Row rows[]; };

void main() {
  before[far] = 1;
  grid[far].cells[far] = 2;
  rows[far].rest[far] = 3;
}
