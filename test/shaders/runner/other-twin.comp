// what: the shader stores to another layer than its twin.
// verdict: differs seed 1.0: the twin is not the original
// twin: other-texel.comp
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const int layer = 1;
layout(binding = 0, rgba8) writeonly uniform image2DArray image;
void main() { imageStore(image, ivec3(3, 2, layer + 1), vec4(0.5)); }
