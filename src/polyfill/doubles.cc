// IEEE 754 binary64 arithmetic on the bits of doubles, each held as a u64. Sums, products, quotients, roots and
// conversions are correctly rounded, with subnormals, infinities and NaNs. Nothing here loops or branches: drivers
// inline every call, and the time that they take to compile grows much faster with branches than without.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kDoubles("doubles", R"ir(
const %f64_sign = u64(0x8000000000000000)
const %f64_size = u64(0x7fffffffffffffff)
const %f64_fraction = u64(0x000fffffffffffff)
const %f64_infinity = u64(0x7ff0000000000000)
const %f64_nan = u64(0x7ff8000000000000)
const %f64_one = u64(0x3ff0000000000000)

// Kinds of value.

fn @field_f64(%x: u64) -> i32 {
  return i32((u32(%x >> 32) >> 20) & 0x7ff)
}

fn @is_negative_f64(%x: u64) -> bool {
  return i32(%x >> 32) < 0
}

fn @is_zero_f64(%x: u64) -> bool {
  return (%x & %f64_size) == 0
}

fn @is_finite_f64(%x: u64) -> bool {
  return @field_f64(%x) != 0x7ff
}

fn @are_finite_f64(%a: u64, %b: u64) -> bool {
  return Max(@field_f64(%a), @field_f64(%b)) != 0x7ff
}

fn @is_inf_f64(%x: u64) -> bool {
  return (%x & %f64_size) == %f64_infinity
}

fn @is_nan_f64(%x: u64) -> bool {
  return (%x & %f64_size) > %f64_infinity
}

// Taking apart, and rounding.

// The number significand * 2^exponent. Where bits were dropped, the significand has at least 55 and the lowest is set:
// it is sticky, and tells rounding that the number lies a little past a tie.
struct $FloatParts {
  negative: bool
  exponent: i32
  significand: u64
}

// For a finite double.
fn @split_f64(%x: u64) -> $FloatParts {
  %field = @field_f64(%x)
  %significand = (%x & %f64_fraction) | (u64(%field != 0) << 52)
  return $FloatParts(@is_negative_f64(%x), Max(%field, 1) - 1075, %significand)
}

// The same, with the significand's first bit at bit 52. Zero gets an exponent below that of any product.
fn @split_normal_f64(%x: u64) -> $FloatParts {
  %parts = @split_f64(%x)
  %shift = 52 - i32(FirstLeadingBit(%parts.significand))
  return $FloatParts(%parts.negative, Select(%parts.exponent - %shift, -9999, %shift > 52), %parts.significand << u32(%shift))
}

// Takes any count.
fn @shift_right_sticky(%a: u64, %count: u32) -> u64 {
  %shift = Min(%count, 63)
  %kept = %a >> %shift
  return %kept | u64((%kept << %shift) != %a)
}

// The bits of a float of this width. %rounding is 0 for nearest with ties to even, 1 for zero, 2 for up, 3 for down.
fn @round_float(%x: $FloatParts, %width: u32, %fraction_bits: u32, %rounding: u32) -> u64 {
  %bias = (1i << (%width - %fraction_bits - 2)) - 1
  %top = i32(FirstLeadingBit(%x.significand))
  %unbounded = %x.exponent + %top + %bias
  // What overflows rounds as a number just past the largest does.
  %aligned = Select(%x.significand << u32(63 - Max(%top, 0)), 0xffffffffffffffff, %unbounded > 2 * %bias)
  %field = Clamp(%unbounded, 1, 2 * %bias)
  %guarded = @shift_right_sticky(%aligned, 61 - %fraction_bits + u32(Max(1 - %unbounded, 0)))
  %rest = u32(%guarded) & 3
  %is_outward = %rounding == 2 + u32(%x.negative)
  %goes_up = Select(%is_outward & (%rest != 0), %rest + ((u32(%guarded) >> 2) & 1) > 2, %rounding == 0)
  // The significand's first bit, and any carry out of it, add to the exponent.
  %size = (u64(u32(%field - 1)) << %fraction_bits) + (%guarded >> 2) + u64(%goes_up)
  return (u64(%x.negative) << (%width - 1)) | Select(%size, 0, %top < 0)
}

fn @join_f64(%x: $FloatParts) -> u64 {
  return @round_float(%x, 64, 52, 0)
}

// Sums and products.

// For operands of which one is not finite.
fn @special_sum_f64(%a: u64, %b: u64) -> u64 {
  %is_invalid = @is_nan_f64(%a) | @is_nan_f64(%b) | ((%a ^ %b) == %f64_sign)
  return Select(Select(%a, %b, @is_finite_f64(%a)), %f64_nan, %is_invalid)
}

fn @special_product_f64(%a: u64, %b: u64) -> u64 {
  %is_invalid = @is_nan_f64(%a) | @is_nan_f64(%b) | @is_zero_f64(%a) | @is_zero_f64(%b)
  return Select(((%a ^ %b) & %f64_sign) | %f64_infinity, %f64_nan, %is_invalid)
}

// For finite operands.
fn @unrounded_sum_f64(%a: u64, %b: u64) -> $FloatParts {
  %is_swapped = (%a & %f64_size) < (%b & %f64_size)
  %large = @split_f64(Select(%a, %b, %is_swapped))
  %small = @split_f64(Select(%b, %a, %is_swapped))
  %term = @shift_right_sticky(%small.significand << 10, u32(%large.exponent - %small.exponent))
  %sum = (%large.significand << 10) + Select(%term, 0 - %term, %large.negative != %small.negative)
  return $FloatParts(%large.negative & (%small.negative | (%sum != 0)), %large.exponent - 10, %sum)
}

fn @add_f64(%a: u64, %b: u64) -> u64 {
  return Select(@special_sum_f64(%a, %b), @join_f64(@unrounded_sum_f64(%a, %b)), @are_finite_f64(%a, %b))
}

fn @sub_f64(%a: u64, %b: u64) -> u64 {
  return @add_f64(%a, %b ^ %f64_sign)
}

fn @mul_f64(%a: u64, %b: u64) -> u64 {
  %x = @split_normal_f64(%a)
  %y = @split_normal_f64(%b)
  %left = %x.significand << 11
  %right = %y.significand << 11
  %product = MulHigh(%left, %right) | u64(%left * %right != 0)
  %rounded = @join_f64($FloatParts(%x.negative != %y.negative, %x.exponent + %y.exponent + 42, %product))
  return Select(@special_product_f64(%a, %b), %rounded, @are_finite_f64(%a, %b))
}

// Fused multiply-add keeps the whole product.

struct $U128 {
  low: u64
  high: u64
}

fn @negate_if_u128(%a: $U128, %condition: bool) -> $U128 {
  return $U128(Select(%a.low, 0 - %a.low, %condition), Select(%a.high, ~%a.high + u64(%a.low == 0), %condition))
}

fn @shift_right_sticky_u128(%a: $U128, %count: u32) -> $U128 {
  %is_far = %count >= 64
  %shift = Select(%count, %count - 64, %is_far)
  %low = Select(%a.low, %a.high | u64(%a.low != 0), %is_far)
  %high = Select(%a.high, 0, %is_far)
  %near = Min(%shift, 63)
  return $U128(@shift_right_sticky(%low, %shift) | ((%high << 1) << (63 - %near)), %high >> %near)
}

fn @fma_f64(%a: u64, %b: u64, %c: u64) -> u64 {
  %x = @split_normal_f64(%a)
  %y = @split_normal_f64(%b)
  %z = @split_normal_f64(%c)
  // Both terms start at bit 124 or 125. One loses bits only when it is too small to cancel the other.
  %left = %x.significand << 10
  %right = %y.significand << 10
  %product_exponent = %x.exponent + %y.exponent - 20
  %exponent = Max(%product_exponent, %z.exponent - 73)
  %product = @shift_right_sticky_u128($U128(%left * %right, MulHigh(%left, %right)), u32(%exponent - %product_exponent))
  %addend = @shift_right_sticky_u128($U128(0, %z.significand << 9), u32(%exponent - (%z.exponent - 73)))
  %is_negative = %x.negative != %y.negative
  %term = @negate_if_u128(%addend, %is_negative != %z.negative)
  %low = %product.low + %term.low
  %high = %product.high + %term.high + u64(%low < %term.low)
  %is_flipped = i64(%high) < 0
  %sum = @negate_if_u128($U128(%low, %high), %is_flipped)
  %excess = i32(FirstLeadingBit(%sum.high)) + 1
  %significand = @shift_right_sticky_u128(%sum, u32(%excess)).low
  %negative = Select(%is_negative != %is_flipped, %is_negative & %z.negative, %significand == 0)
  %rounded = Select(%c, @join_f64($FloatParts(%negative, %exponent + %excess, %significand)), @is_finite_f64(%c))
  return Select(@special_sum_f64(@special_product_f64(%a, %b), %c), %rounded, @are_finite_f64(%a, %b))
}

// Quotients and roots are found about 19 bits at a time. An f32 guesses them to within 2, by the accuracy that WGSL
// promises, and integers keep the exact remainder. That is small, so arithmetic modulo 2^64 gives it. A zero is given a
// first bit, so that the floats stay finite in a result that goes unused.

// The next digit of a quotient. The remainder is signed, and less than twice the divisor before and after.
fn @quotient_digit(%rest: u64, %scale: f32) -> u64 {
  return u64(i32(f32(i32(%rest >> 24)) * %scale))
}

fn @div_f64(%a: u64, %b: u64) -> u64 {
  %x = @split_normal_f64(%a)
  %y = @split_normal_f64(%b)
  %divisor = %y.significand | 0x0010000000000000
  %scale = 524288 / f32(i32(%divisor >> 24))
  %first = @quotient_digit(%x.significand, %scale)
  %first_rest = (%x.significand << 19) - %first * %divisor
  %second = @quotient_digit(%first_rest, %scale)
  %second_rest = (%first_rest << 19) - %second * %divisor
  %third = @quotient_digit(%second_rest, %scale)
  %guess_rest = (%second_rest << 19) - %third * %divisor
  // Two steps, each taken or not, lead up to the quotient from 2 below the guess.
  %is_far = i64(%guess_rest) >= 0
  %rest = Select(%guess_rest + (%divisor << 1), %guess_rest, %is_far)
  %is_short = %rest >= %divisor
  %quotient = (((%first << 19) + %second) << 19) + %third - 2 + u64(2 * u32(%is_far) + u32(%is_short))
  %is_inexact = (%rest != 0) & (%rest != %divisor)
  %rounded = @join_f64($FloatParts(false, %x.exponent - %y.exponent - 57, %quotient | u64(%is_inexact)))
  %is_huge = !@is_finite_f64(%a) | @is_zero_f64(%b)
  %is_tiny = !@is_finite_f64(%b) | @is_zero_f64(%a)
  %size = Select(Select(%rounded, 0, %is_tiny), %f64_infinity, %is_huge)
  return Select(%size | ((%a ^ %b) & %f64_sign), %f64_nan, !@are_ordered_f64(%a, %b) | (%is_huge & %is_tiny))
}

// The candidate if it does not exceed the root, else the fallback.
fn @root_or(%square: u64, %candidate: u64, %fallback: u64) -> u64 {
  return Select(%fallback, %candidate, i64(%square - %candidate * %candidate) >= 0)
}

fn @sqrt_f64(%a: u64) -> u64 {
  %x = @split_normal_f64(%a)
  %square = (%x.significand | 0x0010000000000000) << u32(%x.exponent & 1)
  // Newton's steps give the roots of %square times 2^-16, 2^18 and 2^56.
  %first = u32(Sqrt(f32(u32(%square >> 24)) * 256))
  %start = u64(%first) << 17
  %second = %start + u64(i32(f32(i32(((%square << 18) - %start * %start) >> 24)) * 64 / f32(%first)))
  %step = f32(i32(((%square << 18) - %second * %second) >> 8)) * 2097152 / f32(u32(%second >> 5))
  %third = (%second << 19) + u64(i32(%step))
  %near = @root_or(%square << 56, %third, %third - 2)
  %root = @root_or(%square << 56, %near + 1, %near)
  %rounded = @join_f64($FloatParts(false, (%x.exponent >> 1) - 28, %root | u64(%root * %root != %square << 56)))
  return Select(Select(%rounded, %f64_nan, %a > %f64_infinity), %a, @is_zero_f64(%a) | (%a == %f64_infinity))
}

fn @inverse_sqrt_f64(%a: u64) -> u64 {
  return @div_f64(%f64_one, @sqrt_f64(%a))
}

// Comparisons.

// An integer that is in order as the double is. Both zeros give 0.
fn @rank_f64(%x: u64) -> i64 {
  return i64(Select(%x, %f64_sign - %x, @is_negative_f64(%x)))
}

fn @are_ordered_f64(%a: u64, %b: u64) -> bool {
  return !(@is_nan_f64(%a) | @is_nan_f64(%b))
}

fn @equal_f64(%a: u64, %b: u64) -> bool {
  return ((%a == %b) & !@is_nan_f64(%a)) | @is_zero_f64(%a | %b)
}

fn @less_f64(%a: u64, %b: u64) -> bool {
  return @are_ordered_f64(%a, %b) & (@rank_f64(%a) < @rank_f64(%b))
}

fn @less_equal_f64(%a: u64, %b: u64) -> bool {
  return @are_ordered_f64(%a, %b) & (@rank_f64(%a) <= @rank_f64(%b))
}

// A number wins over a NaN.
fn @min_f64(%a: u64, %b: u64) -> u64 {
  return Select(%a, %b, @less_f64(%b, %a) | @is_nan_f64(%a))
}

fn @max_f64(%a: u64, %b: u64) -> u64 {
  return Select(%a, %b, @less_f64(%a, %b) | @is_nan_f64(%a))
}

fn @clamp_f64(%x: u64, %low: u64, %high: u64) -> u64 {
  return @min_f64(@max_f64(%x, %low), %high)
}

fn @sign_f64(%x: u64) -> u64 {
  return Select((%x & %f64_sign) | %f64_one, 0, @is_zero_f64(%x))
}

fn @step_f64(%edge: u64, %x: u64) -> u64 {
  return Select(%f64_one, 0, @less_f64(%x, %edge))
}

// Whole numbers and other parts.

// The bits below the point. For a size below 1 they are all but the sign.
fn @below_point_f64(%x: u64) -> u64 {
  %exponent = @field_f64(%x) - 1023
  return Select(%f64_fraction >> u32(Clamp(%exponent, 0, 52)), %f64_size, %exponent < 0)
}

fn @trunc_f64(%x: u64) -> u64 {
  return %x & ~@below_point_f64(%x)
}

// Truncates, and goes one further from zero if asked.
fn @whole_f64(%x: u64, %goes_out: bool) -> u64 {
  %mask = @below_point_f64(%x)
  return (%x & ~%mask) + Select(0, Select(%mask + 1, %f64_one, %mask == %f64_size), %goes_out)
}

fn @floor_f64(%x: u64) -> u64 {
  return @whole_f64(%x, @is_negative_f64(%x) & ((%x & @below_point_f64(%x)) != 0))
}

fn @ceil_f64(%x: u64) -> u64 {
  return @whole_f64(%x, !@is_negative_f64(%x) & ((%x & @below_point_f64(%x)) != 0))
}

// Ties go to even. The bit above the mask is the units' digit; for a size in [1, 2) it is the exponent's, which is set.
fn @round_f64(%x: u64) -> u64 {
  %mask = @below_point_f64(%x)
  %is_small = %mask == %f64_size
  %half = Select((%mask >> 1) + 1, 0x3fe0000000000000, %is_small)
  %is_odd = !%is_small & ((%x & (%mask + 1)) != 0)
  return @whole_f64(%x, (%x & %mask) + u64(%is_odd) > %half)
}

fn @fract_f64(%x: u64) -> u64 {
  return @sub_f64(%x, @floor_f64(%x))
}

fn @modf_fract_f64(%x: u64) -> u64 {
  return Select(@sub_f64(%x, @trunc_f64(%x)), 0, @is_inf_f64(%x)) | (%x & %f64_sign)
}

fn @frexp_fract_f64(%x: u64) -> u64 {
  %fraction = (%x & %f64_sign) | 0x3fe0000000000000 | (@split_normal_f64(%x).significand & %f64_fraction)
  return Select(%x, %fraction, @is_finite_f64(%x) & !@is_zero_f64(%x))
}

fn @frexp_exp_f64(%x: u64) -> i32 {
  return Select(0, @split_normal_f64(%x).exponent + 53, @is_finite_f64(%x) & !@is_zero_f64(%x))
}

fn @ldexp_f64(%a: u64, %exponent: i32) -> u64 {
  %x = @split_f64(%a)
  %scaled = @join_f64($FloatParts(%x.negative, %x.exponent + Clamp(%exponent, -4096, 4096), %x.significand))
  return Select(%a, %scaled, @is_finite_f64(%a))
}

// These are defined by their formulas.

fn @rem_f64(%a: u64, %b: u64) -> u64 {
  return @sub_f64(%a, @mul_f64(%b, @trunc_f64(@div_f64(%a, %b))))
}

fn @mix_f64(%a: u64, %b: u64, %t: u64) -> u64 {
  return @add_f64(@mul_f64(%a, @sub_f64(%f64_one, %t)), @mul_f64(%b, %t))
}

fn @smoothstep_f64(%low: u64, %high: u64, %x: u64) -> u64 {
  %t = @clamp_f64(@div_f64(@sub_f64(%x, %low), @sub_f64(%high, %low)), 0, %f64_one)
  %three = u64(0x4008000000000000)
  return @mul_f64(@mul_f64(%t, %t), @sub_f64(%three, @add_f64(%t, %t)))
}

// Conversions.

fn @f64_from_u64(%a: u64) -> u64 {
  return @join_f64($FloatParts(false, 0, %a))
}

fn @f64_from_i64(%a: i64) -> u64 {
  return @join_f64($FloatParts(%a < 0, 0, u64(Abs(%a))))
}

// Truncates. The bits serve a result of either sign.
fn @f64_to_integer(%x: u64) -> u64 {
  %exponent = @field_f64(%x) - 1023
  %size = Select(((%x << 11) | %f64_sign) >> u32(63 - Clamp(%exponent, 0, 63)), 0, %exponent < 0)
  return Select(%size, 0 - %size, @is_negative_f64(%x))
}

fn @f64_from_f32(%x: f32) -> u64 {
  %bits = Bitcast<u32>(%x)
  %size = %bits & 0x7fffffff
  // A subnormal moves up until its first bit is the exponent's lowest.
  %shift = Select(0, 23 - FirstLeadingBit(%size), %size < 0x800000)
  %bias = Select(Select(896 - %shift, 0, %size == 0), 1792, %size >= 0x7f800000)
  %aligned = %size << %shift
  return Bitcast<u64>(vec2u(%aligned << 29, ((%aligned >> 3) + (%bias << 20)) | (%bits ^ %size)))
}

// The bits of a narrower float. The operands are those of @round_float.
fn @narrow_f64(%x: u64, %width: u32, %fraction_bits: u32, %rounding: u32) -> u32 {
  %sign = 1u << (%width - 1)
  %infinity = %sign - (1u << %fraction_bits)
  %special = Select(0, %sign, @is_negative_f64(%x)) | %infinity | (u32(@is_nan_f64(%x)) << (%fraction_bits - 1))
  return Select(%special, u32(@round_float(@split_f64(%x), %width, %fraction_bits, %rounding)), @is_finite_f64(%x))
}

// The bits of a fused multiply-add of narrower floats. As doubles their product is exact.
fn @fma_narrow(%a: f32, %b: f32, %addend: f32, %width: u32, %fraction_bits: u32) -> u32 {
  %product = @mul_f64(@f64_from_f32(%a), @f64_from_f32(%b))
  %c = @f64_from_f32(%addend)
  %rounded = u32(@round_float(@unrounded_sum_f64(%product, %c), %width, %fraction_bits, 0))
  return Select(@narrow_f64(@special_sum_f64(%product, %c), %width, %fraction_bits, 0), %rounded, @are_finite_f64(%product, %c))
}
)ir");

}  // namespace tincture::polyfill
