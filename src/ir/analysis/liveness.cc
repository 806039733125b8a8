// Implements ir/analysis/liveness.h. The shortest path from a loop's head to a read never comes back to the head, so
// one walk without the back edge finds what is live there. That is the loop's summary.
#include "ir/analysis/liveness.h"

#include <utility>

namespace tincture::ir {

void Liveness::Follow(ValueId variable) {
  if (slot_count_ < kSlots) slots_[variable] = static_cast<Slot>(slot_count_++);
}

void Liveness::Begin(FunctionId function) {
  function_ = function;
  slot_count_ = 1;
  at_return_ = {};
  at_return_.live[0] = true;
  for (const ValueId param : module_.functions[function].params) {
    if (module_[param].space != Space::kFunction) continue;
    Follow(param);
    at_return_.live[SlotOf(param)] = true;
  }
  for (const ValueId local : module_.functions[function].locals) Follow(local);
  state_ = at_return_;
}

void Liveness::End() {
  for (const ValueId param : module_.functions[function_].params) {
    if (IsLive(param)) continue;
    overwritten_.resize(module_.functions.size());
    overwritten_[function_.index][SlotOf(param)] = true;
  }
}

void Liveness::Join(const State& other) {
  state_.live |= other.live;
  state_.reaches_exit |= other.reaches_exit;
}

void Liveness::StepOverOther(const Inst& inst) {
  switch (inst.op) {
    case Op::Break: state_ = *targets_.after_break; return;
    case Op::Continue: state_ = *targets_.after_continue; return;
    case Op::Return: state_ = at_return_; return;
    case Op::BreakIf: return Join(*targets_.after_break);
    case Op::Call: return StepOverCall(inst);
    case Op::Member:
    case Op::Index: return;
    default:
      for (const ValueId arg : module_.Args(inst)) Read(arg);
  }
}

// No two pointer arguments are the same, so their order does not matter.
void Liveness::StepOverCall(const Inst& call) {
  const Function& callee = module_.functions[FunctionId{call.imm}];
  for (uint32_t i = 0; i < call.arg_count; ++i) {
    const ValueId arg = module_.Arg(call, i);
    if (module_[arg].space != Space::kFunction) continue;
    if (!overwritten_.empty() && overwritten_[call.imm][SlotOf(callee.params[i])]) {
      Kill(arg);
    } else {
      Read(arg);
    }
  }
}

void Liveness::StepThrough(const Inst& inst, absl::FunctionRef<void(BlockId)> walk) {
  if (inst.op != Op::Loop) return StepThroughBranch(inst, walk);
  const State head = BeforeLoop(inst);
  WalkRound(inst, State(state_), head, walk);
}

void Liveness::StepThroughBranch(const Inst& branch, absl::FunctionRef<void(BlockId)> walk) {
  const State after = state_;
  const Targets outer = targets_;
  if (branch.op == Op::Switch) targets_.after_break = &after;
  State before;
  for (BlockId block = Module::FirstBlock(branch); block; block = module_.blocks[block].next) {
    state_ = after;
    walk(block);
    Join(before);
    before = state_;
  }
  targets_ = outer;
}

// From the end of the continuing block to the start of the body.
void Liveness::WalkRound(const Inst& loop, const State& after, const State& next_round,
                         absl::FunctionRef<void(BlockId)> walk) {
  const BlockId body = Module::FirstBlock(loop);
  const Targets outer = std::exchange(targets_, {&after, nullptr});
  state_ = next_round;
  walk(module_.blocks[body].next);
  const State continuing = state_;
  targets_.after_continue = &continuing;
  walk(body);
  targets_ = outer;
}

Liveness::State Liveness::BeforeLoop(const Inst& loop) {
  const State& summary = SummaryOf(loop);
  return {summary.live | (state_.live & summary.reaches_exit), state_.reaches_exit & summary.reaches_exit};
}

const Liveness::State& Liveness::SummaryOf(const Inst& loop) {
  if (summary_numbers_.empty()) summary_numbers_.resize(module_.blocks.size());
  const uint32_t body = Module::FirstBlock(loop).index;
  if (summary_numbers_[body] == 0) {
    const State outer = state_;
    // Slot zero aside, nothing is live at either end of a round.
    State next_round;
    next_round.live[0] = true;
    const State after = {next_round.live, ~Set()};
    if (slot_count_ > 1) {
      WalkRound(loop, after, next_round, [&](BlockId block) { Summarize(block); });
    } else {
      state_ = after;
    }
    summaries_.push_back(std::exchange(state_, outer));
    summary_numbers_[body] = static_cast<uint32_t>(summaries_.size());
  }
  return summaries_[summary_numbers_[body] - 1];
}

void Liveness::Summarize(BlockId block) {
  const std::span<const ValueId> insts = module_.Insts(block);
  for (size_t i = insts.size(); i-- > 0;) {
    const Inst& inst = module_[insts[i]];
    if (Info(inst.op).effect == Effect::Pure) continue;
    if (inst.op == Op::Loop) {
      state_ = BeforeLoop(inst);
    } else if (HasBlocks(inst.op)) {
      StepThroughBranch(inst, [&](BlockId arm) { Summarize(arm); });
    } else {
      StepOver(inst);
    }
  }
}

}  // namespace tincture::ir
