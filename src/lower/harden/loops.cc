// Makes every loop end. A driver may assume that each does, conclude that the way into an endless one is never taken,
// and drop the bounds checks that say otherwise.
//
// Before: a loop may never end.
// After:  unless it provably ends, it also stops after nearly 2^64 turns, which no device reaches. Without `robustness`
//         there are no checks to protect, and nothing changes.
#include "ir/analysis/effects.h"
#include "ir/analysis/ranges.h"
#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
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
    const ValueId is_spent = b.Emit(Op::Equal, {next_high, b.U32(UINT32_MAX)});
    // A second branch would cost a short loop more than the counter does. A test at the end of a turn is left alone:
    // SwiftShader loses what an invocation loaded in its last turn if a loop has only that exit.
    const std::optional<uint32_t> position = FindLeadingBreak(module, body, ir::Effect::Subgroup);
    const ValueId test = position ? module.Insts(body)[*position] : ValueId{};
    if (!test) BreakWhen(b, is_spent);
    for (const ValueId each : ir::CopyOf(module.Insts(body))) {
      if (each == test) harden::SetOperand(module, test, 0, b.Emit(Op::Or, {module[test].first(), is_spent}));
      b.Keep(each);
    }
    b.Close();
    return value;
  });
}

}  // namespace tincture::lower
