// Keeps reads of a uniform buffer within what a native host binds, which is only what the input declared.
//
// Before: a uniform buffer that is kept as words has rows of four, and the last may reach past the input's block.
// After:  with `robustness`, a read past the block takes its last word.
#include <algorithm>

#include "base/round_up.h"
#include "ir/rewrite.h"
#include "lower/harden/passes.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::kU32;
using ir::Op;
using ir::ValueId;

// How many words the input declared, if they leave the last row short. Else zero.
uint32_t WordsIfShort(const ir::Module& module, const ir::Global& global) {
  const uint32_t words = RoundUp(global.least_size, 4U) / 4;
  return module[global.value].space == ir::Space::kUniform && words % 4 != 0 ? words : 0;
}

ValueId AvoidMissingWords(ir::Builder& b, ValueId value) {
  const ir::Module& module = b.module();
  const ir::Inst step = module[value];
  if (step.space != ir::Space::kUniform || !IsStep(step.op) || step.type != kU32) return value;
  const uint32_t words = WordsIfShort(module, module.GlobalOf(module.Root(value)));
  const ir::Inst row = module[step.first()];
  if (words == 0 || row.op != Op::Index) return value;
  const auto is_below = [&](ValueId index, uint32_t end) { return module.ScalarBits(index).value_or(end) < end; };
  const ValueId lane = step.op == Op::Member ? b.U32(step.imm) : step.second();
  if (is_below(row.second(), words / 4) || is_below(lane, words % 4)) return value;
  const ValueId start = b.Emit(Op::ShiftLeft, {b.Convert(row.second(), kU32), b.U32(2)});
  const ValueId word = b.Emit(Op::Min, {b.Emit(Op::Or, {start, b.Convert(lane, kU32)}), b.U32(words - 1)});
  const ValueId safe_row = b.Index(row.first(), b.Emit(Op::ShiftRight, {word, b.U32(2)}));
  return b.Index(safe_row, b.Emit(Op::And, {word, b.U32(3)}));
}

}  // namespace
}  // namespace harden

void GuardShortRows(ir::Module& module, const Options& options) {
  const auto is_short = [&](const ir::Global& global) { return harden::WordsIfShort(module, global) != 0; };
  if (options.robustness && std::ranges::any_of(module.globals, is_short)) Rewrite(module, harden::AvoidMissingWords);
}

}  // namespace tincture::lower
