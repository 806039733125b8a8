// Implements spirv/reader/function/instructions.h.
#include "spirv/reader/function/instructions.h"

#include "spirv/binary/names.h"
#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/arithmetic/rules.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/interface/locations.h"
#include "spirv/reader/memory/synchronization.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace tincture::spirv {

inline void Instructions::Define(Instruction inst, ValueId value) {
  if (b.TypeOf(value) != r.types.Of(inst[1])) RefuseResult(inst);
  r.values.Define(inst[2], value);
}

void Instructions::RefuseResult(Instruction inst) {
  r.errors.Invalid({"the operands of ", OpcodeName(inst.op()), " do not give its result type"});
}

void Instructions::EmitBody(const BasicBlock& block) {
  const uint32_t* const words = r.binary.words.data();
  const uint32_t end = block.terminator;
  for (uint32_t at = block.first; at < end && !r.errors.Exhausted();) {
    const Instruction inst(words + at);
    b.SetSource(at);
    at += inst.size();
    const OpcodeInfo info = Describe(inst.op());
    if (info.group == Group::Memory) {
      memory_.Emit(inst);
    } else if (const ArithmeticRule rule = CoreRule(inst.op()); rule.treatment != ArithmeticRule::kOwn) {
      Define(inst, EmitByRule(r, inst, 3, rule));
    } else if (info.group == Group::Composite) {
      memory_.places.IsCopy(inst) ? memory_.places.ReadCopy(inst) : Define(inst, EmitComposite(r, inst));
    } else if (info.group != Group::Ignored && info.group != Group::Structure) {
      EmitOther(inst, info);
    }
  }
  b.SetSource(end);
}

void Instructions::EmitOther(Instruction inst, OpcodeInfo info) {
  ValueId value;
  switch (info.group) {
    case Group::Barrier: return EmitBarrier(r, inst);
    case Group::Arithmetic:
      if (inst.op() == SpvOpSelect && memory_.places.IsResult(inst)) return memory_.places.ReadCopy(inst);
      if (inst.op() == SpvOpBitcast && (r.binary.IsPointer(inst[1]) || r.binary.IsPointer(r.binary.TypeOf(inst[3])))) {
        return memory_.pointers.ReadCast(inst);
      }
      value = EmitArithmetic(r, inst);
      break;
    case Group::Extended:
      if (r.binary.SetOf(inst[3]) == ExtendedSet::kIgnored) return;
      value = EmitExtended(inst);
      break;
    case Group::Image: value = images_.Emit(inst); break;
    case Group::Atomic:
      value = EmitAtomic(r, memory_, inst, [&](Instruction texel) { return images_.TexelPointer(texel); });
      break;
    case Group::Subgroup: value = EmitSubgroup(r, inst); break;
    case Group::Call: value = EmitCall(inst); break;
    default: Refuse(inst);
  }
  if (info.defines == Defines::Typed) Define(inst, value);
}

void Instructions::Refuse(Instruction inst) { r.errors.UnsupportedInstruction(inst.op()); }

ValueId Instructions::EmitExtended(Instruction inst) {
  const Def& set = r.binary[inst[3]];
  if (set.op != SpvOpExtInstImport) return r.errors.Invalid({"%", inst[3], " is not an extended instruction set"});
  if (r.binary.SetOf(inst[3]) == ExtendedSet::kGlsl) {
    const bool interpolates = inst[4] >= GLSLstd450InterpolateAtCentroid && inst[4] <= GLSLstd450InterpolateAtOffset;
    if (interpolates) return EmitInterpolateAt(r, memory_, inst);
    return EmitGlsl(r, inst, [&](uint32_t pointer, ValueId value) { memory_.Store(pointer, value); });
  }
  const std::string_view name = r.binary.At(set.offset).String(2);
  if (name == "SPV_AMD_shader_trinary_minmax") return EmitTrinaryMinMax(r, inst);
  return r.errors.Unsupported({MentionExtended(name, inst[4])});
}

ValueId Instructions::EmitCall(Instruction inst) {
  if (inst.op() == SpvOpDemoteToHelperInvocation) return b.Emit(Op::Discard, {}, {});
  if (inst.op() == SpvOpIsHelperInvocationEXT) {
    return b.Load(builtins_.Input(ir::Builtin::kHelperInvocation), ir::kVolatile);
  }
  return calls_.Emit(inst);
}

}  // namespace tincture::spirv
