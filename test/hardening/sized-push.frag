// Its push constants end in an array that a specialization constant sizes.
#version 450
layout(constant_id = 0) const int COUNT = 4;
layout(push_constant) uniform Push { int chosen; float depths[COUNT]; };

void main() { gl_FragDepth = depths[chosen]; }
