// what: an option moves an image to a buffer, where a barrier for images still hands texels to other invocations
// options: --image-buffer tile
// storage 0:0 u32 4 1 1 16 1 0*59 f32 0*4
// storage 0:1 f32 0*4
// expect 0:1 f32 3 2 1 0
#version 450
layout(local_size_x = 4) in;
layout(binding = 0, r32f) coherent uniform image2D tile;
layout(binding = 1) buffer Out { float reversed[]; };
void main() {
  int i = int(gl_LocalInvocationIndex);
  imageStore(tile, ivec2(i, 0), vec4(i));
  memoryBarrierImage();
  barrier();
  reversed[i] = imageLoad(tile, ivec2(3 - i, 0)).x;
}
