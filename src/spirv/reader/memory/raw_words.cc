// Reaches scalars in a buffer that is an array<u32>, an array<atomic<u32>> or, if uniform, an array<vec4<u32>>.
#include <algorithm>

#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/memory/cursor.h"

namespace tincture::spirv {
namespace {

using ir::kU32;

bool IsUniform(const Reader& r, const Cursor& cursor) {
  return ir::IsVector(r.module.types[r.b.TypeOf(cursor.pointer)].element);
}

bool IsAtomic(const Reader& r, ValueId word) { return r.b.TypeOf(word) == ir::kAtomicU32; }

ValueId Times(ir::Builder& b, ValueId value, uint32_t factor) {
  return factor == 1 ? value : b.Emit(Op::Mul, {value, b.U32(factor)});
}

ValueId Plus(ir::Builder& b, ValueId value, uint32_t amount) {
  return amount == 0 ? value : b.Emit(Op::Add, {value, b.U32(amount)});
}

// Which cell of `size` bytes holds the position. Sizes are powers of two.
ValueId Cell(ir::Builder& b, const Cursor& cursor, uint32_t size) {
  if (!cursor.dynamic) return b.U32(cursor.at / size);
  if (cursor.unit >= size) return Plus(b, Times(b, cursor.dynamic, cursor.unit / size), cursor.at / size);
  return b.Emit(Op::Div, {Plus(b, cursor.dynamic, cursor.at / cursor.unit), b.U32(size / cursor.unit)});
}

// Which cell of `size` bytes holds it, within its cell of `outer` bytes.
ValueId CellWithin(ir::Builder& b, const Cursor& cursor, uint32_t size, uint32_t outer) {
  if (!cursor.dynamic || cursor.unit >= outer) return b.U32(cursor.at % outer / size);
  return b.Emit(Op::Rem, {Cell(b, cursor, size), b.U32(outer / size)});
}

// Where a narrow scalar starts in its word, in bits. "None" for zero.
ValueId BitOffset(Reader& r, const Cursor& cursor, uint32_t bits) {
  const ValueId cell = CellWithin(r.b, cursor, bits / 8, 4);
  if (r.module[cell].op != Op::Constant) return Times(r.b, cell, bits);
  return r.module[cell].imm == 0 ? ValueId{} : r.b.U32(r.module[cell].imm * bits);
}

ValueId Shifted(ir::Builder& b, Op op, ValueId value, ValueId count) {
  return count ? b.Emit(op, {value, count}) : value;
}

Cursor NextWord(Cursor cursor) {
  cursor.at += 4;
  return cursor;
}

ValueId LoadWord(Reader& r, const Cursor& cursor) {
  const ValueId word = RawWordPointer(r, cursor);
  return IsAtomic(r, word) ? r.b.Emit(Op::AtomicLoad, {word}) : r.b.Load(word, cursor.access_flags);
}

void StoreWord(Reader& r, const Cursor& cursor, ValueId value) {
  const ValueId word = RawWordPointer(r, cursor);
  if (IsAtomic(r, word)) {
    r.b.Emit(Op::AtomicStore, {word, value});
  } else {
    r.b.Store(word, value, cursor.access_flags);
  }
}

}  // namespace

Cursor StepRawElement(Reader& r, Cursor cursor, ValueId index, uint32_t stride) {
  if (r.module[index].op == Op::Constant || stride == 0) {
    cursor.at += r.module[index].imm * stride;
    return cursor;
  }
  const uint32_t largest_unit = IsUniform(r, cursor) ? 16 : 4;
  const uint32_t unit = std::min(stride & (0 - stride), cursor.dynamic ? cursor.unit : largest_unit);
  const ValueId added = Times(r.b, r.b.Convert(index, kU32), stride / unit);
  cursor.dynamic = cursor.dynamic ? r.b.Emit(Op::Add, {Times(r.b, cursor.dynamic, cursor.unit / unit), added}) : added;
  cursor.unit = unit;
  return cursor;
}

ValueId RawWordPointer(Reader& r, const Cursor& cursor) {
  if (!IsUniform(r, cursor)) return r.b.Index(cursor.pointer, Cell(r.b, cursor, 4));
  const ValueId vector = r.b.Index(cursor.pointer, Cell(r.b, cursor, 16));
  return r.b.Index(vector, CellWithin(r.b, cursor, 4, 16));
}

ValueId LoadRawScalar(Reader& r, const Cursor& cursor, uint32_t type) {
  if (!r.types.Of(type)) return {};
  const Numeric scalar = r.binary.NumericType(type);
  ValueId bits = LoadWord(r, cursor);
  if (scalar.kind == Numeric::kBool) return r.b.Emit(Op::NotEqual, {bits, r.b.U32(0)});
  if (scalar.bits == 64) bits = r.b.Construct(ir::VectorOf(kU32, 2), {bits, LoadWord(r, NextWord(cursor))});
  if (scalar.bits == 8 || scalar.bits == 16)
    bits = Shifted(r.b, Op::ShiftRight, bits, BitOffset(r, cursor, scalar.bits));
  return FromBits(r, bits, scalar);
}

void StoreRawScalar(Reader& r, const Cursor& cursor, uint32_t type, ValueId value) {
  const Numeric scalar = r.binary.NumericType(type);
  if (scalar.kind == Numeric::kNone) return;
  if (scalar.kind == Numeric::kBool) return StoreWord(r, cursor, r.b.Convert(value, kU32));
  const ValueId bits = ToBits(r, value, scalar);
  if (scalar.bits == 32) return StoreWord(r, cursor, bits);
  if (scalar.bits == 64) {
    StoreWord(r, cursor, r.b.Part(bits, 0));
    return StoreWord(r, NextWord(cursor), r.b.Part(bits, 1));
  }
  const ValueId word = RawWordPointer(r, cursor);
  const ValueId offset = BitOffset(r, cursor, scalar.bits);
  const ValueId mask = Shifted(r.b, Op::ShiftLeft, r.b.U32((1U << scalar.bits) - 1), offset);
  r.b.Emit(Op::AtomicAnd, {word, r.b.Emit(Op::Complement, {mask})});
  r.b.Emit(Op::AtomicOr, {word, Shifted(r.b, Op::ShiftLeft, bits, offset)});
}

ValueId RawArrayLength(Reader& r, const Cursor& cursor, uint32_t stride) {
  const uint32_t unit = (stride | cursor.at) % 4 == 0 ? 4 : 1;
  ValueId length = Times(r.b, r.b.Emit(Op::ArrayLength, kU32, {cursor.pointer}), 4 / unit);
  if (cursor.at != 0) length = r.b.Emit(Op::Sub, {length, r.b.U32(cursor.at / unit)});
  return stride == unit ? length : r.b.Emit(Op::Div, {length, r.b.U32(stride / unit)});
}

}  // namespace tincture::spirv
