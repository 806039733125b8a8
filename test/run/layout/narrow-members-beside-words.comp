// what: Structs of 8-, 16- and 32-bit members lie in a runtime array after a header, whose length is asked for.
// storage 0:0 hex 1 fffe80ff 5 00037f01 6
// expect 0:0 hex 2 fffd80ff ffffff82 0003ff01 6

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
struct Item { uint8_t a; int8_t b; int16_t c; int d; };
layout(binding = 0) buffer Data { int i; Item items[]; };
void main() {
  items[0].d = int(items[i - 1].b) + 2;
  items[i - 1].c -= int16_t(1);
  items[i].b = int8_t(items[0].a);
  i = items.length();
}
