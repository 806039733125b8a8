// Integer operations on scalars and vectors of any width.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kIntegers("integers", R"ir(
// The upper half of a product of u32s, by schoolbook multiplication of their halves. No partial sum overflows.
fn @mul_high<T>(%a: T, %b: T) -> T {
  %a_low = %a & 0xffff
  %a_high = %a >> 16
  %b_low = %b & 0xffff
  %b_high = %b >> 16
  %middle = %a_high * %b_low + ((%a_low * %b_low) >> 16)
  return %a_high * %b_high + (%middle >> 16) + ((%a_low * %b_high + (%middle & 0xffff)) >> 16)
}

// From the upper half of the product of the same bits as unsigned numbers, to which a negative factor adds the other.
fn @signed_high<T>(%high: T, %a: T, %b: T) -> T {
  return %high - Select(0, %b, %a < 0) - Select(0, %a, %b < 0)
}

fn @add_saturating<T>(%a: T, %b: T) -> T {
  return %a + Min(%b, ~%a)
}

fn @add_saturating_signed<T>(%a: T, %b: T, %largest: T) -> T {
  %sum = %a + %b
  return Select(%sum, Select(%largest, ~%largest, %a < 0), ((%a ^ %sum) & (%b ^ %sum)) < 0)
}
)ir");

}  // namespace tincture::polyfill
