// Counts into the start of an array and reads the rest of it plainly, so that every read becomes an atomic.
// dispatch: 256 1 1
// storage: 0 u32 0*256 ?*262144
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Memory { uint words[]; };

void main() {
  uint largest = 0;
  for (uint i = 0; i < 16; ++i) largest = max(largest, words[256 + gl_GlobalInvocationID.x * 16 + i]);
  atomicAdd(words[largest >> 24], 1);
}
