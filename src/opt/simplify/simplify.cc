// Implements opt/simplify/simplify.h: one forward sweep that refills every block.
#include "opt/simplify/simplify.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "opt/simplify/accesses.h"
#include "opt/simplify/breaks.h"
#include "opt/simplify/fold.h"
#include "opt/simplify/lanes.h"
#include "opt/simplify/variables.h"
#include "opt/vocabulary.h"

namespace tincture::opt {
namespace {

// Breaks give way to nested branches only while the result stays this shallow. That also bounds how often an
// instruction is moved.
constexpr uint32_t kMaxUnwrappedDepth = 32;

// What an instruction needs, besides new operands.
enum class Care : uint8_t { kNone, kIfKnown, kLoad, kStore, kPart, kEdit, kEffect, kControl };

constexpr auto kCares = [] {
  std::array<Care, ir::kOps.size()> cares{};
  const auto set = [&](Care care, std::initializer_list<Op> ops) {
    for (const Op op : ops) cares[static_cast<size_t>(op)] = care;
  };
  for (size_t op = 0; op < ir::kOps.size(); ++op) {
    if (ir::kOps[op].form > ir::Form::Call) cares[op] = Care::kIfKnown;
    if (ir::kOps[op].effect != Effect::Pure) cares[op] = Care::kEffect;
    if (ir::kOps[op].effect == Effect::Control) cares[op] = Care::kControl;
  }
  set(Care::kLoad, {Op::Load});
  set(Care::kStore, {Op::Store});
  set(Care::kPart, {Op::Member, Op::Index, Op::Swizzle});
  set(Care::kEdit, {Op::Call, Op::Construct, Op::Convert, Op::MatMul, Op::Inverse, Op::Transpose, Op::Not, Op::Select});
  return cares;
}();

class Simplifier {
 public:
  Simplifier(Module& module, Variables& variables)
      : module_(module),
        b_(module),
        lanes_(b_),
        accesses_(b_, variables, lanes_),
        replacements_(module.pool, module.insts.size()),
        exits_(module.pool, module.blocks.size()) {}

  Leftovers Run(std::span<const FunctionId> functions) {
    b_.Reserve(module_.listed.size());
    for (const FunctionId id : functions) {
      const BlockId body = module_.functions[id].body;
      b_.SetFunction(id);
      b_.Reopen(body);
      accesses_.BeginFunction(module_.functions[id]);
      Splice(body, !module_.functions[id].result);
      lanes_.Flush();
      b_.Close();
      accesses_.EndFunction(module_.functions[id]);
    }
    return {reshaped_, accesses_.has_copies()};
  }

 private:
  // Instructions.

  // Returns whether any changed.
  bool ReplaceOperands(Inst& inst) {
    uint32_t changes = 0;
    module_.ForEachSlot(inst, [&](ValueId& arg) {
      const uint32_t replacement = replacements_[arg].index;
      changes |= replacement;
      arg.index = replacement != 0 ? replacement : arg.index;
    });
    return changes != 0;
  }

  // Like the others, it gives the instruction itself, a value to stand for it, or "none" to drop it.
  ValueId Edit(ValueId value, bool changed) {
    const Inst& inst = module_[value];
    switch (inst.op) {
      case Op::Call: return accesses_.EditCall(value);
      case Op::MatMul:
      case Op::Inverse:
      case Op::Transpose: return FoldTransposes(b_, value);
      case Op::Construct:
        if (IsMatrix(inst.type)) {
          if (const ValueId folded = FoldTransposes(b_, value); folded != value) return folded;
        }
        return Refold(b_, value);
      case Op::Convert: return Refold(b_, value);
      // A condition may be made of frozen specialization constants.
      default: return changed || inst.type == ir::kBool ? Refold(b_, value) : value;
    }
  }

  // Whether it is memory that the optimiser neither replaces nor merges stores to.
  static bool IsBeyondReach(Space space) { return space > Space::kPrivate && space != Space::kOutput; }

  bool NeedsNothing(const Inst& inst, Care care) const {
    if (care == Care::kIfKnown) return inst.type != ir::kBool && !IsConstant(module_[inst.first()].op);
    if (care == Care::kLoad) return IsBeyondReach(module_[inst.first()].space);
    if (care != Care::kPart) return care == Care::kNone;
    return inst.space == Space::kValue ? !IsBuiltFromParts(module_[inst.first()].op) : inst.space > Space::kPrivate;
  }

  ValueId EditEffect(ValueId value) {
    Inst& inst = module_[value];
    if (Info(inst.op).effect > Effect::Subgroup) lanes_.Flush();
    // Slang's name for the result of every sampling.
    if (inst.name && module_.Text(inst.name) == "sampled") inst.name = {};
    return value;
  }

  ValueId EditAs(Care care, ValueId value, bool changed) {
    switch (care) {
      case Care::kLoad: return accesses_.EditLoad(value);
      case Care::kStore: return accesses_.EditStore(value);
      case Care::kEdit: return Edit(value, changed);
      case Care::kEffect: return EditEffect(value);
      default: return module_[value].space == Space::kValue ? Refold(b_, value) : accesses_.EditStep(value);
    }
  }

  bool Stays(Care care, ValueId value, bool changed) {
    b_.SetSource(module_[value].source);
    const uint32_t first_new = module_.insts.size();
    const ValueId result = EditAs(care, value, changed);
    if (result == value) return true;
    replacements_[value] = result;
    Inst& made = module_[result];
    if (result.index >= first_new && !made.name && made.block) made.name = module_[value].name;
    return false;
  }

  // Simplifies listed instructions up to the first control instruction, whose position it returns, or else `end`.
  uint32_t SimplifyRun(uint32_t position, uint32_t end) {
    for (; position < end; ++position) {
      const ValueId value = module_.listed[position];
      Inst& inst = module_[value];
      const bool changed = ReplaceOperands(inst);
      const Care care = kCares[static_cast<size_t>(inst.op)];
      if (NeedsNothing(inst, care)) {
        b_.Keep(value, inst);
      } else if (care == Care::kControl) {
        break;
      } else if (Stays(care, value, changed)) {
        b_.Keep(value, module_[value]);
      }
    }
    return position;
  }

  // Control flow. These recurse, so they hold little.

  // Lists what remains of a block in the open one. With `then_returns`, running off its end returns from a function
  // that has no result.
  Exits Splice(BlockId block, bool then_returns) {
    const uint32_t first = module_.blocks[block].first;
    const uint32_t end = first + module_.blocks[block].count;
    Exits exits = kCompletes;
    for (uint32_t i = first; i < end && (exits & kCompletes) != 0; ++i) {
      i = SimplifyRun(i, end);
      if (i == end) break;
      const ValueId value = module_.listed[i];
      lanes_.Flush();
      const bool is_tail = i + 1 == end ? then_returns : IsBareReturn(module_[module_.listed[i + 1]]);
      exits = (exits & ~kCompletes) | SimplifyControl(value, is_tail);
    }
    return exits;
  }

  static bool IsBareReturn(const Inst& inst) { return inst.op == Op::Return && inst.arg_count == 0; }

  Exits Refill(BlockId block, bool then_returns) {
    deepest_ = std::max(deepest_, ++depth_);
    Exits exits = kCompletes;
    if (module_.blocks[block].count != 0) {
      b_.Reopen(block);
      exits = Splice(block, then_returns);
      lanes_.Flush();
      b_.Close();
    }
    --depth_;
    return exits_[block] = exits;
  }

  Exits SimplifyControl(ValueId value, bool then_returns) {
    const Op op = module_[value].op;
    if (op == Op::If) return SimplifyIf(value, then_returns);
    if (op == Op::Loop || op == Op::Switch) {
      const bool outer = std::exchange(break_returns_, false);
      const Exits exits = op == Op::Loop ? SimplifyLoop(value) : SimplifySwitch(value, then_returns);
      break_returns_ = outer;
      return exits;
    }
    if (op == Op::Break && break_returns_) module_.contents.Add(module_[value].op = Op::Return);
    b_.Keep(value);
    switch (module_[value].op) {
      case Op::Break: return kBreaks;
      case Op::Continue: return kContinues;
      case Op::Return: return kReturns;
      default: return kCompletes;
    }
  }

  bool IsLoneBreak(BlockId block) const {
    return module_.blocks[block].count == 1 && module_[module_.Insts(block)[0]].op == Op::Break;
  }

  Exits SimplifyIf(ValueId value, bool then_returns) {
    const BlockId then_block = Module::FirstBlock(module_[value]);
    const BlockId else_block = module_.blocks[then_block].next;
    if (const Inst& condition = module_[module_.Arg(value, 0)]; condition.op == Op::Constant) {
      const BlockId taken = condition.imm != 0 ? then_block : else_block;
      const BlockId dropped = condition.imm != 0 ? else_block : then_block;
      // The test of a `while (true)` holds nothing that could keep a variable.
      reshaped_ |= module_.blocks[taken].count != 0 || !IsLoneBreak(dropped);
      return Splice(taken, then_returns);
    }
    const Exits then_exits = Refill(then_block, then_returns);
    const Exits else_exits = Refill(else_block, then_returns);
    b_.Keep(value);
    return then_exits | else_exits;
  }

  // Leaves a switch on a constant with only the case that runs, as its default.
  void PruneCases(Inst& inst) {
    const Inst& selector = module_[module_.Arg(inst, 0)];
    if (selector.op != Op::Constant || !module_.SecondBlock(inst)) return;
    BlockId taken;
    for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
      if (std::ranges::count(module_.Selectors(block), selector.imm) != 0 ||
          (module_.blocks[block].is_default && !taken)) {
        taken = block;
      }
    }
    b_.SetCase(taken, {}, true);
    module_.blocks[taken].next = {};
    inst.imm = taken.index;
    reshaped_ = true;
  }

  Exits SimplifySwitch(ValueId value, bool then_returns) {
    PruneCases(module_[value]);
    const BlockId first = Module::FirstBlock(module_[value]);
    const bool runs_once = !module_.blocks[first].next;
    if (runs_once && then_returns) {
      break_returns_ = true;
      return Splice(first, true);
    }
    const uint32_t outer_deepest = std::exchange(deepest_, depth_);
    Exits exits = 0;
    for (BlockId block = first; block; block = module_.blocks[block].next) exits |= Refill(block, then_returns);
    if (!runs_once || !Unwrap(first)) b_.Keep(value);
    deepest_ = std::max(deepest_, outer_deepest);
    return ir::AfterBreaking(exits);
  }

  Exits SimplifyLoop(ValueId value) {
    const BlockId body = Module::FirstBlock(module_[value]);
    const BlockId continuing = module_.blocks[body].next;
    const uint32_t outer_deepest = std::exchange(deepest_, depth_);
    const Exits exits = Refill(body, false);
    const bool reaches_continuing = (exits & (kCompletes | kContinues)) != 0;
    if (!reaches_continuing) module_.blocks[continuing].count = 0;
    Refill(continuing, false);
    const bool runs_once = !reaches_continuing || ((exits & kContinues) == 0 && OnlyBreaks(continuing));
    const bool unwrapped = runs_once && Unwrap(body);
    if (!unwrapped) b_.Keep(value);
    deepest_ = std::max(deepest_, outer_deepest);
    return unwrapped ? ir::AfterBreaking(exits) : kCompletes;
  }

  bool OnlyBreaks(BlockId continuing) const {
    const std::span<const ValueId> insts = module_.Insts(continuing);
    if (insts.size() != 1 || module_[insts[0]].op != Op::BreakIf) return false;
    const Inst& condition = module_[module_.Arg(insts[0], 0)];
    return condition.op == Op::Constant && condition.imm != 0;
  }

  bool Unwrap(BlockId body) {
    if (deepest_ > kMaxUnwrappedDepth) return false;
    BreakRemover remover(b_, exits_);
    const uint32_t added = remover.AddedDepth(body);
    if (deepest_ + added > kMaxUnwrappedDepth) return false;
    deepest_ += added;
    remover.Splice(body);
    reshaped_ |= added == 0;  // What it defined may now be in scope after it.
    return true;
  }

  Module& module_;
  Builder b_;
  LaneMerger lanes_;
  AccessEditor accesses_;
  Table<ValueId, ValueId> replacements_;
  Table<BlockId, Exits> exits_;
  uint32_t depth_ = 0;
  uint32_t deepest_ = 0;        // In the innermost loop or switch so far.
  bool break_returns_ = false;  // The innermost of them is gone, and a return followed it.
  bool reshaped_ = false;
};

}  // namespace

Leftovers Simplify(Module& module) {
  const ir::FunctionList functions = module.CalleesFirst();
  Variables variables(module, functions);
  return Simplifier(module, variables).Run(functions);
}

}  // namespace tincture::opt
