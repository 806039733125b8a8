// Writes arithmetic and composites. Most operations are one row of ir/ops.def.
#include "ir/numbers.h"
#include "spirv/writer/code/operations.h"
#include "spirv/writer/encoding.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::TypeId;

uint32_t EmitIndex(Code& code, const ir::Inst& inst) {
  const ir::Inst& index = code.module[code.module.Arg(inst, 1)];
  if (index.op != Op::Constant) return code.WithArgs(spv::Op::OpVectorExtractDynamic, inst);
  return code.Result(spv::Op::OpCompositeExtract, inst.type, {code.Arg(inst, 0), index.imm});
}

uint32_t EmitSwizzle(Code& code, const ir::Inst& inst) {
  const uint32_t id = code.Result(spv::Op::OpVectorShuffle, inst.type, {code.Arg(inst, 0), code.Arg(inst, 0)});
  for (uint32_t i = 0; i < Lanes(inst.type); ++i) code.Push((inst.imm >> (2 * i)) & 3);
  return id;
}

uint32_t EmitSelect(Code& code, const ir::Inst& inst) {
  uint32_t condition = code.Arg(inst, 2);
  const TypeId lanes = WithScalar(inst.type, ir::kBool);
  if (code.ArgType(inst, 2) != lanes && !code.out.is_1_4()) condition = code.Splat(lanes, condition);
  return code.Result(spv::Op::OpSelect, inst.type, {condition, code.Arg(inst, 1), code.Arg(inst, 0)});
}

uint32_t EmitProduct(Code& code, const ir::Inst& inst) {
  const bool left_is_matrix = IsMatrix(code.ArgType(inst, 0));
  if (inst.op == Op::Scale) {
    return code.WithArgs(left_is_matrix ? spv::Op::OpMatrixTimesScalar : spv::Op::OpVectorTimesScalar, inst);
  }
  if (!left_is_matrix) return code.WithArgs(spv::Op::OpVectorTimesMatrix, inst);
  return code.WithArgs(IsMatrix(inst.type) ? spv::Op::OpMatrixTimesMatrix : spv::Op::OpMatrixTimesVector, inst);
}

// One half of the result of modf or frexp.
uint32_t EmitSplit(Code& code, const ir::Inst& inst) {
  const bool is_modf = inst.op == Op::ModfFract || inst.op == Op::ModfWhole;
  const TypeId type = code.ArgType(inst, 0);
  const uint32_t pair = code.declarations.UniqueType(
      spv::Op::OpTypeStruct,
      {code.declarations.Type(type), code.declarations.Type(is_modf ? type : WithScalar(type, ir::kI32))});
  const uint32_t both =
      code.Result(spv::Op::OpExtInst, pair,
                  {code.out.GlslSet(), is_modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct, code.Arg(inst, 0)});
  const bool is_fraction = inst.op == Op::ModfFract || inst.op == Op::FrexpFract;
  return code.Result(spv::Op::OpCompositeExtract, inst.type, {both, is_fraction ? 0 : 1});
}

uint32_t EmitConstruct(Code& code, const ir::Inst& inst) {
  if (inst.arg_count == 1 && code.ArgType(inst, 0) == inst.type) return code.Arg(inst, 0);
  if (inst.arg_count == 1 && IsVector(inst.type)) return code.Splat(inst.type, code.Arg(inst, 0));
  return code.WithArgs(spv::Op::OpCompositeConstruct, inst);
}

// Of unsigned integers.
uint32_t EmitMulHigh(Code& code, const ir::Inst& inst) {
  const uint32_t half = code.declarations.Type(inst.type);
  const uint32_t pair = code.declarations.UniqueType(spv::Op::OpTypeStruct, {half, half});
  const uint32_t product = code.Result(spv::Op::OpUMulExtended, pair, {code.Arg(inst, 0), code.Arg(inst, 1)});
  return code.Result(spv::Op::OpCompositeExtract, inst.type, {product, 1});
}

// It is newer than the oldest SPIRV-Headers that we build with.
uint32_t EmitFusedFma(Code& code, const ir::Inst& inst) {
  constexpr uint32_t kOpFmaKhr = 4427, kCapability = 6030;
  code.out.Require(static_cast<spv::Capability>(kCapability));
  code.out.RequireExtension("SPV_KHR_fma");
  return code.WithArgs(static_cast<spv::Op>(kOpFmaKhr), inst);
}

uint32_t EmitConversion(Code& code, const ir::Inst& inst) {
  using enum spv::FPRoundingMode;
  const uint32_t id = code.Convert(code.Arg(inst, 0), code.ArgType(inst, 0), inst.type);
  const ir::Rounding rounding = ir::RoundingOf(inst.imm);
  if (rounding == ir::Rounding::kAny || ScalarOf(inst.type) != ir::kF16) return id;
  spv::FPRoundingMode mode = rounding == ir::Rounding::kNearestEven ? RTE : RTZ;
  if (rounding == ir::Rounding::kUp) mode = RTP;
  if (rounding == ir::Rounding::kDown) mode = RTN;
  code.out.Decorate(id, spv::Decoration::FPRoundingMode, {mode});
  return id;
}

uint32_t EmitUndecorated(Code& code, const ir::Inst& inst) {
  const Encoding& encoding = EncodingOf(inst.op);
  if (const uint16_t number = inst.arg_count == 0 ? 0 : encoding.For(code.ArgType(inst, 0)); number != 0) {
    if (inst.op >= Op::DpdxFine && inst.op <= Op::FwidthCoarse) code.out.Require(spv::Capability::DerivativeControl);
    return encoding.is_glsl ? code.WithArgs(spv::Op::OpExtInst, inst, {code.out.GlslSet(), number})
                            : code.WithArgs(static_cast<spv::Op>(number), inst);
  }
  switch (inst.op) {
    case Op::Member: return code.Result(spv::Op::OpCompositeExtract, inst.type, {code.Arg(inst, 0), inst.imm});
    case Op::Index: return EmitIndex(code, inst);
    case Op::Swizzle: return EmitSwizzle(code, inst);
    case Op::Construct: return EmitConstruct(code, inst);
    case Op::Convert: return EmitConversion(code, inst);
    case Op::MulHigh: return EmitMulHigh(code, inst);
    case Op::FusedFma: return EmitFusedFma(code, inst);
    case Op::Bitcast: return code.Bitcast(code.Arg(inst, 0), code.ArgType(inst, 0), inst.type);
    case Op::Select: return EmitSelect(code, inst);
    case Op::Scale:
    case Op::MatMul: return EmitProduct(code, inst);
    case Op::ModfFract:
    case Op::ModfWhole:
    case Op::FrexpFract:
    case Op::FrexpExp: return EmitSplit(code, inst);
    default: return 0;
  }
}

// Only the input's own SPV_KHR_float_controls2 asks for special values one instruction at a time.
void DecorateFloat(Code& code, uint32_t id, uint32_t flags) {
  if ((flags & ir::kKeepsSpecialValues) == 0) return code.out.Decorate(id, spv::Decoration::NoContraction);
  constexpr uint32_t kFloatControls2 = 6029, kAllowsEveryTransform = 0x70008;
  code.out.Require(static_cast<spv::Capability>(kFloatControls2));
  code.out.RequireExtension("SPV_KHR_float_controls2");
  code.out.Decorate(id, spv::Decoration::FPFastMathMode, {(flags & ir::kPrecise) != 0 ? 0 : kAllowsEveryTransform});
}

}  // namespace

uint32_t EmitValue(Code& code, const ir::Inst& inst) {
  const uint32_t id = EmitUndecorated(code, inst);
  const uint32_t flags = inst.imm & (ir::kPrecise | ir::kKeepsSpecialValues);
  if (id != 0 && flags != 0 && AccuracyOf(code.module, inst) != ir::Accuracy::kNoArithmetic)
    DecorateFloat(code, id, flags);
  return id;
}

}  // namespace tincture::spirv::writer
