// See per-sample.vert. The products tell the samples apart in their mean.
#version 450
layout(location = 0) out vec4 result;

void main() { result = vec4(gl_SamplePosition, fract(gl_FragCoord.xy)) * (1 + gl_SampleID); }
