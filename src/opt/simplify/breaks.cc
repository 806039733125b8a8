// Implements opt/simplify/breaks.h.
#include "opt/simplify/breaks.h"

#include <algorithm>
#include <utility>

namespace tincture::opt {
namespace {

// A longer row of early exits reads better as it is.
constexpr uint32_t kMaxAddedDepth = 8;

}  // namespace

BreakRemover::Range BreakRemover::RangeOf(BlockId block) const {
  return {module_.blocks[block].first, module_.blocks[block].first + module_.blocks[block].count};
}

uint32_t BreakRemover::FindBreak(Range range) const {
  for (uint32_t i = range.first; i < range.end; ++i) {
    const Inst& inst = module_[module_.listed[i]];
    if (inst.op == Op::Break) return i;
    if (inst.op == Op::If && ((exits_[Module::FirstBlock(inst)] | exits_[module_.SecondBlock(inst)]) & kBreaks) != 0)
      return i;
  }
  return range.end;
}

BreakRemover::Range BreakRemover::RestAfter(Range range, uint32_t position) const {
  const bool is_empty = position + 1 == range.end || module_[module_.listed[position + 1]].op == Op::Break;
  return is_empty ? Range{} : Range{position + 1, range.end};
}

uint32_t BreakRemover::AddedDepth(Range range, uint32_t so_far) const {
  if (so_far > kMaxAddedDepth) return kImpossible;
  const uint32_t position = FindBreak(range);
  if (position == range.end || module_[module_.listed[position]].op == Op::Break) return so_far;
  const Inst& branch = module_[module_.listed[position]];
  BlockId leaving = Module::FirstBlock(branch);
  BlockId other = module_.SecondBlock(branch);
  const Range rest = RestAfter(range, position);
  if (rest.first == rest.end) return std::max(AddedDepth(RangeOf(leaving), so_far), AddedDepth(RangeOf(other), so_far));
  if ((exits_[leaving] & kCompletes) != 0) std::swap(leaving, other);
  if ((exits_[leaving] & kCompletes) != 0 || (exits_[other] & kBreaks) != 0) return kImpossible;
  return std::max(AddedDepth(RangeOf(leaving), so_far), AddedDepth(rest, so_far + 1));
}

void BreakRemover::Splice(Range range) {
  const uint32_t position = FindBreak(range);
  for (uint32_t i = range.first; i < position; ++i) b_.Keep(module_.listed[i]);
  if (position == range.end || module_[module_.listed[position]].op == Op::Break) return;
  const ValueId branch = module_.listed[position];
  const Range rest = RestAfter(range, position);
  b_.Keep(branch);
  for (BlockId arm = Module::FirstBlock(module_[branch]); arm; arm = module_.blocks[arm].next) {
    b_.Reopen(arm);
    Splice(RangeOf(arm));
    if ((exits_[arm] & kCompletes) != 0) Splice(rest);
    b_.Close();
    exits_[arm] &= ~kBreaks;
  }
}

}  // namespace tincture::opt
