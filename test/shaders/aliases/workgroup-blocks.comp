// what: workgroup blocks of floats, bytes, matrices and atomics overlap
// target: vulkan1.2
#version 460
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 8) in;
shared Vectors { vec4 vectors[8]; };
shared Bytes { layout(offset = 4) uint8_t bytes[60]; i16vec2 shorts[16]; };
layout(scalar) shared Matrices { float skipped; layout(row_major) mat3x2 matrices[4]; };
shared Counters { layout(offset = 128) uint count; uint64_t longs[2]; };
layout(binding = 0) buffer Data { vec4 given[16]; uvec4 bits[16]; vec2 columns[16]; };
void main() {
  uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationIndex;
  vectors[lane] = given[id];
  if (lane == 0) count = 5;
  barrier();
  columns[id] = matrices[lane & 3][lane % 3];
  uvec2 seen = uvec2(bytes[lane * 7], shorts[lane].y);
  atomicAdd(count, lane);
  barrier();
  bytes[lane * 3] = uint8_t(lane);
  if (lane < 2) longs[lane] = uint64_t(count) << (28 + lane);
  barrier();
  bits[id] = uvec4(seen, floatBitsToUint(vectors[lane / 4][lane & 3]), uint(longs[lane & 1] >> 8));
}
