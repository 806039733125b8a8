// Declares constants and specialization constants.
#include <vector>

#include "ir/numbers.h"
#include "spirv/writer/declarations/declarations.h"
#include "spirv/writer/encoding.h"

namespace tincture::spirv::writer {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

uint32_t Declarations::NewConstant(spv::Op op, TypeId type, Words operands) {
  const uint32_t type_id = Type(type);
  const uint32_t id = out_.NewId();
  out_.declarations.Add(op, {type_id, id});
  for (const Word operand : operands) out_.declarations.Push(operand);
  return id;
}

uint32_t Declarations::NewScalar(spv::Op op, TypeId scalar, uint64_t bits) {
  if (scalar == ir::kBool) {
    if (op == spv::Op::OpConstant)
      return NewConstant(bits != 0 ? spv::Op::OpConstantTrue : spv::Op::OpConstantFalse, scalar, {});
    return NewConstant(bits != 0 ? spv::Op::OpSpecConstantTrue : spv::Op::OpSpecConstantFalse, scalar, {});
  }
  const uint32_t id = NewConstant(op, scalar, {Extend(bits, scalar)});
  if (BitWidth(scalar) == 64) out_.declarations.Push(bits >> 32);
  return id;
}

uint32_t Declarations::Constant(TypeId scalar, uint64_t bits) {
  if (bits > UINT32_MAX) return NewScalar(spv::Op::OpConstant, scalar, bits);
  uint32_t& id = IsInteger32(scalar) && bits < 16 ? small_integers_[bits + (scalar == ir::kU32 ? 16 : 0)]
                                                  : constants_[PairKey(scalar.index, static_cast<uint32_t>(bits))];
  if (id == 0) id = NewScalar(spv::Op::OpConstant, scalar, bits);
  return id;
}

uint32_t Declarations::Zero(TypeId type) {
  uint32_t& id = types_[type].zero;
  if (id == 0) id = IsScalar(type) ? Constant(type, 0) : NewConstant(spv::Op::OpConstantNull, type, {});
  return id;
}

uint32_t Declarations::One(TypeId type) {
  const TypeId scalar = ScalarOf(type);
  const uint32_t lane = Constant(scalar, EncodeNumber(scalar, 1));
  if (type == scalar) return lane;
  const uint32_t id = NewConstant(spv::Op::OpConstantComposite, type, {});
  for (uint32_t i = 0; i < Lanes(type); ++i) out_.declarations.Push(lane);
  return id;
}

uint32_t Declarations::DeclareComposite(ValueId value) {
  const ir::Inst& inst = module_[value];
  if (const std::optional<uint64_t> bits = module_.ScalarBits(value)) return Constant(inst.type, *bits);
  for (const ValueId part : module_.Args(inst)) Id(part);
  const uint32_t id = NewConstant(spv::Op::OpConstantComposite, inst.type, {});
  for (const ValueId part : module_.Args(inst)) out_.declarations.Push(Id(part));
  return id;
}

// Declares an override after all that it follows from. Overrides can form long chains, so it does not recurse.
void Declarations::DeclareSpecTree(ValueId root) {
  std::vector<ValueId> pending = {root};
  while (!pending.empty()) {
    const ValueId value = pending.back();
    const ir::Inst& inst = module_[value];
    const size_t waiting = pending.size();
    const auto need = [&](ValueId operand) {
      if (operand && ids_[operand] == 0 && !IsConstant(module_[operand].op)) pending.push_back(operand);
    };
    if (inst.op == Op::Override) need(module_.overrides[ir::OverrideId{inst.imm}].initializer);
    for (const ValueId arg : module_.Args(inst)) need(arg);
    if (pending.size() > waiting) continue;
    pending.pop_back();
    if (ids_[value] == 0) SetId(value, inst.op == Op::Override ? DeclareOverride(inst) : DeclareSpecOp(inst));
  }
}

uint32_t Declarations::DeclareOverride(const ir::Inst& inst) {
  const ir::Override& info = module_.overrides[ir::OverrideId{inst.imm}];
  const std::optional<uint64_t> bits = module_.ScalarBits(info.initializer);
  if (info.initializer && !bits) return Id(info.initializer);
  const uint32_t id = NewScalar(spv::Op::OpSpecConstant, inst.type, bits.value_or(0));
  if (info.spec_id) out_.Decorate(id, spv::Decoration::SpecId, {*info.spec_id});
  if (info.is_fixed && inst.type == ir::kU32) {
    // Nothing uses this type. Any other value leaves it empty, which validation reports.
    constexpr spv::Op kSpecOp = spv::Op::OpSpecConstantOp;
    const uint32_t is_kept = NewConstant(kSpecOp, ir::kBool, {spv::Op::OpIEqual, id, Id(info.initializer)});
    const uint32_t length = NewConstant(kSpecOp, ir::kU32, {spv::Op::OpSelect, is_kept, One(ir::kU32), Zero(ir::kU32)});
    out_.declarations.Add(spv::Op::OpTypeArray, {out_.NewId(), Type(ir::kU32), length});
  }
  return id;
}

uint32_t Declarations::DeclareSpecOp(const ir::Inst& inst) {
  constexpr spv::Op kSpecOp = spv::Op::OpSpecConstantOp;
  const auto arg = [&](uint32_t index) { return Id(module_.Arg(inst, index)); };
  if (inst.op == Op::Select) return NewConstant(kSpecOp, inst.type, {spv::Op::OpSelect, arg(2), arg(1), arg(0)});
  const TypeId operand = inst.arg_count == 0 ? ir::kF32 : module_.TypeOf(module_.Arg(inst, 0));
  // A shader's specialization constants have only the operators, on integers and bools.
  if (IsScalar(operand) && !IsFloat(operand) && !IsFloat(inst.type)) {
    if (inst.op == Op::Convert) return SpecConvert(module_.Arg(inst, 0), inst.type);
    const uint32_t code = Info(inst.op).form == ir::Form::Call ? 0 : EncodingOf(inst.op).For(operand);
    if (code != 0 && inst.arg_count == 1) return NewConstant(kSpecOp, inst.type, {code, arg(0)});
    if (code != 0) return NewConstant(kSpecOp, inst.type, {code, arg(0), arg(1)});
  }
  diagnostics_.Unsupported(inst.source, {"a size follows from specialization constants by ", Info(inst.op).name,
                                         ", which Vulkan cannot specialize"});
  return out_.NewId();
}

uint32_t Declarations::SpecConvert(ValueId value, TypeId to) {
  constexpr spv::Op kSpecOp = spv::Op::OpSpecConstantOp;
  const TypeId from = module_.TypeOf(value);
  if (from == to) return Id(value);
  if (from == ir::kBool) return NewConstant(kSpecOp, to, {spv::Op::OpSelect, Id(value), One(to), Zero(to)});
  if (to == ir::kBool) return NewConstant(kSpecOp, to, {spv::Op::OpINotEqual, Id(value), Zero(from)});
  if (BitWidth(from) == BitWidth(to)) return NewConstant(kSpecOp, to, {spv::Op::OpIAdd, Id(value), Zero(from)});
  // Before version 1.4, OpUConvert cannot be specialized.
  const uint32_t resized = NewConstant(kSpecOp, to, {spv::Op::OpSConvert, Id(value)});
  if (IsSignedInteger(from) || BitWidth(from) > BitWidth(to)) return resized;
  return NewConstant(kSpecOp, to, {spv::Op::OpBitwiseAnd, resized, Constant(to, (uint64_t{1} << BitWidth(from)) - 1)});
}

}  // namespace tincture::spirv::writer
