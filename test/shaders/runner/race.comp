// what: invocations read what their neighbours write, with no barrier.
// verdict: inconclusive unstable
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Data { uint words[]; };
void main() { words[gl_GlobalInvocationID.x + 1u] = words[gl_GlobalInvocationID.x] * 3u + gl_GlobalInvocationID.x + 1u; }
