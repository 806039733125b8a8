// what: Constants of 64 and 16 bits keep their defaults, as overrides where 32 bits hold them, and a double is exact.
// storage 0:0 u32 9 9 9 9 9
// expect 0:0 hex fffffffb ffffffff 1 fffffff9 9999999a

#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(constant_id = 0) const int64_t kOffset = -5l;
layout(constant_id = 1) const uint64_t kHuge = 0x100000000ul;
layout(constant_id = 2) const int16_t kSmall = int16_t(-7);
layout(constant_id = 3) const double kTenth = 0.1lf;
layout(binding = 0) buffer Data { uint v[]; };

void main() {
  v[0] = uint(kOffset);
  v[1] = uint(kOffset >> 32);
  v[2] = uint(kHuge >> 32);
  v[3] = uint(int(kSmall));
  v[4] = unpackDouble2x32(kTenth).x;
}
