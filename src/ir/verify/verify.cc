// The verifier's sweep over functions: scope, control flow, memory, calls and the values that are in no block.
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

namespace tincture::ir {
namespace {

constexpr size_t kMaxSelectors = 16383;              // In SPIR-V and in WGSL.
constexpr uint32_t kMaxConstructorOperands = 32767;  // What shipping WGSL compilers accept.

constexpr uint32_t kMaxOverrideDepth = 128;
constexpr uint32_t kMaxOverrideOperands = 4096;

enum class Sight : uint8_t { kUnseen = 0, kVisible = 1, kGone = 2 };
enum class Progress : uint8_t { kPending, kEntryPoint, kCallable };

constexpr Exits kFailed = 16;

struct QuickRule {
  uint64_t types = 0;  // For one or two operands of the result's type, what that may be.
  int16_t operand_count = 0;
  bool is_pure = false;  // Its signature is all that there is to check.
};

constexpr auto kQuickRules = [] {
  std::array<QuickRule, kOps.size()> rules{};
  for (size_t op = 0; op < kOps.size(); ++op) {
    const OpInfo& info = kOps[op];
    const bool is_pure = info.effect == Effect::Pure && info.signature != Signature::Texture;
    rules[op] = {is_pure && info.operand_count <= 2 ? UniformTypes(info.signature) : 0, info.operand_count, is_pure};
  }
  return rules;
}();

class Verifier {
 public:
  Verifier(const Module& module, Diagnostics& diagnostics)
      : module_(module),
        diagnostics_(diagnostics),
        types_(module, diagnostics),
        reach_(module, diagnostics),
        sight_(module.insts.size()),
        progress_(module.functions.size()) {}

  bool Run() {
    if (!VerifyOverrides() || !VerifyEntryPointNames(module_, diagnostics_)) return false;
    for (const EntryPoint& entry_point : module_.entry_points) {
      if (!VerifyEntryPoint(entry_point)) return false;
    }
    for (const FunctionId function : module_.CalleesFirst()) {
      if (!VerifyFunction(function)) return false;
    }
    return reach_.Verify();
  }

 private:
  bool Fail(const Inst& inst, Pieces message) const {
    diagnostics_.Invalid(inst.source, message);
    return false;
  }
  Exits FailFlow(const Inst& inst, const char* message) const {
    Fail(inst, {message});
    return kFailed;
  }

  bool FailTypes(const Inst& inst) const {
    constexpr uint32_t kMaxShown = 8;
    std::string operands;
    for (uint32_t i = 0; i < std::min<uint32_t>(inst.arg_count, kMaxShown); ++i) {
      operands += StrCat({i == 0 ? "" : ", ", TypeText(module_, module_[module_.Arg(inst, i)])});
    }
    const OpInfo& info = Info(inst.op);
    const std::string subject =
        inst.op == Op::Call ? "the function " + QuotedName(module_, module_.functions[FunctionId{inst.imm}].name)
                            : StrCat({"the operation '", info.wgsl.empty() ? info.name : info.wgsl, "'"});
    return Fail(inst, {subject, " cannot take (", operands, inst.arg_count > kMaxShown ? ", ...)" : ")",
                       inst.type ? " and give " + TypeText(module_, inst) : ""});
  }

  bool IsValue(ValueId value, TypeId type) const {
    return module_[value].type == type && module_[value].space == Space::kValue;
  }

  static bool HasOperandCount(const Inst& inst) {
    const int8_t count = Info(inst.op).operand_count;
    return count < 0 || count == inst.arg_count;
  }

  // Values that are in no block.

  bool VerifyOverrides() {
    for (const Override& info : module_.overrides) {
      const Inst& inst = module_[info.value];
      uint32_t budget = kMaxOverrideOperands;
      const bool suits = !info.initializer ||
                         (IsValue(info.initializer, inst.type) && IsOverrideExpression(info.initializer, 0, budget));
      if (!IsScalar(inst.type) || !suits) {
        return Fail(inst, {"the specialization constant ", QuotedName(module_, inst.name), " has no valid default"});
      }
      sight_[info.value] = Sight::kVisible;
    }
    return true;
  }

  bool IsOverrideExpression(ValueId value, uint32_t depth, uint32_t& budget) {
    const Inst& inst = module_[value];
    if (budget-- == 0 || depth > kMaxOverrideDepth || !IsScalar(inst.type)) return false;
    if (IsConstant(inst.op)) return VerifyConstant(value);
    if (inst.op == Op::Override) return sight_[value] == Sight::kVisible;
    for (const ValueId arg : module_.Args(inst)) {
      if (!IsOverrideExpression(arg, depth + 1, budget)) return false;
    }
    return Info(inst.op).effect == Effect::Pure && HasOperandCount(inst) && FitsSignature(module_, inst);
  }

  bool FitsScalar(const Inst& constant) const {
    const uint64_t bits = constant.type == kBool ? 1 : 8 * uint64_t{module_.types[constant.type].size};
    if (bits < 64) return constant.op == Op::Constant && IsScalar(constant.type) && uint64_t{constant.imm} >> bits == 0;
    const auto is_word = [&](ValueId word) { return module_[word].op == Op::Constant && IsValue(word, kU32); };
    return constant.op == Op::Composite && constant.arg_count == 2 && is_word(constant.first()) &&
           is_word(constant.second());
  }

  // Parts have lesser types, so this recurses only as deep as types nest.
  bool VerifyConstant(ValueId value) {
    const Inst& inst = module_[value];
    if (inst.op == Op::Constant || IsScalar(inst.type)) {
      return FitsScalar(inst) || Fail(inst, {"a constant does not fit its type"});
    }
    if (sight_[value] == Sight::kVisible) return true;
    if (!VerifyBuildable(inst)) return false;
    if (inst.op == Op::Composite && inst.arg_count != module_.types[inst.type].count) return FailTypes(inst);
    for (uint32_t i = 0; i < inst.arg_count; ++i) {
      const ValueId part = module_.Arg(inst, i);
      if (!IsConstant(module_[part].op) || !IsValue(part, module_.types.Part(inst.type, i))) return FailTypes(inst);
      if (!VerifyConstant(part)) return false;
    }
    sight_[value] = Sight::kVisible;
    return true;
  }

  bool VerifyBuildable(const Inst& inst) const {
    if (inst.arg_count <= kMaxConstructorOperands || module_.MayHave(Feature::kNativeInterface)) {
      return types_.Verify(inst.type, Space::kValue, inst.source);
    }
    diagnostics_.Unsupported(inst.source, {"a WGSL array value lists at most ", kMaxConstructorOperands, " elements"});
    return false;
  }

  bool VerifyGlobal(ValueId value) {
    const Inst& inst = module_[value];
    const Global& global = module_.GlobalOf(value);
    if (inst.space == Space::kValue || inst.space == Space::kFunction) {
      return Fail(inst, {"the variable ", QuotedName(module_, inst.name), " has a storage class that is not global"});
    }
    const TypeId type = global.is_resource_array ? module_.types[inst.type].element : inst.type;
    if (!types_.Verify(type, inst.space, inst.source)) return false;
    const bool has_atomic = (module_.types[inst.type].flags & kHasAtomic) != 0;
    if (inst.space == Space::kStorage &&
        (global.access == Access::kRead ? has_atomic : global.access == Access::kWrite)) {
      return Fail(inst, {"the buffer ", QuotedName(module_, inst.name), " is not declared for the way it is accessed"});
    }
    if (std::max(global.slot.group, global.slot.binding) > INT32_MAX) {
      return Fail(inst, {"the set or binding of ", QuotedName(module_, inst.name), " is out of range"});
    }
    if (!global.initializer) return true;
    if (inst.space != Space::kPrivate || !IsConstant(module_[global.initializer].op) ||
        !IsValue(global.initializer, inst.type)) {
      return Fail(inst, {"the initializer of ", QuotedName(module_, inst.name), " does not suit it"});
    }
    return VerifyConstant(global.initializer);
  }

  bool IntroduceOperands(ValueId user) {
    for (const ValueId arg : module_.Args(module_[user])) {
      if (sight_[arg] != Sight::kVisible && !Introduce(arg, user)) return false;
    }
    return true;
  }

  // For an operand that is not yet known to be visible. A global is so only until the function ends, so that each
  // function notes its own.
  bool Introduce(ValueId value, ValueId user) {
    const Inst& inst = module_[value];
    if (inst.op == Op::Global) {
      if (std::exchange(sight_[value], Sight::kVisible) == Sight::kUnseen && !VerifyGlobal(value)) return false;
      globals_in_use_.push_back(value);
      reach_.NoteGlobal(value, user);
      return true;
    }
    if (!IsConstant(inst.op)) {
      return Fail(module_[user], {value ? "an operand is used where its definition does not reach"
                                        : "an operand is missing, or is of the wrong kind"});
    }
    if (!VerifyConstant(value)) return false;
    sight_[value] = Sight::kVisible;
    return true;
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
    for (const std::vector<ValueId>* variables : {&entry_point.inputs, &entry_point.outputs}) {
      for (const ValueId variable : *variables) {
        if (module_[variable].op != Op::Global) continue;
        if (!VerifyGlobal(variable)) return false;
        sight_[variable] = Sight::kGone;
      }
    }
    return VerifyEntryPointInterface(module_, entry_point, diagnostics_);
  }

  bool Declare(ValueId value, Op op) {
    const Inst& inst = module_[value];
    const bool space_suits = inst.space == Space::kFunction || (op == Op::Param && !IsPointer(inst.space));
    if (inst.op != op || !space_suits || std::exchange(sight_[value], Sight::kVisible) != Sight::kUnseen) {
      return Fail(inst, {"a parameter or local variable is declared wrongly"});
    }
    return types_.Verify(inst.type, inst.space, inst.source);
  }

  bool FailFunction(const char* message) const {
    const Function& function = module_.functions[function_];
    diagnostics_.Invalid(function.source, {"the function ", QuotedName(module_, function.name), " ", message});
    return false;
  }

  void HideValuesOf(const Function& function) {
    Hide(module_.Insts(function.body));
    Hide(function.params);
    Hide(function.locals);
    Hide(globals_in_use_);
    globals_in_use_.clear();
  }

  bool VerifyFunction(FunctionId id) {
    const Function& function = module_.functions[id];
    // The last function, which is often the largest, never needs this.
    HideValuesOf(module_.functions[std::exchange(function_, id)]);
    reach_.BeginFunction(id);
    if (!id || !function.body) return FailFunction("has no body");
    if (function.params.size() > kMaxParams) return FailFunction("has more than 255 parameters");
    if (function.result && !types_.Verify(function.result, Space::kValue, function.source)) return false;
    for (const ValueId param : function.params) {
      if (!Declare(param, Op::Param)) return false;
    }
    for (const ValueId local : function.locals) {
      if (!Declare(local, Op::Local)) return false;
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

  void Hide(std::span<const ValueId> values) {
    for (const ValueId value : values) sight_[value] = Sight::kGone;
  }

  Exits VerifyBlock(BlockId block, bool is_continuing = false) {
    if (module_.blocks[block].count == 0) return kCompletes;
    size_t before_continue = 0;
    const Exits exits = VerifyInsts(block, is_continuing, before_continue);
    Hide(module_.Insts(block));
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
    Hide(body.subspan(before_continue));
    const Exits exits = VerifyBlock(module_.SecondBlock(inst), true);
    Hide(body.first(before_continue));
    if ((exits & kFailed) != 0) return kFailed;
    if (exits != kCompletes) return FailFlow(inst, "a jump leaves the continue construct of a loop");
    return kCompletes | (body_exits & kReturns);
  }

  // Instructions, without the blocks that they own.

  // Verifies from `position` on, and stops at the end or on a control instruction, which it verifies too.
  bool VerifyRun(std::span<const ValueId> insts, BlockId block, size_t& position) {
    auto& table = module_.insts;
    auto& sight = sight_;
    size_t i = position;
    for (; i < insts.size(); ++i) {
      const ValueId value = insts[i];
      const Inst& inst = table[value];
      const bool sees_operands = !inst.has_long_list() && AreVisible(sight[inst.first()], sight[inst.last()]);
      if (!sees_operands && !IntroduceOperands(value)) return false;
      if (std::exchange(sight[value], Sight::kVisible) != Sight::kUnseen || inst.block != block) {
        return Fail(inst, {"an instruction is in two places"});
      }
      if (PassesQuickly(inst)) continue;
      if (!VerifyInst(value)) return false;
      if (Info(inst.op).effect == Effect::Control) break;
    }
    position = i;
    return true;
  }

  static bool AreVisible(Sight a, Sight b) {
    return (static_cast<int>(a) & static_cast<int>(b)) == static_cast<int>(Sight::kVisible);
  }

  // Settles most instructions: pure operations, parts, and variables. What it does not pass, VerifyInst judges.
  bool PassesQuickly(const Inst& inst) const {
    const QuickRule rule = kQuickRules[static_cast<size_t>(inst.op)];
    if (inst.arg_count != rule.operand_count) return false;
    if (rule.types != 0) {
      return inst.space == Space::kValue && IsAmong(inst.type, rule.types) && IsValue(inst.first(), inst.type) &&
             IsValue(inst.last(), inst.type);
    }
    if (inst.op == Op::Member) return FitsStep(inst);
    if (inst.op == Op::Load) return inst.space == Space::kValue && FitsAccess(inst, inst.type);
    if (inst.op == Op::Store) return FitsStore(inst) && module_[inst.first()].space <= Space::kWorkgroup;
    if (inst.op == Op::Index) return FitsStep(inst);
    return rule.is_pure && inst.space == Space::kValue && FitsSignature(module_, inst);
  }

  bool VerifyInst(ValueId value) {
    const Inst& inst = module_[value];
    if (!HasOperandCount(inst) ||
        (inst.space != Space::kValue && inst.op != Op::TexelPointer && inst.op != Op::WordsAt))
      return FailTypes(inst);
    switch (inst.op) {
      case Op::Member:
      case Op::Index:
      case Op::Load: return FailTypes(inst);
      case Op::Store: return VerifyStore(inst);
      case Op::Call: return VerifyCall(inst);
      case Op::Construct: return (FitsSignature(module_, inst) || FailTypes(inst)) && VerifyBuildable(inst);
      default: break;
    }
    const OpInfo& info = Info(inst.op);
    if (info.effect == Effect::Control) return VerifyControl(inst);
    if (!FitsSignature(module_, inst)) return FailTypes(inst);
    if (info.effect == Effect::Pure && info.signature != Signature::Texture) return true;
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
    return IsPointer(pointer.space) && pointer.type == type && module_.types.IsConstructible(type);
  }

  bool FitsStore(const Inst& inst) const {
    const Inst& stored = module_[inst.second()];
    return !inst.type && inst.space == Space::kValue && stored.space == Space::kValue && FitsAccess(inst, stored.type);
  }

  bool VerifyStore(const Inst& inst) const {
    if (!FitsStore(inst)) return FailTypes(inst);
    const Space space = module_[inst.first()].space;
    if (space <= Space::kWorkgroup || space == Space::kOutput) return true;
    const ValueId root = module_.Root(inst.first());
    if (module_[root].op == Op::WordsAt) return true;
    if (space == Space::kStorage && module_.GlobalOf(root).access != Access::kRead) return true;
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
      if ((arg.op != Op::Local && arg.op != Op::Param) || std::ranges::count(args.first(i), args[i]) != 0) {
        return Fail(inst, {"the pointer arguments of a call must be whole, distinct variables"});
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

  bool FailOperand(const Inst& inst, const char* what, TypeId expected) const {
    const Inst& operand = module_[inst.arg_count == 0 ? ValueId{} : module_.Arg(inst, 0)];
    return Fail(inst, {what, " must be ", TypeText(module_, expected), ", not ", TypeText(module_, operand)});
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

  const Module& module_;
  Diagnostics& diagnostics_;
  TypeRules types_;
  ReachRules reach_;
  Table<ValueId, Sight> sight_;
  Table<FunctionId, Progress> progress_;
  ValueList globals_in_use_;
  FunctionId function_;
  std::vector<uint64_t> selectors_;  // As wide as the other sorted lists, to share their code.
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
