// what: a texel that is loaded, then overwritten, keeps its old value, although nothing names it in the output.
// options: --minify
#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, r32f) uniform image2D image;
layout(binding = 1) writeonly buffer Out { float old_values[]; };
void main() {
  ivec2 place = ivec2(gl_GlobalInvocationID.xy);
  float old = imageLoad(image, place).x;
  imageStore(image, place, vec4(100.0));
  old_values[place.y * 64 + place.x] = old;
}
