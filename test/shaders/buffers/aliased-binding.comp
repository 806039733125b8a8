// what: two blocks view one buffer.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Words { uint words[]; };
layout(binding = 0) buffer Vectors { uvec4 vectors[]; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  words[i * 4u + 1u] += 7u;
  vectors[i] = vectors[i].yzwx * 3u;
}
