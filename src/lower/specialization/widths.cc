// Gives overrides the types that WGSL has for them.
// Before: an override that has a specialization id may be an integer of any width, or a double.
// After:  it has 32 bits, and is converted where it is used. WebGPU refuses a value that does not fit. One is fixed
//         instead if its default does not fit, or if it is a double that may not be computed as a float.
#include <algorithm>

#include "ir/rewrite.h"
#include "ir/specialization.h"
#include "lower/specialization/overrides.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {
namespace {

bool HasOddWidth(const ir::Module& module, const ir::Override& override) {
  const ir::TypeId type = module.TypeOf(override.value);
  return type != ir::kF16 && ir::BitWidth(type) != 32 && !override.is_fixed;
}

}  // namespace

void LowerOverrideWidths(ir::Module& module, Diagnostics& diagnostics) {
  const auto is_odd = [&](const ir::Override& override) { return HasOddWidth(module, override); };
  if (std::ranges::none_of(module.overrides, is_odd)) return;
  Table<ir::OverrideId, ir::TypeId> wide_types(module.overrides.size());
  ir::Builder outside(module);
  for (ir::Override& override : module.overrides) {
    if (!is_odd(override)) continue;
    const ir::TypeId type = module.TypeOf(override.value);
    const ir::TypeId word = ir::IsFloat(type) ? ir::kF32 : ir::IntegerOf(ir::IsSignedInteger(type), 32);
    const double value = ir::NumberOfBits(module.ScalarBits(override.initializer).value_or(0), type);
    const std::optional<uint64_t> bits = ir::BitsOfNumber(value, word);
    if (type == ir::kF64 && !diagnostics.Allows(Approximation::kDoubles)) {
      FixAtDefault(module, override, "WGSL has no 64-bit overrides", diagnostics);
    } else if (!bits) {
      FixAtDefault(module, override, "WGSL has no 64-bit overrides, and the default needs one", diagnostics);
    } else {
      wide_types[ir::OverrideId{module[override.value].imm}] = type;
      module[override.value].type = word;
      override.initializer = outside.Constant(word, *bits);
    }
  }
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId user) {
    for (uint32_t i = 0; i < module[user].arg_count; ++i) {
      const ir::ValueId arg = module.Arg(user, i);
      const ir::TypeId type = wide_types[ir::OverrideId{module[arg].op == ir::Op::Override ? module[arg].imm : 0}];
      if (!type) continue;
      const ir::ValueId converted = b.Convert(arg, type);
      module.Args(module[user])[i] = converted;
    }
    return user;
  });
}

}  // namespace tincture::lower
