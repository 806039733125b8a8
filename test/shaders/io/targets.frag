// what: colour outputs of every width and class, with a gap between their locations.
#version 450
layout(location = 0) in vec4 value;
layout(location = 0) out float one;
layout(location = 1) out ivec2 two;
layout(location = 2) out vec3 three;
layout(location = 4) out uvec4 four;
void main() {
  one = value.w;
  two = ivec2(gl_FragCoord.yx) - 15;
  three = value.zxy;
  four = uvec4(gl_FragCoord.xyxy) * uvec4(1, 2, 3, 4);
}
