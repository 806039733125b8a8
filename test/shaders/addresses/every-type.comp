// what: integers are cast to addresses, through which every width is loaded, stored and changed atomically
// target: vulkan1.2
#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_atomic_float : require
layout(local_size_x = 4) in;
struct Mixed { i8vec3 bytes; u16vec3 shorts; f16vec3 halves; int8_t flag; i64vec2 longs; double wide; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Records { Mixed at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Bytes { u8vec3 at[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float sum; float least; float most; float swapped[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(push_constant) uniform Push { uint64_t records; uvec2 bytes; Floats floats; Words words; };
layout(binding = 0) buffer Out { ivec4 seen[]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  Records all = Records(records + 48ul);
  Mixed one = all.at[id];
  one.bytes = -one.bytes.zxy;
  one.shorts += u16vec3(one.flag);
  one.halves = one.halves.yzx;
  one.longs = one.longs.yx * -0x123456789l;
  one.wide *= 3.0lf;
  all.at[id + 8] = one;
  all.at[id + 16].shorts[id % 3] = uint16_t(one.bytes.x);
  all.at[id + 16].halves.y = all.at[id].halves[id % 3];

  Bytes odd = Bytes(uint64_t(Bytes(bytes)) + 1);
  odd.at[id + 9] = odd.at[id].zyx + uint8_t(id);

  atomicAdd(floats.sum, float(id));
  atomicMin(floats.least, float(one.halves.x) - 1.0);
  atomicMax(floats.most, float(one.halves.y) + 1.0);
  float before = atomicExchange(floats.swapped[id], 2.5);

  Word first = Word(words), mine = first + id + 8;
  Word back = mine - 8;
  uint old = atomicCompSwap(back.value, back.value, mine.value + 1);
  seen[id] = ivec4(old, int(mine - first), int(uint64_t(back) == uint64_t(first)), int(clamp(before, -9, 9) * 64));
}
