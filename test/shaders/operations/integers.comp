// what: every integer operation, signed and unsigned, on scalars and on vectors.
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) readonly buffer In { uvec4 seeds[]; };
layout(binding = 1) writeonly buffer Out { uvec4 results[]; };
uint next;
#define PUT(value) results[next++] = uvec4(value);

#define BOTH_SIGNS(a, b, offset, count)                                                             \
  PUT(a + b) PUT(a - b) PUT(a * b) PUT(a / (b >> 20 | 2)) PUT((a >> 1 & 0xffffff) % (b & 255 | 1)) \
  PUT(-a) PUT(~a) PUT(a & b) PUT(a | b) PUT(a ^ b) PUT(a << (b & 31)) PUT(a >> (b & 31))            \
  PUT(min(a, b)) PUT(max(a, b)) PUT(clamp(a, min(b, ~b), max(b, ~b))) PUT(bitCount(a))              \
  PUT(bitfieldReverse(a)) PUT(findLSB(a << 3)) PUT(findMSB(a >> 5))                                 \
  PUT(bitfieldExtract(a, offset, count)) PUT(bitfieldInsert(a, b, offset, count))

#define COMPARISONS(a, b) \
  PUT(lessThan(a, b)) PUT(lessThanEqual(a, b)) PUT(greaterThan(a, b)) PUT(greaterThanEqual(a, b)) \
  PUT(equal(a, b)) PUT(any(notEqual(a, b))) PUT(all(lessThan(a, b))) PUT(floatBitsToUint(vec4(a)))

void main() {
  next = gl_GlobalInvocationID.x * 128u;
  // All bits vary, whatever the range of the inputs.
  uvec4 a = (seeds[gl_GlobalInvocationID.x] + next) * 0x9e3779b9u;
  uvec4 b = (a ^ a.yzwx >> 15) * 0x85ebca6bu;
  ivec4 x = ivec4(a), y = ivec4(b);
  int offset = int(b.x >> 28), count = int(b.y >> 28) + 1;
  BOTH_SIGNS(a, b, offset, count)
  BOTH_SIGNS(x, y, offset, count)
  BOTH_SIGNS(a.y, b.z, offset, count)
  BOTH_SIGNS(x.y, y.z, offset, count)
  COMPARISONS(a >> 30, b >> 30)
  COMPARISONS(x >> 30, y >> 30)
  COMPARISONS(a & 0xff000000u, b)
  PUT(abs(x)) PUT(sign(x >> 30))
}
