// what: bytes, shorts, 64-bit integers, row-major matrices and structs are reached through addresses, some odd
// target: vulkan1.2
// storage 0:0 addr 16 u32 0*4
// storage 0:998 u32 0*4 hex 44332211 88776655 ffffffff 00000001 f32 1 2 3 4 u32 0*4
// expect 0:0 u32 _ _ 68 26197 2 1
// expect 0:998 u32 0*4 hex 44332211 88aa6655 00000000 00000002 f32 1 2 3 4 2 4 1 3
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
struct Columns { vec2 second; vec2 first; };
layout(buffer_reference, buffer_reference_align = 1) buffer Byte { uint8_t value; };
layout(buffer_reference, buffer_reference_align = 2) buffer Shorts { uint16_t values[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Record {
  uint64_t count;
  layout(row_major) mat2 turn;
  Columns columns;
};
layout(binding = 0) buffer Root { Byte start; uint result[4]; };
uint readBack(Byte end, int back) { return uint((end - back).value); }
void main() {
  Byte end = start + 7;
  result[0] = readBack(end, 4);
  result[1] = uint(Shorts(start + 2).values[1]);
  (end - 1).value = uint8_t(0xaa);
  Record record = Record(uvec2(start + 8));
  record.count += 1;
  record.columns = Columns(record.turn[1], record.turn[0]);
  result[2] = uint(record.count >> 32);
  result[3] = uint(uint64_t(end) > uint64_t(start));
}
