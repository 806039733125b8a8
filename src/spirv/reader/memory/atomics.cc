// Atomic instructions. What WGSL has no builtin for is a loop around its weak compare-exchange.
#include "spirv/reader/images/images.h"
#include "spirv/reader/memory/cursor.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/synchronization.h"

namespace tincture::spirv {
namespace {

using ir::kF32;
using ir::kI32;
using ir::kU32;

class AtomicEmitter {
 public:
  AtomicEmitter(Reader& reader, Instruction inst)
      : r(reader), b(reader.b), op_(inst.op()), result_(op_ == SpvOpAtomicStore ? TypeId{} : reader.types.Of(inst[1])) {
    if (op_ == SpvOpAtomicCompareExchange) {
      value_ = r.values.Of(inst[7]);
      comparator_ = r.values.Of(inst[8]);
    } else if (op_ == SpvOpAtomicIIncrement || op_ == SpvOpAtomicIDecrement) {
      value_ = b.Constant(result_, 1);
    } else if (op_ != SpvOpAtomicLoad) {
      value_ = r.values.Of(inst[op_ == SpvOpAtomicStore ? 4 : 6]);
    }
  }

  TypeId result() const { return result_; }

  ValueId Emit(ValueId pointer) {
    pointer_ = pointer;
    word_ = r.module.types[b.TypeOf(pointer)].element;
    const ValueId old = EmitOnWord();
    return result_ ? b.Reinterpret(old, result_) : ValueId{};
  }

 private:
  ValueId EmitOnWord() {
    switch (op_) {
      case SpvOpAtomicLoad: return b.Emit(Op::AtomicLoad, {pointer_});
      case SpvOpAtomicStore: return Builtin(Op::AtomicStore);
      case SpvOpAtomicExchange: return Builtin(Op::AtomicExchange);
      case SpvOpAtomicIIncrement:
      case SpvOpAtomicIAdd: return Builtin(Op::AtomicAdd);
      case SpvOpAtomicIDecrement:
      case SpvOpAtomicISub: return Builtin(Op::AtomicSub);
      case SpvOpAtomicAnd: return Builtin(Op::AtomicAnd);
      case SpvOpAtomicOr: return Builtin(Op::AtomicOr);
      case SpvOpAtomicXor: return Builtin(Op::AtomicXor);
      case SpvOpAtomicSMin: return word_ == kI32 ? Builtin(Op::AtomicMin) : Update(Op::Min, kI32);
      case SpvOpAtomicSMax: return word_ == kI32 ? Builtin(Op::AtomicMax) : Update(Op::Max, kI32);
      case SpvOpAtomicUMin: return word_ == kU32 ? Builtin(Op::AtomicMin) : Update(Op::Min, kU32);
      case SpvOpAtomicUMax: return word_ == kU32 ? Builtin(Op::AtomicMax) : Update(Op::Max, kU32);
      case SpvOpAtomicFAddEXT: return Update(Op::Add, kF32);
      case SpvOpAtomicFMinEXT: return Update(Op::Min, kF32);
      case SpvOpAtomicFMaxEXT: return Update(Op::Max, kF32);
      default: return CompareExchange();
    }
  }

  ValueId Builtin(Op op) { return b.Emit(op, {pointer_, b.Reinterpret(value_, word_)}); }

  void BreakIf(ValueId condition) {
    b.If(condition, b.MakeBlock([&] { b.Break(); }));
  }

  // Replaces the word with `op` of it and the operand, both taken as `type`.
  ValueId Update(Op op, TypeId type) {
    const ValueId operand = b.Reinterpret(value_, type);
    const ValueId old = b.Local(word_, "old");
    b.Store(old, b.Emit(Op::AtomicLoad, {pointer_}));
    b.Loop(b.MakeBlock([&] {
      const ValueId expected = b.Load(old);
      const ValueId wanted = b.Reinterpret(b.Emit(op, {b.Reinterpret(expected, type), operand}), word_);
      const ValueId attempt = b.Named(b.Emit(Op::AtomicCompareExchangeWeak, {pointer_, expected, wanted}), "attempt");
      BreakIf(b.Part(attempt, 1));
      b.Store(old, b.Part(attempt, 0));
    }));
    return b.Load(old);
  }

  ValueId CompareExchange() {
    const ValueId expected = b.Reinterpret(comparator_, word_);
    const ValueId wanted = b.Reinterpret(value_, word_);
    const ValueId old = b.Local(word_, "old");
    b.Loop(b.MakeBlock([&] {
      const ValueId attempt = b.Named(b.Emit(Op::AtomicCompareExchangeWeak, {pointer_, expected, wanted}), "attempt");
      b.Store(old, b.Part(attempt, 0));
      BreakIf(b.Emit(Op::Or, {b.Part(attempt, 1), b.Emit(Op::NotEqual, {b.Load(old), expected})}));
    }));
    return b.Load(old);
  }

  Reader& r;
  ir::Builder& b;
  uint32_t op_;
  TypeId result_;
  TypeId word_;
  ValueId pointer_;
  ValueId value_;
  ValueId comparator_;
};

void WarnOfOrdering(Reader& r, uint32_t scope, uint32_t semantics) {
  constexpr uint32_t kOrders = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask |
                               SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask;
  if ((r.constants.KnownInteger(semantics).value_or(0) & kOrders) == 0 ||
      r.constants.KnownInteger(scope) == SpvScopeInvocation)
    return;
  r.diagnostics.LostHint(r.b.source(),
                         {"WebGPU's atomics are relaxed: acquire and release semantics order no other access"});
}

}  // namespace

ValueId EmitAtomic(Reader& r, Instruction inst) {
  const uint32_t first = inst.op() == SpvOpAtomicStore ? 1 : 3;
  const uint32_t pointer = inst[first];
  const Numeric target = r.binary.NumericType(r.binary.Pointee(r.binary.TypeOf(pointer)));
  if (target.kind == Numeric::kNone) return r.errors.Invalid({"the target of an atomic is not a number"});
  if (target.lanes != 1) return r.errors.Unsupported({"atomics on vectors"});
  if (target.bits != 32) return r.errors.Unsupported({target.bits, "-bit atomics"});
  if (r.read_only_view) return RefuseVertexWrite(r);
  WarnOfOrdering(r, inst[first + 1], inst[first + 2]);

  AtomicEmitter atomic(r, inst);
  if (r.binary[pointer].op == SpvOpImageTexelPointer) {
    return WithTexelAtomic(r, r.binary.Inst(pointer), atomic.result(), [&](ValueId word) { return atomic.Emit(word); });
  }
  return AtPlace(r, PlaceOf(r, pointer), atomic.result(), [&](const Cursor& cursor) {
    const ShapeKind kind = r.shapes[cursor.shape].kind;
    if (kind == ShapeKind::kAtomic) return atomic.Emit(cursor.pointer);
    if (kind == ShapeKind::kRawScalar) return atomic.Emit(RawWordPointer(r, cursor));
    return r.errors.Invalid({"the target of an atomic is not in a storage buffer or in workgroup memory"});
  });
}

}  // namespace tincture::spirv
