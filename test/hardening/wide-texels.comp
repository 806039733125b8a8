#version 450
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_image_int64 : require
layout(binding = 0, r64ui) uniform u64image2D depths;
layout(binding = 1, r64i) uniform i64image2D copies;
layout(binding = 2) buffer Data { uint64_t depth; ivec2 place; };

void main() {
  imageAtomicMax(depths, place, depth);
  imageStore(copies, imageSize(copies) - place, i64vec4(imageLoad(depths, place)));
}
