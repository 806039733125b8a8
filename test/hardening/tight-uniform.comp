#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_8bit_storage : require
layout(constant_id = 0) const int COUNT = 20;
layout(binding = 0) buffer Data { uint word; };
layout(binding = 1, std430) uniform Table { uint8_t bytes[COUNT]; };

void main() { word = uint(bytes[word]); }
