// Implements opt/simplify/variables.h. Time counts instructions in the order of the text.
#include "opt/simplify/variables.h"

#include <algorithm>

#include "ir/analysis/effects.h"
#include "opt/temporaries.h"

namespace tincture::opt {
namespace {

constexpr uint32_t kAlways = UINT32_MAX;
// A store to a part becomes constructors, with at most this many operands in all.
constexpr uint32_t kMaxRebuiltParts = 32;
// What is larger is not worth copying at each call.
constexpr uint32_t kMaxBytesByValue = 1024;

}  // namespace

class VariableSurvey {
 public:
  VariableSurvey(const Module& module, Variables& result)
      : module_(module),
        index_(result.index_),
        variables_(result.variables_),
        visible_until_(module.pool, module.blocks.size()) {}

  void Run(std::span<const FunctionId> functions) {
    size_t count = 1;
    for (const ir::Global& global : module_.globals) count += module_[global.value].space == Space::kPrivate ? 1 : 0;
    for (const FunctionId id : functions)
      count += module_.functions[id].locals.size() + module_.functions[id].params.size();
    variables_.reserve(count);
    variables_.push_back({});
    if (count == 1) return;
    traces_.resize(count);
    visible_until_[BlockId{}] = kAlways;
    for (const ir::Global& global : module_.globals) {
      if (module_[global.value].space == Space::kPrivate) Declare(global.value);
    }
    for (const FunctionId id : functions) SurveyFunction(id);
    Decide();
  }

 private:
  // The state of one variable during the sweep.
  struct Trace {
    FunctionId function;
    // The last store. Before any, the variable's first value counts as stored at time zero in block zero.
    BlockId block;
    uint32_t time = 0;
    uint32_t loop_depth = 0;
    uint32_t missing_parts = 0;  // While it is being set afresh.
    bool is_opaque = false;      // A callee stored it.
    bool is_built = true;        // Taking the value apart costs nothing.

    BlockId carrying_loop;  // The outermost loop around a load and not around its store. It must hold no store.
    uint32_t part_stores = 0;
    bool is_read = false;
    bool is_stored = false;
    bool is_reassigned = false;   // Stored after a load.
    bool is_shared = false;       // Between functions.
    bool is_unresolved = false;   // Some load has no one store.
    bool is_pinned = false;       // It needs an address.
    bool is_untouchable = false;  // It has an access that is volatile, or that is no plain load, store or call.
  };

  // A variable, and the parameter that it is passed to.
  struct Pass {
    uint32_t argument;
    uint32_t param;
  };

  struct OpenLoop {
    BlockId body;
    uint32_t first_continue = kAlways;
  };

  void Declare(ValueId pointer) {
    index_[pointer] = static_cast<uint32_t>(variables_.size());
    variables_.emplace_back();
    variables_.back().pointer = pointer;
  }

  void SurveyFunction(FunctionId id) {
    const Function& function = module_.functions[id];
    function_ = id;
    for (const ValueId local : function.locals) Declare(local);
    for (const ValueId param : function.params) {
      if (!IsPointer(module_[param].space)) continue;
      Declare(param);
      const TypeId type = module_.TypeOf(param);
      variables_.back().by_value = module_[param].space == Space::kFunction && module_.types.IsConstructible(type) &&
                                   module_.types[type].size <= kMaxBytesByValue;
      traces_[index_[param]].is_built = false;
    }
    SurveyBlock(function.body);
  }

  // Leaves the block's stores visible.
  void SurveyBlock(BlockId block) {
    visible_until_[block] = kAlways;
    const std::span<const ValueId> insts = module_.Insts(block);
    for (size_t i = SurveyRun(insts, 0); i < insts.size(); i = SurveyRun(insts, i + 1)) {
      const Inst& inst = module_[insts[i]];
      switch (inst.op) {
        case Op::Loop: SurveyLoop(inst); break;
        case Op::If:
        case Op::Switch: SurveyBranch(inst); break;
        case Op::Continue: loops_.back().first_continue = std::min(loops_.back().first_continue, time_); break;
        default: break;
      }
    }
  }

  // Surveys from `i` on, and returns the position of the first control instruction, or else the end.
  size_t SurveyRun(std::span<const ValueId> insts, size_t i) {
    auto& table = module_.insts;
    const auto base_time = static_cast<uint32_t>(time_ - i);
    for (; i < insts.size(); ++i) {
      const Inst& inst = table[insts[i]];
      const Effect effect = Info(inst.op).effect;
      if (effect == Effect::Pure) continue;
      time_ = base_time + static_cast<uint32_t>(i) + 1;
      if (inst.op == Op::Load || inst.op == Op::Store) {
        if (table[inst.first()].space <= Space::kPrivate) SurveyAccess(insts[i], inst);
      } else if (inst.op == Op::Call) {
        SurveyCall(inst);
      } else if (effect == Effect::Control) {
        return i;
      } else {
        for (const ValueId arg : module_.Args(inst)) LeaveAlone(arg);
      }
    }
    time_ = base_time + static_cast<uint32_t>(i);
    return i;
  }

  void SurveyBranch(const Inst& branch) {
    for (BlockId inner = Module::FirstBlock(branch); inner; inner = module_.blocks[inner].next) {
      SurveyBlock(inner);
      visible_until_[inner] = 0;
    }
  }

  void SurveyLoop(const Inst& loop) {
    const BlockId body = Module::FirstBlock(loop);
    loops_.push_back({body});
    SurveyBlock(body);
    visible_until_[body] = loops_.back().first_continue;
    SurveyBlock(module_.SecondBlock(loop));
    visible_until_[body] = visible_until_[module_.SecondBlock(loop)] = 0;
    loops_.pop_back();
  }

  void LeaveAlone(ValueId operand) {
    if (IsPointer(module_[operand].space)) traces_[index_[module_.Root(operand)]].is_untouchable = true;
  }

  void SurveyAccess(ValueId value, const Inst& inst) {
    const ValueId pointer = inst.first();
    const ValueId root = module_.Root(pointer);
    const uint32_t index = index_[root];
    Trace& trace = traces_[index];
    if (trace.function != function_) {
      trace.is_shared |= static_cast<bool>(trace.function);
      trace.function = function_;
    }
    trace.is_untouchable |= inst.imm != 0;
    if (inst.op == Op::Store && pointer == root) {
      StoreWhole(index, inst);
    } else if (inst.op == Op::Store) {
      StorePart(index, value);
    } else {
      Read(index);
    }
  }

  void StoreWhole(uint32_t index, const Inst& store) {
    Write(index, store.block);
    const Op stored = module_[store.second()].op;
    traces_[index].missing_parts = 0;
    traces_[index].is_built = IsConstant(stored) || stored == Op::Construct;
  }

  bool SeesLastStore(const Trace& trace) const { return trace.time < visible_until_[trace.block] && !trace.is_opaque; }

  // The value that the variable holds is needed here.
  void Resolve(Trace& trace) {
    if (!SeesLastStore(trace) || trace.missing_parts != 0) {
      trace.is_unresolved = true;
    } else if (trace.loop_depth < loops_.size()) {
      trace.carrying_loop = loops_[trace.loop_depth].body;
    }
  }

  void Read(uint32_t index) {
    traces_[index].is_read = true;
    Resolve(traces_[index]);
  }

  void Write(uint32_t index, BlockId block) {
    Trace& trace = traces_[index];
    trace.is_unresolved |= trace.carrying_loop && visible_until_[trace.carrying_loop] != 0;
    trace.is_reassigned |= trace.is_read;
    trace.is_stored = true;
    trace.is_opaque = false;
    trace.block = block;
    trace.time = time_;
    trace.loop_depth = static_cast<uint32_t>(loops_.size());
  }

  void StorePart(uint32_t index, ValueId store) {
    Trace& trace = traces_[index];
    const BlockId block = module_[store].block;
    uint32_t parts = 0;
    uint32_t whole_part = ir::kUnknownPart;  // The variable's part that it sets in full, if any.
    bool is_constant = true;
    bool is_lane = true;
    bool has_siblings = false;
    for (ValueId step = module_.Arg(store, 0); IsStep(module_[step].op); step = module_.Arg(step, 0)) {
      const ir::Type& type = module_.types[module_.TypeOf(module_.Arg(step, 0))];
      const uint32_t part = ConstantPart(module_, module_[step]);
      is_constant &= part != ir::kUnknownPart;
      is_lane &= type.kind == TypeKind::kVector;
      whole_part = has_siblings ? ir::kUnknownPart : part;
      has_siblings |= type.count != 1;
      parts += type.count;
      is_constant &= parts <= kMaxRebuiltParts;
    }
    ++trace.part_stores;
    trace.is_pinned |= !is_constant;
    const bool sets_part = is_constant && whole_part != ir::kUnknownPart;
    const bool continues_run = trace.missing_parts != 0 && SeesLastStore(trace) && trace.loop_depth == loops_.size();
    if (sets_part && !continues_run && (!SeesLastStore(trace) || trace.loop_depth < loops_.size())) {
      index_[store] = 1;
      const uint32_t count = module_.types[module_.TypeOf(variables_[index].pointer)].count;
      trace.missing_parts = static_cast<uint32_t>((uint64_t{1} << count) - 1);
      trace.is_built = true;
    } else if (!sets_part || !continues_run) {
      Resolve(trace);
      trace.is_pinned |= !trace.is_built && !is_lane;
    }
    if (sets_part) trace.missing_parts &= ~(1U << whole_part);
    Write(index, block);
  }

  void SurveyCall(const Inst& call) {
    const std::span<const ValueId> params = module_.functions[FunctionId{call.imm}].params;
    for (uint32_t i = 0; i < call.arg_count; ++i) {
      if (!IsPointer(module_[params[i]].space)) continue;
      if (IsStep(module_[module_.Arg(call, i)].op)) LeaveAlone(module_.Arg(call, i));
      const uint32_t argument = index_[module_.Arg(call, i)];
      const uint32_t param = index_[params[i]];
      passes_.push_back({argument, param});
      Trace& trace = traces_[argument];
      Read(argument);
      if (!traces_[param].is_stored && !traces_[param].is_untouchable) continue;
      Write(argument, call.block);
      trace.is_opaque = true;
    }
  }

  bool IsWorthReplacing(const Variable& variable, const Trace& trace) const {
    if (trace.part_stores == 0 && !trace.is_reassigned) return true;
    const ir::Type& type = module_.types[module_.TypeOf(variable.pointer)];
    const bool is_sparse = type.kind == TypeKind::kArray && trace.part_stores != 0 && trace.part_stores < type.count;
    const bool keeps_name = trace.is_reassigned && variable.lends_name && type.kind != TypeKind::kStruct;
    return !is_sparse && !keeps_name;
  }

  void Decide() {
    // A callee's stores may be lost only if no caller can see them.
    for (const auto& [argument, param] : passes_) {
      const bool is_seen = traces_[argument].is_unresolved || module_[variables_[argument].pointer].op != Op::Local;
      if (traces_[param].is_untouchable || (traces_[param].is_stored && is_seen)) variables_[param].by_value = false;
    }
    for (const auto& [argument, param] : passes_) traces_[argument].is_pinned |= !variables_[param].by_value;

    Table<FunctionId, bool> is_entry_point(module_.pool, module_.functions.size());
    for (const ir::EntryPoint& entry_point : module_.entry_points) is_entry_point[entry_point.function] = true;
    for (uint32_t i = 1; i < variables_.size(); ++i) {
      Variable& variable = variables_[i];
      const Trace& trace = traces_[i];
      const Inst& inst = module_[variable.pointer];
      if (trace.is_untouchable || (inst.op == Op::Param && !variable.by_value)) continue;
      variable.lends_name = !IsTemporary(module_, variable.pointer);
      const bool outlives_call =
          inst.op == Op::Global && trace.is_stored && (trace.is_shared || !is_entry_point[trace.function]);
      if (!trace.is_read) {
        variable.fate = Fate::kUnread;
      } else if (!outlives_call && !trace.is_unresolved && !trace.is_pinned && IsWorthReplacing(variable, trace)) {
        variable.fate = Fate::kValue;
        variable.lends_name &= !trace.is_reassigned;
      }
    }
  }

  const Module& module_;
  Table<ValueId, uint32_t>& index_;
  Variables::List& variables_;
  SmallVector<Trace, 32> traces_{module_.pool};
  SmallVector<Pass, 16> passes_{module_.pool};
  Table<BlockId, uint32_t> visible_until_;  // A block's stores before this time are in scope.
  SmallVector<OpenLoop, 8> loops_{module_.pool};
  FunctionId function_;
  uint32_t time_ = 0;
};

Variables::Variables(const Module& module, std::span<const FunctionId> functions)
    : index_(module.pool, module.insts.size()), variables_(module.pool) {
  VariableSurvey(module, *this).Run(functions);
}

}  // namespace tincture::opt
