// what: a volatile image is read again after each write through another variable on its binding
#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, r32ui) volatile readonly uniform uimage2D watched;
layout(binding = 0, r32ui) coherent writeonly uniform uimage2D target;
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  uvec4 before = imageLoad(watched, at);
  imageStore(target, at, before * 3 + 1);
  imageStore(target, at, imageLoad(watched, at) * 5 + before);
}
