// what: arrays of buffers with different types and lengths on one binding share their elements
// storage 0:0 u32 1 0
// storage 0:30 f32 1.5 0
// storage 0:60 f32 4 0
// expect 0:0 u32 1 0x3fc00000
// expect 0:30 f32 1.5 5.5
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint word[]; } words[2];
layout(binding = 0) buffer Floats { float value[]; } floats[3];
void main() {
  uint i = words[0].word[0];
  words[0].word[1] = words[i].word[0];
  floats[i].value[1] = floats[i].value[0] + floats[i + 1u].value[0];
}
