// what: a tree reduction in workgroup memory, whose size is a specialization constant.
#version 450
layout(local_size_x = 16, local_size_x_id = 3) in;
layout(binding = 0) readonly buffer In { int values[]; };
layout(binding = 1) buffer Out { uint groups; int largest; int sums[]; };
shared int partial[gl_WorkGroupSize.x];
void main() {
  uint id = gl_LocalInvocationID.x;
  partial[id] = values[gl_GlobalInvocationID.x];
  atomicMax(largest, partial[id]);
  for (uint step = 1u; step < gl_WorkGroupSize.x; step *= 2u) {
    barrier();
    if (id % (2u * step) == 0u && id + step < gl_WorkGroupSize.x) partial[id] += partial[id + step];
  }
  if (id == 0u) {
    sums[gl_WorkGroupID.x] = partial[0];
    atomicAdd(groups, 1u);
  }
}
