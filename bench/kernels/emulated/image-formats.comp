// Blends a frame into an rgba16float image in place, which core WebGPU cannot both read and write.
// options: --target core
// dispatch: 32 32 1
// texture: 0 rgba8unorm 2d 256 256 1
// image: 1 rgba16float 2d 256 256 1
#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform texture2D frame;
layout(binding = 1, rgba16f) uniform image2D history;

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  imageStore(history, at, mix(imageLoad(history, at), texelFetch(frame, at, 0), 0.1));
}
