// what: records that start inside a word are reached through their bytes and shorts, though they also have a word
// target: vulkan1.2
// uniform 0:999 addr 18 addr 33
// storage 0:998 hex 0 0 0 0 22221111 44443333 66665555 0 d4c3b2a1 0 0
// storage 0:0 u32 0 0
// expect 0:0 hex 2222 c3
// expect 0:998 hex 0 0 0 0 22221111 4444abcd 66665555 0 d4c37fa1
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference, buffer_reference_align = 2) buffer Shorts { uint16_t tag, size; uint value; };
layout(buffer_reference, buffer_reference_align = 1) buffer Bytes { uint8_t tag, size; uint value; };
layout(push_constant) uniform Push { Shorts shorts; Bytes bytes; };
layout(binding = 0) buffer Out { uint seen[2]; };
void main() {
  seen[0] = shorts.tag;
  seen[1] = bytes.size;
  shorts.size = uint16_t(0xabcd);
  bytes.tag = uint8_t(0x7f);
}
