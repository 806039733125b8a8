// Implements spirv/reader/memory/raw/words.h.
#include "spirv/reader/memory/raw/words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/part_store.h"

namespace tincture::spirv {
namespace {

using ir::kU32;

bool IsUniform(const ir::Builder& b, const Cursor& cursor) {
  return ir::IsVector(b.module().types[b.TypeOf(cursor.pointer)].element);
}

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

ValueId Shifted(ir::Builder& b, Op op, ValueId value, ValueId count) {
  const bool is_zero = b.module()[count].op == Op::Constant && b.module()[count].imm == 0;
  return is_zero ? value : b.Emit(op, {value, count});
}

// Between a number and the way memory holds it: a vec2u for 64 bits, else the low bits of a u32.
ValueId FromBits(ir::Builder& b, ValueId bits, TypeId scalar) {
  const uint32_t width = ir::BitWidth(scalar);
  return b.Bitcast(width < 32 ? b.Convert(bits, ir::IntegerOf(ir::IsSignedInteger(scalar), width)) : bits, scalar);
}

ValueId ToBits(ir::Builder& b, ValueId value) {
  const uint32_t width = ir::BitWidth(b.TypeOf(value));
  if (width == 64) return b.Bitcast(value, ir::VectorOf(kU32, 2));
  return b.Convert(b.Bitcast(value, ir::IntegerOf(false, width)), kU32);
}

Cursor Advanced(Cursor cursor, uint32_t bytes) {
  cursor.at += bytes;
  return cursor;
}

bool MovesInHalves(const Cursor& cursor, uint32_t width) {
  return width > (cursor.piece != 0 ? 8U * cursor.piece : 32);
}

ValueId LowBits(ir::Builder& b, ValueId word, uint32_t count) {
  return b.Emit(Op::And, {word, b.U32((1U << count) - 1)});
}

ValueId LoadWord(ir::Builder& b, const Cursor& cursor) {
  return b.Load(RawWordPointer(b, cursor), cursor.access_flags);
}

void StoreWord(ir::Builder& b, const Cursor& cursor, ValueId value) {
  b.Store(RawWordPointer(b, cursor), value, cursor.access_flags);
}

// Replaces the bits of `mask` with `bits`, which has no others.
void StoreBits(ir::Builder& b, const Cursor& cursor, ValueId mask, ValueId bits) {
  const ir::Inst fixed = b.module()[mask];
  if (fixed.op == Op::Constant && fixed.imm == UINT32_MAX) return StoreWord(b, cursor, bits);
  const ValueId word = RawWordPointer(b, cursor);
  EmitPartStore(b, word, fixed.op == Op::Constant ? b.U32(~fixed.imm) : b.Emit(Op::Complement, {mask}), bits);
}

ValueId WordsAtOffset(ir::Builder& b, const Cursor& cursor, ValueId bytes, TypeId type) {
  const ValueId start = b.module()[cursor.pointer].first();
  const ValueId pointer = b.Emit(Op::WordsAt, type, {bytes ? b.Emit(Op::Add, {start, bytes}) : start});
  b.module()[pointer].space = ir::Space::kStorage;
  return pointer;
}

// The driver's memory is larger than 32 bits can count, so only small offsets wait in the cursor. Indices are signed.
Cursor StepAtKeptAddress(ir::Builder& b, Cursor cursor, ValueId index, uint32_t stride) {
  ValueId bytes = b.Convert(b.Convert(index, ir::WithSign(b.TypeOf(index), true)), ir::kU64);
  if (const std::optional<uint64_t> known = b.module().ScalarBits(bytes)) {
    const uint64_t offset = cursor.at + (*known * stride);
    cursor.at = offset <= INT32_MAX ? static_cast<uint32_t>(offset) : 0;
    if (offset <= INT32_MAX) return cursor;
    bytes = b.Constant(ir::kU64, offset);
  } else if (stride != 1) {
    bytes = b.Emit(Op::Mul, {bytes, b.Constant(ir::kU64, stride)});
  }
  cursor.pointer = WordsAtOffset(b, cursor, bytes, b.TypeOf(cursor.pointer));
  return cursor;
}

}  // namespace

Cursor StepRawElement(ir::Builder& b, Cursor cursor, ValueId index, uint32_t stride) {
  if (IsAtKeptAddress(b.module(), cursor)) return StepAtKeptAddress(b, cursor, index, stride);
  const ir::Inst count = b.module()[index];
  const bool counts_words_from_address = CountsWordsFromAddress(b.module(), cursor);
  if ((count.op == Op::Constant && !(counts_words_from_address && count.imm > INT32_MAX)) || stride == 0) {
    cursor.at += count.imm * stride;
    return cursor;
  }
  if (counts_words_from_address && stride % 4 != 0) cursor = CountBytesFromStart(b, cursor);
  const uint32_t largest_unit = IsUniform(b, cursor) ? 16 : 4;
  const uint32_t unit = std::min(stride & (0 - stride), cursor.dynamic ? cursor.unit : largest_unit);
  const ValueId added = Times(b, b.Convert(index, kU32), stride / unit);
  cursor.dynamic = cursor.dynamic ? b.Emit(Op::Add, {Times(b, cursor.dynamic, cursor.unit / unit), added}) : added;
  cursor.unit = static_cast<uint16_t>(unit);
  return cursor;
}

Cursor CountBytesFromStart(ir::Builder& b, Cursor cursor) {
  const ValueId low = b.Convert(b.module()[cursor.pointer].first(), kU32);
  cursor.dynamic = cursor.dynamic ? b.Emit(Op::Add, {low, Times(b, cursor.dynamic, cursor.unit)}) : low;
  cursor.unit = 1;
  cursor.pointer = WordsAtOffset(b, cursor, {}, b.TypeOf(cursor.pointer));
  b.module()[cursor.pointer].imm = ir::kFromStart;
  return cursor;
}

ValueId RawWordPointer(ir::Builder& b, const Cursor& cursor) {
  const ir::Type row = b.module().types[b.module().types[b.TypeOf(cursor.pointer)].element];
  if (row.kind == ir::TypeKind::kArray) {
    const ValueId word = Cell(b, cursor, 4);
    const ValueId words = b.Index(cursor.pointer, b.Emit(Op::Div, {word, b.U32(row.count)}));
    return b.Index(words, b.Emit(Op::Rem, {word, b.U32(row.count)}));
  }
  if (!IsUniform(b, cursor)) return b.Index(cursor.pointer, Cell(b, cursor, 4));
  const ValueId vector = b.Index(cursor.pointer, Cell(b, cursor, 16));
  return b.Index(vector, CellWithin(b, cursor, 4, 16));
}

ValueId PointerAtAddress(ir::Builder& b, const Cursor& cursor, TypeId type) {
  return WordsAtOffset(b, cursor, cursor.at != 0 ? b.Constant(ir::kU64, cursor.at) : ValueId{}, type);
}

ValueId RawBitOffset(ir::Builder& b, const Cursor& cursor, uint32_t bits) {
  const ValueId cell = CellWithin(b, cursor, bits / 8, 4);
  return b.module()[cell].op == Op::Constant ? b.U32(b.module()[cell].imm * bits) : Times(b, cell, bits);
}

ValueId LoadRawBits(ir::Builder& b, const Cursor& cursor, uint32_t width) {
  if (IsAtKeptAddress(b.module(), cursor)) {
    return ToBits(b, b.Load(PointerAtAddress(b, cursor, ir::IntegerOf(false, width)), cursor.access_flags));
  }
  if (MovesInHalves(cursor, width)) {
    const uint32_t half = width / 2;
    const ValueId low = LoadRawBits(b, cursor, half);
    const ValueId high = LoadRawBits(b, Advanced(cursor, half / 8), half);
    if (width == 64) return b.Construct(ir::VectorOf(kU32, 2), {low, high});
    return b.Emit(Op::Or, {LowBits(b, low, half), b.Emit(Op::ShiftLeft, {high, b.U32(half)})});
  }
  const ValueId word = LoadWord(b, cursor);
  return width == 32 ? word : Shifted(b, Op::ShiftRight, word, RawBitOffset(b, cursor, width));
}

void StoreRawBits(ir::Builder& b, const Cursor& cursor, uint32_t width, ValueId bits) {
  if (IsAtKeptAddress(b.module(), cursor)) {
    const ValueId pointer = PointerAtAddress(b, cursor, ir::IntegerOf(false, width));
    return b.Store(pointer, FromBits(b, bits, b.TypeOf(pointer)), cursor.access_flags);
  }
  if (MovesInHalves(cursor, width)) {
    const uint32_t half = width / 2;
    StoreRawBits(b, cursor, half, width == 64 ? b.Part(bits, 0) : LowBits(b, bits, half));
    const ValueId high = width == 64 ? b.Part(bits, 1) : b.Emit(Op::ShiftRight, {bits, b.U32(half)});
    return StoreRawBits(b, Advanced(cursor, half / 8), half, high);
  }
  if (width == 32) return StoreWord(b, cursor, bits);
  const ValueId offset = RawBitOffset(b, cursor, width);
  // Others may be watching, and must not see the bits cleared.
  if ((cursor.access_flags & ir::kVolatile) != 0) {
    b.Emit(Op::AtomicStore, {RawWordPointer(b, cursor), b.Convert(bits, ir::IntegerOf(false, width)), offset});
    return;
  }
  const uint32_t ones = (1U << width) - 1;
  const ValueId mask =
      IsWordKnown(cursor) ? b.U32(ones << b.module()[offset].imm) : b.Emit(Op::ShiftLeft, {b.U32(ones), offset});
  StoreBits(b, cursor, mask, Shifted(b, Op::ShiftLeft, bits, offset));
}

ValueId LoadRawScalar(Context& r, const Cursor& cursor, uint32_t type) {
  const TypeId scalar = r.types.Of(type);
  if (scalar == ir::kBool) return r.b.Emit(Op::NotEqual, {LoadWord(r.b, cursor), r.b.U32(0)});
  if (ir::IsScalar(scalar)) return FromBits(r.b, LoadRawBits(r.b, cursor, ir::BitWidth(scalar)), scalar);
  return r.errors.Invalid({"shared memory holds something other than numbers and addresses"});
}

void StoreRawScalar(Context& r, const Cursor& cursor, ValueId value) {
  const TypeId scalar = r.b.TypeOf(value);
  if (scalar == ir::kBool) return StoreWord(r.b, cursor, r.b.Convert(value, kU32));
  if (ir::IsScalar(scalar)) return StoreRawBits(r.b, cursor, ir::BitWidth(scalar), ToBits(r.b, value));
  r.errors.Invalid({"shared memory holds something other than numbers and addresses"});
}

ValueId LoadRawVector(Context& r, const Cursor& cursor, uint32_t type) {
  const TypeId vector = r.types.Of(type);
  const Numeric scalar = r.binary.NumericType(r.binary.Inst(type)[2]);
  std::array<ValueId, 4> lanes;
  ValueId word;
  for (uint32_t i = 0; i < ir::Lanes(vector); ++i) {
    const Cursor lane = Advanced(cursor, i * scalar.bits / 8);
    if (i == 0 || lane.at % 4 == 0) word = LoadWord(r.b, lane);
    lanes[i] = FromBits(r.b, Shifted(r.b, Op::ShiftRight, word, r.b.U32(lane.at % 4 * 8)), ir::ScalarOf(vector));
  }
  return vector ? r.b.Construct(vector, {lanes.data(), ir::Lanes(vector)}) : ValueId{};
}

void StoreRawVector(Context& r, const Cursor& cursor, uint32_t type, ValueId value) {
  ir::Builder& b = r.b;
  const Numeric scalar = r.binary.NumericType(r.binary.Inst(type)[2]);
  const uint32_t count = ir::Lanes(b.TypeOf(value));
  ValueId bits;
  uint32_t mask = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const Cursor lane = Advanced(cursor, i * scalar.bits / 8);
    const uint32_t offset = lane.at % 4 * 8;
    const ValueId low = ToBits(b, b.Part(value, i));
    const ValueId placed = Shifted(b, Op::ShiftLeft, low, b.U32(offset));
    bits = mask == 0 ? placed : b.Emit(Op::Or, {bits, placed});
    mask |= ((1U << scalar.bits) - 1) << offset;
    if (i + 1 < count && offset + scalar.bits < 32) continue;
    StoreBits(b, lane, b.U32(std::exchange(mask, 0)), bits);
  }
}

ValueId RawArrayLength(ir::Builder& b, const Cursor& cursor, ValueId words, uint32_t stride) {
  const uint32_t unit = (stride | cursor.at) % 4 == 0 ? 4 : 1;
  ValueId length = Times(b, words, 4 / unit);
  if (cursor.at != 0) length = b.Emit(Op::Sub, {length, b.U32(cursor.at / unit)});
  return stride == unit ? length : b.Emit(Op::Div, {length, b.U32(stride / unit)});
}

}  // namespace tincture::spirv
