// what: neighbouring pixels sample different elements of an array, at the level that their coordinates give
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D maps[2];
layout(binding = 1) uniform sampler2DShadow shadows[2];
layout(location = 0) out vec4 colour;
void main() {
  vec2 at = gl_FragCoord.xy * 0.26;
  int which = int(gl_FragCoord.x) & 1;
  colour = texture(maps[nonuniformEXT(which)], at) + texture(shadows[nonuniformEXT(which)], vec3(at, 0.5));
}
