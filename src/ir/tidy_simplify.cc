// Implements Simplify: one forward sweep that refills every block.
#include <algorithm>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "ir/tidy_breaks.h"
#include "ir/tidy_fold.h"
#include "ir/tidy_lanes.h"
#include "ir/tidy_passes.h"

namespace tincture::ir {
namespace {

// Breaks give way to nested branches only while the result stays this shallow. That also bounds how often an
// instruction is moved.
constexpr uint32_t kMaxUnwrappedDepth = 32;

class Simplifier {
 public:
  Simplifier(Module& module, Variables& variables)
      : module_(module),
        variables_(variables),
        b_(module),
        lanes_(b_, variables),
        replacements_(module.insts.size()),
        exits_(module.blocks.size()) {}

  bool Run(std::span<const FunctionId> functions) {
    for (const Variable& variable : variables_.all()) replacements_[variable.pointer] = variable.merged_into;
    for (const FunctionId id : functions) {
      const BlockId body = module_.functions[id].body;
      b_.SetFunction(id);
      b_.Reopen(body);
      PassByValue(module_.functions[id]);
      Splice(body, !module_.functions[id].result);
      lanes_.Flush();
      b_.Close();
    }
    return reshaped_;
  }

 private:
  // Variables.

  Variable& VariableOf(ValueId root) { return variables_[variables_.IndexOf(root)]; }

  // The old parameter lives on as a local.
  void PassByValue(Function& function) {
    for (ValueId& param : function.params) {
      if (!VariableOf(param).by_value) continue;
      Inst incoming = module_[param];
      incoming.space = Space::kValue;
      const ValueId local = std::exchange(param, module_.insts.Add(incoming));
      module_[local].op = Op::Local;
      function.locals.push_back(local);
      VariableOf(local).contents = param;
      b_.SetPlace(incoming.place);
      if (VariableOf(local).fate == Fate::kKept) b_.Store(local, param);
    }
  }

  ValueId Contents(Variable& variable) {
    const Inst& inst = module_[variable.pointer];
    if (!variable.contents && inst.op == Op::Global) variable.contents = module_.GlobalOf(variable.pointer).initializer;
    if (!variable.contents) variable.contents = b_.Zero(inst.type);
    return variable.contents;
  }

  void LendName(Variable& variable) {
    Inst inst = module_[Contents(variable)];
    variable.lends_name = false;
    if (inst.name || inst.op == Op::Zero || inst.op == Op::Override) return;
    inst.name = module_[variable.pointer].name;
    // Others may share a constant.
    if (IsConstant(inst.op)) variable.contents = module_.insts.Add(inst);
    module_[variable.contents].name = inst.name;
  }

  // These two recurse along a pointer, so only as deep as types nest.
  ValueId ReadPath(ValueId whole, ValueId pointer) {
    const Inst step = module_[pointer];
    if (!IsStep(step.op)) return whole;
    const ValueId base = ReadPath(whole, module_.Arg(step, 0));
    const uint32_t part = ConstantPart(module_, step);
    return part != UINT32_MAX ? Extract(b_, base, part) : b_.Emit(Op::Index, step.type, {base, module_.Arg(step, 1)});
  }

  ValueId WritePath(ValueId whole, ValueId pointer, ValueId value) {
    while (IsStep(module_[pointer].op)) {
      const uint32_t part = ConstantPart(module_, module_[pointer]);
      pointer = module_.Arg(pointer, 0);
      value = Insert(b_, ReadPath(whole, pointer), part, value);
    }
    return value;
  }

  ValueId ReadVariable(Variable& variable, ValueId pointer) {
    if (variable.lends_name) LendName(variable);
    return ReadPath(Contents(variable), pointer);
  }

  ValueId EditLoad(ValueId load) {
    const ValueId pointer = module_.Arg(load, 0);
    const Space space = module_[pointer].space;
    if (space > Space::kPrivate && space != Space::kOutput) return load;
    const ValueId root = module_.Root(pointer);
    if (Variable& variable = VariableOf(root); variable.fate == Fate::kValue) return ReadVariable(variable, pointer);
    lanes_.BeforeLoad(root);
    return load;
  }

  // As merging leaves of the copy into an `inout` argument.
  bool ChangesNothing(ValueId store) const {
    const ValueId pointer = module_.Arg(store, 0);
    const ValueId value = module_.Arg(store, 1);
    return module_[value].op == Op::Load && module_.Arg(value, 0) == pointer && module_[store].imm != kVolatile &&
           module_[pointer].space == Space::kFunction && !b_.Pending().empty() && b_.Pending().back() == value;
  }

  ValueId EditStore(ValueId store) {
    const ValueId pointer = module_.Arg(store, 0);
    const ValueId value = module_.Arg(store, 1);
    Variable& variable = VariableOf(module_.Root(pointer));
    if (variable.fate == Fate::kKept) {
      if (ChangesNothing(store)) return {};
      // Slang names each new value of a variable after it.
      NameId& name = module_[value].name;
      if (name && module_[value].block && module_.Text(name) == module_.Text(module_[pointer].name)) name = {};
      lanes_.BeforeStore(store);
      return store;
    }
    if (variable.fate == Fate::kUnread) return {};
    if (variables_.StartsAfresh(store)) variable.contents = b_.Zero(module_.TypeOf(variable.pointer));
    variable.contents = pointer == variable.pointer ? value : WritePath(Contents(variable), pointer, value);
    return {};
  }

  ValueId EditCall(ValueId call) {
    lanes_.Flush();
    const Inst inst = module_[call];
    for (uint32_t i = 0; i < inst.arg_count; ++i) {
      const ValueId arg = module_.Arg(inst, i);
      const ValueId param = module_.functions[FunctionId{inst.imm}].params[i];
      if (!IsPointer(module_[arg].space) || IsPointer(module_[param].space)) continue;
      Variable& variable = VariableOf(arg);
      const ValueId value = variable.fate == Fate::kValue ? ReadVariable(variable, arg) : b_.Load(arg);
      module_.Args(inst)[i] = value;
    }
    return call;
  }

  // Instructions.

  bool ReplaceOperands(const Inst& inst) {
    bool changed = false;
    for (ValueId& arg : module_.Args(inst)) {
      if (const ValueId replacement = replacements_[arg]) {
        arg = replacement;
        changed = true;
      }
    }
    return changed;
  }

  // Whether Edit would keep it, as long as its operands are the same.
  static bool IsPlainArithmetic(const Inst& inst) {
    if (inst.op == Op::Member || inst.op == Op::Index) return inst.space != Space::kValue;
    return Info(inst.op).form != Form::Special && inst.type != kBool && inst.op != Op::MatMul &&
           inst.op != Op::Transpose;
  }

  // Gives the instruction itself, a value to stand for it, or "none" to drop it.
  ValueId Edit(ValueId value, bool changed) {
    const Inst& inst = module_[value];
    b_.SetPlace(inst.place);
    switch (inst.op) {
      case Op::None: return {};
      case Op::Load: return EditLoad(value);
      case Op::Store: return EditStore(value);
      case Op::Call: return EditCall(value);
      case Op::MatMul:
      case Op::Transpose: return FoldTransposes(b_, value);
      case Op::Construct:
        if (IsMatrix(inst.type)) {
          if (const ValueId folded = FoldTransposes(b_, value); folded != value) return folded;
        }
        return Refold(b_, value);
      case Op::Member:
      case Op::Index: return inst.space == Space::kValue ? Refold(b_, value) : value;
      case Op::Swizzle:
      case Op::Convert: return Refold(b_, value);
      default: changed |= inst.type == kBool && inst.arg_count != 0;  // Frozen specialization constants.
    }
    return changed ? Refold(b_, value) : value;
  }

  [[gnu::noinline]] void SimplifyPlain(ValueId value, bool changed) {
    const uint32_t first_new = module_.insts.size();
    const ValueId result = Edit(value, changed);
    if (result == value) return b_.Keep(value);
    replacements_[value] = result;
    Inst& inst = module_[result];
    if (result.index >= first_new && !inst.name && inst.block) inst.name = module_[value].name;
  }

  // Control flow. These recurse, so they hold little.

  // Lists what remains of a block in the open one. With `then_returns`, running off its end returns from a function
  // that has no result.
  Exits Splice(BlockId block, bool then_returns) {
    const uint32_t first = module_.blocks[block].first;
    const uint32_t end = first + module_.blocks[block].count;
    Exits exits = kCompletes;
    for (uint32_t i = first; i < end && (exits & kCompletes) != 0; ++i) {
      const ValueId value = module_.listed[i];
      const bool changed = ReplaceOperands(module_[value]);
      if (!changed && IsPlainArithmetic(module_[value])) {
        b_.Keep(value);
        continue;
      }
      if (Info(module_[value].op).effect != Effect::Control) {
        SimplifyPlain(value, changed);
        continue;
      }
      lanes_.Flush();
      const bool is_tail = i + 1 == end ? then_returns : IsBareReturn(module_[module_.listed[i + 1]]);
      exits = (exits & ~kCompletes) | SimplifyControl(value, is_tail);
    }
    return exits;
  }

  static bool IsBareReturn(const Inst& inst) { return inst.op == Op::Return && inst.arg_count == 0; }

  Exits Refill(BlockId block, bool then_returns) {
    deepest_ = std::max(deepest_, ++depth_);
    b_.Reopen(block);
    const Exits exits = Splice(block, then_returns);
    lanes_.Flush();
    b_.Close();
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
    if (op == Op::Break && break_returns_) module_[value].op = Op::Return;
    b_.Keep(value);
    switch (module_[value].op) {
      case Op::Break: return kBreaks;
      case Op::Continue: return kContinues;
      case Op::Return: return kReturns;
      default: return kCompletes;
    }
  }

  Exits SimplifyIf(ValueId value, bool then_returns) {
    const BlockId then_block = Module::FirstBlock(module_[value]);
    const BlockId else_block = module_.blocks[then_block].next;
    if (const Inst& condition = module_[module_.Arg(value, 0)]; condition.op == Op::Constant) {
      reshaped_ = true;
      return Splice(condition.imm != 0 ? then_block : else_block, then_returns);
    }
    const Exits then_exits = Refill(then_block, then_returns);
    const Exits else_exits = Refill(else_block, then_returns);
    b_.Keep(value);
    return then_exits | else_exits;
  }

  // Leaves a switch on a constant with only the case that runs, as its default.
  [[gnu::noinline]] void PruneCases(Inst& inst) {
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
    return AfterBreaking(exits);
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
    return unwrapped ? AfterBreaking(exits) : kCompletes;
  }

  bool OnlyBreaks(BlockId continuing) const {
    const std::span<const ValueId> insts = module_.Insts(continuing);
    if (insts.size() != 1 || module_[insts[0]].op != Op::BreakIf) return false;
    const Inst& condition = module_[module_.Arg(insts[0], 0)];
    return condition.op == Op::Constant && condition.imm != 0;
  }

  [[gnu::noinline]] bool Unwrap(BlockId body) {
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
  Variables& variables_;
  Builder b_;
  LaneMerger lanes_;
  Table<ValueId, ValueId> replacements_;
  Table<BlockId, Exits> exits_;
  uint32_t depth_ = 0;
  uint32_t deepest_ = 0;        // In the innermost loop or switch so far.
  bool break_returns_ = false;  // The innermost of them is gone, and a return followed it.
  bool reshaped_ = false;
};

}  // namespace

bool Simplify(Module& module, std::span<const FunctionId> functions, Variables& variables) {
  return Simplifier(module, variables).Run(functions);
}

}  // namespace tincture::ir
