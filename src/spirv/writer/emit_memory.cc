// Writes accesses to memory, atomics and barriers, and moves whole arrays and structs between layouts.
#include <algorithm>
#include <array>

#include "spirv/writer/emitter.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using Semantics = spv::MemorySemanticsMask;

// A longer array is copied by a loop.
constexpr uint32_t kMaxUnrolledElements = 16;
// Keys in `interned_`, apart from those of emit_types.cc.
constexpr uint32_t kCopyKey = 3U << 30;

spv::Op AtomicOpcode(Op op, bool is_signed) {
  switch (op) {
    case Op::AtomicAdd: return spv::Op::OpAtomicIAdd;
    case Op::AtomicSub: return spv::Op::OpAtomicISub;
    case Op::AtomicMin: return is_signed ? spv::Op::OpAtomicSMin : spv::Op::OpAtomicUMin;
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

Layout PartLayout(Layout whole) { return whole == Layout::kPlain ? Layout::kPlain : Layout::kExplicit; }

}  // namespace

Emitter::Pointer Emitter::Address(ValueId pointer) {
  const TypeId type = module_.TypeOf(pointer);
  scratch_.clear();
  for (; module_[pointer].op == Op::Member || module_[pointer].op == Op::Index; pointer = module_.Arg(pointer, 0)) {
    const ir::Inst& step = module_[pointer];
    scratch_.emplace_back(step.op == Op::Member ? U32(step.imm) : Arg(step, 1));
  }
  const ir::Inst& root = module_[pointer];
  const bool is_buffer = IsBuffer(root.space);
  if (is_buffer && module_.types[root.type].kind != TypeKind::kStruct) scratch_.emplace_back(U32(0));
  const uint32_t variable = Id(pointer);
  if (scratch_.empty()) return {variable, root.space, is_buffer ? Layout::kBlock : Layout::kPlain};
  const uint32_t chain = Result(spv::Op::OpAccessChain, PointerType(type, root.space), {variable});
  for (size_t i = scratch_.size(); i-- > 0;) body_.Push(scratch_[i]);
  return {chain, root.space, is_buffer ? Layout::kExplicit : Layout::kPlain};
}

uint32_t Emitter::EmitLoad(const ir::Inst& inst) {
  const Pointer pointer = Address(module_.Arg(inst, 0));
  const uint32_t id = Result(spv::Op::OpLoad, Type(inst.type, pointer.layout), {pointer.id});
  if ((inst.imm & ir::kVolatile) != 0) body_.Push(spv::MemoryAccessMask::Volatile);
  return ChangeLayout(id, inst.type, pointer.layout, Layout::kPlain);
}

void Emitter::EmitStore(const ir::Inst& inst) {
  const Pointer pointer = Address(module_.Arg(inst, 0));
  const uint32_t value = ChangeLayout(Arg(inst, 1), ArgType(inst, 1), Layout::kPlain, pointer.layout);
  body_.Add(spv::Op::OpStore, {pointer.id, value});
  if ((inst.imm & ir::kVolatile) != 0) body_.Push(spv::MemoryAccessMask::Volatile);
}

// The array is a member of a buffer, or the buffer itself and so the only member of its wrapper.
uint32_t Emitter::EmitArrayLength(const ir::Inst& inst) {
  const ir::Inst& array = module_[module_.Arg(inst, 0)];
  const uint32_t buffer = Id(module_.Root(module_.Arg(inst, 0)));
  return Result(spv::Op::OpArrayLength, ir::kU32, {buffer, array.op == Op::Member ? array.imm : 0});
}

uint32_t Emitter::EmitAtomic(const ir::Inst& inst) {
  const Pointer pointer = Address(module_.Arg(inst, 0));
  const TypeId scalar = inst.op == Op::AtomicLoad ? inst.type : ArgType(inst, 1);
  ir::MemoryOrder order = ir::MemoryOrder::Unpack(inst.imm);
  if (pointer.space == ir::Space::kWorkgroup) order.scope = std::max(order.scope, ir::Scope::kWorkgroup);
  if (inst.op == Op::AtomicLoad) order.release = false;
  if (inst.op == Op::AtomicStore) order.acquire = false;
  const uint32_t scope = U32(ScopeOf(order));
  const uint32_t semantics = U32(SemanticsOf(order));
  if (inst.op == Op::AtomicStore) {
    body_.Add(spv::Op::OpAtomicStore, {pointer.id, scope, semantics, Arg(inst, 1)});
    return 0;
  }
  if (inst.op == Op::AtomicCompareExchange || inst.op == Op::AtomicCompareExchangeWeak) {
    order.release = false;
    const uint32_t old = Result(spv::Op::OpAtomicCompareExchange, scalar,
                                {pointer.id, scope, semantics, U32(SemanticsOf(order)), Arg(inst, 2), Arg(inst, 1)});
    if (inst.op == Op::AtomicCompareExchange) return old;
    const uint32_t exchanged = Result(spv::Op::OpIEqual, ir::kBool, {old, Arg(inst, 1)});
    return Result(spv::Op::OpCompositeConstruct, inst.type, {old, exchanged});
  }
  const uint32_t id =
      Result(AtomicOpcode(inst.op, ir::IsSignedInteger(scalar)), scalar, {pointer.id, scope, semantics});
  if (inst.arg_count == 2) body_.Push(Arg(inst, 1));
  return id;
}

void Emitter::EmitBarrier(Op op, uint32_t imm) {
  ir::MemoryOrder order = ir::MemoryOrder::Unpack(imm);
  if (op == Op::WorkgroupBarrier) order = WithinWorkgroup(ir::kFenceWorkgroup);
  if (op == Op::StorageBarrier) order = WithinWorkgroup(ir::kFenceStorage);
  if (op == Op::TextureBarrier) order = WithinWorkgroup(ir::kFenceTexture);
  if (op == Op::SubgroupBarrier || order.scope == ir::Scope::kSubgroup) Require(spv::Capability::GroupNonUniform);
  if (op != Op::Fence) {
    const spv::Scope waiters = op == Op::SubgroupBarrier ? spv::Scope::Subgroup : spv::Scope::Workgroup;
    body_.Add(spv::Op::OpControlBarrier, {U32(waiters), U32(ScopeOf(order)), U32(SemanticsOf(order))});
  } else if (order.OrdersAnything()) {
    body_.Add(spv::Op::OpMemoryBarrier, {U32(ScopeOf(order)), U32(SemanticsOf(order))});
  }
}

uint32_t Emitter::EmitUniformLoad(const ir::Inst& inst) {
  EmitBarrier(Op::WorkgroupBarrier, 0);
  const uint32_t id = EmitLoad(inst);
  EmitBarrier(Op::WorkgroupBarrier, 0);
  return id;
}

uint32_t Emitter::ChangeLayout(uint32_t id, TypeId type, Layout from, Layout to) {
  const TypeKind kind = module_.types[type].kind;
  if (from == to || (kind != TypeKind::kArray && kind != TypeKind::kStruct)) return id;
  const uint32_t result = Type(type, to);
  if (options_.spirv_version == SpirvVersion::k1_4) return Result(spv::Op::OpCopyLogical, result, {id});
  const uint32_t direction = (static_cast<uint32_t>(from) << 2) | static_cast<uint32_t>(to);
  uint32_t& function = interned_[PairKey(kCopyKey | direction, type.index)];
  if (function == 0) {
    function = NewId();
    wanted_copies_.push_back({function, type, from, to});
  }
  return Result(spv::Op::OpFunctionCall, result, {function, id});
}

// Stands in for OpCopyLogical, which version 1.3 lacks.
void Emitter::EmitCopyFunction(Copy copy) {
  const uint32_t from = Type(copy.type, copy.from);
  const uint32_t to = Type(copy.type, copy.to);
  const uint32_t signature = UniqueType(spv::Op::OpTypeFunction, {to, from});
  const uint32_t source = NewId();
  const uint32_t label = NewId();
  functions_.Add(spv::Op::OpFunction, {to, copy.id, spv::FunctionControlMask::MaskNone, signature});
  functions_.Add(spv::Op::OpFunctionParameter, {from, source});
  functions_.Add(spv::Op::OpLabel, {label});
  names_.Add(spv::Op::OpName, {copy.id});
  names_.PushString(copy.to == Layout::kPlain ? "tint_from_buffer" : "tint_to_buffer");
  const ir::Type& type = module_.types[copy.type];
  const bool is_long = type.kind == TypeKind::kArray && type.count > kMaxUnrolledElements;
  Terminate(spv::Op::OpReturnValue, {is_long ? CopyByLoop(copy, source, label) : CopyByParts(copy, source)});
  EndFunction();
}

uint32_t Emitter::CopyByParts(const Copy& copy, uint32_t source) {
  scratch_.clear();
  for (uint32_t i = 0; i < module_.types[copy.type].count; ++i) {
    const TypeId type = module_.types.Part(copy.type, i);
    const uint32_t part = Result(spv::Op::OpCompositeExtract, Type(type, PartLayout(copy.from)), {source, i});
    scratch_.emplace_back(ChangeLayout(part, type, PartLayout(copy.from), PartLayout(copy.to)));
  }
  const uint32_t whole = Result(spv::Op::OpCompositeConstruct, Type(copy.type, copy.to), {});
  for (const Word part : scratch_) body_.Push(part);
  return whole;
}

// Up to version 1.4, a function's variable may have an explicit layout.
uint32_t Emitter::CopyByLoop(const Copy& copy, uint32_t source, uint32_t entry_label) {
  const TypeId element = module_.types[copy.type].element;
  const auto pointer_to = [&](TypeId type, Layout layout) {
    return UniqueType(spv::Op::OpTypePointer, {spv::StorageClass::Function, Type(type, layout)});
  };
  const uint32_t input = NewId();
  const uint32_t output = NewId();
  functions_.Add(spv::Op::OpVariable, {pointer_to(copy.type, copy.from), input, spv::StorageClass::Function});
  functions_.Add(spv::Op::OpVariable, {pointer_to(copy.type, copy.to), output, spv::StorageClass::Function});
  body_.Add(spv::Op::OpStore, {input, source});

  const uint32_t loop = NewId();
  const uint32_t merge = NewId();
  const uint32_t next = NewId();
  Terminate(spv::Op::OpBranch, {loop});
  Label(loop);
  const uint32_t index = Result(spv::Op::OpPhi, ir::kU32, {U32(0), entry_label, next, loop});
  const uint32_t from = Result(spv::Op::OpAccessChain, pointer_to(element, copy.from), {input, index});
  const uint32_t to = Result(spv::Op::OpAccessChain, pointer_to(element, copy.to), {output, index});
  const uint32_t part = Result(spv::Op::OpLoad, Type(element, copy.from), {from});
  body_.Add(spv::Op::OpStore, {to, ChangeLayout(part, element, copy.from, copy.to)});
  body_.Add(spv::Op::OpIAdd, {Type(ir::kU32), next, index, U32(1)});
  const uint32_t more = Result(spv::Op::OpULessThan, ir::kBool, {next, U32(module_.types[copy.type].count)});
  body_.Add(spv::Op::OpLoopMerge, {merge, loop, spv::LoopControlMask::MaskNone});
  Terminate(spv::Op::OpBranchConditional, {more, loop, merge});
  Label(merge);
  return Result(spv::Op::OpLoad, Type(copy.type, copy.to), {output});
}

}  // namespace tincture::spirv::writer
