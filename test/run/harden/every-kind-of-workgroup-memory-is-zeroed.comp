// what: Scalars, atomics, arrays of arrays, structs and an array sized by a constant all start at zero in every group.
// dispatch: 8 1 1
// storage 0:0 u32 77*8
// expect 0:0 u32 0*8

#version 450
layout(local_size_x = 3, local_size_y = 2) in;
layout(constant_id = 0) const int kCount = 23;
layout(set = 0, binding = 0) buffer Dst { uint seen[]; };
struct Cell { uint flag; uvec2 rows[11]; };
shared uint single;
shared uint counter;
shared uint grid[5][1][7];
shared Cell cell;
shared Cell cells[kCount];

void main() {
  if (gl_LocalInvocationIndex != 5) return;
  uint sum = single | atomicExchange(counter, 9) | cell.flag;
  single = cell.flag = 9;
  for (int i = 0; i < 35; i++) {
    sum |= grid[i / 7][0][i % 7] | cell.rows[i % 11].y | cells[i % kCount].flag | cells[i % kCount].rows[i % 11].x;
  }
  for (int i = 0; i < 35; i++) {
    grid[i / 7][0][i % 7] = cell.rows[i % 11].y = cells[i % kCount].flag = cells[i % kCount].rows[i % 11].x = 9;
  }
  seen[gl_WorkGroupID.x] = sum;
}
