// WGSL evaluates constant and override operands early, even in code that never runs, and rejects the shader if the
// result is out of range. These rules say which operands must be hidden from it.
#ifndef TINCTURE_WGSL_WRITER_CONSTANTS_H_
#define TINCTURE_WGSL_WRITER_CONSTANTS_H_

#include <array>
#include <cstdint>

#include "wgsl/writer/plan.h"

namespace tincture::wgsl {

// Infinities and NaNs have no literal, and compilers lose the sign of a literal zero.
constexpr bool HasLiteral(TypeId scalar, uint32_t bits) {
  if (scalar == ir::kF32) return (bits & 0x7F800000U) != 0x7F800000U && bits != 0x80000000U;
  if (scalar == ir::kF16) return (bits & 0x7C00U) != 0x7C00U && bits != 0x8000U;
  return true;
}

// A lane of a Constant, Composite or Zero that is a scalar or vector.
uint32_t LaneBits(const Module& module, ValueId constant, uint32_t lane);

// Turns an operation on two integer Constants into a Constant, if it is one that masks or scales an index or a count.
bool FoldInteger(Module& module, ValueId value);

// Whether WGSL checks a constant operand of this binary operation even where the other is not constant.
inline bool ChecksEachOperand(Op op) {
  static constexpr auto kChecks = [] {
    std::array<bool, ir::kOps.size()> checks{};
    for (const Op each : {Op::Index, Op::Div, Op::Rem, Op::ShiftLeft, Op::ShiftRight, Op::Ldexp}) {
      checks[static_cast<size_t>(each)] = true;
    }
    return checks;
  }();
  return kChecks[static_cast<size_t>(op)];
}

// A bit for each operand to hide. `all_constant` says that every operand is a const- or override-expression.
uint8_t OperandsToHide(const Module& module, const Plan& plan, const Inst& inst, bool all_constant);

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_CONSTANTS_H_
