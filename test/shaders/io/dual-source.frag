// what: two outputs at one location feed dual-source blending.
#version 450
layout(location = 0) in vec4 value;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 weight;
void main() {
  color = value;
  weight = value.wzyx * 3.0;
}
