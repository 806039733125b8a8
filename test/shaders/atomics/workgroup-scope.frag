// what: an atomic and a fence with the workgroup's scope, which Vulkan forbids outside a compute shader
// twin: device-scope.frag
#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint counts[4]; };
layout(location = 0) out vec4 color;
void main() {
  atomicAdd(counts[int(gl_FragCoord.x) & 3], uint(gl_FragCoord.y), gl_ScopeWorkgroup, 0, 0);
  memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
  color = vec4(1);
}
