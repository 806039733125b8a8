#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(location = 0) flat in dvec4 far;
layout(location = 2) flat in uint64_t key;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(far) * float(uint(key >> 40)); }
