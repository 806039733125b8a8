// Arithmetic on 64-bit integers of either sign, each held as a vec2u with the low word first.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kWords("words", R"ir(
fn @add_u64(%a: vec2u, %b: vec2u) -> vec2u {
  %low = %a.x + %b.x
  return vec2u(%low, %a.y + %b.y + u32(%low < %a.x))
}

fn @sub_u64(%a: vec2u, %b: vec2u) -> vec2u {
  return %a - %b - vec2u(0, u32(%a.x < %b.x))
}

fn @negate_if_i64(%a: vec2u, %condition: bool) -> vec2u {
  return Select(%a, @sub_u64(vec2u(), %a), %condition)
}

fn @abs_i64(%a: vec2u) -> vec2u {
  return @negate_if_i64(%a, i32(%a.y) < 0)
}

fn @sign_i64(%a: vec2u) -> vec2u {
  return Select(vec2u(Min(%a.x | %a.y, 1), 0), vec2u(0xffffffff), i32(%a.y) < 0)
}

fn @less_u64(%a: vec2u, %b: vec2u) -> bool {
  return Select(%a.y < %b.y, %a.x < %b.x, %a.y == %b.y)
}

fn @less_i64(%a: vec2u, %b: vec2u) -> bool {
  return Select(i32(%a.y) < i32(%b.y), %a.x < %b.x, %a.y == %b.y)
}

// Shifts. A word is shifted by the count modulo 32. The bits that cross between words move in two steps, so that a
// count of zero moves none.

fn @shift_left_u64(%a: vec2u, %count: u32) -> vec2u {
  %low = %a.x << %count
  return Select(vec2u(%low, (%a.y << %count) | ((%a.x >> 1) >> ~%count)), vec2u(0, %low), %count >= 32)
}

fn @shift_right_u64(%a: vec2u, %count: u32) -> vec2u {
  %high = %a.y >> %count
  return Select(vec2u((%a.x >> %count) | ((%a.y << 1) << ~%count), %high), vec2u(%high, 0), %count >= 32)
}

fn @shift_right_i64(%a: vec2u, %count: u32) -> vec2u {
  %high = u32(i32(%a.y) >> %count)
  %near = vec2u((%a.x >> %count) | ((%a.y << 1) << ~%count), %high)
  return Select(%near, vec2u(%high, u32(i32(%a.y) >> 31)), %count >= 32)
}

// Bits.

fn @extract_bits_u64(%a: vec2u, %offset: u32, %count: u32) -> vec2u {
  %spare = 64 - %count
  return Select(@shift_right_u64(@shift_left_u64(%a, %spare - %offset), %spare), vec2u(), %count == 0)
}

fn @extract_bits_i64(%a: vec2u, %offset: u32, %count: u32) -> vec2u {
  %spare = 64 - %count
  return Select(@shift_right_i64(@shift_left_u64(%a, %spare - %offset), %spare), vec2u(), %count == 0)
}

fn @insert_bits_u64(%a: vec2u, %bits: vec2u, %offset: u32, %count: u32) -> vec2u {
  %mask = @shift_left_u64(@extract_bits_u64(vec2u(0xffffffff), 0, %count), %offset)
  return %a ^ ((%a ^ @shift_left_u64(%bits, %offset)) & %mask)
}

fn @count_bits_u64(%a: vec2u) -> i32 {
  return i32(CountOneBits(%a.x) + CountOneBits(%a.y))
}

// A word without the bit gives all ones, which loses both the unsigned minimum and the signed maximum.
fn @trailing_bit_u64(%a: vec2u) -> i32 {
  return i32(Min(FirstTrailingBit(%a.x), FirstTrailingBit(%a.y) | 32))
}

fn @leading_bit_u64(%a: vec2u) -> i32 {
  return Max(i32(FirstLeadingBit(%a.x)), i32(FirstLeadingBit(%a.y) | 32))
}

fn @leading_bit_i64(%a: vec2u) -> i32 {
  return @leading_bit_u64(%a ^ vec2u(u32(i32(%a.y) >> 31)))
}

// Products.

// Schoolbook multiplication of halves. No partial sum overflows.
fn @mul_wide(%a: u32, %b: u32) -> vec2u {
  %middle = (%a >> 16) * (%b & 0xffff) + (((%a & 0xffff) * (%b & 0xffff)) >> 16)
  %other = (%a & 0xffff) * (%b >> 16) + (%middle & 0xffff)
  return vec2u(%a * %b, (%a >> 16) * (%b >> 16) + (%middle >> 16) + (%other >> 16))
}

fn @mul_u64(%a: vec2u, %b: vec2u) -> vec2u {
  return @mul_wide(%a.x, %b.x) + vec2u(0, %a.x * %b.y + %a.y * %b.x)
}

fn @mul_high_u64(%a: vec2u, %b: vec2u) -> vec2u {
  %middle = @add_u64(@mul_wide(%a.y, %b.x), vec2u(@mul_wide(%a.x, %b.x).y, 0))
  %other = @add_u64(@mul_wide(%a.x, %b.y), vec2u(%middle.x, 0))
  return @add_u64(@add_u64(@mul_wide(%a.y, %b.y), vec2u(%middle.y, 0)), vec2u(%other.y, 0))
}

// The remainder by a divisor below 2^30, given 2^64 over it. The product with that is at most 3 short of the quotient,
// so what is left fits a word, and only the quotient's low word matters.
fn @rem_by_inverse(%a: vec2u, %b: u32, %inverse: vec2u) -> u32 {
  %rest = %a.x - (%a.y * %inverse.y + @mul_wide(%a.x, %inverse.y).y + @mul_wide(%a.y, %inverse.x).y) * %b
  %less = Min(%rest, %rest - 2 * %b)
  return Min(%less, %less - %b)
}

// Long division in digits of 16 bits. Each function gives the quotient and the remainder side by side.

// Divides (%rest * 65536 + %digit) by a word that has its top bit set and exceeds %rest. Dividing by the divisor's
// upper half gives a guess that is at most 2 too large.
fn @div_digit(%rest: u32, %digit: u32, %divisor: u32) -> vec2u {
  %guess = %rest / (%divisor >> 16)
  %owed = %guess * (%divisor & 0xffff)
  %left = ((%rest - %guess * (%divisor >> 16)) << 16) | %digit
  %excess = Select(0u, 1 + u32(%owed - %left > %divisor), %owed > %left)
  return vec2u(%guess - %excess, %left - %owed + %excess * %divisor)
}

// The divisor exceeds the upper word of %a, so that the quotient is one word.
fn @div_wide(%a: vec2u, %b: u32) -> vec2u {
  %shift = 31 - FirstLeadingBit(%b)
  %divisor = %b << %shift
  %scaled = @shift_left_u64(%a, %shift)
  %first = @div_digit(%scaled.y, %scaled.x >> 16, %divisor)
  %second = @div_digit(%first.y, %scaled.x & 0xffff, %divisor)
  return vec2u((%first.x << 16) | %second.x, %second.y >> %shift)
}

// Both branches start from one division, since a device may run both.
fn @div_rem_u64_u32(%a: vec2u, %b: u32) -> vec4u {
  %leading = Select(%a.y, %a.x, %a.y == 0)
  %quotient = %leading / %b
  %rest = %leading - %quotient * %b
  if %a.y == 0 {
    return vec4u(%quotient, 0, %rest, 0)
  }
  %low = @div_wide(vec2u(%a.x, %rest), %b)
  return vec4u(%low.x, %quotient, %low.y, 0)
}

// Dividing by the first 32 bits of a longer divisor gives the quotient, or one more.
fn @div_rem_u64(%a: vec2u, %b: vec2u) -> vec4u {
  if %b.y == 0 {
    return @div_rem_u64_u32(%a, %b.x)
  }
  %excess = FirstLeadingBit(%b.y)
  %guess = Max(@div_wide(@shift_right_u64(%a, 1), @shift_right_u64(%b, %excess + 1).x).x >> %excess, 1) - 1
  %rest = @sub_u64(%a, @mul_u64(%b, vec2u(%guess, 0)))
  return Select(vec4u(%guess + 1, 0, @sub_u64(%rest, %b)), vec4u(%guess, 0, %rest), @less_u64(%rest, %b))
}

fn @div_i64(%a: vec2u, %b: vec2u) -> vec2u {
  return @negate_if_i64(@div_rem_u64(@abs_i64(%a), @abs_i64(%b)).xy, i32(%a.y ^ %b.y) < 0)
}

fn @rem_i64(%a: vec2u, %b: vec2u) -> vec2u {
  return @negate_if_i64(@div_rem_u64(@abs_i64(%a), @abs_i64(%b)).zw, i32(%a.y) < 0)
}

// Floats.

// Rounds once: the bits that do not fit in a word leave a trace in its lowest bit, so that they still decide a tie.
fn @f32_from_u64(%a: vec2u) -> f32 {
  %excess = FirstLeadingBit(%a.y) + 1
  return Ldexp(f32(@shift_right_u64(%a, %excess).x | Min(ExtractBits(%a.x, 0, %excess), 1)), i32(%excess))
}

fn @f32_from_i64(%a: vec2u) -> f32 {
  %size = @f32_from_u64(@abs_i64(%a))
  return Select(%size, -%size, i32(%a.y) < 0)
}

// Every step is exact.
fn @f32_to_u64(%x: f32) -> vec2u {
  %high = Trunc(%x * 2.3283064365386963e-10)
  return vec2u(u32(%x - %high * 4294967296), u32(%high))
}

fn @f32_to_i64(%x: f32) -> vec2u {
  return @negate_if_i64(@f32_to_u64(Abs(%x)), %x < 0)
}
)ir");

}  // namespace tincture::polyfill
