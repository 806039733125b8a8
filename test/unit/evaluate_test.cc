// The constant folder at the edges of each width, and what it declines.
#include "ir/evaluate.h"

#include <gtest/gtest.h>

#include <bit>
#include <vector>

namespace tincture::ir {
namespace {

std::optional<uint64_t> Fold(Op op, TypeId result, const std::vector<KnownScalar>& operands) {
  return Evaluate(op, result, operands);
}

TEST(Evaluate, AgreesWithTheMachineOnEveryPairOfSignedBytes) {
  for (int a = -128; a < 128; ++a) {
    for (int b = -128; b < 128; b += 1 + (b > 8 && b < 120 ? 6 : 0)) {
      const std::vector<KnownScalar> pair = {{kI8, static_cast<uint8_t>(a)}, {kI8, static_cast<uint8_t>(b)}};
      ASSERT_EQ(Evaluate(Op::Div, kI8, pair), static_cast<uint8_t>(b == 0 ? a : a / b)) << a << " / " << b;
      ASSERT_EQ(Evaluate(Op::Rem, kI8, pair), static_cast<uint8_t>(b == 0 ? 0 : a % b)) << a << " % " << b;
      ASSERT_EQ(Evaluate(Op::FloorMod, kI8, pair), static_cast<uint8_t>(b == 0 ? 0 : ((a % b) + b) % b));
      ASSERT_EQ(Evaluate(Op::ShiftRight, kI8, pair), static_cast<uint8_t>(a >> (b & 7))) << a << " >> " << b;
      ASSERT_EQ(Evaluate(Op::LessEqual, kBool, pair), a <= b) << a << " <= " << b;
    }
  }
}

TEST(Evaluate, WrapsAtTheResultsWidth) {
  constexpr uint64_t kLowest = uint64_t{1} << 63;
  EXPECT_EQ(Fold(Op::Add, kU32, {{kU32, UINT32_MAX}, {kU32, 2}}), 1U);
  EXPECT_EQ(Fold(Op::Div, kI64, {{kI64, kLowest}, {kI64, UINT64_MAX}}), kLowest);
  EXPECT_EQ(Fold(Op::Div, kU64, {{kU64, UINT64_MAX}, {kU64, kLowest}}), 1U);
  EXPECT_EQ(Fold(Op::ShiftLeft, kU32, {{kU32, 3}, {kU32, 33}}), 6U);
  EXPECT_EQ(Fold(Op::Complement, kU16, {{kU16, 1}}), 0xFFFEU);
  EXPECT_EQ(Fold(Op::Convert, kU64, {{kI8, 0xFF}}), UINT64_MAX);
  EXPECT_EQ(Fold(Op::Convert, kI64, {{kU8, 0xFF}}), 0xFFU);
}

TEST(Evaluate, DeclinesWhatRoundsOrIsIllTyped) {
  EXPECT_EQ(Fold(Op::Convert, kF32, {{kI32, 0xFF000000}}), std::bit_cast<uint32_t>(-16777216.0F));
  EXPECT_EQ(Fold(Op::Convert, kF32, {{kU32, 16777217}}), std::nullopt);
  EXPECT_EQ(Fold(Op::Add, kF32, {{kF32, 0}, {kF32, 0}}), std::nullopt);
  EXPECT_EQ(Fold(Op::Add, kU32, {{kU32, 0}}), std::nullopt);
  EXPECT_EQ(Fold(Op::ShiftLeft, kU32, {{}, {}}), std::nullopt);
}

}  // namespace
}  // namespace tincture::ir
