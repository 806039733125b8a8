// what: a table of addresses in a buffer, and addresses in push constants and uniforms, with whole structs copied
// target: vulkan1.2
#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 4) in;
struct Vertex { vec3 position; float weights[2]; ivec2 bones; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Vertices { uint count; Vertex at[]; };
layout(buffer_reference, std140) readonly buffer Pose { layout(row_major) mat3x4 turn; mat3 scale; float bias[3]; };
layout(buffer_reference, std430) buffer Counters { int least; uint most; uint bits; int sum; };
layout(push_constant) uniform Push { uint shift; Vertices target; Counters counters; };
layout(binding = 0) uniform Frame { Pose poses[2]; };
layout(binding = 1) buffer Meshes { Vertices meshes[4]; Vertices chosen[8]; };
Vertices larger(Vertices a, Vertices b) { return a.count > b.count ? a : b; }
void main() {
  uint id = gl_GlobalInvocationID.x;
  Vertices mesh = larger(meshes[id & 3], meshes[(id + 1) & 3]);
  Pose pose = poses[id & 1];
  Vertex vertex = mesh.at[id + (shift & 3)];
  vertex.position = pose.scale * (vec4(vertex.position, 1) * pose.turn) + pose.turn[id % 3][id & 3];
  vertex.weights[id & 1] += pose.bias[id % 3];
  target.at[id] = vertex;
  target.at[id + 8].position[id % 3] = vertex.weights[0];
  chosen[id] = mesh;
  atomicMin(counters.least, vertex.bones.x - 3);
  atomicMax(counters.most, uint(vertex.bones.y) * 5u);
  atomicXor(counters.bits, 16u << id);
  atomicAdd(counters.sum, vertex.bones.x);
}
