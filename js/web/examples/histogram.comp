#version 450
layout(local_size_x = 16, local_size_y = 16) in;
layout(constant_id = 0) const float exposure = 1.0;
layout(set = 0, binding = 0) uniform sampler2D frame;
layout(set = 0, binding = 1) buffer Histogram { uint bins[256]; } histogram;

shared uint partial_bins[256];

void main() {
  partial_bins[gl_LocalInvocationIndex] = 0;
  barrier();
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(texel, textureSize(frame, 0)))) {
    float luminance = dot(texelFetch(frame, texel, 0).rgb, vec3(0.2126, 0.7152, 0.0722));
    atomicAdd(partial_bins[uint(clamp(luminance * exposure, 0.0, 1.0) * 255.0)], 1);
  }
  barrier();
  atomicAdd(histogram.bins[gl_LocalInvocationIndex], partial_bins[gl_LocalInvocationIndex]);
}
