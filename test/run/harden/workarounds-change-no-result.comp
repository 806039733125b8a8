// what: With every workaround on, each operation that one replaces still gives its value.
// options: --workaround=all
// storage 0:0 f32 -2 0.25 3 -0.25 u32 0*16
// expect 0:0 f32 -2 0.25 3 -0.25 hex 00ff4000 e07f2081 f32 0.2509804 -0.2519685 -1 2 2 0.25 -1 1 -2 i32 11 2 130

#version 450
layout(set = 0, binding = 0) buffer Data { vec4 v; uint packed[2]; float floats[9]; int picks[3]; };

float Trace(mat2 m) { return m[0][0] + m[1][1]; }
float Twice(mat2 m, float extra) { return Trace(m) + extra; }

int Pick(int key) {
  int result = 0;
  for (int turn = 0; turn < 2; ++turn) {
    switch (key + turn) {
      case -2: result += 1; continue;
      default: result += 10; break;
      case 3:
      case 4: if (turn == 0) break; return result + 2;
      case 7: result += 100;
      case 9: result += 20;
    }
  }
  return result;
}

void main() {
  packed = uint[](packUnorm4x8(v), packSnorm4x8(v));
  vec4 limited = clamp(v, vec4(-1), vec4(v.z - 2));
  floats = float[](unpackUnorm4x8(packed[0]).y, unpackSnorm4x8(packed[1]).w, unpackSnorm4x8(packed[1] - 1).x, -v.x, abs(v.x),
                   max(v.xy, v.wx).y, limited.x, limited.z, Twice(mat2(v), v.y));
  picks = int[](Pick(int(v.x)), Pick(int(v.z)), Pick(int(v.z) + 4));
}
