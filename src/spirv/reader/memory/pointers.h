// Pointers that are more than a path from a variable: those that are values, and those that see memory as another type.
//
// A buffer address is a u64. A variable pointer is a vec2<u32>: a byte offset, and the number of the variable, which
// is then laid out in words; null is zero. Above that number lies the index, if the variable is an array of buffers.
// A pointer stays a place until its value is asked for.
#ifndef TINCTURE_SPIRV_READER_MEMORY_POINTERS_H_
#define TINCTURE_SPIRV_READER_MEMORY_POINTERS_H_

#include <bit>
#include <cstdint>

#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/places.h"
#include "spirv/reader/memory/raw/layout.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {

inline uint32_t VariableNumberBits(const Binary& binary) {
  return static_cast<uint32_t>(std::bit_width(binary.variables.size()));
}

class Pointers final : public PointerSource {
 public:
  Pointers(Context& context, Places& places, const Shapes& shapes, Variables& variables)
      : r(context), places_(places), shapes_(shapes), variables_(variables) {
    context.values.SetPointerSource(*this);
  }

  ValueId ValueOf(uint32_t pointer) override;
  // The place of a pointer through which a value of this type is read or written.
  PlaceId PlaceAs(uint32_t pointer, uint32_t type) {
    const PlaceId place = places_.Of(pointer);
    return r.binary.has_untyped_pointers && r.binary.Pointee(r.binary.TypeOf(pointer)) == 0 ? View(place, pointer, type)
                                                                                            : place;
  }
  // The same for a pointer to any type, which needs memory that is laid out as words.
  PlaceId View(PlaceId place, uint32_t pointer, uint32_t type);
  // How a type lies in the memory that a pointer points into.
  RawLayout LayoutAt(uint32_t pointer, uint32_t type);

  // These define their results. The first is for any chain that is untyped or moves its base.
  void ReadChain(Instruction inst);
  void ReadCast(Instruction inst);
  void ReadComparison(Instruction inst);

 private:
  struct Position {
    ValueId address;
    ShapeId shape;
  };

  PlaceId Displace(const Chain& chain);
  uint32_t StrideOf(uint32_t pointer, uint32_t pointee);
  Position PositionOf(PlaceId id);
  Position PositionOfBuffer(uint32_t variable, ValueId index);
  Position PositionOfPart(Position whole, ValueId index);
  ValueId Advance(ValueId address, ValueId count, uint32_t stride);

  Context& r;
  Places& places_;
  const Shapes& shapes_;
  Variables& variables_;
  bool is_finding_value_ = false;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_POINTERS_H_
