// Implements Simplify: one forward sweep that refills every block.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "opt/breaks.h"
#include "opt/fold.h"
#include "opt/lanes.h"
#include "opt/passes.h"

namespace tincture::ir {
namespace {

// Breaks give way to nested branches only while the result stays this shallow. That also bounds how often an
// instruction is moved.
constexpr uint32_t kMaxUnwrappedDepth = 32;

// What an instruction needs, besides new operands.
enum class Care : uint8_t { kNone, kIfBool, kLoad, kStore, kPart, kEdit, kControl };

constexpr auto kCares = [] {
  std::array<Care, kOps.size()> cares{};
  const auto set = [&](Care care, std::initializer_list<Op> ops) {
    for (const Op op : ops) cares[static_cast<size_t>(op)] = care;
  };
  for (size_t op = 0; op < kOps.size(); ++op) {
    if (kOps[op].form == Form::Relational) cares[op] = Care::kIfBool;
    if (kOps[op].effect == Effect::Control) cares[op] = Care::kControl;
  }
  set(Care::kIfBool, {Op::And, Op::Or});
  set(Care::kLoad, {Op::Load});
  set(Care::kStore, {Op::Store});
  set(Care::kPart, {Op::Member, Op::Index, Op::Swizzle});
  set(Care::kEdit, {Op::None, Op::Call, Op::Construct, Op::Convert, Op::MatMul, Op::Transpose, Op::Not, Op::Select});
  return cares;
}();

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
    b_.Reserve(module_.listed.size());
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
      b_.SetSource(incoming.source);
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
    const ValueId base = ReadPath(whole, step.first());
    const uint32_t part = ConstantPart(module_, step);
    return part != UINT32_MAX ? Extract(b_, base, part) : b_.Emit(Op::Index, step.type, {base, step.second()});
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
    if (pointer == variable.pointer && variable.contents) return variable.contents;
    return ReadPath(Contents(variable), pointer);
  }

  ValueId EditLoad(ValueId load) {
    const ValueId pointer = module_[load].first();
    const Space space = module_[pointer].space;
    if (space > Space::kPrivate && space != Space::kOutput) return load;
    const ValueId root = module_.Root(pointer);
    if (Variable& variable = VariableOf(root); variable.fate == Fate::kValue) return ReadVariable(variable, pointer);
    lanes_.BeforeLoad(root);
    return load;
  }

  // As merging leaves of the copy into an `inout` argument.
  bool ChangesNothing(ValueId store) const {
    const ValueId pointer = module_[store].first();
    const ValueId value = module_[store].second();
    return module_[value].op == Op::Load && module_[value].first() == pointer && module_[store].imm != kVolatile &&
           module_[pointer].space == Space::kFunction && !b_.Pending().empty() && b_.Pending().back() == value;
  }

  ValueId EditStore(ValueId store) {
    const ValueId pointer = module_[store].first();
    const ValueId value = module_[store].second();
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
      module_.Args(module_[call])[i] = value;
    }
    return call;
  }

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
      case Op::None: return {};
      case Op::Call: return EditCall(value);
      case Op::MatMul:
      case Op::Transpose: return FoldTransposes(b_, value);
      case Op::Construct:
        if (IsMatrix(inst.type)) {
          if (const ValueId folded = FoldTransposes(b_, value); folded != value) return folded;
        }
        return Refold(b_, value);
      case Op::Convert: return Refold(b_, value);
      // A condition may be made of frozen specialization constants.
      default: return changed || inst.type == kBool ? Refold(b_, value) : value;
    }
  }

  // Simplifies listed instructions up to the first control instruction, whose position it returns, or else `end`.
  uint32_t SimplifyRun(uint32_t position, uint32_t end) {
    for (; position < end; ++position) {
      const ValueId value = module_.listed[position];
      Inst& inst = module_[value];
      const bool changed = ReplaceOperands(inst);
      const Care care = kCares[static_cast<size_t>(inst.op)];
      if (care == Care::kNone || (care == Care::kPart && !IsBuiltFromParts(module_[inst.first()].op))) {
        b_.Keep(value, inst);
        continue;
      }
      if (care == Care::kControl) break;
      b_.SetSource(inst.source);
      const uint32_t first_new = module_.insts.size();
      ValueId result = value;
      if (care == Care::kLoad) {
        result = EditLoad(value);
      } else if (care == Care::kStore) {
        result = EditStore(value);
      } else if (care == Care::kEdit) {
        result = Edit(value, changed);
      } else if (care == Care::kPart || inst.type == kBool) {
        result = Refold(b_, value);
      }
      if (result == value) {
        b_.Keep(value);
        continue;
      }
      replacements_[value] = result;
      if (result.index < first_new) continue;
      if (Inst& made = module_[result]; !made.name && made.block) made.name = module_[value].name;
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
    if (op == Op::Break && break_returns_) module_[value].op = Op::Return;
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
