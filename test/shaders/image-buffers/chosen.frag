// what: a fragment shader counts in an image, and reads one that an option keeps in a buffer
// options: --image-buffer colours
#version 450
layout(binding = 0, r32ui) uniform uimage2D counts;
layout(binding = 1, rgba8) readonly uniform image2D colours;
layout(location = 0) out vec4 pixel;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  if ((at.x + at.y) % 5 == 0) discard;
  imageAtomicAdd(counts, at / 4, 3u);
  pixel = imageLoad(colours, imageSize(colours) - 1 - at);
}
