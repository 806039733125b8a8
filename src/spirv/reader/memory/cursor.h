// A cursor is a position in memory, part of the way along a place's path. It knows how to step further, load and store.
#ifndef TINCTURE_SPIRV_READER_MEMORY_CURSOR_H_
#define TINCTURE_SPIRV_READER_MEMORY_CURSOR_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

struct Cursor {
  ValueId pointer;  // Or a value, once what is being read has been loaded.
  ShapeId shape;
  uint32_t access_flags = 0;
  // In raw words, the position is `at + dynamic * unit` bytes. In a split vector or array, `at` is its first member.
  // In a row-major matrix, `dynamic` is the column, once one is chosen.
  uint32_t at = 0;
  ValueId dynamic;
  uint32_t unit = 0;
};

Cursor StartAt(Reader& r, const Root& root);
// Whether Step needs a constant index here.
bool NeedsConstantIndex(const Reader& r, const Cursor& cursor);
uint32_t PartCount(Reader& r, const Cursor& cursor);
Cursor Step(Reader& r, Cursor cursor, ValueId index);
ValueId Load(Reader& r, const Cursor& cursor);
void Store(Reader& r, const Cursor& cursor, ValueId value);

inline ValueId RefuseVertexWrite(Reader& r) {
  return r.errors.Unsupported({"writable storage buffers in vertex shaders"});
}

// For shapes in raw words.
Cursor StepRawElement(Reader& r, Cursor cursor, ValueId index, uint32_t stride);
ValueId RawWordPointer(Reader& r, const Cursor& cursor);
ValueId LoadRawScalar(Reader& r, const Cursor& cursor, uint32_t type);
void StoreRawScalar(Reader& r, const Cursor& cursor, uint32_t type, ValueId value);
ValueId RawArrayLength(Reader& r, const Cursor& cursor, uint32_t stride);

// Calls `use` with the cursor at a place, and gives its result, which has the type `result`. Where the place depends
// on a choice or on an index into separate variables, it calls `use` under each case.
ValueId AtPlace(Reader& r, PlaceId place, TypeId result, absl::FunctionRef<ValueId(const Cursor&)> use);
ValueId LoadPlace(Reader& r, PlaceId place, TypeId type, uint32_t access_flags);
void StorePlace(Reader& r, PlaceId place, ValueId value, uint32_t access_flags);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_CURSOR_H_
