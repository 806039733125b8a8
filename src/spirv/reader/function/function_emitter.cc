// Emits functions, the straight-line code in their blocks, and the ways out of them.
#include "spirv/reader/function/function_emitter.h"

#include <algorithm>
#include <utility>

#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/images/images.h"
#include "spirv/reader/interface/io.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

void FunctionEmitter::EmitEntryPoint(uint32_t function, ir::FunctionId target, absl::FunctionRef<void()> prologue) {
  EmitFunction({function, target, 0, true}, prologue);
  for (size_t i = 0; i < calls_.queue.size() && !r.errors.Exhausted(); ++i)
    EmitFunction(Instance(calls_.queue[i]), [] {});
  calls_.queue.clear();
}

void FunctionEmitter::EmitFunction(const Instance& instance, absl::FunctionRef<void()> prologue) {
  const FunctionDef& function = r.binary.functions[instance.function];
  b.SetFunction(instance.target);
  b.SetSource(r.binary[function.id].offset);
  if (function.block_count == 0) {
    r.errors.Invalid({"function ", r.binary.Quote(function.id), " has no body; link the module first"});
    return;
  }
  // An instance may emit next to nothing and still take time to read.
  constexpr uint64_t kWordsPerInstruction = 8;
  words_read_ += r.binary.blocks[function.first_block + function.block_count - 1].terminator - b.source();
  if (words_read_ > r.binary.words.size() + (kWordsPerInstruction * r.limits.max_instructions)) {
    r.diagnostics.OverLimit(b.source(), "the number of instructions", "max_instructions", r.limits.max_instructions);
  }
  r.values.BeginFunction();
  is_entry_point_ = instance.is_entry_point;
  first_block_ = function.first_block;
  loops_and_calls_left_ = function.loops_and_calls;
  states_.clear();
  states_.resize(function.block_count);
  cfg_.Analyse(function);
  if (!is_entry_point_) calls_.BindParameters(r, instance);

  r.values.OpenBlock();
  prologue();
  const bool has_result = static_cast<bool>(r.module.functions[instance.target].result);
  if (Finish({first_block_, false}) && (has_result || is_entry_point_)) ReturnAnything();
  if (!has_result && !is_entry_point_) DropTrailing(Op::Return);
  const ir::BlockId body = r.values.CloseBlock();
  r.module.functions[instance.target].body = body;
  if (!pending_.empty()) r.errors.Invalid({"the control flow of ", r.binary.Quote(function.id), " is not structured"});
  pending_.clear();
  r.values.EndFunction();
}

void FunctionEmitter::EmitInstructions(const BasicBlock& block) {
  for (uint32_t at = block.first; at < block.terminator && !r.errors.Exhausted();) {
    const Instruction inst = r.binary.At(at);
    b.SetSource(at);
    at += inst.size();
    if (Describe(inst.op()).group == Group::Memory) {
      EmitMemory(r, inst);
    } else {
      EmitInstruction(inst);
    }
  }
  b.SetSource(block.terminator);
}

void FunctionEmitter::EmitInstruction(Instruction inst) {
  const OpcodeInfo info = Describe(inst.op());
  const auto gives_place = [&] { return !r.types.HasValues(inst[1]) && IsPlaceType(r, inst[1]); };
  ValueId value;
  switch (info.group) {
    case Group::Ignored:
    case Group::Structure: return;
    case Group::Barrier: return barriers_.Emit(r, inst);
    case Group::Composite:
      if (gives_place()) return EmitPlaceCopy(r, inst);
      value = EmitComposite(r, inst);
      break;
    case Group::Arithmetic:
      if (inst.op() == SpvOpSelect && gives_place()) return EmitPlaceCopy(r, inst);
      if (inst.op() == SpvOpBitcast && r.binary[inst[1]].op == SpvOpTypePointer) r.types.Of(inst[1]);
      value = EmitArithmetic(r, inst);
      break;
    case Group::Extended:
      if (r.binary.SetOf(inst[3]) == ExtendedSet::kIgnored) return;
      value = EmitExtended(inst);
      break;
    case Group::Image: value = EmitImage(r, inst); break;
    case Group::Atomic: value = EmitAtomic(r, inst); break;
    case Group::Subgroup: value = EmitSubgroup(r, inst); break;
    case Group::Call: value = EmitCall(inst); break;
    default: RefuseInstruction(inst);
  }
  if (info.defines != Defines::Typed) return;
  if (b.TypeOf(value) != r.types.Of(inst[1]))
    r.errors.Invalid({"the operands of ", OpcodeName(inst.op()), " do not give its result type"});
  r.values.Define(inst[2], value);
}

void FunctionEmitter::RefuseInstruction(Instruction inst) {
  const std::string_view feature = FeatureName(Describe(inst.op()).group);
  r.errors.Unsupported({feature.empty() ? StrCat({"instruction like opcode ", inst.op()}) : feature});
}

ValueId FunctionEmitter::EmitExtended(Instruction inst) {
  const Def& set = r.binary[inst[3]];
  if (set.op != SpvOpExtInstImport) return r.errors.Invalid({"%", inst[3], " is not an extended instruction set"});
  if (r.binary.SetOf(inst[3]) == ExtendedSet::kGlsl) return EmitGlsl(r, inst);
  return r.errors.Unsupported({"instructions like those of ", r.binary.At(set.offset).String(2).substr(0, 100)});
}

ValueId FunctionEmitter::EmitCall(Instruction inst) {
  if (inst.op() == SpvOpDemoteToHelperInvocation) {
    if (r.binary.asks_if_helper) b.Store(DemotedFlag(r), b.Bool(true));
    return b.Emit(Op::Discard, {}, {});
  }
  if (inst.op() == SpvOpIsHelperInvocationEXT) {
    r.Approximate(Approximation::kHelperInvocation, {"WebGPU has no test for helper invocations"});
    return r.binary.has_demote ? b.Load(DemotedFlag(r)) : b.Bool(false);
  }
  const ValueId result = calls_.Emit(r, inst);
  --loops_and_calls_left_;
  if (result && r.binary.functions[r.binary[inst[3]].ordinal].kills && MayLoopLater()) ReturnIfKilled();
  return result;
}

// After a discard the invocation runs on as a helper, whose writes are dropped. That only matters if it could come
// to a loop, which the kill may have been keeping it out of.
bool FunctionEmitter::MayLoopLater() const {
  if (!r.binary.has_loops) return false;
  return !is_entry_point_ || loops_and_calls_left_ != 0 || (construct_ != nullptr && construct_->loop != nullptr);
}

ValueId FunctionEmitter::KilledFlag() {
  if (!calls_.killed) calls_.killed = b.AddGlobal(ir::Space::kPrivate, ir::kBool, r.module.AddName("killed"));
  return calls_.killed;
}

void FunctionEmitter::ReturnIfKilled() {
  for (Construct* construct = construct_; construct != nullptr; construct = construct->parent) {
    if (construct->in_continuing) {
      construct->may_be_killed = true;
      return;
    }
  }
  const ValueId killed = b.Load(KilledFlag());
  b.If(killed, b.MakeBlock([&] { ReturnAnything(); }));
}

void FunctionEmitter::ReturnAnything() {
  const TypeId result = r.module.functions[b.function()].result;
  if (result) return b.Return(b.Zero(result));
  b.Return();
}

FunctionEmitter::Flow FunctionEmitter::EmitExit(Instruction terminator) {
  switch (terminator.op()) {
    case SpvOpReturn: b.Return(); return {};
    case SpvOpReturnValue: b.Return(r.values.Of(terminator[1])); return {};
    case SpvOpKill:
    case SpvOpTerminateInvocation:
      b.Emit(Op::Discard, {}, {});
      if (!MayLoopLater()) break;
      if (!is_entry_point_) b.Store(KilledFlag(), b.Bool(true));
      ReturnAnything();
      return {};
    case SpvOpUnreachable: break;  // An exit here could make later code non-uniform.
    default: RefuseInstruction(terminator); return {};
  }
  ++open_ends_;
  return {0, true};
}

}  // namespace tincture::spirv
