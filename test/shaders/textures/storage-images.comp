// what: storage images of each shape and access, cubes among them
#version 450
layout(local_size_x = 2, local_size_y = 2) in;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba16f) uniform writeonly imageCube cube;
layout(binding = 2, r32i) uniform iimage3D volume;
layout(binding = 3, rgba32ui) uniform writeonly uimageCubeArray cubes;
layout(binding = 4, r32f) uniform image1DArray lines;
void main() {
  ivec2 p = ivec2(gl_LocalInvocationID.xy);
  if (gl_WorkGroupID != uvec3(0)) return;
  imageStore(cube, ivec3(p, 4), imageLoad(source, p) + vec4(imageSize(cube), imageSize(lines)));
  imageStore(volume, ivec3(p, 1), imageLoad(volume, ivec3(p, 1)) ^ 5);
  imageStore(cubes, ivec3(p, 6 * imageSize(cubes).z - 2), uvec4(imageSize(cubes), p.x));
  imageStore(lines, p, imageLoad(lines, p) * 2.0);
}
