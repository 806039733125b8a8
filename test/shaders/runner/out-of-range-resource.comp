// what: an index passes the end of an unsized array of buffers, and lands on the next binding.
// verdict: inconclusive
// options: --array-length tables=8
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform Table { float entry; } tables[];
layout(binding = 1) uniform Next { float other; };
layout(binding = 2) buffer Data { uint index; float result; };
void main() { result = tables[8u + index % 1u].entry + other; }
