// What the imm of an operation on numbers says, and what kind of arithmetic an operation is.
#ifndef TINCTURE_IR_NUMBERS_H_
#define TINCTURE_IR_NUMBERS_H_

#include <array>
#include <cstdint>

#include "ir/module.h"

namespace tincture::ir {

// Bits in the imm of float arithmetic. A module that has either of the first two has Feature::kPreciseFloats.
inline constexpr uint32_t kPrecise = 1;             // It is neither fused nor reordered with other arithmetic.
inline constexpr uint32_t kKeepsSpecialValues = 2;  // It may not assume finite values, nor lose the sign of a zero.

// Those two bits, for SPIR-V's FPFastMathMode.
constexpr uint32_t FlagsOfFastMath(uint32_t mode) {
  constexpr uint32_t kIgnoresSpecialValues = 0x7, kFast = 0x10, kFusesAndReorders = 0x30000;
  if ((mode & kFast) != 0) return 0;
  return ((~mode & kFusesAndReorders) != 0 ? kPrecise : 0) |
         ((~mode & kIgnoresSpecialValues) != 0 ? kKeepsSpecialValues : 0);
}

// In the imm of a Convert to narrower floats, or of a Pack2x16Float. See Feature::kRoundedConversions.
enum class Rounding : uint8_t { kAny = 0, kNearestEven = 4, kTowardZero = 8, kUp = 12, kDown = 16 };
inline constexpr uint32_t kRoundingMask = 28;
constexpr Rounding RoundingOf(uint32_t imm) { return static_cast<Rounding>(imm & kRoundingMask); }

// The imm of a SubgroupScan: how values combine, and whose.
struct Scan {
  enum Combine : uint8_t { kAdd, kMul, kMin, kMax, kAnd, kOr, kXor };
  enum Span : uint8_t {
    kCluster = 0,    // Those in the invocation's cluster. A size of zero stands for the subgroup.
    kInclusive = 8,  // Those up to the invocation.
    kExclusive = 16,
    kQuad = 24,  // Those in its quad. Helper invocations count.
  };
  static constexpr uint32_t kCombineMask = 7, kSpanMask = 24;

  static constexpr Scan Unpack(uint32_t imm) {
    return {static_cast<Combine>(imm & kCombineMask), static_cast<Span>(imm & kSpanMask)};
  }
  constexpr uint32_t Pack() const { return uint32_t{combine} | span; }
  constexpr bool operator==(const Scan&) const = default;

  Combine combine;
  Span span;
};

// The operations that are a scan of the whole subgroup.
struct NamedScan {
  Op op;
  Scan scan;
};
inline constexpr auto kNamedScans = std::to_array<NamedScan>({
    {Op::SubgroupAdd, {Scan::kAdd, Scan::kCluster}},
    {Op::SubgroupInclusiveAdd, {Scan::kAdd, Scan::kInclusive}},
    {Op::SubgroupExclusiveAdd, {Scan::kAdd, Scan::kExclusive}},
    {Op::SubgroupMul, {Scan::kMul, Scan::kCluster}},
    {Op::SubgroupInclusiveMul, {Scan::kMul, Scan::kInclusive}},
    {Op::SubgroupExclusiveMul, {Scan::kMul, Scan::kExclusive}},
    {Op::SubgroupMin, {Scan::kMin, Scan::kCluster}},
    {Op::SubgroupMax, {Scan::kMax, Scan::kCluster}},
    {Op::SubgroupAnd, {Scan::kAnd, Scan::kCluster}},
    {Op::SubgroupOr, {Scan::kOr, Scan::kCluster}},
    {Op::SubgroupXor, {Scan::kXor, Scan::kCluster}},
});

// The imm of a BallotQuery. Only the bits of the subgroup's invocations count.
enum class BallotQuery : uint8_t { kCount, kCountInclusive, kCountExclusive, kFirst, kLast, kOwnBit };

// How an operation's result relates to the true one, where it takes or gives floats.
enum class Accuracy : uint8_t {
  kNoArithmetic,  // It moves them, or looks at their bits.
  kExact,
  kRounded,      // Once, or at each step of a formula.
  kApproximate,  // Within a bound that holds for any way of rounding.
};
Accuracy AccuracyOf(const Module& module, const Inst& inst);

// Whether each lane of the result follows from that lane of each vector operand.
bool WorksByLane(Op op);

// Whether a value is a constant with this number in every lane.
bool IsSplatOf(const Module& module, ValueId value, double number);
// The bits of a number as a scalar of this type. It must fit exactly, unless the type is f32.
uint64_t EncodeNumber(TypeId scalar, double number);
constexpr uint64_t SignBit(TypeId type) { return BitWidth(type) == 0 ? 0 : uint64_t{1} << (BitWidth(type) - 1); }
// Of floats.
constexpr uint32_t FractionBits(TypeId type) {
  if (ScalarOf(type) == kF16) return 10;
  return ScalarOf(type) == kF32 ? 23 : 52;
}
constexpr uint64_t InfinityBits(TypeId type) { return SignBit(type) - (uint64_t{1} << FractionBits(type)); }

}  // namespace tincture::ir

#endif  // TINCTURE_IR_NUMBERS_H_
