// Guards the sizes that the driver computes from specialization constants, which the host may set to anything.
//
// Before: the value of an override may divide by zero, take a signed Rem or shift past the width, and an array's length
//         may be below 1.
// After:  that arithmetic has the results that it has in a function, and such a length is 1.
#include <algorithm>
#include <optional>

#include "lower/harden/edits.h"
#include "lower/harden/passes.h"
#include "lower/numbers/operation.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::Op;
using ir::ValueId;

ValueId GuardSizeOperation(ir::Builder& b, const Operation& o) {
  const ValueId lhs = o.args[0];
  const ValueId rhs = o.args[1];
  if (b.open_block() || !IsInteger(o.type)) return o.value;
  const std::optional<uint64_t> known = b.module().ScalarBits(rhs);
  if (o.op == Op::Div || o.op == Op::Rem) {
    return known.value_or(0) - 1 < INT32_MAX ? Divide(b, o.op, lhs, rhs) : DivideAny(b, o.op, lhs, rhs);
  }
  const uint32_t last = BitWidth(o.type) - 1;
  if (Info(o.op).signature != ir::Signature::Shift || known.value_or(UINT64_MAX) <= last) return o.value;
  return b.Emit(o.op, {lhs, b.Emit(Op::And, {rhs, b.Bits(b.TypeOf(rhs), last)})});
}

}  // namespace
}  // namespace harden

void GuardSizes(ir::Module& module) {
  using ir::Op;
  const auto is_computed = [&](const ir::Override& each) { return module[each.initializer].arg_count != 0; };
  if (std::ranges::any_of(module.overrides, is_computed)) ReplaceOperations(module, harden::GuardSizeOperation);
  ir::Builder b(module);
  NumberMap guarded;
  for (ir::TypeId type{1}; type.index < module.types.size(); ++type.index) {
    const ir::ValueId length = module.types[type].length;
    if (module[length].op != Op::Override) continue;
    uint32_t& known = guarded[length.index];
    if (known == 0) {
      b.SetSource(module[length].source);
      const ir::ValueId is_positive = b.Emit(Op::Greater, {b.Convert(length, ir::kI32), b.I32(0)});
      const ir::ValueId at_least_one = b.Emit(Op::Select, {b.Bits(b.TypeOf(length), 1), length, is_positive});
      known = b.AddOverride(b.TypeOf(length), module.AddName("tint_length"), at_least_one).index;
    }
    module.types.SetLength(type, ir::ValueId{known});
  }
}

}  // namespace tincture::lower
