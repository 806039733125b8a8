// A shape says how a value is kept in memory where WGSL cannot keep it as it is: with other strides, transposed,
// as atomics, as raw words, or spread over several variables. spirv/reader/memory/memory.h walks shapes.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SHAPE_H_
#define TINCTURE_SPIRV_READER_MEMORY_SHAPE_H_

#include <cstdint>
#include <string_view>

#include "ir/types.h"

namespace tincture::spirv {

using ShapeId = Id<struct ShapeTag>;  // "None" is the plain shape: what is stored is the value itself.

enum class ShapeKind : uint8_t {
  kPlain,
  kStruct,    // Members are `parts`, each at member `at` of the stored struct.
  kElements,  // Lanes, columns or elements are those of a stored array, each perhaps `wrapped` in a padding struct.
  kSplit,     // Lanes or elements are consecutive members of the enclosing struct. It is read-only.
  kRowMajor,  // A matrix whose transpose is stored, in the shape `element`.
  kAtomic,    // A scalar in an atomic.
  // In a buffer that is an array of words.
  kRawStruct,    // Members are `number` `parts`, each `at` bytes in.
  kRawElements,  // They are `number` bytes apart.
  kRawScalar,
  // Shader IO.
  kScattered,  // Members, columns or elements are `number` `parts`, each of which names its own variable.
  kVariable,   // All of `variable`.
  kLanes,      // The lanes of `variable` from `number` on, converted if its integers have the other signedness.
  kBuiltin,    // The SPIR-V built-in `number`, which is declared when it is first touched.
  kPointSize,  // Like kVariable, but WebGPU only honours a store of 1.
};

struct ShapePart {
  ShapeId shape;
  uint32_t at = 0;
};

struct Shape {
  ShapeKind kind = ShapeKind::kPlain;
  bool wrapped = false;
  bool is_output = false;  // Of a built-in, as is the next.
  bool invariant = false;
  ir::TypeId value;         // The type of the value, or else
  uint32_t spirv_type = 0;  // the SPIR-V type, where asking early might refuse a part that is never used.
  ShapeId element;
  uint32_t first_part = 0;  // In Reader::shape_parts.
  uint32_t number = 0;
  ir::ValueId variable;
  std::string_view name;  // Of a built-in.
};

// How a type is kept in WGSL's structs and arrays.
struct Layout {
  ir::TypeId stored;  // "None" if they cannot express it.
  ShapeId shape;
};

// How a type is kept in raw words.
struct RawLayout {
  ShapeId shape;
  uint64_t size = 0;   // In bytes, saturating at 32 bits, and counting nothing for a runtime array.
  uint32_t align = 1;  // That every scalar in it needs, to lie within one word or on whole words.
  bool has_narrow_scalars = false;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SHAPE_H_
