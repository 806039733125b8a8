// what: the translation stores to another layer.
// verdict: differs
// options: --overrides 0=2
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const int layer = 1;
layout(binding = 0, rgba8) writeonly uniform image2DArray image;
void main() { imageStore(image, ivec3(3, 2, layer), vec4(0.5)); }
