// Reads a type's layout decorations as plain byte offsets: for memory that is an array of words, which can express any
// layout, and for reflection.
#ifndef TINCTURE_SPIRV_READER_MEMORY_RAW_LAYOUT_H_
#define TINCTURE_SPIRV_READER_MEMORY_RAW_LAYOUT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "base/hash_map.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/layout.h"

namespace tincture::spirv {

struct RawLayout {
  ShapeId shape;
  // In bytes, saturating at 32 bits. A runtime array counts for nothing in the first and one element in the second.
  uint32_t size = 0;
  uint32_t least_size = 0;
  uint32_t align = 1;  // That every scalar in it needs, to lie within one word or on whole words.
};

// kVolatile and kCoherent, for a variable or for any member of a struct that is so decorated.
uint32_t AccessFlagsOf(const Binary& binary, uint32_t id);

// The bytes of a number or of a vector of numbers, which lies alike under every layout. Zero for another type.
uint32_t BytesOfNumbers(const Binary& binary, uint32_t type);

class RawLayouts {
 public:
  // Memory that no host sees has no decorations, and is packed as tightly as its scalars allow.
  RawLayouts(Context& context, Shapes& shapes, bool is_packed = false)
      : r(context), shapes_(shapes), is_packed_(is_packed) {}

  bool is_packed() const { return is_packed_; }

  RawLayout Of(uint32_t type, MatrixLayout matrix = {});
  // A block's members as the host sees them.
  std::vector<ir::HostMember> DescribeMembers(uint32_t type);

 private:
  RawLayout Make(uint32_t type, MatrixLayout matrix);
  RawLayout Array(Instruction inst, MatrixLayout matrix);
  RawLayout Scalar(uint32_t type);
  RawLayout Elements(uint32_t type, RawLayout element, uint32_t count, uint32_t stride);
  RawLayout Matrix(Instruction inst, MatrixLayout matrix);
  RawLayout Struct(Instruction inst);
  ShapeId AddShape(ShapeKind kind, uint32_t type, ShapeId element = {}, uint32_t number = 0);
  std::string TypeText(uint32_t type);

  Context& r;
  Shapes& shapes_;
  bool is_packed_;
  NumberMap known_;  // By type, positions from 1 in `made_`.
  std::vector<RawLayout> made_;
  uint32_t described_members_ = 0;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_RAW_LAYOUT_H_
