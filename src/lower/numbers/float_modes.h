// The float controls under which each operation runs.
#ifndef TINCTURE_LOWER_NUMBERS_FLOAT_MODES_H_
#define TINCTURE_LOWER_NUMBERS_FLOAT_MODES_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "ir/module.h"
#include "ir/numbers.h"

namespace tincture::lower {

constexpr bool IsFloatControl(ir::ModeKind kind) { return kind >= ir::ModeKind::kDenormPreserve; }

// A set of float controls, each for floats of one width.
class FloatModes {
 public:
  void Add(const ir::Mode& mode) {
    set_ |= Bit(mode.kind, mode.bits);
    if (mode.kind != ir::ModeKind::kFastMathDefault || Bit(mode.kind, mode.bits) == 0) return;
    default_flags_ |= ir::FlagsOfFastMath(mode.fast_math) << FlagShift(mode.bits);
  }
  void Add(FloatModes other) {
    set_ |= other.set_;
    default_flags_ |= other.default_flags_;
  }
  // The imm that kFastMathDefault gives arithmetic of 16, 32 or 64 bits.
  uint32_t DefaultFlags(uint32_t bits) const { return (default_flags_ >> FlagShift(bits)) & 0xFF; }
  bool Has(ir::ModeKind kind, uint32_t bits) const { return (set_ & Bit(kind, bits)) != 0; }

 private:
  static uint32_t Bit(ir::ModeKind kind, uint32_t bits) {
    if (!IsFloatControl(kind) || (bits != 16 && bits != 32 && bits != 64)) return 0;
    const uint32_t position = static_cast<uint32_t>(kind) - static_cast<uint32_t>(ir::ModeKind::kDenormPreserve);
    return 1U << ((3 * position) + (bits / 32));
  }

  static uint32_t FlagShift(uint32_t bits) { return 8 * (bits / 32); }

  uint32_t set_ = 0;
  uint32_t default_flags_ = 0;
};

// Visits all arithmetic on floats, with the controls of all the entry points that reach it.
void ForEachFloatOperation(ir::Module& module, absl::FunctionRef<void(ir::Inst&, FloatModes)> visit);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_NUMBERS_FLOAT_MODES_H_
