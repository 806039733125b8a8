// A shape says how a value is kept in memory where the IR's types cannot keep it as it is: with other strides,
// transposed, as raw words, or spread over several variables. spirv/reader/memory/cursor.h walks shapes.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SHAPES_H_
#define TINCTURE_SPIRV_READER_MEMORY_SHAPES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/types.h"

namespace tincture::spirv {

using ShapeId = Id<struct ShapeTag>;  // "None" is the plain shape: what is stored is the value itself.

enum class ShapeKind : uint8_t {
  kPlain,
  kStruct,    // Members are `parts`, each at member `at` of the stored struct.
  kElements,  // Lanes, columns or elements are those of a stored array, each perhaps `wrapped` in a padding struct.
  kSplit,     // Lanes, columns or elements are consecutive members of the enclosing struct. It is read-only.
  kRowMajor,  // A matrix whose transpose is stored, in the shape `element`.
  // In a buffer that is an array of words.
  kRawStruct,    // Members are `number` `parts`, each `at` bytes in.
  kRawElements,  // They are `number` bytes apart.
  kRawScalar,
  // Shader IO.
  kScattered,  // Members, columns or elements are `number` `parts`, each of which names its own variable.
  kVariable,   // All of `variable`.
  kBuiltin,    // The SPIR-V built-in `number`, which is declared when it is first touched.
};

struct ShapePart {
  ShapeId shape;
  uint32_t at = 0;
};

struct Shape {
  ShapeKind kind = ShapeKind::kPlain;
  bool wrapped = false;
  // Of a raw shape, as RawLayout has it, and what the decorations of a struct ask of loads and stores.
  uint8_t align = 0;
  uint8_t access_flags = 0;
  bool is_output = false;  // Of a built-in, as is the next.
  bool invariant = false;
  ir::TypeId value;         // The type of the value, or else
  uint32_t spirv_type = 0;  // the SPIR-V type, where asking early might refuse a part that is never used.
  ShapeId element;
  uint32_t first_part = 0;  // See Shapes::AddParts.
  uint32_t number = 0;
  ir::ValueId variable;
  std::string_view name;  // Of a built-in.
};

// A module-scope variable, or one element of an array of buffers, as the walk over its places begins.
struct Root {
  ir::ValueId pointer;  // Or the value itself, for a built-in that is computed.
  ShapeId shape;
  uint32_t access_flags = 0;  // For its loads and stores.
};

class Shapes {
 public:
  explicit Shapes(Pool* pool) : shapes_(pool, 1, 16), parts_(pool) {}

  // References last until the next Add.
  Shape& operator[](ShapeId shape) { return shapes_[shape]; }
  const Shape& operator[](ShapeId shape) const { return shapes_[shape]; }
  ShapeId Add(const Shape& shape) { return shapes_.Add(shape); }

  // For a row-major matrix, the shape of its transpose. Otherwise the shape itself.
  ShapeId AsStored(ShapeId shape) const {
    return shapes_[shape].kind == ShapeKind::kRowMajor ? shapes_[shape].element : shape;
  }

  // Gives the `first_part` for a shape with these parts.
  uint32_t AddParts(std::span<const ShapePart> list) {
    parts_.append(list);
    return static_cast<uint32_t>(parts_.size() - list.size());
  }
  ShapePart Part(const Shape& shape, uint32_t index) const { return parts_[shape.first_part + index]; }

 private:
  Table<ShapeId, Shape> shapes_;
  TableStorage<ShapePart> parts_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SHAPES_H_
