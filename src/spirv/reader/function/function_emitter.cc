// The walk over a function's blocks, and what becomes of each kind of edge.
#include "spirv/reader/function/function_emitter.h"

#include <optional>

namespace tincture::spirv {
namespace {

// Blocks that wait under a flag are rare, and are found by search.
constexpr size_t kMaxPending = 256;
// An instance may emit next to nothing and still take time to read, so its words count against the limit too.
constexpr uint64_t kWordsPerInstruction = 8;

}  // namespace

void FunctionEmitter::EmitEntryPoint(uint32_t function, ir::FunctionId target, absl::FunctionRef<void()> prologue) {
  EmitFunction({function, target, 0}, prologue);
  while (const std::optional<Instance> callee = calls_.TakeWaiting()) {
    if (!r.errors.Exhausted()) EmitFunction(*callee, [] {});
  }
}

void FunctionEmitter::EmitFunction(const Instance& instance, absl::FunctionRef<void()> prologue) {
  const FunctionDef& function = r.binary.functions[instance.function];
  b.SetFunction(instance.target);
  b.SetSource(r.binary[function.id].offset);
  words_read_ += function.end - b.source();
  if (words_read_ > r.binary.words.size() + (kWordsPerInstruction * r.limits.max_instructions)) {
    r.errors.OverLimit("the number of instructions", "max_instructions", r.limits.max_instructions);
  }
  if (!cfg_.Build(r.binary, function, r.limits, r.errors.diagnostics())) return;
  states_.Reset(cfg_.construct_count());
  skips_.BeginFunction(cfg_);
  r.values.BeginFunction();
  calls_.BindParameters(instance);

  r.values.OpenBlock();
  prologue();
  const bool completes = FinishRegion({Cfg::kEntry}, skips_.mark());
  if (const TypeId result = r.module.functions[instance.target].result) {
    if (completes) b.Return(b.Zero(result));
  } else {
    DropTrailing(Op::Return);
  }
  const ir::BlockId body = r.values.CloseBlock();
  r.module.functions[instance.target].body = body;
  if (skips_.pending_count() != 0) {
    r.errors.Invalid({"the control flow of ", r.binary.Quote(function.id), " is not structured"});
  }
  r.values.EndFunction();
}

bool FunctionEmitter::Finish(Flow flow) {
  if (depth_ > r.limits.max_nesting_depth) {
    r.errors.OverLimit("the nesting of control flow", "max_nesting_depth", r.limits.max_nesting_depth);
  }
  ++depth_;
  while (flow.next && !r.errors.Exhausted()) {
    const ConstructId headed = cfg_.Headed(flow.next);
    flow = cfg_[headed].kind == Construct::kLoop ? EmitLoop(headed) : EmitBlock(flow.next);
  }
  --depth_;
  return flow.completes;
}

FunctionEmitter::Flow FunctionEmitter::EmitBlock(NodeId node) {
  instructions_.EmitBody(cfg_.Block(node));
  if (r.errors.Exhausted()) return {};
  const ConstructId headed = cfg_.Headed(node);
  if (cfg_[headed].kind == Construct::kSelection) return EmitSelection(node, headed);
  if (cfg_[headed].kind == Construct::kSwitch) return EmitSwitch(node, headed);
  const std::span<const Edge> edges = cfg_.Edges(node);
  if (edges.empty()) return EmitExit(r.binary.At(cfg_.Block(node).terminator));
  return edges.front().to == edges.back().to ? Take(node, edges.front()) : EmitUnmergedBranch(node);
}

// Where nothing more matters, control runs on to the end of the arm: a jump could make later code non-uniform.
FunctionEmitter::Flow FunctionEmitter::EmitExit(Instruction terminator) {
  switch (terminator.op()) {
    case SpvOpReturn: b.Return(); return {};
    case SpvOpReturnValue: b.Return(r.values.Of(terminator[1])); return {};
    case SpvOpKill:
    case SpvOpTerminateInvocation: b.Emit(Op::Discard, {}, {}, ir::kKills); break;
    case SpvOpUnreachable: break;
    default: instructions_.Refuse(terminator); return {};
  }
  skips_.End();
  return kEndsArm;
}

EdgeKind FunctionEmitter::KindOf(Edge edge) const {
  if (edge.kind == EdgeKind::kIfBreak && !states_[cfg_[edge.to].merge_of].is_open) return EdgeKind::kForward;
  // A loop that is its own continuing construct is all body in the IR.
  if (edge.kind == EdgeKind::kBack && cfg_[cfg_.Headed(edge.to)].continue_target == edge.to) return EdgeKind::kContinue;
  return edge.kind;
}

FunctionEmitter::Flow FunctionEmitter::Take(NodeId from, Edge edge) {
  phis_.Store(cfg_.Block(from), cfg_.Block(edge.to));
  AtTerminator(from);
  return IsJoin(edge) ? EndArm(edge.to, false, "joins") : Follow(edge);
}

FunctionEmitter::Flow FunctionEmitter::Follow(Edge edge) {
  switch (KindOf(edge)) {
    case EdgeKind::kForward: return {edge.to};
    case EdgeKind::kIfBreak: return EndArm(edge.to, cfg_[edge.to].merge_of == open_, "skips");
    case EdgeKind::kFallthrough: return EndArm(edge.to, cfg_[open_].kind == Construct::kSwitch, "skips");
    case EdgeKind::kBack: return kEndsArm;
    case EdgeKind::kContinue: ContinueLoop(); break;
    case EdgeKind::kLoopBreak: BreakLoop(); break;
    case EdgeKind::kSwitchBreak: b.Break(); break;
  }
  return {};
}

FunctionEmitter::Flow FunctionEmitter::EndArm(NodeId to, bool comes_next, std::string_view flag_name) {
  if (comes_next) {
    skips_.Arrive(to);
  } else if (skips_.pending_count() < kMaxPending) {
    skips_.SkipTo(to, flag_name);
  } else {
    r.errors.Unsupported({"control flow with more than ", kMaxPending, " branches under way at once"});
  }
  return kEndsArm;
}

FunctionEmitter::Flow FunctionEmitter::LeaveBreakable(ConstructId construct, Skips::Mark start, bool completes) {
  if (!skips_.PendingSince(start).empty()) {
    r.errors.Invalid({"a branch leaves a loop or a switch other than by its merge block"});
  }
  const bool is_broken = cfg_[construct].is_broken;
  skips_.TakeUp(start, is_broken ? 0 : 1);
  return is_broken ? Follow(cfg_[construct].exit) : Flow{{}, completes};
}

bool FunctionEmitter::DropTrailing(Op jump) {
  const bool found = !b.Pending().empty() && r.module[b.Pending().back()].op == jump;
  if (found) b.DropLast();
  return found;
}

}  // namespace tincture::spirv
