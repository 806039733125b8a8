// Writes the instructions that compute values. Most are one row of ir/ops.def.
#include <spirv/unified1/GLSL.std.450.h>

#include "spirv/writer/emitter.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::TypeId;

constexpr Encoding Encode(bool is_glsl, Word for_float, Word for_signed, Word for_unsigned, Word for_bool = 0) {
  return {is_glsl,
          {static_cast<uint16_t>(for_float.value), static_cast<uint16_t>(for_signed.value),
           static_cast<uint16_t>(for_unsigned.value), static_cast<uint16_t>(for_bool.value)}};
}

#define ENCODE_None \
  Encoding {}
#define ENCODE_Core(f, s, u, b) Encode(false, spv::Op::Op##f, spv::Op::Op##s, spv::Op::Op##u, spv::Op::Op##b)
#define ENCODE_Glsl(f, s, u) Encode(true, GLSLstd450##f, GLSLstd450##s, GLSLstd450##u)
constexpr std::array kEncodings = {
#define OP(name, wgsl, form, count, signature, effect, spirv) ENCODE_##spirv,
#include "ir/ops.def"
#undef OP
};
#undef ENCODE_None
#undef ENCODE_Core
#undef ENCODE_Glsl

struct SubgroupOp {
  Op op;
  spv::Capability capability;
  Encoding encoding;
  int8_t mode = -1;  // The group operation of arithmetic, or the direction of a swap.
};

#define SUBGROUP(op, capability, f, s, u, ...)                                                                     \
  SubgroupOp {                                                                                                     \
    Op::op, spv::Capability::GroupNonUniform##capability,                                                          \
        Encode(false, spv::Op::OpGroupNonUniform##f, spv::Op::OpGroupNonUniform##s, spv::Op::OpGroupNonUniform##u, \
               spv::Op::OpGroupNonUniform##u) __VA_OPT__(, ) __VA_ARGS__                                           \
  }
#define SUBGROUP_ANY_TYPE(op, capability, code, ...) SUBGROUP(op, capability, code, code, code, __VA_ARGS__)
constexpr auto kReduce = static_cast<int8_t>(spv::GroupOperation::Reduce);
constexpr auto kInclusive = static_cast<int8_t>(spv::GroupOperation::InclusiveScan);
constexpr auto kExclusive = static_cast<int8_t>(spv::GroupOperation::ExclusiveScan);
constexpr std::array kSubgroupOps = {
    SUBGROUP_ANY_TYPE(SubgroupElect, , Elect),
    SUBGROUP_ANY_TYPE(SubgroupAll, Vote, All),
    SUBGROUP_ANY_TYPE(SubgroupAny, Vote, Any),
    SUBGROUP_ANY_TYPE(SubgroupBallot, Ballot, Ballot),
    SUBGROUP(SubgroupAdd, Arithmetic, FAdd, IAdd, IAdd, kReduce),
    SUBGROUP(SubgroupInclusiveAdd, Arithmetic, FAdd, IAdd, IAdd, kInclusive),
    SUBGROUP(SubgroupExclusiveAdd, Arithmetic, FAdd, IAdd, IAdd, kExclusive),
    SUBGROUP(SubgroupMul, Arithmetic, FMul, IMul, IMul, kReduce),
    SUBGROUP(SubgroupInclusiveMul, Arithmetic, FMul, IMul, IMul, kInclusive),
    SUBGROUP(SubgroupExclusiveMul, Arithmetic, FMul, IMul, IMul, kExclusive),
    SUBGROUP(SubgroupMin, Arithmetic, FMin, SMin, UMin, kReduce),
    SUBGROUP(SubgroupMax, Arithmetic, FMax, SMax, UMax, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupAnd, Arithmetic, BitwiseAnd, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupOr, Arithmetic, BitwiseOr, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupXor, Arithmetic, BitwiseXor, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupBroadcastFirst, Ballot, BroadcastFirst),
    SUBGROUP_ANY_TYPE(SubgroupBroadcast, Ballot, Broadcast),
    SUBGROUP_ANY_TYPE(SubgroupShuffle, Shuffle, Shuffle),
    SUBGROUP_ANY_TYPE(SubgroupShuffleXor, Shuffle, ShuffleXor),
    SUBGROUP_ANY_TYPE(SubgroupShuffleUp, ShuffleRelative, ShuffleUp),
    SUBGROUP_ANY_TYPE(SubgroupShuffleDown, ShuffleRelative, ShuffleDown),
    SUBGROUP_ANY_TYPE(QuadBroadcast, Quad, QuadBroadcast),
    SUBGROUP_ANY_TYPE(QuadSwapX, Quad, QuadSwap, 0),
    SUBGROUP_ANY_TYPE(QuadSwapY, Quad, QuadSwap, 1),
    SUBGROUP_ANY_TYPE(QuadSwapDiagonal, Quad, QuadSwap, 2),
};
#undef SUBGROUP_ANY_TYPE
#undef SUBGROUP

}  // namespace

uint16_t Encoding::For(TypeId operand) const {
  if (IsInteger(operand)) return codes[IsSignedInteger(operand) ? 1 : 2];
  return codes[IsBool(operand) ? 3 : 0];
}

const Encoding& EncodingOf(Op op) { return kEncodings[static_cast<size_t>(op)]; }

void Emitter::EmitInst(ir::ValueId value) {
  const ir::Inst& inst = module_[value];
  // A chain of pointers becomes one access chain, where it is used.
  if (inst.space != ir::Space::kValue) return;
  const Encoding& encoding = EncodingOf(inst.op);
  const uint16_t code = inst.arg_count == 0 ? 0 : encoding.For(ArgType(inst, 0));
  uint32_t id = 0;
  if (code == 0) {
    id = EmitSpecial(inst);
  } else if (encoding.is_glsl) {
    id = WithArgs(spv::Op::OpExtInst, inst, {GlslSet(), code});
  } else {
    id = WithArgs(static_cast<spv::Op>(code), inst);
    if (inst.op >= Op::DpdxFine && inst.op <= Op::FwidthCoarse) Require(spv::Capability::DerivativeControl);
  }
  ids_[value] = id;
  if (inst.name && id != 0) Name(id, inst.name);
}

uint32_t Emitter::EmitSpecial(const ir::Inst& inst) {
  switch (inst.op) {
    case Op::Load: return EmitLoad(inst);
    case Op::Store: EmitStore(inst); return 0;
    case Op::Call: return WithArgs(spv::Op::OpFunctionCall, inst, {FunctionId(ir::FunctionId{inst.imm})});
    case Op::Member: return Result(spv::Op::OpCompositeExtract, inst.type, {Arg(inst, 0), inst.imm});
    case Op::Index: return EmitIndex(inst);
    case Op::Swizzle: return EmitSwizzle(inst);
    case Op::Construct:
      if (inst.arg_count == 1 && ArgType(inst, 0) == inst.type) return Arg(inst, 0);
      if (inst.arg_count == 1 && IsVector(inst.type)) return Splat(inst.type, Arg(inst, 0));
      return WithArgs(spv::Op::OpCompositeConstruct, inst);
    case Op::ArrayLength: return EmitArrayLength(inst);
    case Op::Convert: return Convert(Arg(inst, 0), ArgType(inst, 0), inst.type);
    case Op::Bitcast: return WithArgs(spv::Op::OpBitcast, inst);
    case Op::Select: return EmitSelect(inst);
    case Op::Scale:
    case Op::MatMul: return EmitProduct(inst);
    case Op::ModfFract:
    case Op::ModfWhole:
    case Op::FrexpFract:
    case Op::FrexpExp: return EmitSplit(inst);
    case Op::WorkgroupBarrier:
    case Op::StorageBarrier:
    case Op::TextureBarrier:
    case Op::ControlBarrier:
    case Op::SubgroupBarrier:
    case Op::Fence: EmitBarrier(inst.op, inst.imm); return 0;
    case Op::WorkgroupUniformLoad: return EmitUniformLoad(inst);
    default: break;
  }
  if (Info(inst.op).signature == ir::Signature::Texture) return EmitTexture(inst);
  if (Info(inst.op).signature == ir::Signature::Atomic) return EmitAtomic(inst);
  return EmitSubgroup(inst);
}

uint32_t Emitter::Result(spv::Op op, uint32_t type, Words operands) {
  const uint32_t id = NewId();
  body_.Add(op, {type, id});
  for (const Word operand : operands) body_.Push(operand);
  return id;
}

uint32_t Emitter::WithArgs(spv::Op op, const ir::Inst& inst, Words leading) {
  const uint32_t id = Result(op, inst.type, leading);
  for (const ir::ValueId arg : module_.Args(inst)) body_.Push(Id(arg));
  return id;
}

uint32_t Emitter::GlslSet() {
  if (glsl_set_ == 0) glsl_set_ = NewId();
  return glsl_set_;
}

uint32_t Emitter::Splat(TypeId type, uint32_t scalar) {
  const uint32_t id = Result(spv::Op::OpCompositeConstruct, type, {});
  for (uint32_t i = 0; i < Lanes(type); ++i) body_.Push(scalar);
  return id;
}

uint32_t Emitter::Convert(uint32_t id, TypeId from, TypeId to) {
  if (from == to) return id;
  if (IsBool(from)) return Result(spv::Op::OpSelect, to, {id, One(to), Zero(to)});
  if (IsBool(to)) return Result(static_cast<spv::Op>(EncodingOf(Op::NotEqual).For(from)), to, {id, Zero(from)});
  static constexpr Encoding kFromFloat =
      Encode(false, spv::Op::OpFConvert, spv::Op::OpConvertFToS, spv::Op::OpConvertFToU);
  static constexpr Encoding kToFloat =
      Encode(false, spv::Op::OpFConvert, spv::Op::OpConvertSToF, spv::Op::OpConvertUToF);
  if (IsFloat(from)) return Result(static_cast<spv::Op>(kFromFloat.For(to)), to, {id});
  return Result(IsFloat(to) ? static_cast<spv::Op>(kToFloat.For(from)) : spv::Op::OpBitcast, to, {id});
}

uint32_t Emitter::EmitIndex(const ir::Inst& inst) {
  const ir::Inst& index = module_[module_.Arg(inst, 1)];
  if (index.op != Op::Constant) return WithArgs(spv::Op::OpVectorExtractDynamic, inst);
  return Result(spv::Op::OpCompositeExtract, inst.type, {Arg(inst, 0), index.imm});
}

uint32_t Emitter::EmitSwizzle(const ir::Inst& inst) {
  const uint32_t id = Result(spv::Op::OpVectorShuffle, inst.type, {Arg(inst, 0), Arg(inst, 0)});
  for (uint32_t i = 0; i < Lanes(inst.type); ++i) body_.Push((inst.imm >> (2 * i)) & 3);
  return id;
}

uint32_t Emitter::EmitSelect(const ir::Inst& inst) {
  uint32_t condition = Arg(inst, 2);
  const TypeId lanes = WithScalar(inst.type, ir::kBool);
  if (ArgType(inst, 2) != lanes && options_.spirv_version == SpirvVersion::k1_3) condition = Splat(lanes, condition);
  return Result(spv::Op::OpSelect, inst.type, {condition, Arg(inst, 1), Arg(inst, 0)});
}

uint32_t Emitter::EmitProduct(const ir::Inst& inst) {
  const bool left_is_matrix = IsMatrix(ArgType(inst, 0));
  if (inst.op == Op::Scale) {
    return WithArgs(left_is_matrix ? spv::Op::OpMatrixTimesScalar : spv::Op::OpVectorTimesScalar, inst);
  }
  if (!left_is_matrix) return WithArgs(spv::Op::OpVectorTimesMatrix, inst);
  return WithArgs(IsMatrix(inst.type) ? spv::Op::OpMatrixTimesMatrix : spv::Op::OpMatrixTimesVector, inst);
}

// One half of the result of modf or frexp.
uint32_t Emitter::EmitSplit(const ir::Inst& inst) {
  const bool is_modf = inst.op == Op::ModfFract || inst.op == Op::ModfWhole;
  const TypeId type = ArgType(inst, 0);
  const uint32_t pair =
      UniqueType(spv::Op::OpTypeStruct, {Type(type), Type(is_modf ? type : WithScalar(type, ir::kI32))});
  const uint32_t both = Result(spv::Op::OpExtInst, pair,
                               {GlslSet(), is_modf ? GLSLstd450ModfStruct : GLSLstd450FrexpStruct, Arg(inst, 0)});
  const bool is_fraction = inst.op == Op::ModfFract || inst.op == Op::FrexpFract;
  return Result(spv::Op::OpCompositeExtract, inst.type, {both, is_fraction ? 0 : 1});
}

uint32_t Emitter::EmitSubgroup(const ir::Inst& inst) {
  for (const SubgroupOp& row : kSubgroupOps) {
    if (row.op != inst.op) continue;
    Require(spv::Capability::GroupNonUniform);
    Require(row.capability);
    const auto op = static_cast<spv::Op>(row.encoding.For(inst.type));
    const uint32_t scope = U32(spv::Scope::Subgroup);
    if (row.mode < 0) return WithArgs(op, inst, {scope});
    if (op != spv::Op::OpGroupNonUniformQuadSwap) return WithArgs(op, inst, {scope, row.mode});
    return Result(op, inst.type, {scope, Arg(inst, 0), U32(row.mode)});
  }
  diagnostics_.Internal(inst.source, {"the SPIR-V writer has no form of ", Info(inst.op).name});
  return NewId();
}

}  // namespace tincture::spirv::writer
