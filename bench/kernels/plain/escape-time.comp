// The Mandelbrot set: a short loop that nothing shows to end.
// dispatch: 64 64 1
// storage: 0 u32 256 f32 ?*524287
// storage: 1 f32 0*524288
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Input { uint size; };
layout(binding = 1) buffer Output { float results[]; };

void main() {
  vec2 c = vec2(gl_GlobalInvocationID.xy) / float(size) - vec2(1.5, 1);
  vec2 z = c;
  float turns = 0;
  while (dot(z, z) < 4 && turns < 400) {
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    ++turns;
  }
  results[gl_GlobalInvocationID.y * 2 * size + gl_GlobalInvocationID.x] = turns;
}
