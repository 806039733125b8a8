// Emits branches, selections and loops.
#include <algorithm>
#include <utility>

#include "spirv/reader/function/function_emitter.h"

namespace tincture::spirv {
namespace {

// Joins are rare, and are found by search.
constexpr size_t kMaxPending = 256;

}  // namespace

bool FunctionEmitter::DropTrailing(Op jump) {
  const bool found = !b.Pending().empty() && r.module[b.Pending().back()].op == jump;
  if (found) b.DropLast();
  return found;
}

void FunctionEmitter::Enter(Construct& construct) {
  construct.parent = std::exchange(construct_, &construct);
  if (construct.parent != nullptr) {
    construct.loop = construct.parent->loop;
    construct.breakable = construct.parent->breakable;
  }
  if (construct.kind == Construct::kLoop) construct.loop = &construct;
  if (construct.kind != Construct::kSelection) construct.breakable = &construct;
}

// Emits blocks until the flow ends, and returns whether it completes.
bool FunctionEmitter::Finish(Flow flow) {
  if (depth_ > r.limits.max_nesting_depth) {
    r.diagnostics.OverLimit(b.source(), "the nesting of control flow", "max_nesting_depth", r.limits.max_nesting_depth);
  }
  ++depth_;
  while (flow.next != 0 && !r.errors.Exhausted()) {
    const uint32_t block = flow.next;
    if (std::exchange(State(block).emitted, true)) {
      r.errors.Invalid({"the branches to block %", r.binary.blocks[block].label, " are not structured"});
      break;
    }
    const bool is_loop = r.binary.At(r.binary.blocks[block].merge).op() == SpvOpLoopMerge;
    flow = is_loop ? EmitLoop(block) : EmitBlock(block);
  }
  --depth_;
  return flow.completes;
}

FunctionEmitter::Flow FunctionEmitter::EmitBlock(uint32_t block) {
  const BasicBlock& info = r.binary.blocks[block];
  EmitInstructions(info);
  const Instruction terminator = r.binary.At(info.terminator);
  const Instruction merge = r.binary.At(info.merge);
  const uint32_t merge_block = merge.op() == SpvOpSelectionMerge ? cfg_.BlockOf(merge[1]) : 0;
  if (r.diagnostics.stopped()) return {};
  switch (terminator.op()) {
    case SpvOpBranch: return Take(block, cfg_.BlockOf(terminator[1]));
    case SpvOpBranchConditional:
      return merge_block != 0 ? EmitSelection(block, terminator, merge_block) : EmitUnmergedBranch(block, terminator);
    case SpvOpSwitch: return EmitSwitch(block, terminator, merge_block);
    default: return EmitExit(terminator);
  }
}

FunctionEmitter::Flow FunctionEmitter::EmitLoop(uint32_t header) {
  const Instruction merge = r.binary.At(r.binary.blocks[header].merge);
  b.SetSource(r.binary.blocks[header].merge);
  Construct loop;
  loop.kind = Construct::kLoop;
  loop.header = header;
  loop.merge = cfg_.BlockOf(merge[1]);
  loop.continue_target = cfg_.BlockOf(merge[2]);
  if (loop.merge == 0 || loop.continue_target == 0) return {};
  const size_t pending_before = pending_.size();
  const uint32_t ends_before = open_ends_;
  --loops_and_calls_left_;
  Enter(loop);

  r.values.OpenBlock();
  // The header's own branch may nest without passing through Finish.
  ++depth_;
  const Flow flow = EmitBlock(header);
  --depth_;
  Finish(flow);
  DropTrailing(Op::Continue);
  const ir::BlockId body = r.values.CloseBlock();
  r.values.Show(body, ValueId{loop.first_continue});
  const ir::BlockId continuing = EmitContinuing(loop);
  r.values.Show(body, {});

  construct_ = loop.parent;
  b.SetSource(r.binary.blocks[header].merge);
  b.Loop(body, continuing);
  if (pending_.size() != pending_before) r.errors.Invalid({"a branch leaves a loop other than by its merge block"});
  if (loop.may_be_killed) ReturnIfKilled();
  return LeaveBreakable(loop, ends_before, true);
}

FunctionEmitter::Flow FunctionEmitter::LeaveBreakable(const Construct& construct, uint32_t ends_before,
                                                      bool completes) {
  open_ends_ = ends_before + (construct.merge_reached ? 0 : 1);
  if (!construct.merge_reached) return {0, completes};
  // Old optimisers let the merge block be the continue target or merge block of the loop around it.
  const Edge edge = Classify(construct.merge);
  return Follow(construct.merge, IsJump(edge) ? edge : Edge::kNext);
}

ir::BlockId FunctionEmitter::EmitContinuing(Construct& loop) {
  if (loop.first_continue == 0 || loop.continue_target == loop.header) return {};
  loop.in_continuing = true;
  r.values.OpenBlock();
  Finish({loop.continue_target, false});
  if (loop.may_be_killed) {
    const ValueId exit = b.Pending().empty() ? ValueId{} : b.Pending().back();
    const bool had_exit = DropTrailing(Op::BreakIf);
    const ValueId killed = b.Load(KilledFlag());
    b.Emit(Op::BreakIf, {}, {had_exit ? b.Emit(Op::Or, {r.module.Arg(exit, 0), killed}) : killed});
  }
  return r.values.CloseBlock();
}

FunctionEmitter::Edge FunctionEmitter::Classify(uint32_t to) {
  if (construct_ != nullptr) {
    if (const Construct* loop = construct_->loop) {
      if (to == loop->header && loop->in_continuing) return Edge::kBack;
      if (to == loop->continue_target && !loop->in_continuing) return Edge::kContinue;
      if (to == loop->merge) return Edge::kLoopBreak;
    }
    const Construct* breakable = construct_->breakable;
    if (breakable != nullptr && to == breakable->merge) return Edge::kSwitchBreak;
    if (breakable != nullptr && State(to).case_of == breakable) return Edge::kFallthrough;
    if (State(to).merge_of != nullptr && State(to).merge_of->breakable == breakable) return Edge::kMerge;
  }
  return cfg_.Predecessors(to) > 1 ? Edge::kJoin : Edge::kNext;
}

// Whether the edge emits nothing but the stores of its phis.
bool FunctionEmitter::EndsArmPlainly(uint32_t to) {
  return Classify(to) == Edge::kMerge && State(to).merge_of == construct_;
}

// Whether the edge is a jump, or leads to one block that ends in one.
bool FunctionEmitter::ExitsAtOnce(uint32_t to) {
  const Edge edge = Classify(to);
  if (edge != Edge::kNext || r.binary.blocks[to].merge != 0) return IsJump(edge);
  const Instruction terminator = r.binary.At(r.binary.blocks[to].terminator);
  if (terminator.op() == SpvOpReturn || terminator.op() == SpvOpReturnValue) return true;
  const uint32_t target = terminator.op() == SpvOpBranch ? cfg_.BlockOf(terminator[1]) : 0;
  return target != 0 && IsJump(Classify(target));
}

FunctionEmitter::Flow FunctionEmitter::Take(uint32_t from, uint32_t to) {
  if (to == 0) return {};
  cfg_.StorePhis(from, to);
  b.SetSource(r.binary.blocks[from].terminator);
  return Follow(to, Classify(to));
}

FunctionEmitter::Flow FunctionEmitter::Follow(uint32_t to, Edge edge) {
  switch (edge) {
    case Edge::kNext: return {to, false};
    case Edge::kBack: return {0, true};
    case Edge::kContinue:
      if (construct_->loop->first_continue == 0) construct_->loop->first_continue = r.module.insts.size();
      b.Emit(Op::Continue, {}, {});
      return {};
    case Edge::kLoopBreak: BreakLoop(); return {};
    case Edge::kSwitchBreak:
      construct_->breakable->merge_reached = true;
      b.Break();
      return {};
    default: return Arrive(to, edge);
  }
}

// Ends the arm. Where code lies between the arm's end and the target, the target's flag makes control skip it.
FunctionEmitter::Flow FunctionEmitter::Arrive(uint32_t to, Edge edge) {
  BlockState& state = State(to);
  ++state.arrivals;
  ++open_ends_;
  if (edge == Edge::kFallthrough) {
    uint32_t& falls_to = construct_->breakable->falls_to;
    if (falls_to != 0 && falls_to != to) r.errors.Invalid({"a case falls through to two others"});
    falls_to = to;
  }
  if (edge == Edge::kMerge ? state.merge_of == construct_ : edge == Edge::kFallthrough && state.case_of == construct_) {
    return {0, true};
  }
  if (!state.flag) {
    state.flag = b.Local(ir::kBool, edge == Edge::kJoin ? "joins" : "skips");
    pending_.push_back(to);
    if (pending_.size() > kMaxPending) r.errors.Invalid({"the control flow is not structured"});
  }
  b.Store(state.flag, b.Bool(true));
  return {0, true};
}

void FunctionEmitter::BreakLoop() {
  Construct& loop = *construct_->loop;
  loop.merge_reached = true;
  if (construct_->breakable != &loop) {
    if (!loop.exit_flag) loop.exit_flag = b.Local(ir::kBool, "leave_loop");
    b.Store(loop.exit_flag, b.Bool(true));
    for (Construct* inner = construct_->breakable; inner != &loop; inner = inner->parent->breakable) {
      inner->leaves_loop = true;
    }
  }
  b.Break();
}

FunctionEmitter::Flow FunctionEmitter::EmitUnmergedBranch(uint32_t from, Instruction branch) {
  uint32_t taken = cfg_.BlockOf(branch[2]);
  uint32_t other = cfg_.BlockOf(branch[3]);
  if (taken == other || taken == 0 || other == 0) return Take(from, std::min(taken, other));
  const Edge if_true = Classify(taken);
  const Edge if_false = Classify(other);
  const bool is_back_edge = if_true == Edge::kBack || if_false == Edge::kBack;
  if (!is_back_edge && !IsJump(if_true) && !IsJump(if_false)) {
    const size_t first_pending = pending_.size();
    const uint32_t ends_before = open_ends_;
    const Arms arms = EmitArms(from, branch);
    if (arms.rest != 0 && pending_.size() == first_pending) return Take(from, arms.rest);
    return {0, EmitJoins(first_pending, ends_before, FinishArms(from, arms))};
  }
  ValueId condition = r.values.Of(branch[1]);
  // A break is tested before a continue, which may then turn out to be the end of the body.
  if (is_back_edge ? if_false == Edge::kBack : if_false > if_true) {
    condition = b.Not(condition);
    std::swap(taken, other);
  }
  if (is_back_edge) return EmitBackEdge(from, condition, other);
  r.values.OpenBlock();
  Take(from, taken);
  b.If(condition, r.values.CloseBlock());
  return Take(from, other);
}

// The header's phis change only if the loop repeats, since code after the loop may read them.
FunctionEmitter::Flow FunctionEmitter::EmitBackEdge(uint32_t from, ValueId repeat, uint32_t other) {
  Construct& loop = *construct_->loop;
  if (other != loop.merge) r.errors.Invalid({"a back edge is paired with a branch that does not leave the loop"});
  loop.merge_reached = true;
  cfg_.StorePhis(from, other);
  if (r.binary.blocks[loop.header].has_phi) {
    r.values.OpenBlock();
    cfg_.StorePhis(from, loop.header);
    b.If(repeat, r.values.CloseBlock());
  }
  b.Emit(Op::BreakIf, {}, {b.Not(repeat)});
  return {0, true};
}

FunctionEmitter::Flow FunctionEmitter::EmitSelection(uint32_t from, Instruction branch, uint32_t merge) {
  Construct selection;
  selection.merge = merge;
  const size_t first_pending = pending_.size();
  const uint32_t ends_before = open_ends_;
  if (State(merge).merge_of != nullptr) r.errors.Invalid({"two selections share a merge block"});
  Enter(selection);
  State(merge).merge_of = &selection;
  const Arms arms = EmitArms(from, branch);
  // A guard with an early exit needs no construct for what follows it, so a row of them does not nest.
  const bool is_guard = arms.rest != 0 && cfg_.Predecessors(merge) <= 1 && pending_.size() == first_pending;
  const bool completes = !is_guard && EmitJoins(first_pending, ends_before, FinishArms(from, arms));
  State(merge).merge_of = nullptr;
  construct_ = selection.parent;
  if (is_guard) return Take(from, arms.rest);
  if (pending_.size() == first_pending && State(merge).arrivals != 0) open_ends_ = ends_before;
  return LeaveSelection(selection, first_pending, completes);
}

FunctionEmitter::Arms FunctionEmitter::EmitArms(uint32_t from, Instruction branch) {
  uint32_t first = cfg_.BlockOf(branch[2]);
  uint32_t second = cfg_.BlockOf(branch[3]);
  if (first == second || first == 0 || second == 0) return {false, std::min(first, second)};
  ValueId condition = r.values.Of(branch[1]);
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
  b.SetSource(r.binary.blocks[from].terminator);
  b.If(condition, then_block, else_block);
  return !has_else || first_completes ? Arms{true, 0} : Arms{false, second};
}

bool FunctionEmitter::FinishArms(uint32_t from, Arms arms) {
  return arms.rest != 0 ? Finish(Take(from, arms.rest)) : arms.completes;
}

// Emits the joins that all their edges have now reached.
bool FunctionEmitter::EmitJoins(size_t first_pending, uint32_t ends_before, bool completes) {
  for (size_t i = first_pending; i < pending_.size() && !r.errors.Exhausted();) {
    const uint32_t join = pending_[i];
    const BlockState state = State(join);
    if (state.arrivals != cfg_.Predecessors(join) || Classify(join) != Edge::kJoin) {
      ++i;
      continue;
    }
    pending_.erase(pending_.begin() + static_cast<ptrdiff_t>(i));
    i = first_pending;
    const bool is_only_way = open_ends_ - ends_before == state.arrivals && pending_.size() == first_pending;
    open_ends_ -= state.arrivals;
    if (is_only_way) {
      completes = Finish({join, false});
      continue;
    }
    const ValueId wanted = b.Load(state.flag);
    r.values.OpenBlock();
    b.Store(state.flag, b.Bool(false));
    Finish({join, false});
    b.If(wanted, r.values.CloseBlock());
    completes = true;
    ++open_ends_;
  }
  return completes;
}

void FunctionEmitter::ClearPending(uint32_t block, size_t first_pending) {
  const auto found = std::find(pending_.begin() + static_cast<ptrdiff_t>(first_pending), pending_.end(), block);
  if (found == pending_.end()) return;
  pending_.erase(found);
  b.Store(State(block).flag, b.Bool(false));
}

FunctionEmitter::Flow FunctionEmitter::LeaveSelection(const Construct& selection, size_t first_pending,
                                                      bool completes) {
  if (State(selection.merge).arrivals == 0 || !completes) return {0, completes};
  ClearPending(selection.merge, first_pending);
  if (pending_.size() == first_pending) return {selection.merge, false};
  ValueId skips = b.Load(State(pending_[first_pending]).flag);
  for (size_t i = first_pending + 1; i < pending_.size(); ++i)
    skips = b.Emit(Op::Or, {skips, b.Load(State(pending_[i]).flag)});
  const ValueId goes_on = b.Not(skips);
  r.values.OpenBlock();
  Finish({selection.merge, false});
  b.If(goes_on, r.values.CloseBlock());
  ++open_ends_;
  return {0, true};
}

}  // namespace tincture::spirv
