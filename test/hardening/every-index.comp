// Writes and reads through every kind of index, with each of the wild values that it is given.
#version 450
struct Record { vec4 lanes; mat4 columns; uint words[4]; };
layout(set = 0, binding = 0) readonly buffer Indices { int wild[]; };
layout(set = 0, binding = 1) buffer Fixed { Record record; Record records[2]; uint grid[2][2]; };
layout(set = 0, binding = 2) buffer Growing { uint head; uint tail[]; };
layout(set = 0, binding = 3) buffer Nested { Record list[]; };
layout(set = 0, binding = 4) buffer Element { uint word[4]; } elements[2];
layout(set = 0, binding = 5, row_major) buffer Rows { mat4 rows; };
layout(set = 0, binding = 6) uniform Table { uvec4 table[2]; };
layout(set = 0, binding = 7) buffer Seen { uint seen; };
shared uint tile[4];

void main() {
  uint own[4] = uint[](1, 2, 3, 4);
  for (int n = 0; n < wild.length(); ++n) {
    int i = wild[n];
    seen |= floatBitsToUint(record.lanes[i]) | floatBitsToUint(record.columns[i][i]) | records[i].words[i] | grid[i][i];
    seen |= tail[i] | list[i].words[i] | elements[i].word[i] | floatBitsToUint(rows[i][i]) | table[i][i] | own[i] | tile[i];
    record.lanes[i] = 0;
    record.columns[i] = vec4(0);
    records[i].columns[i][i] = 0;
    grid[i][i] = 1;
    tail[i] = 1;
    tail[uint(i) / 2 + 1] = 1;
    list[i] = Record(vec4(0), mat4(0), own);
    elements[i].word[i] = 1;
    rows[i] = vec4(0);
    atomicAdd(tail[i], 1);
    own[i] = 1;
    tile[i] = 1;
  }
}
