// Emits loops, and the jumps that repeat and leave them.
#include <utility>

#include "spirv/reader/function/function_emitter.h"

namespace tincture::spirv {

FunctionEmitter::Flow FunctionEmitter::EmitLoop(ConstructId loop) {
  const NodeId header = cfg_[loop].header;
  const NodeId continue_target = cfg_[loop].continue_target;
  const Skips::Mark start = skips_.mark();
  const ConstructId outer = std::exchange(open_, loop);

  r.values.OpenBlock();
  // The header's own branch may nest without passing through Finish.
  ++depth_;
  const Flow flow = EmitBlock(header);
  --depth_;
  FinishRegion(flow, start);
  DropTrailing(Op::Continue);
  const ir::BlockId body = r.values.CloseBlock();

  ir::BlockId continuing;
  if (continue_target != header && states_[loop].first_continue) {
    r.values.Show(body, states_[loop].first_continue);
    r.values.OpenBlock();
    FinishRegion({continue_target}, skips_.mark());
    continuing = r.values.CloseBlock();
    r.values.Show(body, {});
  }

  open_ = outer;
  b.SetSource(cfg_.Block(header).merge);
  b.Loop(body, continuing);
  return LeaveBreakable(loop, start, true);
}

// The header's phis change only if the loop repeats, since code after the loop may read them.
FunctionEmitter::Flow FunctionEmitter::EmitBackEdge(NodeId from, ValueId repeat, Edge other) {
  if (other.kind != EdgeKind::kLoopBreak) {
    r.errors.Invalid({"a back edge is paired with a branch that does not leave the loop"});
  }
  const BasicBlock& header = cfg_.Block(cfg_[cfg_[open_].loop].header);
  phis_.Store(cfg_.Block(from), cfg_.Block(other.to));
  if (header.has_phi) {
    r.values.OpenBlock();
    phis_.Store(cfg_.Block(from), header);
    b.If(repeat, r.values.CloseBlock());
  }
  b.Emit(Op::BreakIf, {}, {b.Not(repeat)});
  return kEndsArm;
}

void FunctionEmitter::ContinueLoop() {
  ValueId& first_continue = states_[cfg_[open_].loop].first_continue;
  if (!first_continue) first_continue = ValueId{r.module.insts.size()};
  b.Emit(Op::Continue, {}, {});
}

// The IR's Break leaves only the innermost switch, so a flag carries it on from there.
void FunctionEmitter::BreakLoop() {
  const Construct& here = cfg_[open_];
  if (here.breakable != here.loop) {
    ValueId& flag = states_[here.loop].exit_flag;
    if (!flag) flag = b.Local(ir::kBool, "leave_loop");
    b.Store(flag, b.Bool(true));
  }
  b.Break();
}

// After a switch that a break of the loop passes through.
void FunctionEmitter::PassOnLoopBreak() {
  const Construct& here = cfg_[open_];
  const ValueId flag = states_[here.loop].exit_flag;
  const bool may_run_again = here.breakable == here.loop && cfg_[cfg_[here.loop].parent].loop;
  const ValueId leaves = b.Load(flag);
  b.If(leaves, b.MakeBlock([&] {
    if (may_run_again) b.Store(flag, b.Bool(false));
    b.Break();
  }));
}

}  // namespace tincture::spirv
