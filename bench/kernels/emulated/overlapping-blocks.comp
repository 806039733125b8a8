// A workgroup fills its memory as vectors, and then reduces it as floats.
// target: vulkan1.2
// dispatch: 512 1 1
// storage: 0 f32 ?*131072
// storage: 1 f32 0*32768
#version 450
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Input { vec4 values[]; };
layout(binding = 1) buffer Output { float results[]; };
shared Vectors { vec4 vectors[64]; };
shared Floats { float floats[256]; };

void main() {
  uint own = gl_LocalInvocationID.x;
  vectors[own] = values[gl_GlobalInvocationID.x];
  barrier();
  float sum = 0;
  for (uint i = 0; i < 16; ++i) sum += floats[(own + 16 * i) & 255];
  results[gl_GlobalInvocationID.x] = sum;
}
