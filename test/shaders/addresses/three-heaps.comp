// what: addresses that are chosen at run time lie in three heaps
// target: vulkan1.2
// options: --heaps=3
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 4) in;
layout(buffer_reference, std430) buffer Column { uint total; vec4 at[16]; };
layout(binding = 0) buffer Table { Column columns[5]; Column picked[8]; };
void main() {
  uint id = gl_GlobalInvocationID.x;
  Column from = columns[id % 5], to = columns[(id + 2) % 5];
  to.at[id + 8] = from.at[id].wzyx;
  atomicAdd(from.total, id);
  picked[id] = to;
}
