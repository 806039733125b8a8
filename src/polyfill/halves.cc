// Between f32s and the bits of halves, which lie in the low end of a word. WGSL's pack2x16float and unpack2x16float
// promise neither a way of rounding, nor infinities, NaNs and subnormals; integer arithmetic does.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kHalves("halves", R"ir(
// Ignores the upper 16 bits.
fn @half_from_bits<T>(%bits: T) -> like<T, f32> {
  %size = %bits & 0x7fff
  %normal = (%size << 13) + Select(T(0x38000000), T(0x70000000), %size >= 0x7c00)
  %subnormal = Bitcast<T>(like<T, f32>(%size) * 5.9604644775390625e-8)
  return Bitcast<like<T, f32>>(Select(%normal, %subnormal, %size < 0x400) | ((%bits & 0x8000) << 16))
}

// How many of the low bits of an f32's significand a half has no room for. At 25 nothing is left to round up.
fn @half_excess<T>(%size: T) -> T {
  return 126 - Clamp(%size >> 23, 101, 113)
}

// The magnitude of a half, with the excess bits still below it.
fn @half_unrounded<T>(%size: T) -> T {
  %subnormal = Select((%size & 0x7fffff) | 0x800000, %size, %size < 0x800000)
  return Select(%size - 0x38000000, %subnormal, %size < 0x38800000)
}

// Gives a magnitude the sign of an f32, unless that is an infinity or a NaN, which it carries over.
fn @half_finish<T>(%bits: T, %magnitude: T) -> T {
  %size = %bits & 0x7fffffff
  %special = Max((%size >> 13) & 0x7fff, 0x7c00 | T(%size > 0x7f800000))
  return Select(%magnitude, %special, %size >= 0x7f800000) | ((%bits >> 16) & 0x8000)
}

// Rounds to nearest, ties to even.
fn @half_to_bits<T>(%x: T) -> like<T, u32> {
  %bits = Bitcast<like<T, u32>>(%x)
  %size = %bits & 0x7fffffff
  %excess = @half_excess(%size)
  %unrounded = @half_unrounded(%size)
  %increment = (1 << (%excess - 1)) - 1 + ((%unrounded >> %excess) & 1)
  return @half_finish(%bits, Min((%unrounded + %increment) >> %excess, 0x7c00))
}

// Rounds away from zero on the sides that are named, and else toward it.
fn @half_to_bits_directed<T>(%x: T, %if_positive: like<T, bool>, %if_negative: like<T, bool>) -> like<T, u32> {
  %bits = Bitcast<like<T, u32>>(%x)
  %size = %bits & 0x7fffffff
  %away = like<T, u32>(Select(%if_positive, %if_negative, %bits != %size))
  %excess = @half_excess(%size)
  %increment = (%away << %excess) - %away
  return @half_finish(%bits, Min((@half_unrounded(%size) + %increment) >> %excess, 0x7bff + %away))
}
)ir");

ir::ValueId RoundedHalfBits(ir::Builder& b, ir::ValueId floats, ir::Rounding rounding) {
  if (rounding == ir::Rounding::kNearestEven) return kHalves.Call(b, "half_to_bits", {floats});
  const auto goes = [&](ir::Rounding way) {
    return b.Bits(WithScalar(b.TypeOf(floats), ir::kBool), rounding == way ? 1 : 0);
  };
  return kHalves.Call(b, "half_to_bits_directed", {floats, goes(ir::Rounding::kUp), goes(ir::Rounding::kDown)});
}

}  // namespace tincture::polyfill
