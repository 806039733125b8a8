// Questions about a ballot, which has a bit for each of 128 invocations.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kBallots("ballots", R"ir(
fn @ballot_bit(%ballot: vec4u, %index: u32) -> u32 {
  return (%ballot[%index / 32] >> %index) & 1
}

// Clears the bits from %end on.
fn @ballot_below(%ballot: vec4u, %end: u32) -> vec4u {
  %starts = vec4u(0, 32, 64, 96)
  %kept = Max(vec4u(%end), %starts) - %starts
  return Select(%ballot & ((1 << %kept) - 1), %ballot, %kept >= 32)
}

fn @ballot_count(%ballot: vec4u, %end: u32) -> u32 {
  %counts = CountOneBits(@ballot_below(%ballot, %end))
  return %counts.x + %counts.y + %counts.z + %counts.w
}

// An empty word gives all ones, which loses both the unsigned minimum and the signed maximum.
fn @ballot_first(%ballot: vec4u, %end: u32) -> u32 {
  %found = FirstTrailingBit(@ballot_below(%ballot, %end)) | vec4u(0, 32, 64, 96)
  return Min(Min(%found.x, %found.y), Min(%found.z, %found.w))
}

fn @ballot_last(%ballot: vec4u, %end: u32) -> u32 {
  %found = vec4i(FirstLeadingBit(@ballot_below(%ballot, %end)) | vec4u(0, 32, 64, 96))
  return u32(Max(Max(%found.x, %found.y), Max(%found.z, %found.w)))
}
)ir");

}  // namespace tincture::polyfill
