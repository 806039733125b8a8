// Shows that guard bytes can be hit: without robustness, this writes just past its buffer.
#version 450
layout(set = 0, binding = 0) buffer Data { uint values[]; };

void main() { values[values.length()] = 1; }
