// what: an index takes an address more than 2^31 bytes, and more than 2^32
// target: vulkan1.2
// storage 0:0 addr 16 i32 150000000 -300000000
// storage 0:998 u32 0*12
// expect 0:998 u32 0*4 1 2 3 0 4 0 0 0
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(buffer_reference) buffer Rows { uvec4 rows[]; };
layout(binding = 0) buffer Root { Rows start; int ahead; int back; };

void main() {
  Rows below = Rows(uint64_t(start) - 2400000000ul);
  below.rows[150000000].x = 1;
  below.rows[ahead].y = 2;
  Rows(uint64_t(start) + 4800000000ul).rows[back].z = 3;
  Rows(uint64_t(start) - 4800000000ul).rows[2 * ahead + 1].x = 4;
}
