// A cursor is a position in memory, part of the way along a place's path. Cursors steps it further, and loads and
// stores at it, whatever shape the memory has.
#ifndef TINCTURE_SPIRV_READER_MEMORY_CURSOR_H_
#define TINCTURE_SPIRV_READER_MEMORY_CURSOR_H_

#include <cstdint>

#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/shapes.h"
#include "spirv/reader/memory/sources.h"

namespace tincture::spirv {

struct Cursor {
  ValueId pointer;  // Or a value, once what is being read has been loaded.
  ShapeId shape;
  uint32_t access_flags = 0;
  // In raw words, the position is `at + dynamic * unit` bytes. In a split vector or array, `at` is its first member.
  // In a row-major matrix, `dynamic` is the column, once one is chosen.
  uint32_t at = 0;
  ValueId dynamic;
  uint16_t unit = 0;
  // In raw words: how many bytes may be moved at once, if that is less than a word.
  uint16_t piece = 0;
};

class Cursors {
 public:
  Cursors(Context& context, Shapes& shapes, BuiltinSource& builtins)
      : r(context), shapes_(shapes), builtins_(builtins) {}

  Cursor StartAt(const Root& root);
  // Whether Step needs a constant index here.
  bool NeedsConstantIndex(const Cursor& cursor) const;
  uint32_t PartCount(const Cursor& cursor) const;
  Cursor Step(Cursor cursor, ValueId index);
  ValueId Load(const Cursor& cursor);
  void Store(const Cursor& cursor, ValueId value);
  // Of the runtime array at the cursor.
  ValueId Length(const Cursor& cursor);

 private:
  Cursor StepToListedPart(Cursor cursor, const Shape& shape, ValueId index);
  TypeId TypeAt(const Cursor& cursor);
  ValueId KeptPointer(const Cursor& cursor);
  bool IsNarrowVector(const Shape& shape) const;

  Context& r;
  Shapes& shapes_;
  BuiltinSource& builtins_;
};

// A store that also tells the module if it is to a lane of a vector that other invocations can reach.
void StoreThrough(ir::Builder& b, ValueId pointer, ValueId value, uint32_t access_flags);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_CURSOR_H_
