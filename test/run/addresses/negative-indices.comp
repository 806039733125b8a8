// what: an index behind an address is signed, for bytes and shorts as for words
// target: vulkan1.2
// uniform 0:999 addr 24
// storage 0:998 hex 0 0 0 0 5 44332211 0 0
// storage 0:0 i32 -1 0 0 0
// expect 0:0 i32 -1 hex 44 4433 5
// expect 0:998 hex 0 0 0 0 abcd0005 44332211 0 0
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference, buffer_reference_align = 1) buffer Bytes { uint8_t at[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Shorts { uint16_t at[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(push_constant) uniform Push { Bytes bytes; };
layout(binding = 0) buffer Data { int back; uint seen[3]; };
void main() {
  seen[0] = bytes.at[back];
  seen[1] = Shorts(bytes).at[back];
  seen[2] = Words(bytes).at[2 * back];
  Shorts(bytes).at[3 * back] = uint16_t(0xabcd);
}
