// Rounds to halves in integer arithmetic, where the way of rounding is named. WGSL leaves it to the device.
// Before: a Convert of f32s to halves, or a Pack2x16Float, may have a Rounding.
// After:  only a Convert whose uses all store it in a buffer or an output has one, and only in SPIR-V, which allows
//         the decoration nowhere else.
#include "ir/numbers.h"
#include "ir/rewrite.h"
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

Table<ValueId, bool> FindUsedBeyondStores(const Module& module) {
  Table<ValueId, bool> is_used(module.insts.size());
  for (const FunctionId function : module.CalleesFirst()) {
    ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      const Inst& inst = module[value];
      const ir::Space space = inst.op == Op::Store ? module[inst.first()].space : ir::Space::kValue;
      if (space == ir::Space::kStorage || space == ir::Space::kOutput) return;
      for (const ValueId arg : module.Args(inst)) is_used[arg] = true;
    });
  }
  return is_used;
}

}  // namespace

void LowerRoundedHalves(Module& module, const Options& options) {
  if (!module.MayHave(ir::Feature::kRoundedConversions)) return;
  const Table<ValueId, bool> is_used = FindUsedBeyondStores(module);
  ReplaceOperations(module, [&](Builder& b, const Operation& o) {
    const bool narrows = o.op == Op::Convert && ScalarOf(o.operand_type) == kF32 && ScalarOf(o.type) == kF16;
    if ((!narrows && o.op != Op::Pack2x16Float) || ir::RoundingOf(o.imm) == ir::Rounding::kAny) return o.value;
    if (narrows && options.format == Format::kSpirv && !is_used[o.value]) return o.value;
    const ValueId bits = polyfill::RoundedHalfBits(b, o.args[0], ir::RoundingOf(o.imm));
    if (narrows) return b.Reinterpret(b.Convert(bits, ir::kU16), kF16);
    return b.Emit(Op::Or, {b.Part(bits, 0), b.Emit(Op::ShiftLeft, {b.Part(bits, 1), b.U32(16)})});
  });
}

}  // namespace tincture::lower
