// Runs a workgroup that has barriers, and is past the target's limits, as a smaller one.
// Before: barriers pass WGSL's uniformity analysis.
// After:  they still do. If its size is constant and at most 16 times too large, and it uses no subgroups, a workgroup
//         is within the limits. Between two barriers each invocation runs a copy of the code for each of its turns,
//         with that turn's variables. Joint code is there once, and goes by the values of the first turn.
#include <algorithm>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/clone.h"
#include "ir/entry_edits.h"
#include "ir/idioms.h"
#include "ir/verify/verify.h"
#include "lower/target/passes.h"
#include "lower/target/workgroups/joint_code.h"
#include "lower/target/workgroups/turns.h"

namespace tincture::lower {
namespace {

using ir::BlockId;
using ir::FunctionId;
using ir::Op;
using ir::ValueId;

constexpr uint32_t kMaxTurns = 16;

class Interleaver {
 public:
  Interleaver(ir::Module& module, const JointCode& joint, uint32_t turn_count)
      : module_(module), joint_(joint), b_(module), turns_(turn_count) {}

  // `functions` are those that the entry point reaches, callees first.
  void Run(ir::EntryPoint& entry_point, std::span<const FunctionId> functions, WorkgroupSize smaller) {
    for (const FunctionId function : functions) {
      if (joint_.Waits(function) || function == entry_point.function) {
        Interleave(function);
      } else if (joint_.HasOwnState(function)) {
        for (Turn& turn : turns_) CopyFunction(function, turn);
      }
    }
    const WorkgroupSize size = ConstantSize(module_, entry_point);
    SetShrunken(b_, entry_point, FunctionId{interleaved_.Find(entry_point.function.index)}, smaller);
    ir::AtEntry(b_, entry_point, [&] { SetIds(size, smaller); });
  }

 private:
  struct Turn {
    NumberMap values;     // By original: its copy.
    NumberMap functions;  // Likewise.
    std::vector<std::pair<ir::Builtin, ValueId>> ids;
    // For the function that is being interleaved. A turn that returns by itself sets both, and leaves its code.
    ValueId result;
    ValueId has_returned;
  };

  void SetIds(WorkgroupSize size, WorkgroupSize smaller) {
    const ValueId first = b_.Load(ir::BuiltinInput(b_, ir::Builtin::kLocalInvocationId));
    for (uint32_t number = 0; number < turns_.size(); ++number) {
      std::array<ValueId, 3> id;
      for (uint32_t axis = 0, rest = number; axis < 3; rest /= size[axis] / smaller[axis], ++axis) {
        const uint32_t offset = rest % (size[axis] / smaller[axis]) * smaller[axis];
        id[axis] = b_.Part(first, axis);
        if (offset != 0) id[axis] = b_.Emit(Op::Add, {id[axis], b_.U32(offset)});
      }
      for (const auto& [builtin, variable] : turns_[number].ids) b_.Store(variable, ValueOfId(b_, builtin, id, size));
    }
  }

  ValueId CopyOf(ValueId value, Turn& turn) {
    if (const ValueId copy{turn.values.Find(value.index)}) return copy;
    const ir::Inst inst = module_[value];
    if (inst.op != Op::Global) return value;
    const ir::Builtin builtin = module_.GlobalOf(value).io.builtin;
    if (inst.space != ir::Space::kPrivate && !IsIdInWorkgroup(builtin)) return value;
    const ValueId copy = b_.AddGlobal(ir::Space::kPrivate, inst.type, inst.name);
    module_.GlobalOf(copy).initializer = module_.GlobalOf(value).initializer;
    if (IsIdInWorkgroup(builtin)) turn.ids.emplace_back(builtin, copy);
    turn.values[value.index] = copy.index;
    return copy;
  }

  ir::ValueList CopiesOfArgs(ValueId value, Turn& turn) {
    ir::ValueList args = ir::CopyOf(module_.Args(module_[value]));
    for (ValueId& arg : args) arg = CopyOf(arg, turn);
    return args;
  }

  void CopyVariables(const ir::Function& function, Turn& turn) {
    for (const ValueId param : function.params) {
      const ir::Inst inst = module_[param];
      turn.values[param.index] = b_.Param(inst.type, inst.name, inst.space).index;
    }
    for (const ValueId local : function.locals) {
      turn.values[local.index] = b_.Local(module_.TypeOf(local), module_[local].name).index;
    }
  }

  FunctionId BeginCopy(const ir::Function& function, ir::TypeId result) {
    b_.SetSource(function.source);
    b_.SetFunction(b_.AddFunction(function.name, result));
    return b_.function();
  }

  void CopyFunction(FunctionId original, Turn& turn) {
    const ir::Function function = module_.functions[original];
    const FunctionId copy = BeginCopy(function, function.result);
    turn.has_returned = {};
    CopyVariables(function, turn);
    const BlockId body = b_.MakeBlock([&] { CopyRun(ir::CopyOf(module_.Insts(function.body)), turn); });
    module_.functions[copy].body = body;
    turn.functions[original.index] = copy.index;
  }

  // An If, Loop or Switch like `statement`, whose blocks `fill` fills.
  void CopyConstruct(ValueId statement, Turn& turn, absl::FunctionRef<void(BlockId)> fill) {
    const ir::Inst inst = module_[statement];
    const BlockId first = ir::CloneBlocks(b_, ir::Module::FirstBlock(inst), fill);
    b_.SetSource(inst.source);
    b_.Emit(inst.op, {}, CopiesOfArgs(statement, turn), first.index);
  }

  ValueId CopyOperation(ValueId value, Turn& turn) {
    const ir::Inst inst = module_[value];
    const ir::ValueList args = CopiesOfArgs(value, turn);
    b_.SetSource(inst.source);
    const uint32_t own_callee = inst.op == Op::Call ? turn.functions.Find(inst.imm) : 0;
    const ValueId copy = inst.op == Op::Call ? b_.Call(FunctionId{own_callee != 0 ? own_callee : inst.imm}, args)
                                             : b_.Emit(inst.op, inst.type, args, inst.imm);
    module_[copy].name = inst.name;
    module_[copy].space = ir::IsStep(inst.op) ? module_[args[0]].space : inst.space;
    turn.values[value.index] = copy.index;
    return copy;
  }

  // Copies code that has nothing joint. Returns whether a return in it became a break.
  bool CopyRun(std::span<const ValueId> run, Turn& turn) {
    bool leaves = false;
    for (const ValueId value : run) {
      const ir::Inst inst = module_[value];
      if (ir::HasBlocks(inst.op)) {
        bool leaves_inner = false;
        CopyConstruct(value, turn,
                      [&](BlockId block) { leaves_inner |= CopyRun(ir::CopyOf(module_.Insts(block)), turn); });
        if (leaves_inner && inst.op != Op::If) {
          BreakWhen(b_, b_.Load(turn.has_returned));
        }
        leaves |= leaves_inner;
      } else if (inst.op == Op::Return && turn.has_returned) {
        if (turn.result) b_.Store(turn.result, CopyOf(inst.first(), turn));
        b_.Store(turn.has_returned, b_.Bool(true));
        b_.Break();
        leaves = true;
      } else {
        CopyOperation(value, turn);
      }
    }
    return leaves;
  }

  bool HoldsReturn(std::span<const ValueId> run) const {
    return std::ranges::any_of(run, [&](ValueId value) {
      bool holds = module_[value].op == Op::Return;
      for (BlockId block = ir::HasBlocks(module_[value].op) ? ir::Module::FirstBlock(module_[value]) : BlockId{}; block;
           block = module_.blocks[block].next) {
        holds |= (ir::ExitsOf(module_, block) & ir::kReturns) != 0;
      }
      return holds;
    });
  }

  // Nothing joint follows a run that may return, so no later code needs the values that the switch hides.
  void InterleaveRun(std::span<const ValueId> run) {
    if (run.empty()) return;
    const bool is_guarded = may_have_returned_ || HoldsReturn(run);
    for (Turn& turn : turns_) {
      if (!is_guarded) {
        CopyRun(run, turn);
        continue;
      }
      const std::array<BlockId, 1> only = {b_.MakeBlock([&] {
        if (may_have_returned_) {
          BreakWhen(b_, b_.Load(turn.has_returned));
        }
        CopyRun(run, turn);
      })};
      b_.SetCase(only[0], {}, true);
      b_.Switch(b_.U32(0), only);
    }
    may_have_returned_ = is_guarded;
  }

  // A function gives an array, with the result of each turn.
  void ReturnAll(absl::FunctionRef<ValueId(Turn&)> result_of) {
    const ir::TypeId type = module_.functions[b_.function()].result;
    if (!type) return b_.Return();
    ir::ValueList results;
    for (Turn& turn : turns_) results.push_back(result_of(turn));
    b_.Return(b_.Construct(type, results));
  }

  void InterleaveJoint(ValueId value) {
    const ir::Inst inst = module_[value];
    if (ir::HasBlocks(inst.op)) return CopyConstruct(value, turns_[0], [&](BlockId block) { InterleaveBlock(block); });
    b_.SetSource(inst.source);
    if (inst.op == Op::Return) return ReturnAll([&](Turn& turn) { return CopyOf(inst.first(), turn); });
    if (inst.op != Op::Call) {
      const ValueId copy = CopyOperation(value, turns_[0]);
      for (Turn& turn : turns_) turn.values[value.index] = copy.index;
      return;
    }
    ir::ValueList args;
    for (Turn& turn : turns_) std::ranges::copy(CopiesOfArgs(value, turn), std::back_inserter(args));
    const ValueId results = b_.Call(FunctionId{interleaved_.Find(inst.imm)}, args);
    for (uint32_t i = 0; i < turns_.size() && inst.type; ++i) turns_[i].values[value.index] = b_.Part(results, i).index;
  }

  void InterleaveBlock(BlockId block) {
    const ir::ValueList insts = ir::CopyOf(module_.Insts(block));
    size_t start = 0;
    for (size_t i = 0; i < insts.size(); ++i) {
      if (!joint_.IsJoint(insts[i])) continue;
      InterleaveRun({insts.data() + start, i - start});
      InterleaveJoint(insts[i]);
      start = i + 1;
    }
    InterleaveRun({insts.data() + start, insts.size() - start});
  }

  void Interleave(FunctionId original) {
    const ir::Function function = module_.functions[original];
    const auto count = static_cast<uint32_t>(turns_.size());
    const FunctionId copy =
        BeginCopy(function, function.result ? module_.types.Array(function.result, count) : ir::TypeId{});
    for (Turn& turn : turns_) {
      CopyVariables(function, turn);
      turn.has_returned = b_.Local(ir::kBool, "has_returned");
      turn.result = function.result ? b_.Local(function.result, "result") : ValueId{};
    }
    may_have_returned_ = false;
    const BlockId body = b_.MakeBlock([&] { InterleaveBlock(function.body); });
    module_.functions[copy].body = body;
    interleaved_[original.index] = copy.index;
    if (!function.result || (ir::ExitsOf(module_, body) & ir::kCompletes) == 0) return;
    b_.Reopen(body);
    for (const ValueId value : module_.Insts(body)) b_.Keep(value);
    ReturnAll([&](Turn& turn) { return b_.Load(turn.result); });
    b_.Close();
  }

  ir::Module& module_;
  const JointCode& joint_;
  ir::Builder b_;
  std::vector<Turn> turns_;
  NumberMap interleaved_;  // By function with joint code: its one copy for all turns.
  bool may_have_returned_ = false;
};

}  // namespace

void InterleaveWorkgroups(ir::Module& module, const Options& options) {
  if (!options.target || !module.MayHave(ir::Effect::Barrier)) return;
  const Device device(options.target);
  const auto is_too_large = [&](const ir::EntryPoint& each) { return IsTooLarge(module, each, device); };
  if (std::ranges::none_of(module.entry_points, is_too_large)) return;

  const JointCode joint(module);
  uint64_t steps = 0;
  for (ir::EntryPoint& entry_point : module.entry_points) {
    if (!is_too_large(entry_point) || !joint.IsSound(entry_point.function)) continue;
    const WorkgroupSize size = ConstantSize(module, entry_point);
    const WorkgroupSize smaller = SizeWithinLimits(size, device, true);
    const uint64_t turns = uint64_t{size[0] / smaller[0]} * (size[1] / smaller[1]) * (size[2] / smaller[2]);
    steps += module.functions.size();
    // What stays too large is refused with the limit named.
    if (turns > kMaxTurns || steps + module.insts.size() > options.limits.max_instructions / turns) continue;
    const ir::FunctionList functions = module.CalleesFirst({&entry_point, 1});
    const auto has_room = [&](FunctionId each) {
      return !joint.Waits(each) || module.functions[each].params.size() * turns <= ir::kMaxParams;
    };
    if (std::ranges::all_of(functions, has_room))
      Interleaver(module, joint, static_cast<uint32_t>(turns)).Run(entry_point, functions, smaller);
  }
}

}  // namespace tincture::lower
