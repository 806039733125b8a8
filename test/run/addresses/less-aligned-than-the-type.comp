// what: words, shorts and 64-bit integers are loaded and stored at any byte, where the reference promises no more
// target: vulkan1.2
// storage 0:0 addr 16 u32 0*5
// storage 0:998 u32 0*4 hex 03020100 07060504 0b0a0908 ffffffff*5
// expect 0:0 u32 _ _ hex 04030201 0403 05040302 06050403 0a090807
// expect 0:998 u32 0*4 hex 03020100 07060504 0b0a0908 020100ff 66ffff03 44332255 88776655 ffffff99
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Word { uint value; };
layout(buffer_reference, scalar, buffer_reference_align = 2) buffer EvenWord { uint value; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Short { uint16_t value; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Long { uint64_t value; };
layout(binding = 0) buffer Root { uint64_t start; uint result[5]; };
void main() {
  result[0] = Word(start + 1).value;
  result[1] = Short(start + 3).value;
  result[2] = EvenWord(start + 2).value;
  uvec2 halves = unpack32(Long(start + 3).value);
  result[3] = halves.x;
  result[4] = halves.y;
  Word(start + 13).value = Word(start).value;
  Short(start + 19).value = 0x5566us;
  Long(start + 21).value = 0x9988776655443322ul;
}
