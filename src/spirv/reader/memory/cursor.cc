// Steps, loads and stores through each kind of shape.
#include "spirv/reader/memory/cursor.h"

#include "spirv/reader/function/composites.h"
#include "spirv/reader/interface/io.h"

namespace tincture::spirv {
namespace {

TypeId ValueType(Reader& r, const Shape& shape) { return shape.value ? shape.value : r.types.Of(shape.spirv_type); }

Cursor WithShape(Cursor cursor, ShapeId shape) {
  cursor.shape = shape;
  return cursor;
}

Cursor Plain(ValueId pointer) { return {.pointer = pointer, .shape = {}, .dynamic = {}}; }

// The stored transpose of a row-major matrix.
Cursor Transposed(Cursor cursor, const Shape& shape) {
  cursor.dynamic = {};
  return WithShape(cursor, shape.element);
}

Cursor StepToListedPart(Reader& r, Cursor cursor, const Shape& shape, ValueId index) {
  const uint32_t number = r.module[index].imm;
  if (r.module[index].op != Op::Constant || number >= PartCount(r, cursor)) {
    return Plain(r.errors.Invalid({"an index is not a constant, or is out of range, where it must name a part"}));
  }
  if (shape.kind == ShapeKind::kSplit) return Plain(r.b.Part(cursor.pointer, cursor.at + number));
  const ShapePart part = r.shape_parts[shape.first_part + number];
  if (shape.kind == ShapeKind::kScattered) return StartAt(r, {{}, part.shape});
  if (shape.kind == ShapeKind::kRawStruct) {
    cursor.at += part.at;
  } else if (r.shapes[part.shape].kind == ShapeKind::kSplit) {
    cursor.at = part.at;
  } else {
    cursor.pointer = r.b.Part(cursor.pointer, part.at);
  }
  return WithShape(cursor, part.shape);
}

// A part of a kLanes shape is another one, of a single lane.
Cursor StepToLane(Reader& r, Shape shape, ValueId index) {
  if (!ir::IsVector(shape.value)) return Plain(r.errors.Invalid({"a scalar is indexed"}));
  shape.number += std::min(r.module[index].imm, ir::Lanes(shape.value) - 1);
  shape.value = ir::ScalarOf(shape.value);
  return WithShape({}, r.shapes.Add(shape));
}

ValueId LoadLanes(Reader& r, const Shape& shape) {
  const ValueId lanes =
      r.b.Slice(r.b.Load(shape.variable, InputAccessFlags(r, shape.variable)), shape.number, ir::Lanes(shape.value));
  return r.b.Convert(lanes, ir::ScalarOf(shape.value));
}

void StoreLanes(Reader& r, const Shape& shape, ValueId value) {
  const TypeId whole = r.b.TypeOf(shape.variable);
  const uint32_t count = ir::Lanes(shape.value);
  value = r.b.Convert(value, ir::ScalarOf(whole));
  if (count == ir::Lanes(whole)) return r.b.Store(shape.variable, value);
  for (uint32_t i = 0; i < count; ++i) {
    const ValueId lane = count == 1 ? value : r.b.Part(value, i);
    r.b.Store(r.b.Part(shape.variable, shape.number + i), lane);
  }
}

// The type of a cursor's value, for a shape that is not plain.
TypeId TypeAt(Reader& r, const Cursor& cursor) {
  const Shape shape = r.shapes[cursor.shape];
  const TypeId type = ValueType(r, shape);
  return shape.kind == ShapeKind::kRowMajor && cursor.dynamic ? r.module.types[type].element : type;
}

}  // namespace

Cursor StartAt(Reader& r, const Root& root) {
  const Shape& shape = r.shapes[root.shape];
  if (shape.kind == ShapeKind::kVariable) return StartAt(r, {shape.variable, {}, InputAccessFlags(r, shape.variable)});
  if (shape.kind == ShapeKind::kBuiltin) return StartAt(r, TouchBuiltin(r, Shape(shape)));
  return {.pointer = root.pointer, .shape = root.shape, .access_flags = root.access_flags, .dynamic = {}};
}

bool NeedsConstantIndex(const Reader& r, const Cursor& cursor) {
  const ShapeKind kind = r.shapes[cursor.shape].kind;
  return kind == ShapeKind::kSplit || kind == ShapeKind::kScattered || kind == ShapeKind::kLanes;
}

uint32_t PartCount(Reader& r, const Cursor& cursor) {
  const Shape& shape = r.shapes[cursor.shape];
  const bool counted = shape.kind == ShapeKind::kRawStruct || shape.kind == ShapeKind::kScattered;
  return counted ? shape.number : r.module.types[shape.value].count;
}

Cursor Step(Reader& r, Cursor cursor, ValueId index) {
  if (!cursor.shape) {
    cursor.pointer = PartAt(r, cursor.pointer, index);
    return cursor;
  }
  const Shape shape = r.shapes[cursor.shape];
  switch (shape.kind) {
    case ShapeKind::kStruct:
    case ShapeKind::kRawStruct:
    case ShapeKind::kSplit:
    case ShapeKind::kScattered: return StepToListedPart(r, cursor, shape, index);
    case ShapeKind::kElements:
      cursor.pointer = r.b.Index(cursor.pointer, index);
      if (shape.wrapped) cursor.pointer = r.b.Part(cursor.pointer, 0);
      return WithShape(cursor, shape.element);
    case ShapeKind::kRowMajor:
      if (cursor.dynamic) return Step(r, Step(r, Transposed(cursor, shape), index), cursor.dynamic);
      cursor.dynamic = index;
      return cursor;
    case ShapeKind::kRawElements: return StepRawElement(r, WithShape(cursor, shape.element), index, shape.number);
    case ShapeKind::kLanes: return StepToLane(r, shape, index);
    default: return Plain(r.errors.Invalid({"a scalar is indexed"}));
  }
}

ValueId Load(Reader& r, const Cursor& cursor) {
  if (!cursor.shape) {
    return ir::IsPointer(r.module[cursor.pointer].space) ? r.b.Load(cursor.pointer, cursor.access_flags)
                                                         : cursor.pointer;
  }
  const Shape shape = r.shapes[cursor.shape];
  switch (shape.kind) {
    case ShapeKind::kAtomic: return r.b.Reinterpret(r.b.Emit(Op::AtomicLoad, {cursor.pointer}), shape.value);
    case ShapeKind::kRawScalar: return LoadRawScalar(r, cursor, shape.spirv_type);
    case ShapeKind::kLanes: return LoadLanes(r, shape);
    case ShapeKind::kPointSize: return r.b.Load(shape.variable);
    case ShapeKind::kRowMajor:
      if (!cursor.dynamic) return r.b.Emit(Op::Transpose, shape.value, {Load(r, Transposed(cursor, shape))});
      break;
    case ShapeKind::kRawStruct:
      if (shape.number == 0) return r.b.Zero(ValueType(r, shape));
      break;
    default: break;
  }
  return BuildFromParts(r, TypeAt(r, cursor), !NeedsConstantIndex(r, cursor),
                        [&](ValueId index) { return Load(r, Step(r, cursor, index)); });
}

void Store(Reader& r, const Cursor& cursor, ValueId value) {
  if (r.read_only_view && r.module[cursor.pointer].space == ir::Space::kStorage) RefuseVertexWrite(r);
  if (!cursor.shape) return r.b.Store(cursor.pointer, value, cursor.access_flags);
  const Shape shape = r.shapes[cursor.shape];
  const TypeId type = TypeAt(r, cursor);
  if (r.b.TypeOf(value) != type) {
    r.errors.Invalid({"a value is stored through a pointer to another type"});
    return;
  }
  switch (shape.kind) {
    case ShapeKind::kAtomic:
      r.b.Emit(Op::AtomicStore,
               {cursor.pointer, r.b.Reinterpret(value, r.module.types[r.b.TypeOf(cursor.pointer)].element)});
      return;
    case ShapeKind::kRawScalar: return StoreRawScalar(r, cursor, shape.spirv_type, value);
    case ShapeKind::kLanes: return StoreLanes(r, shape, value);
    case ShapeKind::kPointSize: return StorePointSize(r, shape.variable, value);
    case ShapeKind::kRowMajor:
      if (cursor.dynamic) break;
      {
        const ir::Type& matrix = r.module.types[type];
        const TypeId transposed =
            ir::MatrixOf(ir::VectorOf(ir::ScalarOf(type), matrix.count), ir::Lanes(matrix.element));
        return Store(r, Transposed(cursor, shape), r.b.Emit(Op::Transpose, transposed, {value}));
      }
    case ShapeKind::kRawStruct:
      if (shape.number == 0) return;
      break;
    default: break;
  }
  ForEachPart(r, type, !NeedsConstantIndex(r, cursor), [&](ValueId index) {
    const ValueId part = PartAt(r, value, index);
    Store(r, Step(r, cursor, index), part);
  });
}

}  // namespace tincture::spirv
