// what: projection divides the coordinates and the reference
#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform sampler1D line;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  vec4 p = vec4(at.xyz, abs(at.w) + 1.5);
  pixel = textureProj(plane, p) + 2.0 * textureProjLodOffset(plane, p.xyw, 1.0, ivec2(1, 2)) +
          3.0 * textureProj(volume, p) + 5.0 * textureProj(line, p.xw);
  pixel.x += 16.0 * textureProj(shadow, p);
  pixel.y += 16.0 * textureProjLod(shadow, p.yxzw, 0.0);
}
