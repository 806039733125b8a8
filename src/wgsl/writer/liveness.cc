// One backward sweep over each function that is called, callers first.
// After: blocks list only what is needed, and every value has its number of uses. No block ends in a jump that would
// happen anyway. A loop without a Continue has its continuing block, BreakIf included, at the end of its body. An entry
// function that stores its only output and then returns has a Return of that value.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "wgsl/writer/constants.h"
#include "wgsl/writer/plan.h"

namespace tincture::wgsl {
namespace {

// The jumps that running to the end of a block amounts to.
using Jumps = uint8_t;
constexpr Jumps kBreaks = 1, kContinues = 2, kReturns = 4;

// Enough to tell that repeating a value is not worth it, and too few for a sum of them to overflow.
constexpr uint32_t kManyUses = 16;

// How far before an If the reader may put the Store for the edge that skips it.
constexpr uint32_t kHeaderWindow = 8;

void Saturate(uint8_t& count, uint32_t more) { count = static_cast<uint8_t>(std::min(count + more, 255U)); }

ValueId AddBool(Module& module, bool value) {
  Inst inst;
  inst.op = Op::Constant;
  inst.type = ir::kBool;
  inst.imm = value ? 1 : 0;
  return module.insts.Add(inst);
}

class Sweeper {
 public:
  Sweeper(Module& module, Plan& plan) : module_(module), plan_(plan) {}

  void Run(FunctionId function);
  void Use(ValueId value, uint32_t count = 1) {
    const uint32_t before = std::exchange(plan_[value].uses, plan_[value].uses + count);
    // One number for both conditions, since either alone is a branch that processors guess badly.
    const uint64_t state = (uint64_t{before} << 8) | static_cast<uint64_t>(module_[value].op);
    if (!(state > static_cast<uint64_t>(kLastLeaf))) MeetLeaf(value);
  }

 private:
  void MeetLeaf(ValueId value);
  void MeetComposite(ValueId value);
  void UseInitializer(ValueId value);
  void UseAgain(const Inst& step, uint32_t count);
  void Sweep(BlockId block, Jumps implied);
  bool KeepLoad(ValueId value);
  bool KeepStore(const Inst& store);
  bool KeepEffect(ValueId value);
  bool KeepControl(ValueId value, BlockId block, uint32_t position, Jumps implied);
  bool ThenReturns(ValueId next, Jumps implied) const;
  bool KeepJump(const Inst& inst, Jumps implied);
  bool KeepIf(ValueId value, BlockId block, uint32_t position, Jumps implied);
  bool KeepSwitch(ValueId value, Jumps implied);
  void SortCases(Inst& inst);
  void KeepLoop(ValueId value);
  void FuseExit(BlockId continuing);
  void Append(BlockId block, BlockId tail);
  bool Completes(ValueId last) const;
  void Access(ValueId pointer, ValueId root, bool loads, bool stores);
  void NameAfterLoad(ValueId load);
  ValueId LoneStoredLocal(const Inst& branch) const;
  void FindHeader(ValueId branch, ValueId local, BlockId block, uint32_t position);

  Module& module_;
  Plan& plan_;
  FunctionId function_;
  ValueId only_output_;
  uint32_t nesting_ = 0;
  uint32_t loop_depth_ = 0;
  Memory writes_ = 0;  // These three gather facts about the innermost Loop, or Loop or Switch.
  bool saw_continue_ = false;
  bool saw_break_ = false;
};

void Sweeper::Run(FunctionId function) {
  function_ = function;
  only_output_ = {};
  FunctionPlan& plan = plan_.functions[function];
  if (const ir::EntryPoint* entry_point = plan.entry_point) {
    for (const ValueId input : entry_point->inputs) plan_[input].link = function.index;
    for (const ValueId output : entry_point->outputs) plan_[output].link = function.index;
    for (const ValueId size : entry_point->workgroup_size) Use(size);
    only_output_ = OnlyOutput(module_, *entry_point);
  }
  plan.first_loop = plan_.loops.size();
  Sweep(module_.functions[function].body, kReturns);
  plan.loop_count = plan_.loops.size() - plan.first_loop;
}

void Sweeper::MeetLeaf(ValueId value) {
  const Inst& inst = module_[value];
  ValuePlan& plan = plan_[value];
  plan.cost = 1;
  switch (inst.op) {
    case Op::Constant: plan.constant = HasLiteral(inst.type, inst.imm); break;
    case Op::Zero: plan.constant = true; break;
    case Op::Composite: MeetComposite(value); break;
    case Op::Override: {
      const ValueId initializer = module_.overrides[ir::OverrideId{inst.imm}].initializer;
      UseInitializer(initializer);
      plan.constant = module_[initializer].op != Op::Constant || plan_[initializer].constant;
      break;
    }
    case Op::Global:
      Use(module_.GlobalOf(value).initializer);
      Use(module_.types[inst.type].length);
      break;
    case Op::Local:
      plan.link = plan_.variables.Add().index;
      plan_.VariableOf(value).value = value;
      break;
    default: break;
  }
  plan.traits = plan.constant ? kLooksConstant : 0;
}

void Sweeper::MeetComposite(ValueId value) {
  ValuePlan& plan = plan_[value];
  plan.constant = true;
  plan.cost = 2;
  for (const ValueId part : module_.Args(module_[value])) {
    Use(part);
    plan.constant = plan.constant && plan_[part].constant;
    Saturate(plan.cost, plan_[part].cost + 1U);
  }
  if (!ir::IsVector(module_.TypeOf(value))) plan_.tables.push_back(value);
}

void Sweeper::UseInitializer(ValueId value) {
  // An override that another one uses is an earlier one, so FindLive meets it later without recursion.
  if (module_[value].op == Op::Override) {
    plan_[value].escapes = true;
  } else if (IsLeaf(module_[value].op)) {
    Use(value);
  } else if (!plan_[value].inlined) {
    plan_[value].inlined = plan_[value].constant = true;
    for (const ValueId arg : module_.Args(module_[value])) UseInitializer(arg);
  }
}

void Sweeper::Sweep(BlockId block, Jumps implied) {
  if (nesting_ > kMaxNesting) plan_.functions[function_].too_deep = true;
  const uint32_t first = module_.blocks[block].first;
  const uint32_t end = first + module_.blocks[block].count;
  uint32_t kept = end;
  for (uint32_t position = end; position-- > first;) {
    const ValueId value = module_.listed[position];
    Inst& inst = module_[value];
    const ir::Effect effect = Info(inst.op).effect;
    if (effect == ir::Effect::Pure) {
      const uint32_t uses = plan_[value].uses;
      if (uses == 0) continue;
      if (!(!IsPointer(inst.space) || uses == 1)) UseAgain(inst, uses - 1);
    } else if (inst.op == Op::Load) {
      if (!KeepLoad(value)) continue;
    } else if (inst.op == Op::Store) {
      if (inst.first() == only_output_ && ThenReturns(kept == end ? ValueId{} : module_.listed[kept], implied)) {
        kept = end;
        inst.op = Op::Return;
        module_.SetArgs(inst, std::array{inst.second()});
      } else if (!KeepStore(inst)) {
        continue;
      }
    } else if (effect == ir::Effect::Control ? !KeepControl(value, block, position, kept == end ? implied : 0)
                                             : !KeepEffect(value)) {
      continue;
    }
    module_.listed[--kept] = value;
    module_.ForEachSlot(inst, [&](ValueId arg) { Use(arg); });
  }
  module_.blocks[block].first = kept;
  module_.blocks[block].count = end - kept;
  plan_.blocks[block].completes = kept == end || Completes(module_.listed[end - 1]);
}

// A pointer is spelled out at each use, and so are its indices.
void Sweeper::UseAgain(const Inst& step, uint32_t count) {
  for (const ValueId arg : module_.Args(step)) Use(arg, std::min(count, kManyUses));
}

// `next` is what follows in the block, if anything does.
bool Sweeper::ThenReturns(ValueId next, Jumps implied) const {
  return next ? module_[next].op == Op::Return && module_[next].arg_count == 0 : (implied & kReturns) != 0;
}

bool Sweeper::KeepControl(ValueId value, BlockId block, uint32_t position, Jumps implied) {
  switch (module_[value].op) {
    case Op::If: return KeepIf(value, block, position, implied);
    case Op::Switch: return KeepSwitch(value, implied);
    case Op::Loop: KeepLoop(value); return true;
    default: return KeepJump(module_[value], implied);
  }
}

bool Sweeper::Completes(ValueId last) const {
  const Inst& inst = module_[last];
  if (inst.op != Op::If && inst.op != Op::Switch) return !IsJump(inst.op);
  for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) {
    if (plan_.blocks[arm].completes) return true;
  }
  return plan_[last].has_break;
}

void Sweeper::Access(ValueId pointer, ValueId root, bool loads, bool stores) {
  const Inst& inst = module_[root];
  if (inst.op == Op::Local) {
    if (plan_[root].uses == 0) Use(root);
    Variable& variable = plan_.VariableOf(root);
    variable.loads += loads ? 1 : 0;
    variable.stores += stores ? 1 : 0;
    variable.partly_stored |= stores && (loads || pointer != root);
  } else if (inst.space >= Space::kInput && plan_[root].link != function_.index) {
    plan_[root].escapes = true;
  }
  if (stores && loop_depth_ > 0) writes_ |= MemoryOf(module_, plan_, root);
}

// A phi that was stored to a variable hands the variable's name to its load.
void Sweeper::NameAfterLoad(ValueId load) {
  Inst& source = module_[module_.Arg(load, 0)];
  if (source.op == Op::Local && !source.name) source.name = std::exchange(module_[load].name, {});
}

bool Sweeper::KeepLoad(ValueId value) {
  const Inst& load = module_[value];
  if (plan_[value].uses == 0 && (load.imm & ir::kVolatile) == 0) return false;
  Access(load.first(), module_.Root(load.first()), true, false);
  if (load.name) NameAfterLoad(value);
  return true;
}

bool Sweeper::KeepStore(const Inst& store) {
  const ValueId root = module_.Root(store.first());
  if (module_[root].op == Op::Local && loop_depth_ == 0 && plan_.VariableOf(root).loads == 0) return false;
  Access(store.first(), root, false, true);
  // Slang gives each new value of a variable the variable's name.
  Inst& stored = module_[store.second()];
  if (stored.name && !IsLeaf(stored.op) && module_.Text(stored.name) == module_.Text(module_[root].name)) {
    stored.name = {};
  }
  return true;
}

bool Sweeper::KeepEffect(ValueId value) {
  const Inst& inst = module_[value];
  // Slang's name for the result of every sampling.
  if (inst.name && module_.Text(inst.name) == "sampled") module_[value].name = {};
  if (Info(inst.op).effect <= ir::Effect::Subgroup) return plan_[value].uses != 0;
  writes_ |= kNonLocal;
  if (inst.op == Op::Call) {
    plan_.functions[FunctionId{inst.imm}].live = true;
    for (const ValueId arg : module_.Args(inst)) {
      if (IsPointer(module_[arg].space)) Access(arg, module_.Root(arg), true, true);
    }
  }
  return true;
}

bool Sweeper::KeepJump(const Inst& inst, Jumps implied) {
  if (inst.op == Op::Return) return inst.arg_count != 0 || (implied & kReturns) == 0;
  if (inst.op == Op::Continue) {
    if ((implied & kContinues) != 0) return false;
    saw_continue_ = true;
  } else {
    if (inst.op == Op::Break && (implied & kBreaks) != 0) return false;
    saw_break_ = true;
  }
  return true;
}

// The Local that one arm ends by storing, where the other arm is empty.
ValueId Sweeper::LoneStoredLocal(const Inst& branch) const {
  const auto then_insts = module_.Insts(Module::FirstBlock(branch));
  const auto else_insts = module_.Insts(module_.SecondBlock(branch));
  if (then_insts.empty() == else_insts.empty()) return {};
  const Inst& last = module_[then_insts.empty() ? else_insts.back() : then_insts.back()];
  return last.op == Op::Store && module_[module_.Arg(last, 0)].op == Op::Local ? module_.Arg(last, 0) : ValueId{};
}

bool Sweeper::KeepIf(ValueId value, BlockId block, uint32_t position, Jumps implied) {
  const Inst& inst = module_[value];
  const BlockId then_block = Module::FirstBlock(inst);
  const BlockId else_block = module_.SecondBlock(inst);
  const ValueId local = LoneStoredLocal(inst);
  const auto accesses = [&] { return plan_.VariableOf(local).loads + plan_.VariableOf(local).stores; };
  const uint32_t accesses_before = accesses();
  nesting_ += NestingCost(Op::If);
  if (module_.blocks[else_block].count != 0) Sweep(else_block, implied);
  Sweep(then_block, implied);
  nesting_ -= NestingCost(Op::If);
  if (local && accesses() == accesses_before + 1 && LoneStoredLocal(inst) == local) {
    FindHeader(value, local, block, position);
  }
  return module_.blocks[then_block].count + module_.blocks[else_block].count != 0;
}

// Looks for `local = a` just before `if c { local = b }`.
void Sweeper::FindHeader(ValueId branch, ValueId local, BlockId block, uint32_t position) {
  const uint32_t start = std::max(module_.blocks[block].first + kHeaderWindow, position) - kHeaderWindow;
  ValueId header;
  uint32_t quiet = position;  // From here to the If, only the header writes.
  for (; quiet > start; --quiet) {
    const ValueId value = module_.listed[quiet - 1];
    const Inst& inst = module_[value];
    if (!header && inst.op == Op::Store && module_.Arg(inst, 0) == local) {
      header = value;
    } else if (Info(inst.op).effect > ir::Effect::Subgroup ||
               (inst.op == Op::Load && module_.Root(module_.Arg(inst, 0)) == local)) {
      break;
    }
  }
  if (!header) return;
  plan_[branch].link = header.index;
}

bool Sweeper::KeepSwitch(ValueId value, Jumps implied) {
  const bool outer_break = std::exchange(saw_break_, false);
  bool keep = false;
  nesting_ += NestingCost(Op::Switch);
  for (BlockId arm = Module::FirstBlock(module_[value]); arm; arm = module_.blocks[arm].next) {
    Sweep(arm, implied | kBreaks);
    keep |= module_.blocks[arm].count != 0;
  }
  nesting_ -= NestingCost(Op::Switch);
  plan_[value].has_break = std::exchange(saw_break_, outer_break);
  SortCases(module_[value]);
  return keep;
}

// By first selector, with the default last.
void Sweeper::SortCases(Inst& inst) {
  const uint32_t bias = module_.TypeOf(module_.Arg(inst, 0)) == ir::kI32 ? 1U << 31 : 0;
  std::vector<uint64_t> cases;
  BlockId next;
  for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) {
    if (module_.blocks[arm].is_default) {
      next = arm;
    } else if (module_.blocks[arm].selector_count != 0) {
      cases.push_back(PairKey(module_.Selectors(arm)[0] ^ bias, arm.index));
    }
  }
  module_.blocks[next].next = {};
  std::ranges::make_heap(cases);
  for (; !cases.empty(); cases.pop_back()) {
    std::ranges::pop_heap(cases);
    const BlockId arm{static_cast<uint32_t>(cases.back())};
    module_.blocks[arm].next = std::exchange(next, arm);
  }
  inst.imm = next.index;
}

void Sweeper::KeepLoop(ValueId value) {
  const BlockId body = Module::FirstBlock(module_[value]);
  const BlockId continuing = module_.SecondBlock(module_[value]);
  const Memory outer_writes = std::exchange(writes_, 0);
  const bool outer_continue = std::exchange(saw_continue_, false);
  const bool outer_break = std::exchange(saw_break_, false);
  ++loop_depth_;
  nesting_ += NestingCost(Op::Loop) + 1;
  Sweep(continuing, 0);
  const bool breaks_at_end = std::exchange(saw_break_, false);
  --nesting_;
  Sweep(body, kContinues);
  nesting_ -= NestingCost(Op::Loop);
  --loop_depth_;

  const bool repeats = saw_continue_ || plan_.blocks[body].completes;
  if (!saw_continue_) {
    if (breaks_at_end) FuseExit(continuing);
    if (repeats) Append(body, continuing);
    module_.blocks[continuing].count = 0;
  }
  LoopPlan loop;
  loop.loop = value;
  loop.writes = writes_;
  loop.has_continue = std::exchange(saw_continue_, outer_continue);
  plan_[value].link = plan_.loops.Add(loop).index;
  plan_[value].has_break = std::exchange(saw_break_, outer_break) || (repeats && breaks_at_end);
  writes_ |= outer_writes;
}

// Turns `if c { stores } break if !c` into `if c { stores } else { break }`, which only a body may hold.
void Sweeper::FuseExit(BlockId continuing) {
  const auto insts = module_.Insts(continuing);
  const ValueId exit = insts.back();
  const ValueId leaves = module_.Arg(exit, 0);
  const auto negates = [&](ValueId a, ValueId b) { return module_[a].op == Op::Not && module_.Arg(a, 0) == b; };
  const size_t dropped = insts.size() > 2 && insts[insts.size() - 2] == leaves && plan_[leaves].uses == 1 ? 2 : 1;
  if (insts.size() <= dropped) return;
  const Inst& branch = module_[insts[insts.size() - 1 - dropped]];
  if (branch.op != Op::If || module_.blocks[module_.SecondBlock(branch)].count != 0) return;
  const ValueId repeats = module_.Arg(branch, 0);
  if (dropped == 2 ? !negates(leaves, repeats) : !negates(repeats, leaves)) return;
  --plan_[dropped == 2 ? repeats : leaves].uses;
  module_[exit].op = Op::Break;
  module_.SetArgs(module_[exit], {});
  ir::Block& tail = module_.blocks[continuing];
  ir::Block& arm = module_.blocks[module_.SecondBlock(branch)];
  arm.first = tail.first + tail.count - 1;
  arm.count = 1;
  tail.count -= static_cast<uint32_t>(dropped);
  plan_.blocks[module_.SecondBlock(branch)].completes = false;
}

void Sweeper::Append(BlockId block, BlockId tail) {
  const uint32_t tail_count = module_.blocks[tail].count;
  if (tail_count == 0) return;
  const auto first = static_cast<uint32_t>(module_.listed.size());
  module_.listed.resize(first + module_.blocks[block].count + tail_count);
  const auto middle = std::ranges::copy(module_.Insts(block), module_.listed.begin() + first).out;
  std::ranges::copy(module_.Insts(tail), middle);
  module_.blocks[block].first = first;
  module_.blocks[block].count += tail_count;
}

}  // namespace

Plan::Plan(Module& module)
    : false_value(AddBool(module, false)),
      true_value(AddBool(module, true)),
      values(module.insts.size()),
      blocks(module.blocks.size()),
      functions(module.functions.size()) {
  size_t locals = 0;
  for (const ir::Function& function : module.functions) locals += function.locals.size() + 1;
  variables.reserve(locals + 1);
  values[ValueId{}].uses = 1;  // So that it is never met as a leaf, and costs nothing in a slot that is not used.
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    functions[entry_point.function].entry_point = &entry_point;
    functions[entry_point.function].live = true;
  }
}

ValueId OnlyOutput(const Module& module, const ir::EntryPoint& entry_point) {
  if (entry_point.outputs.size() != 1) return {};
  const ir::Io& io = module.GlobalOf(entry_point.outputs[0]).io;
  return io.blend_source ? ValueId{} : entry_point.outputs[0];
}

void FindLive(Module& module, std::span<const FunctionId> order, Plan& plan) {
  Sweeper sweeper(module, plan);
  for (size_t i = order.size(); i-- > 0;) {
    if (plan.functions[order[i]].live) sweeper.Run(order[i]);
  }
  for (ir::OverrideId id{module.overrides.size() - 1}; id; --id.index) {
    const ir::Override& item = module.overrides[id];
    if (item.spec_id || plan[item.value].escapes) sweeper.Use(item.value);
  }
}

}  // namespace tincture::wgsl
