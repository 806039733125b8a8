// Implements opt/variables.h. Time counts instructions in the order of the text.
#include "opt/variables.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace tincture::ir {
namespace {

constexpr uint32_t kAlways = UINT32_MAX;
// A store to a part becomes constructors, with at most this many operands in all.
constexpr uint32_t kMaxRebuiltParts = 32;
// What is larger is not worth copying at each call.
constexpr uint32_t kMaxBytesByValue = 1024;

// A shorter branch that sets a temporary may become `select`, which merging would prevent.
constexpr uint32_t kMinMergedBranchLength = 16;

// What glslang, DXC and Slang call variables that the source does not have. `name` is not empty.
bool IsTemporaryName(std::string_view name) {
  switch (name[0]) {
    case 'a': return name == "arg";
    case 'f': return name == "flattenTemp";
    case 'i': return name == "indexable";
    case 'p': return name == "param" || name.starts_with("param.var.");
    case 't': return name == "temp" || name == "tempArg" || name.starts_with("temp.var.");
    default: return false;
  }
}

}  // namespace

class VariableSurvey {
 public:
  VariableSurvey(Module& module, Variables& result)
      : module_(module), index_(result.index_), variables_(result.variables_), blocks_(module.blocks.size()) {}

  void Run(std::span<const FunctionId> functions) {
    size_t count = 1;
    for (const Global& global : module_.globals) count += module_[global.value].space == Space::kPrivate ? 1 : 0;
    for (const FunctionId id : functions)
      count += module_.functions[id].locals.size() + module_.functions[id].params.size();
    variables_.reserve(count);
    variables_.push_back({});
    if (count == 1) return;
    traces_.resize(count);
    blocks_[BlockId{}].visible_until = kAlways;
    for (const Global& global : module_.globals) {
      if (module_[global.value].space == Space::kPrivate) Declare(global.value);
    }
    for (const FunctionId id : functions) SurveyFunction(id);
    Decide();
    Merge();
  }

 private:
  // The state of one variable during the sweep.
  struct Trace {
    FunctionId function;
    // The last store. Before any, the variable's first value counts as stored at time zero in block zero.
    ValueId whole_store;  // If it is a Store of the whole that nothing has read.
    BlockId block;
    uint32_t time = 0;
    uint32_t loop_depth = 0;
    uint32_t missing_parts = 0;  // While it is being set afresh.
    bool is_opaque = false;      // A callee stored it.
    bool is_built = true;        // Taking the value apart costs nothing.

    BlockId carrying_loop;  // The outermost loop around a load and not around its store. It must hold no store.
    uint32_t part_stores = 0;
    bool is_stored = false;
    bool is_reassigned = false;  // Stored after a load.
    bool is_shared = false;      // Between functions.
    bool is_unresolved = false;  // Some load has no one store.
    bool is_pinned = false;      // It needs an address.
    bool is_volatile = false;

    // For merging.
    uint32_t first_access = 0;
    uint32_t last_access = 0;
    ValueId last_load;
    BlockId assigned_in;  // The whole has been stored on every path to where this block's stores are in scope.
    uint32_t assigned_at = 0;
    bool shows_first_value = false;  // To a load or, if it is a parameter, to the caller.
  };

  struct BlockTrace {
    uint32_t visible_until = 0;  // Its stores before this time are in scope.
    uint32_t start = 0;
    ValueId branch;  // The If whose else it is.
  };

  // A store of the whole of `from` to `to`, which nothing has touched since `from` was first.
  struct Copy {
    ValueId store;
    uint32_t from = 0;
    uint32_t to = 0;
    uint32_t load_time = 0;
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
      variables_.back().by_value = module_.types[module_.TypeOf(param)].size <= kMaxBytesByValue;
      traces_[index_[param]].is_built = false;
    }
    SurveyBlock(function.body);
    SurveyReturn();
  }

  void SurveyReturn() {
    for (const ValueId param : module_.functions[function_].params) {
      Trace& trace = traces_[index_[param]];
      trace.shows_first_value |= !IsAssigned(trace);
    }
    last_return_ = time_;
  }

  // Leaves the block's stores visible.
  void SurveyBlock(BlockId block) {
    blocks_[block].visible_until = kAlways;
    blocks_[block].start = time_;
    const std::span<const ValueId> insts = module_.Insts(block);
    for (size_t i = SurveyRun(insts, 0); i < insts.size(); i = SurveyRun(insts, i + 1)) {
      const ValueId value = insts[i];
      const Inst& inst = module_[value];
      switch (inst.op) {
        case Op::Loop: SurveyLoop(inst); break;
        case Op::If:
        case Op::Switch: SurveyBranch(value); break;
        case Op::Continue:
          loops_.back().first_continue = std::min(loops_.back().first_continue, time_);
          last_continue_ = time_;
          break;
        case Op::Break: last_break_ = time_; break;
        case Op::Return: SurveyReturn(); break;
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
      }
    }
    time_ = base_time + static_cast<uint32_t>(i);
    return i;
  }

  void SurveyBranch(ValueId branch) {
    const Inst& inst = module_[branch];
    const uint32_t start = time_;
    const uint32_t outer_break = last_break_;
    if (inst.op == Op::If) blocks_[module_.SecondBlock(inst)].branch = branch;
    for (BlockId inner = Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
      SurveyBlock(inner);
      blocks_[inner].visible_until = 0;
    }
    if (inst.op == Op::Switch) last_break_ = outer_break;
    last_branch_length_ = time_ - start;
  }

  void SurveyLoop(const Inst& loop) {
    const uint32_t outer_break = last_break_;
    const uint32_t outer_continue = last_continue_;
    const BlockId body = Module::FirstBlock(loop);
    loops_.push_back({body});
    SurveyBlock(body);
    blocks_[body].visible_until = loops_.back().first_continue;
    SurveyBlock(module_.SecondBlock(loop));
    blocks_[body].visible_until = blocks_[module_.SecondBlock(loop)].visible_until = 0;
    loops_.pop_back();
    last_break_ = outer_break;
    last_continue_ = outer_continue;
  }

  // Whether control may have left the open block since then.
  bool HasJumpedSince(uint32_t time) const { return std::max({last_break_, last_continue_, last_return_}) >= time; }

  void SurveyAccess(ValueId value, const Inst& inst) {
    const ValueId pointer = inst.first();
    const ValueId root = module_.Root(pointer);
    const uint32_t index = index_[root];
    Trace& trace = traces_[index];
    if (trace.function != function_) {
      trace.is_shared |= static_cast<bool>(trace.function);
      trace.function = function_;
    }
    trace.is_volatile |= inst.imm == kVolatile;
    if (inst.op == Op::Store && pointer == root) {
      StoreWhole(index, value);
    } else if (inst.op == Op::Store) {
      StorePart(index, value);
    } else {
      Read(index);
      trace.shows_first_value |= !IsAssigned(trace);
    }
    Touch(trace, inst.op == Op::Load && pointer == root ? value : ValueId{});
  }

  void Touch(Trace& trace, ValueId whole_load = {}) const {
    trace.first_access = std::min(trace.first_access - 1, time_ - 1) + 1;  // Zero, for never, counts as the latest.
    trace.last_access = time_;
    trace.last_load = whole_load;
  }

  bool IsAssigned(const Trace& trace) const {
    return trace.assigned_in && trace.assigned_at < blocks_[trace.assigned_in].visible_until;
  }

  void Assign(Trace& trace, BlockId block) const {
    if (IsAssigned(trace)) return;
    const Inst& branch = module_[blocks_[block].branch];
    const bool in_both_arms = blocks_[block].branch && trace.assigned_in == Module::FirstBlock(branch);
    trace.assigned_in = in_both_arms ? branch.block : block;
    trace.assigned_at = time_;
  }

  void NoteCopy(uint32_t to, ValueId store) {
    const ValueId load = module_.Arg(store, 1);
    const uint32_t from = index_[module_.Arg(load, 0)];
    const Trace& source = traces_[from];
    Trace& target = traces_[to];
    if (source.last_load != load || source.shows_first_value || source.first_access <= target.last_access ||
        source.first_access <= blocks_[module_[store].block].start || HasJumpedSince(source.first_access)) {
      return;
    }
    const bool may_be_expression = module_.TypeOf(load) == kBool || last_branch_length_ < kMinMergedBranchLength;
    if (may_be_expression && !source.is_opaque) return;
    copies_.push_back({store, from, to, source.last_access});
    if (target.first_access == 0) target.first_access = source.first_access;
  }

  void StoreWhole(uint32_t index, ValueId value) {
    const Inst& inst = module_[value];
    const ValueId root = variables_[index].pointer;
    Trace& trace = traces_[index];

    const bool overwrites = trace.whole_store && trace.block == inst.block && !HasJumpedSince(trace.time);
    if (overwrites && module_[root].op == Op::Local && !trace.is_volatile) module_[trace.whole_store].op = Op::None;
    Write(index, inst.block);
    const Op stored = module_[inst.second()].op;
    if (stored == Op::Load) NoteCopy(index, value);
    Assign(trace, inst.block);
    trace.whole_store = value;
    trace.missing_parts = 0;
    trace.is_built = IsConstant(stored) || stored == Op::Construct;
  }

  bool SeesLastStore(const Trace& trace) const {
    return trace.time < blocks_[trace.block].visible_until && !trace.is_opaque;
  }

  // The value that the variable holds is needed here.
  void Resolve(Trace& trace) {
    trace.whole_store = {};
    if (!SeesLastStore(trace) || trace.missing_parts != 0) {
      trace.is_unresolved = true;
    } else if (trace.loop_depth < loops_.size()) {
      trace.carrying_loop = loops_[trace.loop_depth].body;
    }
  }

  void Read(uint32_t index) {
    ++variables_[index].reads;
    Resolve(traces_[index]);
  }

  void Write(uint32_t index, BlockId block) {
    Trace& trace = traces_[index];
    trace.is_unresolved |= trace.carrying_loop && blocks_[trace.carrying_loop].visible_until != 0;
    trace.is_reassigned |= variables_[index].reads != 0;
    trace.is_stored = true;
    trace.is_opaque = false;
    trace.whole_store = {};
    trace.block = block;
    trace.time = time_;
    trace.loop_depth = static_cast<uint32_t>(loops_.size());
  }

  void StorePart(uint32_t index, ValueId store) {
    Trace& trace = traces_[index];
    const BlockId block = module_[store].block;
    uint32_t parts = 0;
    uint32_t whole_part = UINT32_MAX;  // The variable's part that it sets in full, if any.
    bool is_constant = true;
    bool is_lane = true;
    bool has_siblings = false;
    for (ValueId step = module_.Arg(store, 0); IsStep(module_[step].op); step = module_.Arg(step, 0)) {
      const Type& type = module_.types[module_.TypeOf(module_.Arg(step, 0))];
      const uint32_t part = ConstantPart(module_, module_[step]);
      is_constant &= part != UINT32_MAX;
      is_lane &= type.kind == TypeKind::kVector;
      whole_part = has_siblings ? UINT32_MAX : part;
      has_siblings |= type.count != 1;
      parts += type.count;
      is_constant &= parts <= kMaxRebuiltParts;
    }
    ++trace.part_stores;
    trace.is_pinned |= !is_constant;
    const bool sets_part = is_constant && whole_part != UINT32_MAX;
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
      const uint32_t argument = index_[module_.Arg(call, i)];
      const uint32_t param = index_[params[i]];
      passes_.push_back({argument, param});
      Trace& trace = traces_[argument];
      Read(argument);
      Touch(trace);
      if (!traces_[param].shows_first_value) Assign(trace, call.block);
      trace.shows_first_value |= !IsAssigned(trace);
      if (!traces_[param].is_stored) continue;
      Write(argument, call.block);
      trace.is_opaque = true;
    }
  }

  bool IsWorthReplacing(const Variable& variable, const Trace& trace) const {
    if (trace.part_stores == 0 && !trace.is_reassigned) return true;
    const Type& type = module_.types[module_.TypeOf(variable.pointer)];
    const bool is_sparse = type.kind == TypeKind::kArray && trace.part_stores != 0 && trace.part_stores < type.count;
    const bool keeps_name = trace.is_reassigned && variable.lends_name && type.kind != TypeKind::kStruct;
    return !is_sparse && !keeps_name;
  }

  void Decide() {
    // A callee's stores may be lost only if no caller can see them.
    for (const auto& [argument, param] : passes_) {
      const bool is_seen = traces_[argument].is_unresolved || module_[variables_[argument].pointer].op != Op::Local;
      if (traces_[param].is_volatile || (traces_[param].is_stored && is_seen)) variables_[param].by_value = false;
    }
    for (const auto& [argument, param] : passes_) traces_[argument].is_pinned |= !variables_[param].by_value;

    std::vector<bool> is_entry_point(module_.functions.size());
    for (const EntryPoint& entry_point : module_.entry_points) is_entry_point[entry_point.function.index] = true;
    for (uint32_t i = 1; i < variables_.size(); ++i) {
      Variable& variable = variables_[i];
      const Trace& trace = traces_[i];
      const Inst& inst = module_[variable.pointer];
      if (trace.is_volatile || (inst.op == Op::Param && !variable.by_value)) continue;
      variable.lends_name = inst.name && !IsTemporaryName(module_.Text(inst.name));
      const bool outlives_call =
          inst.op == Op::Global && trace.is_stored && (trace.is_shared || !is_entry_point[trace.function.index]);
      if (variable.reads == 0) {
        variable.fate = Fate::kUnread;
      } else if (!outlives_call && !trace.is_unresolved && !trace.is_pinned && IsWorthReplacing(variable, trace)) {
        variable.fate = Fate::kValue;
        variable.lends_name &= !trace.is_reassigned;
      }
    }
  }

  // Backwards, so that a chain of copies ends in its last variable.
  void Merge() {
    for (size_t i = copies_.size(); i-- > 0;) {
      const Copy& copy = copies_[i];
      Variable& from = variables_[copy.from];
      Variable& to = variables_[copy.to];
      const Trace& source = traces_[copy.from];
      const bool is_spare = module_[from.pointer].op == Op::Local && from.fate == Fate::kKept && !from.lends_name &&
                            !from.merged_into && source.last_access == copy.load_time && !source.is_volatile;
      const bool is_wanted = to.fate == Fate::kKept || (to.fate == Fate::kValue && to.lends_name && source.is_opaque);
      if (!is_spare || !is_wanted || module_[to.pointer].op == Op::Global || traces_[copy.to].is_volatile) continue;
      to.fate = Fate::kKept;
      from.merged_into = to.merged_into ? to.merged_into : to.pointer;
      variables_[index_[from.merged_into]].reads += from.reads;
      module_[copy.store].op = Op::None;
    }
  }

  Module& module_;
  Table<ValueId, uint32_t>& index_;
  std::vector<Variable>& variables_;
  absl::InlinedVector<Trace, 32> traces_;
  std::vector<Pass> passes_;
  std::vector<Copy> copies_;
  Table<BlockId, BlockTrace> blocks_;
  std::vector<OpenLoop> loops_;
  FunctionId function_;
  uint32_t time_ = 0;
  uint32_t last_break_ = 0;  // These two leave out constructs that have ended.
  uint32_t last_continue_ = 0;
  uint32_t last_return_ = 0;
  uint32_t last_branch_length_ = 0;
};

Variables::Variables(Module& module, std::span<const FunctionId> functions) : index_(module.insts.size()) {
  VariableSurvey(module, *this).Run(functions);
}

}  // namespace tincture::ir
