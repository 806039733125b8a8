// what: implicit sampling of every dimension, with layers that must be rounded
#version 450
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2D plane;
layout(binding = 2) uniform sampler2DArray planes;
layout(binding = 3) uniform sampler3D volume;
layout(binding = 4) uniform samplerCube cube;
layout(binding = 5) uniform samplerCubeArray cubes;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  pixel = texture(line, at.x) + 2.0 * texture(plane, at.xy) + 3.0 * texture(planes, vec3(at.xy, 0.7)) +
          5.0 * texture(planes, vec3(at.yx, at.z * 3.0)) + 7.0 * texture(volume, at.xyz) +
          11.0 * texture(cube, at.xyz - 0.4) + 13.0 * texture(cubes, vec4(at.xyz - 0.4, 0.6));
}
