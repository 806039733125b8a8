// what: Each invocation stores its own lane of a vector, in workgroup memory and in a buffer.
// storage 0:0 f32 9 0 0 0 0*8 7 7 7 7
// expect 0:0 f32 9 0 0 0 4 5 6 7 0 1 2 3 4 6 8 10

#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { float first; vec4 list[2]; vec4 sum; };
shared vec4 tile[2];
void main() {
  uint i = gl_LocalInvocationIndex;
  tile[i / 4u][i % 4u] = float(i);
  barrier();
  list[i / 4u][i % 4u] = tile[1u - i / 4u][i % 4u];
  if (i == 0u) sum = tile[0] + tile[1];
}
