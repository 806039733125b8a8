// MaskDivergentCode of lower/uniformity/repairs.h.
//
// A region is a run of statements that starts in uniform control flow and holds barriers that are not in it. All
// invocations go through the whole region, and each keeps in a variable the label where it is to resume. The barriers
// cut the code into segments, which an invocation runs only at their label:
//
//   if (a) { A; barrier; B; }   becomes   resume_at = select(2, 1, a);
//   C;                                    if (resume_at == 1) { A; }
//                                         barrier;
//                                         if (resume_at == 1) { B; resume_at = 2; }
//                                         C;
//
// A loop that holds a barrier goes on while any invocation wants it to. So one that has left, even by returning,
// keeps the others company at their barriers, and does nothing else. Where all can count its turns, they ask at most
// once whether any is in it.
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/control/scopes.h"
#include "lower/uniformity/counters.h"
#include "lower/uniformity/repairs.h"

namespace tincture::lower {
namespace {

using Label = uint32_t;

// Statements that follow one another, as indices into Module::listed. They stay there while their block is refilled.
struct Run {
  uint32_t first;
  uint32_t end;
};

Run RunOf(const Module& module, BlockId block) {
  return {module.blocks[block].first, module.blocks[block].first + module.blocks[block].count};
}

// What it takes to get past a statement. Nothing if no jump leaves it.
std::optional<Guard> GuardAfter(const Module& module, const Inst& statement) {
  if (!HasBlocks(statement.op)) return std::nullopt;
  const ir::Exits first = ExitsOf(module, Module::FirstBlock(statement));
  ir::Exits others = 0;
  for (BlockId block = module.SecondBlock(statement); block; block = module.blocks[block].next) {
    others |= ExitsOf(module, block);
  }
  ir::Exits jumps = (first | others) & ~ir::kCompletes;
  if (statement.op != Op::If) jumps &= statement.op == Op::Loop ? ir::kReturns : ir::kReturns | ir::kContinues;
  if (jumps == 0) return std::nullopt;
  const bool is_early_exit = statement.op == Op::If && (first & ir::kCompletes) == 0 && others == ir::kCompletes;
  return Guard{is_early_exit ? statement.first() : ValueId{}, false};
}

// Emits one region into the open block. Values may be left out of scope: see RestoreScopes.
class RegionMasker {
 public:
  RegionMasker(Builder& builder, Workgroup& workgroup, const UniformityAnalysis& analysis)
      : module_(builder.module()),
        b_(builder),
        workgroup_(workgroup),
        analysis_(analysis),
        counters_(builder, analysis),
        resume_at_(builder.Local(ir::kU32, "resume_at")) {}

  // Only the invocations for which `active` holds enter, if it is given.
  void Mask(Run run, bool ends_function, ValueId active) {
    const Label end = ends_function ? kOuterReturn : AddLabel();
    const ValueId first = b_.U32(label_);
    b_.Store(resume_at_, active ? b_.Emit(Op::Select, {Target(kOuterReturn), first, active}) : first);
    all_present_ = !active;
    if (active) guards_.emplace_back();
    Flatten(run, end);
    if (ends_function && !module_.functions[b_.function()].result) return;

    // Jumps out of the region are made after it.
    const bool completes = !ends_function && targeted_[end];
    Label last = kOuterContinue;
    while (last > kOuterReturn && !targeted_[last]) --last;
    for (Label label = kOuterReturn; label <= last; ++label) {
      if (label == last && !completes) {
        EmitOuterJump(label);
      } else if (targeted_[label]) {
        const ValueId condition = IsAt(label);
        b_.If(condition, b_.MakeBlock([&] { EmitOuterJump(label); }));
      }
    }
  }

 private:
  static constexpr Label kStart = 0, kOuterReturn = 1, kOuterBreak = 2, kOuterContinue = 3;

  // Which jumps stay within a statement of a segment.
  struct Nesting {
    bool in_loop = false;
    bool in_switch = false;
  };
  // What a statement did before it was rewritten.
  struct Exits {
    bool completes = false;
    bool breaks = false;   // To a Loop or Switch within the segment.
    bool escapes = false;  // Out of the segment.
  };

  Label AddLabel() {
    targeted_.push_back(false);
    return static_cast<Label>(targeted_.size() - 1);
  }

  ValueId Target(Label label) {
    targeted_[label] = true;
    return b_.U32(label);
  }

  ValueId IsAt(Label label) { return b_.Emit(Op::Equal, {b_.Load(resume_at_), b_.U32(label)}); }

  ValueId Result() {
    if (!result_) result_ = b_.Local(module_.functions[b_.function()].result, "result");
    return result_;
  }

  void EmitOuterJump(Label label) {
    if (label == kOuterReturn && module_.functions[b_.function()].result) {
      b_.Return(b_.Load(Result()));
    } else if (label == kOuterReturn) {
      b_.Return();
    } else {
      b_.Emit(label == kOuterBreak ? Op::Break : Op::Continue, {}, {});
    }
  }

  void OpenSegment() {
    if (std::exchange(segment_open_, true)) return;
    b_.Open();
    segment_escapes_ = false;
  }

  // A segment that is left early is a case of a Switch, so that Break can do it.
  void CloseSegment() {
    if (!std::exchange(segment_open_, false)) return;
    const BlockId segment = b_.Close();
    if (std::exchange(all_present_, false) && !segment_escapes_) {
      for (const ValueId statement : module_.Insts(segment)) b_.Keep(statement);
      return;
    }
    if (!segment_escapes_) {
      b_.If(IsAt(label_), segment);
      return;
    }
    const std::array cases = {segment, b_.MakeBlock([] {})};
    b_.SetCase(cases[0], {&label_, 1}, false);
    b_.SetCase(cases[1], {}, true);
    b_.Switch(b_.Load(resume_at_), cases);
  }

  void GoTo(Label label) {
    OpenSegment();
    b_.Store(resume_at_, Target(label));
    CloseSegment();
  }

  void GoToEither(ValueId condition, Label if_true, Label if_false) {
    OpenSegment();
    b_.Store(resume_at_, b_.Emit(Op::Select, {Target(if_false), Target(if_true), condition}));
    CloseSegment();
  }

  // Emits what a jump does apart from jumping.
  Label PrepareJump(const Inst& jump) {
    if (jump.op != Op::Return) return jump.op == Op::Break ? break_ : continue_;
    if (jump.arg_count != 0) b_.Store(Result(), module_.Arg(jump, 0));
    return kOuterReturn;
  }

  // Emits statements that start at `label_`. Invocations that run to their end go to `next`.
  void Flatten(Run run, Label next, std::optional<Guard> guard = {}) {
    const size_t outer_guards = guards_.size();
    if (guard) guards_.push_back(*guard);
    FlattenStatements(run, next);
    guards_.resize(outer_guards);
  }

  void FlattenStatements(Run run, Label next) {
    for (uint32_t i = run.first; i < run.end; ++i) {
      const ValueId statement = module_.listed[i];
      b_.SetSource(module_[statement].source);
      const std::optional<Guard> guard = GuardAfter(module_, module_[statement]);
      if (!analysis_.HasBarrier(statement)) {
        if (!AddToSegment(statement, next)) return;
      } else if (HasBlocks(module_[statement].op)) {
        const bool is_last = i + 1 == run.end;
        const Label end = is_last ? next : AddLabel();
        if (module_[statement].op == Op::Loop &&
            counters_.Enter(statement, {&module_.listed[run.first], i - run.first})) {
          FlattenCountedLoop(statement, end);
          counters_.Leave();
        } else {
          FlattenControl(statement, end);
        }
        if (is_last) return;
        label_ = end;
      } else {
        CloseSegment();
        if (module_[statement].op == Op::Call) AppendArgument(module_, statement, IsAt(label_));
        b_.Keep(statement);
      }
      if (guard) guards_.push_back(*guard);
    }
    GoTo(next);
  }

  // Returns whether the next statement can be reached.
  bool AddToSegment(ValueId statement, Label next) {
    OpenSegment();
    const Inst inst = module_[statement];
    if (inst.op == Op::BreakIf) {
      GoToEither(module_.Arg(inst, 0), break_, next);
    } else if (IsJump(inst.op)) {
      GoTo(PrepareJump(inst));
    } else if (Redirect(statement, {}).completes) {
      return true;
    }
    CloseSegment();
    return false;
  }

  void FlattenControl(ValueId statement, Label end) {
    const Label outer_break = break_;
    if (module_[statement].op != Op::If) break_ = end;
    if (module_[statement].op == Op::Loop) {
      FlattenLoop(statement, end);
    } else {
      Label label = EmitBranch(statement, end);
      for (BlockId block = Module::FirstBlock(module_[statement]); block; block = module_.blocks[block].next) {
        if (module_.blocks[block].count == 0) continue;
        label_ = label++;
        const Inst& branch = module_[statement];
        Flatten(RunOf(module_, block), end,
                Guard{branch.op == Op::If ? branch.first() : ValueId{}, block == Module::FirstBlock(branch)});
      }
    }
    break_ = outer_break;
  }

  // Sends each invocation to its block of an If or Switch. Those that are not empty get labels in a row, of which
  // this returns the first.
  Label EmitBranch(ValueId statement, Label end) {
    const Inst inst = module_[statement];
    const auto first = static_cast<Label>(targeted_.size());
    const auto label_for = [&](BlockId block) { return module_.blocks[block].count == 0 ? end : AddLabel(); };
    if (inst.op == Op::If) {
      const Label if_true = label_for(Module::FirstBlock(inst));
      GoToEither(module_.Arg(inst, 0), if_true, label_for(module_.SecondBlock(inst)));
      return first;
    }
    OpenSegment();
    std::vector<BlockId> cases;
    for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
      cases.push_back(b_.MakeBlock([&] { b_.Store(resume_at_, Target(label_for(block))); }));
      ir::Block& copy = module_.blocks[cases.back()];
      copy.first_selector = module_.blocks[block].first_selector;
      copy.selector_count = module_.blocks[block].selector_count;
      copy.is_default = module_.blocks[block].is_default;
    }
    b_.Switch(module_.Arg(inst, 0), cases);
    CloseSegment();
    return first;
  }

  void FlattenLoop(ValueId statement, Label end) {
    const Label head = AddLabel();
    const Label outer_continue = std::exchange(continue_, AddLabel());
    targeted_[end] = true;  // A Loop always counts as able to complete.
    GoTo(head);
    b_.Open();
    label_ = head;
    Flatten(RunOf(module_, Module::FirstBlock(module_[statement])), continue_, Guard{});
    if (targeted_[continue_]) {
      label_ = continue_;
      Flatten(RunOf(module_, module_.SecondBlock(module_[statement])), head, Guard{});
      BreakWhen(b_, b_.Not(workgroup_.Any(IsAt(head))));
    } else {
      b_.Break();
    }
    b_.Loop(b_.Close());
    continue_ = outer_continue;
  }

  void FlattenCountedLoop(ValueId statement, Label end) {
    const Label head = AddLabel();
    const Label outer_continue = std::exchange(continue_, AddLabel());
    GoTo(head);
    ValueId is_entered = counters_.EmitAnyPasses(guards_);
    if (!is_entered) is_entered = workgroup_.Any(IsAt(head));
    if (!guards_.empty()) b_.Open();
    counters_.EmitStart();
    b_.Open();
    counters_.EmitTest();
    label_ = head;
    const Run body = RunOf(module_, Module::FirstBlock(module_[statement]));
    const uint32_t test = body.first + counters_.test_position();
    for (uint32_t i = body.first; i < test; ++i) AddToSegment(module_.listed[i], continue_);
    Flatten({test + 1, body.end}, continue_);
    label_ = continue_;
    Flatten(RunOf(module_, module_.SecondBlock(module_[statement])), head);
    counters_.EmitStep();
    b_.Loop(b_.Close());
    if (!guards_.empty()) b_.If(is_entered, b_.Close());
    label_ = head;
    GoTo(end);
    continue_ = outer_continue;
  }

  // Lists a statement that has no barrier. Each of its jumps out of the segment sets the label and breaks.
  Exits Redirect(ValueId statement, Nesting nesting) {
    const Op op = module_[statement].op;
    if (HasBlocks(op)) return RedirectControl(statement, nesting);
    const bool breaks = op == Op::Break && (nesting.in_loop || nesting.in_switch);
    if (!IsJump(op) || breaks || (op == Op::Continue && nesting.in_loop)) {
      b_.Keep(statement);
      return {.completes = !IsJump(op), .breaks = breaks};
    }
    const Label label = PrepareJump(Inst(module_[statement]));
    b_.Store(resume_at_, Target(label));
    b_.Break();
    segment_escapes_ = true;
    return {.escapes = true};
  }

  Exits RedirectControl(ValueId statement, Nesting nesting) {
    const Op op = module_[statement].op;
    nesting.in_loop |= op == Op::Loop;
    nesting.in_switch |= op == Op::Switch;
    Exits exits;
    for (BlockId block = Module::FirstBlock(module_[statement]); block; block = module_.blocks[block].next) {
      const Run run = RunOf(module_, block);
      bool completes = true;
      b_.Reopen(block);
      for (uint32_t i = run.first; i < run.end; ++i) {
        const Exits own = Redirect(module_.listed[i], nesting);
        completes = own.completes;
        exits.breaks |= own.breaks;
        exits.escapes |= own.escapes;
      }
      b_.Close();
      exits.completes |= completes;
    }
    b_.Keep(statement);
    if (op == Op::If) return exits;
    exits.completes |= std::exchange(exits.breaks, false) || op == Op::Loop;
    if (exits.escapes) PassOnEscape(exits.completes);
    return exits;
  }

  // Follows a Loop or Switch that caught a Break which was meant for the segment.
  void PassOnEscape(bool completes) {
    if (!completes) {
      b_.Break();
      return;
    }
    BreakWhen(b_, b_.Emit(Op::NotEqual, {b_.Load(resume_at_), b_.U32(label_)}));
  }

  Module& module_;
  Builder& b_;
  Workgroup& workgroup_;
  const UniformityAnalysis& analysis_;
  SharedCounters counters_;
  ValueId resume_at_;
  ValueId result_;
  std::vector<Guard> guards_;  // The invocations that pass them all are those that come to the statement at hand.
  std::vector<bool> targeted_ = std::vector<bool>(kOuterContinue + 1);
  Label label_ = kStart;
  Label break_ = kOuterBreak;
  Label continue_ = kOuterContinue;
  bool all_present_ = false;  // No invocation can have left yet, so the segment needs no guard.
  bool segment_open_ = false;
  bool segment_escapes_ = false;
};

// Finds the regions of a function.
class FunctionMasker {
 public:
  FunctionMasker(Builder& builder, Workgroup& workgroup, const UniformityAnalysis& analysis)
      : module_(builder.module()), b_(builder), workgroup_(workgroup), analysis_(analysis) {}

  // A function that is called from a region is one itself, and is told which invocations take part.
  void Mask(FunctionId function) {
    b_.SetFunction(function);
    const BlockId body = module_.functions[function].body;
    if (!analysis_.StartsDivergent(function)) {
      Search(body);
      return;
    }
    const Run run = RunOf(module_, body);
    b_.Reopen(body);
    b_.SetSource(module_.functions[b_.function()].source);
    MaskRegion(run, true, b_.Param(ir::kBool, "is_active"));
    b_.Close();
  }

  // Those that have a region.
  std::span<const FunctionId> masked() const { return masked_; }

 private:
  void MaskRegion(Run run, bool ends_function, ValueId active) {
    if (masked_.empty() || masked_.back() != b_.function()) masked_.push_back(b_.function());
    RegionMasker(b_, workgroup_, analysis_).Mask(run, ends_function, active);
  }

  // The block starts in uniform control flow.
  void Search(BlockId block) {
    const Run run = RunOf(module_, block);
    uint32_t barriers_end = run.end;
    while (barriers_end > run.first && !analysis_.HasBarrier(module_.listed[barriers_end - 1])) --barriers_end;
    if (barriers_end == run.first) return;

    b_.Reopen(block);
    for (uint32_t i = run.first; i < run.end;) {
      const ValueId statement = module_.listed[i];
      const uint32_t end = i < barriers_end ? RegionEnd(statement, i, barriers_end) : i;
      if (end == i) {
        KeepUniform(statement);
        ++i;
      } else {
        b_.SetSource(module_[statement].source);
        MaskRegion({i, end}, end == run.end && block == module_.functions[b_.function()].body, {});
        i = end;
      }
    }
    b_.Close();
  }

  // `index` if no region starts at the statement.
  uint32_t RegionEnd(ValueId statement, uint32_t index, uint32_t barriers_end) const {
    if (!HasBlocks(module_[statement].op) || !analysis_.DivergesInside(statement)) return index;
    if (analysis_.DivergesAfter(statement)) return barriers_end;
    return analysis_.HasBarrier(statement) ? index + 1 : index;
  }

  void KeepUniform(ValueId statement) {
    const Inst inst = module_[statement];
    if (analysis_.HasBarrier(statement) && HasBlocks(inst.op)) {
      for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) Search(block);
    } else if (inst.op == Op::Call && inst.arg_count < module_.functions[FunctionId{inst.imm}].params.size()) {
      AppendArgument(module_, statement, b_.Bool(true));
    }
    b_.Keep(statement);
  }

  Module& module_;
  Builder& b_;
  Workgroup& workgroup_;
  const UniformityAnalysis& analysis_;
  std::vector<FunctionId> masked_;
};

}  // namespace

void MaskDivergentCode(Builder& builder, Workgroup& workgroup, const UniformityAnalysis& analysis) {
  FunctionMasker masker(builder, workgroup, analysis);
  for (const FunctionId function : builder.module().CalleesFirst()) {
    if (analysis.HasBarrier(function)) masker.Mask(function);
  }
  RestoreScopes(builder, masker.masked());
}

}  // namespace tincture::lower
