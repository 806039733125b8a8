// what: every float operation and GLSL.std.450 function, on scalars and on vectors of either sign.
#version 450
layout(local_size_x = 16) in;
struct Operands { vec4 a, b, c; };
layout(binding = 0) readonly buffer In { Operands operands[]; };
layout(binding = 1) writeonly buffer Out { vec4 results[]; };
uint next;
void put(vec4 value) { results[next++] = value; }
void put(vec3 value) { put(vec4(value, 0.0)); }
void put(float value) { put(vec4(value)); }

#define COMPONENTWISE(a, b, c)                                                                            \
  put(a + b); put(a - b); put(a * b); put(a / b); put(-a); put(mod(a, b)); put(fma(a, b, c));             \
  put(abs(a)); put(sign(a)); put(floor(a)); put(ceil(a)); put(trunc(a)); put(roundEven(a)); put(round(a)); \
  put(fract(a)); put(radians(a)); put(degrees(a)); put(sin(a)); put(cos(a)); put(tan(a * 0.3));           \
  put(asin(a * 0.2)); put(acos(a * 0.2)); put(atan(a)); put(atan(a, b)); put(sinh(a)); put(cosh(a));      \
  put(tanh(a)); put(asinh(a)); put(acosh(abs(a) + 1.5)); put(atanh(a * 0.2)); put(pow(abs(a), b));        \
  put(exp(a)); put(exp2(a)); put(log(abs(a))); put(log2(abs(a))); put(sqrt(abs(a)));                      \
  put(inversesqrt(abs(a))); put(min(a, b)); put(max(a, b)); put(clamp(a, -abs(b), abs(c)));               \
  put(mix(a, b, c)); put(step(a, b)); put(smoothstep(-abs(b), abs(c), a));                                \
  put(length(a)); put(distance(a, b)); put(dot(a, b)); put(normalize(a)); put(faceforward(a, b, c));      \
  put(reflect(a, normalize(b))); put(refract(normalize(a), normalize(b), 0.7));

void main() {
  next = gl_GlobalInvocationID.x * 128u;
  Operands given = operands[gl_GlobalInvocationID.x];
  // From -4 to 4, whatever the range of the inputs.
  vec4 a = fract(given.a * 4.0) * 8.0 - 4.0, b = fract(given.b * 4.0) * 8.0 - 4.0, c = fract(given.c * 4.0) * 8.0 - 4.0;
  COMPONENTWISE(a, b, c)
  COMPONENTWISE(a.y, b.z, c.w)
  put(cross(a.xyz, b.xyz));
  put(vec4(a.x < b.x, a.y <= b.y, a.z > b.z, a.w >= b.w));
  put(mix(a, b, equal(floor(a), floor(c))));
  put(vec4(notEqual(floor(a), floor(b))));
  put(vec4(ivec4(a)) + vec4(uvec4(abs(b))));
  put(ldexp(a, ivec4(b)));
  put(unpackUnorm4x8(packUnorm4x8(a)));
  put(unpackSnorm4x8(packSnorm4x8(a)));
  put(vec4(unpackUnorm2x16(packUnorm2x16(a.xy)), unpackSnorm2x16(packSnorm2x16(a.zw))));
  put(vec4(unpackHalf2x16(packHalf2x16(a.xy)), unpackHalf2x16(0x3c00c000u + next)));
  put(outerProduct(a, b.xyz) * c.xyz);
  put(c * matrixCompMult(mat3x4(a, b, c), mat3x4(b, b, a)));
  put(determinant(mat3(a.xyz, b.xyz, c.xyz)));
}
