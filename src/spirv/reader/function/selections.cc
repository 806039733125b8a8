// Emits conditional branches, with a merge block or without.
#include <algorithm>
#include <utility>

#include "spirv/reader/function/function_emitter.h"

namespace tincture::spirv {

FunctionEmitter::Flow FunctionEmitter::EmitSelection(NodeId header, ConstructId selection) {
  // A merge block that belongs to a construct further out is reached as that construct says.
  const NodeId merge = cfg_[cfg_[selection].exit.to].merge_of == selection ? cfg_[selection].exit.to : NodeId{};
  const Skips::Mark start = skips_.mark();
  const ConstructId outer = std::exchange(open_, selection);
  states_[selection].is_open = true;
  const Arms arms = EmitArms(header);
  // A guard with an early exit needs no construct for what follows it, so a row of them does not nest.
  const bool is_guard =
      arms.rest.to && cfg_[cfg_[selection].exit.to].predecessors <= 1 && skips_.PendingSince(start).empty();
  const bool completes = !is_guard && FinishArms(header, arms, start);
  states_[selection].is_open = false;
  open_ = outer;
  if (is_guard) return Take(header, arms.rest);
  return skips_.arrivals(merge) == 0 ? Flow{{}, completes} : LeaveSelection(merge, start, completes);
}

FunctionEmitter::Flow FunctionEmitter::LeaveSelection(NodeId merge, Skips::Mark start, bool completes) {
  if (skips_.PendingSince(start).empty()) skips_.TakeUp(start);
  if (!completes) return {};
  skips_.Settle(merge, start);
  if (skips_.PendingSince(start).empty()) return {merge};
  const ValueId goes_on = b.Not(skips_.IsSkipping(start));
  r.values.OpenBlock();
  Finish({merge});
  b.If(goes_on, r.values.CloseBlock());
  skips_.End();
  return kEndsArm;
}

FunctionEmitter::Flow FunctionEmitter::EmitUnmergedBranch(NodeId from) {
  Edge taken = cfg_.Edges(from)[0];
  Edge other = cfg_.Edges(from)[1];
  const bool repeats = KindOf(taken) == EdgeKind::kBack || KindOf(other) == EdgeKind::kBack;
  if (!repeats && !IsJump(taken) && !IsJump(other)) {
    const Skips::Mark start = skips_.mark();
    const Arms arms = EmitArms(from);
    if (arms.rest.to && skips_.PendingSince(start).empty()) return Take(from, arms.rest);
    return {{}, FinishArms(from, arms, start)};
  }
  ValueId condition = Condition(from);
  // A break is tested before a continue, which may then turn out to be the end of the body.
  if (repeats ? KindOf(other) == EdgeKind::kBack : KindOf(other) > KindOf(taken)) {
    condition = b.Not(condition);
    std::swap(taken, other);
  }
  if (repeats) return EmitBackEdge(from, condition, other);
  r.values.OpenBlock();
  Take(from, taken);
  b.If(condition, r.values.CloseBlock());
  return Take(from, other);
}

FunctionEmitter::Arms FunctionEmitter::EmitArms(NodeId from) {
  Edge first = cfg_.Edges(from)[0];
  Edge second = cfg_.Edges(from)[1];
  if (first.to == second.to) return {false, first};
  ValueId condition = Condition(from);
  if (EndsArmPlainly(first) || (ExitsAtOnce(second) && !ExitsAtOnce(first))) {
    condition = b.Not(condition);
    std::swap(first, second);
  }
  // Storing the merge's phis ahead of the If needs no else, and the other arm stores them again.
  const bool has_else = !EndsArmPlainly(second);
  if (!has_else) Take(from, second);
  r.values.OpenBlock();
  const bool first_completes = Finish(Take(from, first));
  const ir::BlockId then_block = r.values.CloseBlock();
  ir::BlockId else_block;
  if (has_else && first_completes) {
    r.values.OpenBlock();
    Finish(Take(from, second));
    else_block = r.values.CloseBlock();
  }
  AtTerminator(from);
  b.If(condition, then_block, else_block);
  return !has_else || first_completes ? Arms{true, {}} : Arms{false, second};
}

// Emits what is left of the arms. Returns whether control can reach their end.
bool FunctionEmitter::FinishArms(NodeId from, Arms arms, Skips::Mark start) {
  return EmitJoins(start, arms.rest.to ? Finish(Take(from, arms.rest)) : arms.completes);
}

// A join is a block that several arms lead to, and that is not their merge block. This emits each that all its edges
// have now reached, after code that `completes` or not, and returns whether control can reach the end of all that.
bool FunctionEmitter::EmitJoins(Skips::Mark start, bool completes) {
  const auto is_ready_join = [&](NodeId node) {
    // A case that is fallen into never is: the edge from its header is no arrival.
    return !cfg_[node].merge_of && skips_.arrivals(node) == cfg_[node].predecessors;
  };
  while (!skips_.PendingSince(start).empty() && !r.errors.Exhausted()) {
    const std::span<const NodeId> pending = skips_.PendingSince(start);
    const auto found = std::ranges::find_if(pending, is_ready_join);
    if (found == pending.end()) break;
    const NodeId join = *found;
    const ValueId wanted = skips_.BeginJoin(join, start);
    if (!wanted) {
      skips_.Lower(join);
      completes = Finish({join});
      continue;
    }
    r.values.OpenBlock();
    skips_.Lower(join);
    Finish({join});
    b.If(wanted, r.values.CloseBlock());
    skips_.End();
    completes = true;
  }
  return completes;
}

// Whether the edge emits nothing but the stores of its phis.
bool FunctionEmitter::EndsArmPlainly(Edge edge) const {
  return KindOf(edge) == EdgeKind::kIfBreak && cfg_[edge.to].merge_of == open_;
}

// Whether the edge is a jump, or leads to one block that ends in one.
bool FunctionEmitter::ExitsAtOnce(Edge edge) const {
  const BasicBlock& target = cfg_.Block(edge.to);
  if (KindOf(edge) != EdgeKind::kForward || IsJoin(edge) || target.merge != 0) return IsJump(edge);
  const uint32_t op = r.binary.At(target.terminator).op();
  return op == SpvOpReturn || op == SpvOpReturnValue || (op == SpvOpBranch && IsJump(cfg_.Edges(edge.to)[0]));
}

}  // namespace tincture::spirv
