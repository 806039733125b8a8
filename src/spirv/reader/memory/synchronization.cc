// Implements spirv/reader/memory/synchronization.h.
#include "spirv/reader/memory/synchronization.h"

#include "absl/container/inlined_vector.h"
#include "ir/packing.h"
#include "spirv/reader/memory/raw/words.h"

namespace tincture::spirv {
namespace {

// An operand that is not known at translation is taken to ask for the most.
ir::Scope ScopeOf(const Context& r, uint32_t id) {
  switch (r.constants.KnownInteger(id).value_or(SpvScopeDevice)) {
    case SpvScopeWorkgroup: return ir::Scope::kWorkgroup;
    case SpvScopeSubgroup: return ir::Scope::kSubgroup;
    case SpvScopeInvocation: return ir::Scope::kInvocation;
    default: return ir::Scope::kDevice;
  }
}

ir::MemoryOrder OrderOf(const Context& r, uint32_t scope, uint32_t semantics_id) {
  constexpr uint32_t kBoth = SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask;
  const uint32_t semantics = r.constants.KnownInteger(semantics_id).value_or(UINT32_MAX);
  ir::MemoryOrder order;
  order.scope = ScopeOf(r, scope);
  order.acquire = (semantics & (SpvMemorySemanticsAcquireMask | kBoth)) != 0;
  order.release = (semantics & (SpvMemorySemanticsReleaseMask | kBoth)) != 0;
  if ((semantics & SpvMemorySemanticsWorkgroupMemoryMask) != 0) order.memory |= ir::kFenceWorkgroup;
  if ((semantics & SpvMemorySemanticsUniformMemoryMask) != 0) order.memory |= ir::kFenceStorage;
  if ((semantics & SpvMemorySemanticsImageMemoryMask) != 0) order.memory |= ir::kFenceTexture;
  return order;
}

struct AtomicForm {
  Op op = Op::None;
  enum Sign : uint8_t { kAsTyped, kSigned, kUnsigned } sign = kAsTyped;
};

AtomicForm FormOf(uint32_t opcode) {
  switch (opcode) {
    case SpvOpAtomicLoad: return {Op::AtomicLoad};
    case SpvOpAtomicStore: return {Op::AtomicStore};
    case SpvOpAtomicExchange: return {Op::AtomicExchange};
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIAdd:
    case SpvOpAtomicFAddEXT: return {Op::AtomicAdd};
    case SpvOpAtomicIDecrement:
    case SpvOpAtomicISub: return {Op::AtomicSub};
    case SpvOpAtomicAnd: return {Op::AtomicAnd};
    case SpvOpAtomicOr: return {Op::AtomicOr};
    case SpvOpAtomicXor: return {Op::AtomicXor};
    case SpvOpAtomicSMin: return {Op::AtomicMin, AtomicForm::kSigned};
    case SpvOpAtomicSMax: return {Op::AtomicMax, AtomicForm::kSigned};
    case SpvOpAtomicUMin: return {Op::AtomicMin, AtomicForm::kUnsigned};
    case SpvOpAtomicUMax: return {Op::AtomicMax, AtomicForm::kUnsigned};
    case SpvOpAtomicFMinEXT: return {Op::AtomicMin};
    case SpvOpAtomicFMaxEXT: return {Op::AtomicMax};
    default: return {Op::AtomicCompareExchange};
  }
}

using AtomicOperands = absl::InlinedVector<ValueId, 4>;

// The first is left for the pointer.
AtomicOperands OperandsOf(Context& r, Instruction inst, TypeId type) {
  switch (inst.op()) {
    case SpvOpAtomicLoad: return {ValueId{}};
    case SpvOpAtomicStore: return {{}, r.values.Of(inst[4])};
    case SpvOpAtomicIIncrement:
    case SpvOpAtomicIDecrement: return {{}, r.b.Number(type, 1)};
    case SpvOpAtomicCompareExchange: return {{}, r.values.Of(inst[8]), r.values.Of(inst[7])};
    default: return {{}, r.values.Of(inst[6])};
  }
}

}  // namespace

ValueId EmitAtomic(Context& r, Memory& memory, Instruction inst, TexelFinder find_texel) {
  const bool is_store = inst.op() == SpvOpAtomicStore;
  const uint32_t first = is_store ? 1 : 3;
  const uint32_t target = is_store ? r.binary.TypeOf(inst[4]) : inst[1];
  const Numeric number = r.binary.NumericType(target);
  if (number.kind != Numeric::kInt && number.kind != Numeric::kFloat) {
    return r.errors.Invalid({"the target of an atomic is not a number"});
  }
  const bool is_texel = r.binary[inst[first]].op == SpvOpImageTexelPointer;
  const bool has_halves = number.kind == Numeric::kFloat && number.bits == 16 && !is_texel && !KeepsMemory(r.module);
  if (number.lanes != 1 && (!has_halves || is_store)) {
    return r.errors.Unsupported({"atomics on vectors", is_texel ? " in images" : ""});
  }
  if (number.bits == 64) r.module.contents.Add(ir::Feature::kWideAtomics);

  const AtomicForm form = FormOf(inst.op());
  const TypeId whole = r.types.Of(target);
  const TypeId type = ir::ScalarOf(whole);
  AtomicOperands operands = OperandsOf(r, inst, type);
  const size_t operand_count = operands.size();
  TypeId arithmetic = type;
  if (form.sign != AtomicForm::kAsTyped && number.kind == Numeric::kInt) {
    arithmetic = ir::WithSign(type, form.sign == AtomicForm::kSigned);
    operands[1] = r.b.Convert(operands[1], arithmetic);
  }
  ir::MemoryOrder order = OrderOf(r, inst[first + 1], inst[first + 2]);
  if (order.acquire || order.release) r.module.contents.Add(ir::Feature::kFarOrAtomicOrder);
  const auto emit = [&](ValueId pointer) {
    operands[0] = pointer;
    // An atomic that orders anything orders its own kind of memory.
    ir::MemoryOrder own = order;
    own.memory |= r.module[pointer].space == ir::Space::kWorkgroup ? ir::kFenceWorkgroup : ir::kFenceStorage;
    const ValueId old =
        r.b.Emit(form.op, is_store ? TypeId{} : arithmetic, operands, own.OrdersAnything() ? own.Pack() : 0);
    return is_store ? ValueId{} : r.b.Convert(old, type);
  };

  const TypeId result = is_store ? TypeId{} : type;
  if (is_texel) {
    order.memory |= ir::kFenceTexture;
    return emit(find_texel(r.binary.Inst(inst[first])));
  }
  const auto emit_at = [&](const Cursor& cursor) {
    const ir::Space space = r.module[cursor.pointer].space;
    const bool is_raw = memory.shapes[cursor.shape].kind == ShapeKind::kRawScalar;
    if ((space != ir::Space::kStorage && space != ir::Space::kWorkgroup) || (cursor.shape && !is_raw)) {
      return r.errors.Invalid({"the target of an atomic is not a number in a storage buffer or in workgroup memory"});
    }
    // The survey puts such a buffer in words, unless the pointer's type has misled it.
    if (!is_raw && number.bits < 32 && space == ir::Space::kStorage && !KeepsMemory(r.module)) {
      return r.errors.Invalid({"the type of an atomic's pointer does not name the storage class that it points into"});
    }
    if (!is_raw) return emit(cursor.pointer);
    if (IsAtKeptAddress(r.module, cursor)) return emit(PointerAtAddress(r.b, cursor, type));
    if (number.bits == 64) {
      return r.errors.Unsupported(
          {"64-bit atomics behind an address, or on other memory that is laid out as words"},
          {"a minimum or maximum may work in a buffer of its own, which has only such numbers"});
    }
    operands.resize(operand_count);
    if (number.bits < 32) operands.push_back(RawBitOffset(r.b, cursor, number.bits));
    return emit(RawWordPointer(r.b, cursor));
  };
  const PlaceId place = memory.pointers.PlaceAs(inst[first], target);
  const auto piece = static_cast<uint16_t>(number.bits < 32 ? number.bits / 8 : 0);
  if (number.lanes == 1) return memory.At(place, result, piece, emit_at);

  // Each lane of a vector is atomic by itself.
  if (operand_count != 2 || !ir::IsVector(whole) || r.b.TypeOf(operands[1]) != whole) {
    return r.errors.Invalid({"an atomic on a vector does not take one vector of that type"});
  }
  const ValueId given = operands[1];
  ir::ValueList lanes;
  for (uint32_t lane = 0; lane < number.lanes; ++lane) {
    operands[1] = r.b.Part(given, lane);
    lanes.push_back(memory.At(memory.places.Step(place, {0, r.b.U32(lane)}), result, piece, emit_at));
  }
  return r.b.Construct(whole, lanes);
}

void EmitBarrier(Context& r, Instruction inst) {
  const bool is_control = inst.op() == SpvOpControlBarrier;
  ir::MemoryOrder order = is_control ? OrderOf(r, inst[2], inst[3]) : OrderOf(r, inst[1], inst[2]);
  // Compilers for SPIR-V 1.0 named the memory and no order, and meant both.
  if (!order.acquire && !order.release) order.acquire = order.release = order.memory != 0;
  const ir::Scope waiters = is_control ? ScopeOf(r, inst[1]) : ir::Scope::kInvocation;
  if (order.scope == ir::Scope::kDevice && order.memory != 0) r.module.contents.Add(ir::Feature::kFarOrAtomicOrder);
  if (waiters == ir::Scope::kSubgroup) {
    r.b.Emit(Op::SubgroupBarrier, {}, {}, order.Pack());
  } else if (waiters != ir::Scope::kInvocation) {
    r.b.Emit(Op::ControlBarrier, {}, {}, order.Pack());
  } else if (order.OrdersAnything()) {
    r.b.Emit(Op::Fence, {}, {}, order.Pack());
  }
}

}  // namespace tincture::spirv
