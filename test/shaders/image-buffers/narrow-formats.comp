// what: packed, narrow and normalised formats that a core device cannot store, with values outside their range
// options: --target core
#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, r8) uniform image2D r8;
layout(binding = 1, rg8_snorm) uniform image2D rg8;
layout(binding = 2, r11f_g11f_b10f) uniform image2D small;
layout(binding = 3, rgb10_a2) uniform image2D tens;
layout(binding = 4, r16f) uniform image2D r16;
layout(binding = 5, rg16) uniform image2D rg16;
layout(binding = 6, r8i) uniform iimage2D bytes;
layout(binding = 7) buffer Data { vec4 given[64]; vec4 seen[]; };
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  int id = at.y * 8 + at.x;
  seen[4 * id] = imageLoad(r8, at) + 2 * imageLoad(rg8, at);
  seen[4 * id + 1] = imageLoad(small, at);
  seen[4 * id + 2] = imageLoad(tens, at) + 2 * imageLoad(rg16, at);
  seen[4 * id + 3] = imageLoad(r16, at) + imageLoad(bytes, at);
  vec4 value = given[id] * 1.5 - 0.25;
  imageStore(r8, at, value);
  imageStore(rg8, at, value);
  imageStore(small, at, value * 40);
  imageStore(tens, at, value);
  imageStore(r16, at, value);
  imageStore(rg16, at, value);
  imageStore(bytes, at, ivec4(id * 3 - 100));
}
