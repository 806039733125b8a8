// Makes every loop end. A driver may assume that each does, conclude that the way into an endless one is never taken,
// and drop the bounds checks that say otherwise.
//
// Before: a loop may never end.
// After:  unless it provably ends, it also stops after 2^64 iterations, which no device reaches. Without `robustness`
//         there are no checks to protect, and nothing changes.
#include "ir/analysis/ranges.h"
#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/harden/passes.h"

namespace tincture::lower {

void BoundLoops(ir::Module& module, const Options& options) {
  using ir::Op;
  using ir::ValueId;
  if (!options.robustness || !module.MayHave(Op::Loop)) return;
  const ir::Ranges ranges(module);
  Rewrite(module, [&](ir::Builder& b, ValueId value) {
    if (module[value].op != Op::Loop || ranges.Ends(value)) return value;
    const ValueId low = b.Local(ir::kU32, "tint_turns_low");
    const ValueId high = b.Local(ir::kU32, "tint_turns_high");
    b.Store(low, b.U32(0));
    b.Store(high, b.U32(0));
    const ir::BlockId body = ir::Module::FirstBlock(module[value]);
    b.Reopen(body);
    const ValueId next_low = b.Emit(Op::Add, {b.Load(low), b.U32(1)});
    const ValueId carry = b.Convert(b.Emit(Op::Equal, {next_low, b.U32(0)}), ir::kU32);
    const ValueId next_high = b.Emit(Op::Add, {b.Load(high), carry});
    b.Store(low, next_low);
    b.Store(high, next_high);
    BreakWhen(b, b.Emit(Op::Equal, {b.Emit(Op::Or, {next_low, next_high}), b.U32(0)}));
    for (const ValueId each : module.Insts(body)) b.Keep(each);
    b.Close();
    return value;
  });
}

}  // namespace tincture::lower
