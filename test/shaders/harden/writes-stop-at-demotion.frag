// A demoted invocation still feeds its neighbours' derivatives, but no longer writes buffers or images.
#version 450
#extension GL_EXT_demote_to_helper_invocation : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) buffer Data { uint survivors; uint marks[16]; };
layout(set = 0, binding = 1, r32ui) uniform writeonly uimage2D image;

void DemoteOddColumns() {
  if ((int(gl_FragCoord.x) & 1) == 1) demote;
}

void main() {
  DemoteOddColumns();
  uint column = uint(gl_FragCoord.x);
  atomicAdd(survivors, 1);
  marks[column & 15] = 7;
  imageStore(image, ivec2(column & 3, 0), uvec4(7));
  color = vec4(dFdxFine(uv * gl_FragCoord.x), uv);
}
