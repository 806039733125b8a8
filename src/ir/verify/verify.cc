// The verifier's sweep over functions: control flow, memory and calls. The other files here have the rest of its rules.
#include "ir/verify/verify.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "ir/exits.h"
#include "ir/text/print.h"
#include "ir/verify/interface.h"
#include "ir/verify/reach.h"
#include "ir/verify/signature.h"
#include "ir/verify/visibility.h"

namespace tincture::ir {
namespace {

constexpr size_t kMaxSelectors = 16383;  // As in SPIR-V.

enum class Progress : uint8_t { kPending, kEntryPoint, kCallable };

constexpr Exits kFailed = 16;

// What there is to check of an operation.
struct OpRule {
  enum Kind : uint8_t { kUniform, kStep, kLoad, kStore, kPure, kConstruct, kCall, kControl, kBuiltin };
  uint64_t types = 0;  // For kUniform, those that the result and its one or two operands may have.
  Kind kind = kBuiltin;
  int8_t operand_count = 0;
};

constexpr auto kOpRules = [] {
  std::array<OpRule, kOps.size()> rules{};
  for (size_t op = 0; op < kOps.size(); ++op) {
    const OpInfo& info = kOps[op];
    OpRule& rule = rules[op] = {UniformTypes(info.signature), OpRule::kBuiltin, info.operand_count};
    if (info.effect == Effect::Control) rule.kind = OpRule::kControl;
    if (info.effect != Effect::Pure || info.signature == Signature::Texture) continue;
    rule.kind = rule.types != 0 && info.operand_count <= 2 ? OpRule::kUniform : OpRule::kPure;
  }
  const auto set = [&](Op op, OpRule::Kind kind) { rules[static_cast<size_t>(op)].kind = kind; };
  set(Op::Member, OpRule::kStep);
  set(Op::Index, OpRule::kStep);
  set(Op::Load, OpRule::kLoad);
  set(Op::Store, OpRule::kStore);
  set(Op::Construct, OpRule::kConstruct);
  set(Op::Call, OpRule::kCall);
  return rules;
}();

class Verifier : Objector {
 public:
  Verifier(const Module& module, Diagnostics& diagnostics)
      : Objector(module, diagnostics),
        types_(module, diagnostics),
        reach_(module, diagnostics),
        visible_(module, types_, reach_, diagnostics),
        progress_(module.pool, module.functions.size()) {}

  bool Run() {
    if (!visible_.VerifyOverrides() || !VerifyEntryPointNames(module_, diagnostics_)) return false;
    for (const EntryPoint& entry_point : module_.entry_points) {
      if (!VerifyEntryPoint(entry_point)) return false;
    }
    for (const FunctionId function : module_.CalleesFirst()) {
      if (!VerifyFunction(function)) return false;
    }
    return reach_.Verify();
  }

 private:
  Exits FailFlow(const Inst& inst, const char* message) const {
    Fail(inst, {message});
    return kFailed;
  }

  // Functions.

  bool VerifyEntryPoint(const EntryPoint& entry_point) {
    const Function& function = module_.functions[entry_point.function];
    if (std::exchange(progress_[entry_point.function], Progress::kEntryPoint) != Progress::kPending ||
        function.result || !function.params.empty()) {
      diagnostics_.Invalid(function.source, {"the entry point ", QuotedName(module_, entry_point.name),
                                             " needs a function of its own, without parameters or a result"});
      return false;
    }
    for (const PoolVector<ValueId>* variables : {&entry_point.inputs, &entry_point.outputs}) {
      for (const ValueId variable : *variables) {
        if (!visible_.VerifyListed(variable)) return false;
      }
    }
    return VerifyEntryPointInterface(module_, entry_point, diagnostics_);
  }

  bool FailFunction(const char* message) const {
    const Function& function = module_.functions[function_];
    diagnostics_.Invalid(function.source, {"the function ", QuotedName(module_, function.name), " ", message});
    return false;
  }

  bool VerifyFunction(FunctionId id) {
    const Function& function = module_.functions[id];
    // The last function, which is often the largest, never needs this.
    visible_.HideValuesOf(module_.functions[std::exchange(function_, id)]);
    reach_.BeginFunction(id);
    if (!id || !function.body) return FailFunction("has no body");
    if (function.params.size() > kMaxParams) return FailFunction("has more than 255 parameters");
    if (function.result && !types_.Verify(function.result, Space::kValue, function.source)) return false;
    for (const ValueId param : function.params) {
      if (!visible_.Declare(param, Op::Param)) return false;
    }
    for (const ValueId local : function.locals) {
      if (!visible_.Declare(local, Op::Local)) return false;
    }
    size_t before_continue = 0;
    const Exits exits = VerifyInsts(function.body, false, before_continue);
    if ((exits & kFailed) != 0) return false;
    if ((exits & (kBreaks | kContinues)) != 0) return FailFunction("has a break or continue outside any loop");
    if (function.result && (exits & kCompletes) != 0) return FailFunction("can end without returning a value");
    if (progress_[id] == Progress::kPending) progress_[id] = Progress::kCallable;
    return true;
  }

  // Control flow. These recurse, so they hold little, and leave all else to other functions.

  Exits VerifyBlock(BlockId block, bool is_continuing = false) {
    if (module_.blocks[block].count == 0) return kCompletes;
    size_t before_continue = 0;
    const Exits exits = VerifyInsts(block, is_continuing, before_continue);
    visible_.Hide(module_.Insts(block));
    return exits;
  }

  // Leaves the block's values visible, and counts those that precede every Continue in it.
  Exits VerifyInsts(BlockId block, bool is_continuing, size_t& before_continue) {
    const std::span<const ValueId> insts = module_.Insts(block);
    Exits exits = kCompletes;
    for (size_t i = 0; i < insts.size(); ++i) {
      if ((exits & kCompletes) == 0) return FailFlow(module_[insts[i]], "an instruction can never be reached");
      if (!VerifyRun(insts, block, i)) return kFailed;
      if ((exits & kContinues) == 0) before_continue = i;
      if (i == insts.size()) break;
      const Inst& inst = module_[insts[i]];
      if (inst.op == Op::BreakIf && (!is_continuing || i + 1 != insts.size())) {
        return FailFlow(inst, "a loop is left from the middle of its continue construct");
      }
      exits = (exits & ~kCompletes) | VerifyFlow(inst);
      if ((exits & kFailed) != 0) return kFailed;
      if ((exits & kContinues) == 0) ++before_continue;
    }
    return exits;
  }

  Exits VerifyFlow(const Inst& inst) {
    switch (inst.op) {
      case Op::Break: return kBreaks;
      case Op::Continue: return kContinues;
      case Op::Return: return kReturns;
      case Op::BreakIf: return kCompletes;
      case Op::Loop: return VerifyLoop(inst);
      default: break;
    }
    Exits exits = 0;
    for (BlockId block = Module::FirstBlock(inst); block && (exits & kFailed) == 0;
         block = module_.blocks[block].next) {
      exits |= VerifyBlock(block);
    }
    return inst.op == Op::Switch ? AfterBreaking(exits) : exits;
  }

  Exits VerifyLoop(const Inst& inst) {
    const std::span<const ValueId> body = module_.Insts(Module::FirstBlock(inst));
    size_t before_continue = 0;
    const Exits body_exits = VerifyInsts(Module::FirstBlock(inst), false, before_continue);
    if ((body_exits & kFailed) != 0) return kFailed;
    visible_.Hide(body.subspan(before_continue));
    const Exits exits = VerifyBlock(module_.SecondBlock(inst), true);
    visible_.Hide(body.first(before_continue));
    if ((exits & kFailed) != 0) return kFailed;
    if (exits != kCompletes) return FailFlow(inst, "a jump leaves the continue construct of a loop");
    return kCompletes | (body_exits & kReturns);
  }

  // Instructions, without the blocks that they own.

  // Verifies from `position` on, and stops at the end or on a control instruction, which it verifies too.
  bool VerifyRun(std::span<const ValueId> insts, BlockId block, size_t& position) {
    size_t i = position;
    for (; i < insts.size(); ++i) {
      const ValueId value = insts[i];
      const Inst& inst = module_[value];
      const OpRule& rule = kOpRules[static_cast<size_t>(inst.op)];
      if (!visible_.SeesOperands(value, inst)) return false;
      if (!visible_.Show(value) || inst.block != block) return Fail(inst, {"an instruction is in two places"});
      if (!VerifyInst(value, inst, rule)) return false;
      if (rule.kind == OpRule::kControl) break;
    }
    position = i;
    return true;
  }

  bool VerifyInst(ValueId value, const Inst& inst, const OpRule& rule) {
    if (inst.arg_count != rule.operand_count && rule.operand_count >= 0) return FailTypes(inst);
    if (rule.kind == OpRule::kStep) return FitsStep(inst) || FailTypes(inst);
    if (inst.space != Space::kValue && inst.op != Op::TexelPointer && inst.op != Op::WordsAt) return FailTypes(inst);
    if (rule.kind == OpRule::kUniform) {
      const TypeId type = inst.type;
      return (IsAmong(type, rule.types) && IsValue(inst.first(), type) && IsValue(inst.last(), type)) ||
             FailTypes(inst);
    }
    if (rule.kind == OpRule::kLoad) return FitsAccess(inst, inst.type) || FailTypes(inst);
    if (rule.kind == OpRule::kStore) return VerifyStore(inst);
    if (rule.kind == OpRule::kCall) return VerifyCall(inst);
    if (rule.kind == OpRule::kControl) return VerifyControl(inst);
    if (!FitsSignature(module_, inst)) return FailTypes(inst);
    if (rule.kind == OpRule::kPure) return true;
    if (rule.kind == OpRule::kConstruct) return types_.Verify(inst.type, Space::kValue, inst.source);
    reach_.NoteOperation(value);
    return VerifyConstantOperands(module_, inst, diagnostics_);
  }

  bool FitsStep(const Inst& inst) const {
    const Inst& base = module_[inst.first()];
    const Type& type = module_.types[base.type];
    if (inst.space != base.space) return false;
    if (inst.op == Op::Member) {
      if (inst.imm >= type.count) return false;
      if (type.kind == TypeKind::kVector) return inst.type == type.element;
      return type.kind == TypeKind::kStruct && inst.type == module_.types.Members(base.type)[inst.imm].type;
    }
    const ValueId index = inst.second();
    return module_.types.IsIndexable(base.type) && inst.type == type.element &&
           (IsValue(index, kI32) || IsValue(index, kU32));
  }

  bool FitsAccess(const Inst& inst, TypeId type) const {
    const Inst& pointer = module_[inst.first()];
    return IsPointer(pointer.space) && pointer.type == type && module_.HasValues(type);
  }

  bool VerifyStore(const Inst& inst) const {
    const Inst& stored = module_[inst.second()];
    if (inst.type || stored.space != Space::kValue || !FitsAccess(inst, stored.type)) return FailTypes(inst);
    const Space space = module_[inst.first()].space;
    if (space <= Space::kWorkgroup || space == Space::kOutput) return true;
    const ValueId root = module_.Root(inst.first());
    if (module_[root].op == Op::WordsAt) return true;
    if (space == Space::kStorage && module_.AccessOf(root) != Access::kRead) return true;
    return Fail(inst, {"a store to ", QuotedName(module_, module_[root].name), ", which is read-only"});
  }

  bool VerifyCall(const Inst& inst) {
    const FunctionId id{inst.imm};
    const Function& callee = module_.functions[id];
    if (progress_[id] != Progress::kCallable) {
      return Fail(inst,
                  {"the function ", QuotedName(module_, callee.name),
                   progress_[id] == Progress::kEntryPoint ? " is an entry point, and is called" : " is recursive"});
    }
    const std::span<const ValueId> args = module_.Args(inst);
    if (args.size() != callee.params.size() || inst.type != callee.result) return FailTypes(inst);
    for (size_t i = 0; i < args.size(); ++i) {
      const Inst& arg = module_[args[i]];
      const Inst& param = module_[callee.params[i]];
      if (arg.type != param.type || arg.space != param.space) return FailTypes(inst);
      if (!IsPointer(arg.space)) continue;
      if ((arg.op != Op::Local && arg.op != Op::Param && arg.op != Op::Global) ||
          std::ranges::count(args.first(i), args[i]) != 0) {
        return Fail(inst, {"the pointer arguments of a call must be whole, distinct variables"});
      }
      if (arg.space == Space::kStorage && module_.AccessOf(args[i]) != module_.AccessOf(callee.params[i])) {
        return FailTypes(inst);
      }
    }
    reach_.NoteCall(id);
    return true;
  }

  bool VerifyControl(const Inst& inst) {
    if (inst.type) return FailTypes(inst);
    switch (inst.op) {
      case Op::If:
      case Op::BreakIf:
        if (!IsValue(module_.Arg(inst, 0), kBool)) return FailOperand(inst, "a condition", kBool);
        return inst.op == Op::BreakIf || HasTwoBlocks(inst) || FailTypes(inst);
      case Op::Loop: return HasTwoBlocks(inst) || FailTypes(inst);
      case Op::Switch: return VerifyCases(inst);
      case Op::Return: {
        const TypeId result = module_.functions[function_].result;
        if (inst.arg_count == (result ? 1 : 0) && (!result || IsValue(module_.Arg(inst, 0), result))) return true;
        return FailOperand(inst, "the returned value", result);
      }
      default: return true;
    }
  }

  bool HasTwoBlocks(const Inst& inst) const {
    return Module::FirstBlock(inst) && module_.SecondBlock(inst) && !module_.blocks[module_.SecondBlock(inst)].next;
  }

  bool VerifyCases(const Inst& inst) {
    const ValueId selector = module_.Arg(inst, 0);
    if (!IsValue(selector, kI32) && !IsValue(selector, kU32)) return FailOperand(inst, "a switch's selector", kI32);
    selectors_.clear();
    uint32_t defaults = 0;
    for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
      const std::span<const uint32_t> values = module_.Selectors(block);
      if (module_.blocks[block].is_default) {
        ++defaults;
      } else if (values.empty()) {
        return Fail(inst, {"a case has no value"});
      }
      selectors_.insert(selectors_.end(), values.begin(), values.end());
    }
    if (defaults != 1) return Fail(inst, {"a switch must have one default"});
    if (selectors_.size() > kMaxSelectors) return Fail(inst, {"a switch has more than ", kMaxSelectors, " cases"});
    std::ranges::sort(selectors_);
    const auto repeat = std::ranges::adjacent_find(selectors_);
    return repeat == selectors_.end() || Fail(inst, {"a switch has two cases for the value ", *repeat});
  }

  TypeRules types_;
  ReachRules reach_;
  Visibility visible_;
  Table<FunctionId, Progress> progress_;
  FunctionId function_;
  SmallVector<uint64_t, 16> selectors_{module_.pool};  // As wide as the other sorted lists, to share their code.
};

}  // namespace

bool Verify(const Module& module, Diagnostics& diagnostics) { return Verifier(module, diagnostics).Run(); }

void VerifyAfter(std::string_view step, const Module& module, Diagnostics& diagnostics) {
  if (!diagnostics.checks_itself() || diagnostics.stopped()) return;
  Diagnostics objections;
  if (Verify(module, objections)) return;
  const Diagnostic objection = objections.Take().front();
  diagnostics.Internal(objection.word_offset, {"after ", step, ": ", objection.message});
}

}  // namespace tincture::ir
