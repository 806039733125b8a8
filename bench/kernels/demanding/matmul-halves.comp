// The product of two matrices of 128 by 128 halves, summed as floats, four columns to an invocation.
// dispatch: 4 16 1
// storage: 0 u32 128 0 f16 ?*32768
// storage: 1 f16 0*16384
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Input { uint size; f16vec4 values[]; };
layout(binding = 1) buffer Output { f16vec4 results[]; };

void main() {
  uvec2 at = gl_GlobalInvocationID.xy;
  uint width = size / 4;
  vec4 sum = vec4(0);
  for (uint k = 0; k < width; ++k) {
    vec4 left = vec4(values[at.y * width + k]);
    uint right = (size + 4 * k) * width + at.x;
    sum += left.x * vec4(values[right]) + left.y * vec4(values[right + width]);
    sum += left.z * vec4(values[right + 2 * width]) + left.w * vec4(values[right + 3 * width]);
  }
  results[at.y * width + at.x] = f16vec4(sum);
}
