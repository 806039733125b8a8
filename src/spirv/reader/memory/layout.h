// Finds IR types that put every byte of a buffer where the SPIR-V's decorations put it, and the shapes that lead into
// them. The IR has no attribute for a stride or for row-major order, and aligns as ir/types.h and ir/packing.h say.
#ifndef TINCTURE_SPIRV_READER_MEMORY_LAYOUT_H_
#define TINCTURE_SPIRV_READER_MEMORY_LAYOUT_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "base/hash_map.h"
#include "ir/packing.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/shapes.h"

namespace tincture::spirv {

struct Layout {
  TypeId stored;  // "None" if structs and arrays cannot express it; see spirv/reader/memory/raw/layout.h.
  ShapeId shape;
};

// The decorations of a member that reach through its arrays to its matrices.
struct MatrixLayout {
  uint32_t stride = 0;
  bool row_major = false;
};
inline MatrixLayout MatrixLayoutOf(const Binary& binary, uint32_t type, uint32_t member) {
  return {binary.MemberDecoration(type, member, SpvDecorationMatrixStride).value_or(0),
          binary.MemberDecoration(type, member, SpvDecorationRowMajor).has_value()};
}

class Layouts {
 public:
  Layouts(Context& context, Shapes& shapes) : r(context), types_(context.module.types), shapes_(shapes) {}

  // `block` is a struct.
  Layout Of(uint32_t block, ir::Space space);

 private:
  struct Request {
    bool packed = false;  // Vectors are wanted as arrays.
    MatrixLayout matrix;
    uint32_t min_size = 0;  // For a struct in an array: the stride.
    // Where memory is kept: the bytes up to the next member or element. Zero at the end of the block.
    uint32_t room = 0;
  };
  // A member on its way into a stored struct.
  struct Field {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t split_stride = 0;
    Layout layout;
  };
  using Fields = SmallVector<Field, 8>;

  Layout Find(uint32_t type, Request request);
  Layout Remembered(Instruction inst, Request request);
  template <class Make>
  Layout Memo(char kind, uint32_t a, uint32_t b, uint32_t c, Make make);
  Layout ScalarOrVector(TypeId value, Request request);
  Layout Matrix(TypeId value, Request request);
  Layout Array(Instruction inst, Request request);
  Layout WithinRoom(uint32_t type, Layout array, uint32_t room);
  template <class LayElement>
  Layout ElementsOrPacked(TypeId value, uint32_t stride, Request request, LayElement lay_element);
  Layout Elements(TypeId value, Layout element, uint32_t stride);
  TypeId Padded(TypeId element, uint32_t size);
  Layout Struct(Instruction inst, Request request);
  bool Fits(TypeId stored, uint32_t offset, uint64_t room) const;
  bool Fit(Instruction parent, Field& field, uint64_t room, Request request);
  bool Split(uint32_t type, MatrixLayout matrix, Field& field, uint64_t room);
  bool IsValueType(TypeId value, const Fields& fields, uint32_t min_size) const;
  Layout StoredStruct(uint32_t id, TypeId value, const Fields& fields, uint32_t min_size);
  ShapeId AddShape(ShapeKind kind, TypeId value, ShapeId element = {}, bool wrapped = false);

  Context& r;
  ir::Types& types_;
  Shapes& shapes_;
  ir::Packing packing_ = ir::Packing::kTight;
  StringMap known_{r.module.pool};  // Positions, from 1, in `made_`.
  TableStorage<Layout> made_{r.module.pool};
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_LAYOUT_H_
