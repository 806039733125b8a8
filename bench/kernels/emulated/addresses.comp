// A sparse matrix times a vector, with every array behind an address.
// target: vulkan1.2
// dispatch: 256 1 1
// uniform: 0 address 16 address 1048592 address 2097168 address 2162704
// storage: 998 u32 0*4 ?*262144 f32 ?*278528 0*16384
#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
layout(binding = 0) uniform Arguments { Words columns; Floats entries; Floats vector; Floats results; };

void main() {
  uint row = gl_GlobalInvocationID.x;
  float sum = 0;
  for (uint i = 16 * row; i < 16 * row + 16; ++i) sum += entries.at[i] * vector.at[columns.at[i] & 16383];
  results.at[row] = sum;
}
