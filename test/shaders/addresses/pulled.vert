// what: a vertex shader pulls its vertices from a heap that is only read
// target: vulkan1.2
#version 460
#extension GL_EXT_buffer_reference : require
struct Vertex { vec3 position; float u; vec3 normal; float v; };
layout(buffer_reference, std430) buffer Vertices { Vertex at[]; };
layout(buffer_reference, std430) buffer Mesh { mat4 model; Vertices vertices; };
layout(push_constant) uniform Push { mat4 view; Mesh mesh; };
layout(location = 0) out vec3 normal;
layout(location = 1) out vec2 uv;
void main() {
  Vertex vertex = mesh.vertices.at[gl_VertexIndex];
  gl_Position = view * mesh.model * vec4(vertex.position.xy * 2 - 1, 0.5, 1);
  normal = mat3(mesh.model) * vertex.normal;
  uv = vec2(vertex.u, vertex.v);
}
