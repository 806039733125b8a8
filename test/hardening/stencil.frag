#version 450
#extension GL_ARB_shader_stencil_export : require
#extension GL_NV_conservative_raster_underestimation : require

void main() { gl_FragStencilRefARB = gl_FragFullyCoveredNV ? 2 : 1; }
