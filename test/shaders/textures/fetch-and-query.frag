// what: fetches with levels, offsets and samples, and every query
#version 450
layout(binding = 0) uniform sampler2D plane;
layout(binding = 1) uniform isampler2DArray planes;
layout(binding = 2) uniform usampler3D volume;
layout(binding = 3) uniform sampler2DMS samples;
layout(binding = 4) uniform samplerCubeArray cubes;
layout(binding = 5) uniform sampler1D line;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 pixel;
void main() {
  ivec2 p = ivec2(gl_FragCoord.xy) & 1;
  pixel = texelFetch(plane, p, 1) + 2.0 * texelFetchOffset(plane, p + 1, 0, ivec2(-1, 1)) +
          vec4(texelFetch(planes, ivec3(p, 1), 0) & 15) + vec4(texelFetch(volume, ivec3(p, 1), 0) & 15u) +
          3.0 * texelFetch(samples, p, 2) + 5.0 * texelFetch(line, p.x, 0);
  pixel.xyz += vec3(textureSize(planes, 1) + 2 * textureSize(volume, 0) + 3 * textureSize(cubes, 0));
  pixel.w += float(textureQueryLevels(plane) + 8 * textureSamples(samples) + textureSize(samples).y + textureSize(line, 0));
}
