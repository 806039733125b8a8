// what: The position, the sample's place and the coverage, in a shader that runs per sample.
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(fract(gl_FragCoord.xy), gl_SamplePosition.x, float(gl_SampleMaskIn[0])); }
