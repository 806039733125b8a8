// Float operations on scalars and vectors. A WGSL compiler may assume that floats are finite, so NaN and infinity are
// told by their bits.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kFloats("floats", R"ir(
fn @floor_mod<T>(%a: T, %b: T) -> T {
  return %a - %b * Floor(%a / %b)
}

// These three take f32s.
fn @is_nan<T>(%x: T) -> like<T, bool> {
  return (Bitcast<like<T, u32>>(%x) & 0x7fffffff) > 0x7f800000
}

fn @is_inf<T>(%x: T) -> like<T, bool> {
  return (Bitcast<like<T, u32>>(%x) & 0x7fffffff) == 0x7f800000
}

// WGSL's own quantizeToF16 may keep subnormals, and is indeterminate on overflow.
fn @quantize_to_half<T>(%x: T) -> T {
  %size = Bitcast<like<T, u32>>(%x) & 0x7fffffff
  %rounded = (%size + (ExtractBits(%size, 13, 1) + 0xfff)) & 0xffffe000
  %result = Select(Select(%rounded, 0, %size < 0x38800000), Max(%size, 0x7f800000), %rounded > 0x477fe000)
  return Bitcast<T>(%result | (Bitcast<like<T, u32>>(%x) ^ %size))
}

fn @nan_min<T>(%a: T, %b: T) -> T {
  return Select(%a, %b, (%b < %a) | ((Bitcast<like<T, u32>>(like<T, f32>(%a)) & 0x7fffffff) > 0x7f800000))
}

fn @nan_max<T>(%a: T, %b: T) -> T {
  return Select(%a, %b, (%b > %a) | ((Bitcast<like<T, u32>>(like<T, f32>(%a)) & 0x7fffffff) > 0x7f800000))
}

// In these four only %x may be a NaN. A comparison with it is then false, which picks the bound.
fn @at_least<T>(%x: T, %low: T) -> T {
  return Select(%low, %x, %x > %low)
}

fn @at_most<T>(%x: T, %high: T) -> T {
  return Select(%high, %x, %x < %high)
}

fn @nan_clamp<T>(%x: T, %low: T, %high: T) -> T {
  return Select(%low, Min(%x, %high), %x > %low)
}

fn @nan_saturate<T>(%x: T) -> T {
  return Select(0, Min(%x, 1), %x > 0)
}

// Gives its argument, since no square is 8 modulo a power of two above 8. Compilers do not know that.
fn @opaque<T>(%bits: T) -> T {
  return %bits ^ T(%bits * %bits == 8)
}

// Gives an f32 back, in a way that keeps a compiler from merging what computed it with what uses it.
fn @unfused<T>(%x: T) -> T {
  return Bitcast<T>(@opaque(Bitcast<like<T, u32>>(%x)))
}
)ir");

}  // namespace tincture::polyfill
