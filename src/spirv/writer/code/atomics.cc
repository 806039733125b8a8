// Writes atomics and barriers.
#include <algorithm>
#include <array>

#include "spirv/writer/code/operations.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::TypeId;
using Semantics = spv::MemorySemanticsMask;

spv::Op AtomicOpcode(Op op, bool is_signed) {
  switch (op) {
    case Op::AtomicAdd: return spv::Op::OpAtomicIAdd;
    case Op::AtomicSub: return spv::Op::OpAtomicISub;
    case Op::AtomicStoreMin:
    case Op::AtomicMin: return is_signed ? spv::Op::OpAtomicSMin : spv::Op::OpAtomicUMin;
    case Op::AtomicStoreMax:
    case Op::AtomicMax: return is_signed ? spv::Op::OpAtomicSMax : spv::Op::OpAtomicUMax;
    case Op::AtomicAnd: return spv::Op::OpAtomicAnd;
    case Op::AtomicOr: return spv::Op::OpAtomicOr;
    case Op::AtomicXor: return spv::Op::OpAtomicXor;
    case Op::AtomicExchange: return spv::Op::OpAtomicExchange;
    default: return spv::Op::OpAtomicLoad;
  }
}

spv::Scope ScopeOf(ir::MemoryOrder order) {
  constexpr std::array kScopes = {spv::Scope::Device, spv::Scope::Workgroup, spv::Scope::Subgroup,
                                  spv::Scope::Invocation};
  return kScopes[static_cast<size_t>(order.scope)];
}

Semantics SemanticsOf(ir::MemoryOrder order) {
  if (!order.OrdersAnything()) return Semantics::MaskNone;
  Semantics semantics = order.acquire ? Semantics::Acquire : Semantics::Release;
  if (order.acquire && order.release) semantics = Semantics::AcquireRelease;
  if ((order.memory & ir::kFenceWorkgroup) != 0) semantics = semantics | Semantics::WorkgroupMemory;
  if ((order.memory & ir::kFenceStorage) != 0) semantics = semantics | Semantics::UniformMemory;
  if ((order.memory & ir::kFenceTexture) != 0) semantics = semantics | Semantics::ImageMemory;
  return semantics;
}

ir::MemoryOrder WithinWorkgroup(uint32_t memory) { return {memory, true, true, ir::Scope::kWorkgroup}; }

spv::Op FloatAtomicOpcode(Op op, uint32_t bits, Output& out) {
  using enum spv::Capability;
  if (op == Op::AtomicAdd) {
    out.Require(bits == 16 ? AtomicFloat16AddEXT : bits == 32 ? AtomicFloat32AddEXT : AtomicFloat64AddEXT);
    out.RequireExtension("SPV_EXT_shader_atomic_float_add");
    return spv::Op::OpAtomicFAddEXT;
  }
  if (op != Op::AtomicMin && op != Op::AtomicMax) return AtomicOpcode(op, false);
  out.Require(bits == 16 ? AtomicFloat16MinMaxEXT : bits == 32 ? AtomicFloat32MinMaxEXT : AtomicFloat64MinMaxEXT);
  return op == Op::AtomicMin ? spv::Op::OpAtomicFMinEXT : spv::Op::OpAtomicFMaxEXT;
}

}  // namespace

// The operands are cast to the type of the cell. Their own type picks the opcode.
uint32_t EmitAtomic(Code& code, Memory& memory, const ir::Inst& inst) {
  const ir::Inst& target = code.module[code.module.Arg(inst, 0)];
  const Memory::Pointer pointer =
      target.op == Op::TexelPointer ? EmitTexelPointer(code, memory, target) : memory.Address(code.module.Arg(inst, 0));
  const ir::Type& pointee = code.module.types[pointer.type];
  TypeId cell = pointee.kind == ir::TypeKind::kAtomic ? pointee.element : pointer.type;
  if (IsVector(cell)) cell = ir::kU64;
  const TypeId scalar = inst.op == Op::AtomicLoad ? inst.type : code.ArgType(inst, 1);
  if (IsInteger64(cell)) code.out.Require(spv::Capability::Int64Atomics);
  ir::MemoryOrder order = ir::MemoryOrder::Unpack(inst.imm);
  if (pointer.space == ir::Space::kWorkgroup) order.scope = std::max(order.scope, ir::Scope::kWorkgroup);
  if (inst.op == Op::AtomicLoad) order.release = false;
  if (inst.op == Op::AtomicStore) order.acquire = false;
  const uint32_t scope = code.U32(ScopeOf(order));
  const uint32_t semantics = code.U32(SemanticsOf(order));
  const uint32_t operand = inst.op == Op::AtomicLoad ? 0 : code.Bitcast(code.Arg(inst, 1), scalar, cell);
  if (inst.op == Op::AtomicStore) {
    code.Add(spv::Op::OpAtomicStore, {pointer.id, scope, semantics, operand});
    return 0;
  }
  if (inst.op == Op::AtomicCompareExchange || inst.op == Op::AtomicCompareExchangeWeak) {
    order.release = false;
    const uint32_t old = code.Result(spv::Op::OpAtomicCompareExchange, cell,
                                     {pointer.id, scope, semantics, code.U32(SemanticsOf(order)),
                                      code.Bitcast(code.Arg(inst, 2), scalar, cell), operand});
    if (inst.op == Op::AtomicCompareExchange) return code.Bitcast(old, cell, scalar);
    const uint32_t exchanged = code.Result(spv::Op::OpIEqual, ir::kBool, {old, operand});
    return code.Result(spv::Op::OpCompositeConstruct, inst.type, {code.Bitcast(old, cell, scalar), exchanged});
  }
  const spv::Op op = IsFloat(scalar) ? FloatAtomicOpcode(inst.op, BitWidth(scalar), code.out)
                                     : AtomicOpcode(inst.op, IsSignedInteger(scalar));
  const uint32_t id = code.Result(op, cell, {pointer.id, scope, semantics});
  if (operand != 0) code.Push(operand);
  return inst.type ? code.Bitcast(id, cell, scalar) : 0;
}

void EmitBarrier(Code& code, Op op, uint32_t imm) {
  ir::MemoryOrder order = ir::MemoryOrder::Unpack(imm);
  if (op == Op::WorkgroupBarrier) order = WithinWorkgroup(ir::kFenceWorkgroup);
  if (op == Op::StorageBarrier) order = WithinWorkgroup(ir::kFenceStorage);
  if (op == Op::TextureBarrier) order = WithinWorkgroup(ir::kFenceTexture);
  if (op == Op::SubgroupBarrier || order.scope == ir::Scope::kSubgroup)
    code.out.Require(spv::Capability::GroupNonUniform);
  if (op != Op::Fence) {
    const spv::Scope waiters = op == Op::SubgroupBarrier ? spv::Scope::Subgroup : spv::Scope::Workgroup;
    code.Add(spv::Op::OpControlBarrier, {code.U32(waiters), code.U32(ScopeOf(order)), code.U32(SemanticsOf(order))});
  } else if (order.OrdersAnything()) {
    code.Add(spv::Op::OpMemoryBarrier, {code.U32(ScopeOf(order)), code.U32(SemanticsOf(order))});
  }
}

}  // namespace tincture::spirv::writer
