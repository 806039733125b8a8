// what: the twin of workgroup-scope.frag
#version 450
layout(binding = 0) buffer Data { uint counts[4]; };
layout(location = 0) out vec4 color;
void main() {
  atomicAdd(counts[int(gl_FragCoord.x) & 3], uint(gl_FragCoord.y));
  color = vec4(1);
}
