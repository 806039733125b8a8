#version 450
layout(local_size_x = 32, local_size_y = 16) in;
layout(binding = 0) buffer Count { uint count; };

void main() { atomicAdd(count, 1); }
