// Uses WGSL's dot products of packed bytes, where the target has them.
// Before: a dot product of bytes is a Dot of vectors that were widened from them.
// After:  where both are signed, or both unsigned, and the result has 32 bits, it is a Dot4I8Packed or Dot4U8Packed.
#include "base/device.h"
#include "lower/numbers/operation.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

// The four bytes, with the sign of `scalar`, that a value was widened from; or "none".
ir::ValueId BytesUnder(const ir::Module& module, ir::ValueId value, ir::TypeId scalar) {
  const ir::Inst& inst = module[value];
  const ir::TypeId bytes = ir::VectorOf(ir::IntegerOf(ir::IsSignedInteger(scalar), 8), 4);
  return inst.op == ir::Op::Convert && module.TypeOf(inst.first()) == bytes ? inst.first() : ir::ValueId{};
}

}  // namespace

void UsePackedDots(ir::Module& module, const Options& options) {
  if (!module.MayHave(ir::Feature::kIntegerDot) || !Device(options.target).Has(LanguageFeature::kPackedDot)) return;
  ReplaceOperations(module, [&](ir::Builder& b, const Operation& o) {
    if (o.op != ir::Op::Dot || !ir::IsInteger32(o.type) || !b.open_block()) return o.value;
    const ir::ValueId x = BytesUnder(module, o.args[0], o.type);
    const ir::ValueId y = BytesUnder(module, o.args[1], o.type);
    if (!x || !y) return o.value;
    const ir::Op op = o.type == ir::kI32 ? ir::Op::Dot4I8Packed : ir::Op::Dot4U8Packed;
    return b.Emit(op, o.type, {b.Bitcast(x, ir::kU32), b.Bitcast(y, ir::kU32)});
  });
}

}  // namespace tincture::lower
