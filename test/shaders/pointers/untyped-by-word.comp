// what: the twin of untyped.spvasm, on arrays of words
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Source { uint source[]; };
layout(binding = 1) buffer Target { uint target[]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  uvec4 seen;
  for (uint i = 0; i < 4; i++) seen[i] = id < 2 ? source[4 * id + i] : target[4 * id + i];
  uvec4 result = uvec4(seen.wyz, source.length());
  for (uint i = 0; i < 4; i++) target[4 * id + 16 + i] = result[i];
  atomicAdd(target[32], seen.y);
}
