// what: the twin of narrow.spvasm, in which one invocation does the work of all, on whole words
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint given[8]; uint bytes[4]; int shorts[8]; };
uint byteAt(int i) { return bitfieldExtract(bytes[i / 4], i % 4 * 8, 8); }
int shortAt(int i) { return bitfieldExtract(shorts[i / 2], i % 2 * 16, 16); }
void setByte(int i, uint value) { bytes[i / 4] = bitfieldInsert(bytes[i / 4], value, i % 4 * 8, 8); }
void setShort(int i, int value) { shorts[i / 2] = bitfieldInsert(shorts[i / 2], value, i % 2 * 16, 16); }
int signedByte(uint value) { return bitfieldExtract(int(value), 0, 8); }
void main() {
  if (gl_LocalInvocationIndex > 0) return;
  for (int id = 0; id < 8; id++) {
    uint value = given[id] * 0x9e3779b9u, small = value & 255;
    int medium = bitfieldExtract(int(value), 0, 16);
    given[id] = uint(shortAt(id + 8) << 8) | byteAt(id + 8);
    setByte(0, byteAt(0) + small);
    setByte(1, min(signedByte(byteAt(1)), signedByte(small)));
    setByte(2, max(byteAt(2), small));
    setByte(3, byteAt(3) - 1);
    setByte(4, byteAt(4) ^ small);
    setByte(5, byteAt(5) & small);
    setByte(id + 8, small);
    setShort(0, shortAt(0) - medium);
    setShort(1, max(shortAt(1), medium));
    setShort(2, min(shortAt(2) & 0xffff, medium & 0xffff));
    setShort(3, shortAt(3) | medium);
    if (id % 2 == 0) setShort(id + 8, medium);
  }
}
