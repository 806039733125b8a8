// Blends four row-major matrices, picked from a uniform array, for each vertex.
// dispatch: 512 1 1
// storage: 0 f32 ?*393216
// storage: 1 f32 0*131072
// uniform: 2 f32 ?*768
#version 450
layout(local_size_x = 64) in;
struct Vertex { vec4 place; vec4 weights; vec4 joints; };
layout(binding = 0) readonly buffer Input { Vertex vertices[]; };
layout(binding = 1) buffer Output { vec4 places[]; };
layout(binding = 2, row_major) uniform Skeleton { mat4x3 bones[64]; };

void main() {
  Vertex vertex = vertices[gl_GlobalInvocationID.x];
  uvec4 joints = uvec4(vertex.joints * 63);
  mat4x3 blend = mat4x3(0);
  for (int i = 0; i < 4; ++i) blend += bones[joints[i]] * vertex.weights[i];
  places[gl_GlobalInvocationID.x] = vec4(blend * vertex.place, 1);
}
