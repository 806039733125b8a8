// what: formats that a core device cannot read and write convert by Vulkan's rules; outside, a load is zero and a store is lost
// options: --target core
// storage 0:0 u32 2 1 1 16 1 0*59 hex 40003c00 bc004200 0 0
// storage 0:1 u32 3 2 1 4 2 0*59 hex aaff8000 aa111111
// storage 0:2 u32 3 1 1 12 1 0*59 hex 702003c0 0 0
// storage 0:3 f32 1e9 -1e9 65519 0*13
// expect 0:0 _*64 hex 40003c00 bc004200 fc007c00 c0007bff
// expect 0:1 _*64 hex aaff8000 aa11ff40
// expect 0:2 _*64 hex 702003c0 f7c007bf 00000fc0
// expect 0:3 f32 _*4 1 2 3 -1 0 0 0 1 1 2 0.5 1
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, rgba16f) uniform image2D halves;
layout(binding = 1, r8) uniform image2D bytes;
layout(binding = 2, r11f_g11f_b10f) uniform image2D small;
layout(binding = 3) buffer Data { vec4 large; vec4 seen[]; };
void main() {
  seen[0] = imageLoad(halves, ivec2(0, 0));
  imageStore(halves, ivec2(1, 0), vec4(large.xyz, -2));
  seen[1] = imageLoad(bytes, ivec2(3, 0));
  imageStore(bytes, ivec2(0, 1), imageLoad(bytes, ivec2(1, 0)) * 0.5);
  imageStore(bytes, ivec2(1, 1), large);
  imageStore(bytes, ivec2(3, 1), vec4(0));
  seen[2] = imageLoad(small, ivec2(0, 0));
  imageStore(small, ivec2(1, 0), large.xyxw);
  imageStore(small, ivec2(2, 0), vec4(uintBitsToFloat(0x7f800000u + uint(large.w)), 1.0 / 1048576.0, 0, 0));
}
