// Implements spirv/reader/memory/cursor.h.
#include "spirv/reader/memory/cursor.h"

#include <algorithm>

#include "ir/io.h"
#include "ir/packing.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/memory/raw/words.h"

namespace tincture::spirv {
namespace {

// Reading an input that is per sample makes the shader run per sample, even if the value then goes unused.
uint32_t InputFlags(const ir::Module& module, ValueId variable) {
  if (module[variable].space != ir::Space::kInput) return 0;
  return ir::IsPerSample(module.GlobalOf(variable).io) ? ir::kVolatile : 0;
}

TypeId ValueType(Context& r, const Shape& shape) { return shape.value ? shape.value : r.types.Of(shape.spirv_type); }

Cursor WithShape(Cursor cursor, ShapeId shape) {
  cursor.shape = shape;
  return cursor;
}

bool HasLanesInKnownWords(const Cursor& cursor) { return IsWordKnown(cursor) && cursor.piece != 1; }

Cursor Plain(ValueId pointer) { return {.pointer = pointer, .shape = {}, .dynamic = {}}; }

// The stored transpose of a row-major matrix.
Cursor Transposed(Cursor cursor, const Shape& shape) {
  cursor.dynamic = {};
  return WithShape(cursor, shape.element);
}

}  // namespace

void StoreThrough(ir::Builder& b, ValueId pointer, ValueId value, uint32_t access_flags) {
  ir::Module& module = b.module();
  const ir::Inst& step = module[pointer];
  const bool is_shared = step.space == ir::Space::kStorage || step.space == ir::Space::kWorkgroup;
  if (is_shared && ir::IsStep(step.op) && ir::IsVector(module.TypeOf(step.first()))) {
    module.contents.Add(ir::Feature::kSharedLaneStore);
  }
  b.Store(pointer, value, access_flags);
}

Cursor Cursors::StepToListedPart(Cursor cursor, const Shape& shape, ValueId index) {
  const uint32_t number = r.module[index].imm;
  if (r.module[index].op != Op::Constant || number >= PartCount(cursor)) {
    return Plain(r.errors.Invalid({"an index is not a constant, or is out of range, where it must name a part"}));
  }
  if (shape.kind == ShapeKind::kSplit) return Plain(r.b.Part(cursor.pointer, cursor.at + number));
  const ShapePart part = shapes_.Part(shape, number);
  if (shape.kind == ShapeKind::kScattered) return StartAt({{}, part.shape});
  if (shape.kind == ShapeKind::kRawStruct && IsAtKeptAddress(r.module, cursor)) {
    cursor = StepRawElement(r.b, cursor, r.b.U32(1), part.at);
  } else if (shape.kind == ShapeKind::kRawStruct) {
    cursor.at += part.at;
  } else if (shapes_[shapes_.AsStored(part.shape)].kind == ShapeKind::kSplit) {
    cursor.at = part.at;
  } else {
    cursor.pointer = r.b.Part(cursor.pointer, part.at);
  }
  return WithShape(cursor, part.shape);
}

// The type of a cursor's value, for a shape that is not plain.
TypeId Cursors::TypeAt(const Cursor& cursor) {
  const Shape shape = shapes_[cursor.shape];
  const TypeId type = ValueType(r, shape);
  return shape.kind == ShapeKind::kRowMajor && cursor.dynamic ? r.module.types[type].element : type;
}

Cursor Cursors::StartAt(const Root& root) {
  const Shape& shape = shapes_[root.shape];
  if (shape.kind == ShapeKind::kVariable) return StartAt({shape.variable, {}, InputFlags(r.module, shape.variable)});
  if (shape.kind == ShapeKind::kBuiltin) return StartAt(builtins_.Touch(Shape(shape)));
  return {.pointer = root.pointer, .shape = root.shape, .access_flags = root.access_flags, .dynamic = {}};
}

bool Cursors::NeedsConstantIndex(const Cursor& cursor) const {
  // Once its column is chosen, a row-major matrix steps into its transpose.
  const ShapeKind kind = shapes_[cursor.dynamic ? shapes_.AsStored(cursor.shape) : cursor.shape].kind;
  return kind == ShapeKind::kSplit || kind == ShapeKind::kScattered;
}

uint32_t Cursors::PartCount(const Cursor& cursor) const {
  const Shape& shape = shapes_[shapes_.AsStored(cursor.shape)];
  const bool counted = shape.kind == ShapeKind::kRawStruct || shape.kind == ShapeKind::kScattered;
  return counted ? shape.number : r.module.types[shape.value].count;
}

Cursor Cursors::Step(Cursor cursor, ValueId index) {
  if (!cursor.shape) {
    cursor.pointer = PartAt(r, cursor.pointer, index);
    return cursor;
  }
  const Shape shape = shapes_[cursor.shape];
  switch (shape.kind) {
    case ShapeKind::kStruct:
    case ShapeKind::kRawStruct:
    case ShapeKind::kSplit:
    case ShapeKind::kScattered: return StepToListedPart(cursor, shape, index);
    case ShapeKind::kElements:
      cursor.pointer = r.b.Index(cursor.pointer, index);
      if (shape.wrapped) cursor.pointer = r.b.Part(cursor.pointer, 0);
      return WithShape(cursor, shape.element);
    case ShapeKind::kRowMajor:
      if (cursor.dynamic) return Step(Step(Transposed(cursor, shape), index), cursor.dynamic);
      cursor.dynamic = index;
      return cursor;
    case ShapeKind::kRawElements: return StepRawElement(r.b, WithShape(cursor, shape.element), index, shape.number);
    default: return Plain(r.errors.Invalid({"a scalar is indexed"}));
  }
}

ValueId Cursors::Load(const Cursor& cursor) {
  if (!cursor.shape) {
    return ir::IsPointer(r.module[cursor.pointer].space) ? r.b.Load(cursor.pointer, cursor.access_flags)
                                                         : cursor.pointer;
  }
  const Shape shape = shapes_[cursor.shape];
  if (const ValueId pointer = KeptPointer(cursor)) return r.b.Load(pointer, cursor.access_flags);
  switch (shape.kind) {
    case ShapeKind::kRawElements:
      if (IsNarrowVector(shape) && HasLanesInKnownWords(cursor)) return LoadRawVector(r, cursor, shape.spirv_type);
      break;
    case ShapeKind::kRawScalar: return LoadRawScalar(r, cursor, shape.spirv_type);
    case ShapeKind::kRowMajor:
      if (!cursor.dynamic) return r.b.Emit(Op::Transpose, shape.value, {Load(Transposed(cursor, shape))});
      break;
    case ShapeKind::kRawStruct:
      if (shape.number == 0) return r.b.Zero(ValueType(r, shape));
      break;
    default: break;
  }
  return BuildFromParts(r, TypeAt(cursor), !NeedsConstantIndex(cursor),
                        [&](ValueId index) { return Load(Step(cursor, index)); });
}

void Cursors::Store(const Cursor& cursor, ValueId value) {
  if (!cursor.shape) return StoreThrough(r.b, cursor.pointer, value, cursor.access_flags);
  const Shape shape = shapes_[cursor.shape];
  const TypeId type = TypeAt(cursor);
  if (r.b.TypeOf(value) != type) {
    r.errors.Invalid({"a value is stored through a pointer to another type"});
    return;
  }
  if (const ValueId pointer = KeptPointer(cursor)) return r.b.Store(pointer, value, cursor.access_flags);
  switch (shape.kind) {
    case ShapeKind::kRawElements:
      if (!IsNarrowVector(shape) || !HasLanesInKnownWords(cursor) || (cursor.access_flags & ir::kVolatile) != 0) break;
      return StoreRawVector(r, cursor, shape.spirv_type, value);
    case ShapeKind::kRawScalar: return StoreRawScalar(r, cursor, value);
    case ShapeKind::kRowMajor:
      if (cursor.dynamic) break;
      {
        const ir::Type& matrix = r.module.types[type];
        const TypeId transposed =
            ir::MatrixOf(ir::VectorOf(ir::ScalarOf(type), matrix.count), ir::Lanes(matrix.element));
        return Store(Transposed(cursor, shape), r.b.Emit(Op::Transpose, transposed, {value}));
      }
    case ShapeKind::kRawStruct:
      if (shape.number == 0) return;
      break;
    default: break;
  }
  ForEachPart(r, type, !NeedsConstantIndex(cursor), [&](ValueId index) {
    const ValueId part = PartAt(r, value, index);
    Store(Step(cursor, index), part);
  });
}

// To a number behind an address that is kept, or to a vector there whose lanes lie side by side. Else "none".
ValueId Cursors::KeptPointer(const Cursor& cursor) {
  if (!IsAtKeptAddress(r.module, cursor)) return {};
  const Shape shape = shapes_[cursor.shape];
  const TypeId type = TypeAt(cursor);
  const bool is_whole = ir::IsScalar(type) || (ir::IsVector(type) && shape.number * 8 == ir::BitWidth(type));
  return is_whole && !ir::IsBool(type) ? PointerAtAddress(r.b, cursor, type) : ValueId{};
}

// Whether the lanes are smaller than words, and lie side by side.
bool Cursors::IsNarrowVector(const Shape& shape) const {
  const Numeric numeric = r.binary.NumericType(shape.spirv_type);
  return r.binary[shape.spirv_type].op == SpvOpTypeVector && numeric.kind != Numeric::kBool && shape.number < 4 &&
         shape.number * 8 == numeric.bits;
}

ValueId Cursors::Length(const Cursor& cursor) {
  const Shape& shape = shapes_[cursor.shape];
  const bool is_raw = shape.kind == ShapeKind::kRawElements;
  const ir::Types& types = r.module.types;
  const uint32_t stride = is_raw ? shape.number : types.Stride(types[r.b.TypeOf(cursor.pointer)].element);
  const bool is_inexact = stride < 4 && (is_raw || !KeepsMemory(r.module));
  if (is_inexact) r.module.contents.Add(ir::Feature::kNarrowArrayLength);
  const ValueId length =
      r.b.Emit(Op::ArrayLength, ir::kU32, {cursor.pointer}, is_inexact ? ir::kCountsPartsOfWords : 0);
  return is_raw ? RawArrayLength(r.b, cursor, length, stride) : length;
}

}  // namespace tincture::spirv
