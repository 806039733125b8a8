// Reads words before and after it writes one of their bytes through another view.
#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(push_constant) uniform Push { layout(offset = 17) uint8_t value; };
layout(binding = 0) buffer Words { uint words[]; };
layout(binding = 0) buffer Bytes { uint8_t bytes[]; };

void main() {
  uint before = words[0];
  bytes[before] = value;
  words[2] = words[0];
  words[1] = before;
}
