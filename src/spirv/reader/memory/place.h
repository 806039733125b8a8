// A place is what a SPIR-V pointer, texture or sampler stands for: a root and a path. Places emit nothing. Each load,
// store or call walks its place afresh, so a pointer needs no hoisting, and layout is dealt with in one walk.
#ifndef TINCTURE_SPIRV_READER_MEMORY_PLACE_H_
#define TINCTURE_SPIRV_READER_MEMORY_PLACE_H_

#include <cstdint>

#include "ir/types.h"

namespace tincture::spirv {

using PlaceId = Id<struct PlaceTag>;

// A SPIR-V id, to be looked up where it is used, or else an IR value.
struct Operand {
  uint32_t id = 0;
  ir::ValueId value;
};

enum class PlaceKind : uint8_t {
  kNone,
  kVariable,  // The module-scope variable `operand.id`.
  kLocal,     // The Local or pointer Param `operand.value`.
  kStep,      // Part `operand` of `base`.
  kChoice,    // `base` if `operand` is true, else `other`.
  kTagged,    // `base` if the Local `operand.value` holds the number `operand.id`, else `other`.
  kPair,      // The texture `base` with the sampler `other`.
};

struct Place {
  PlaceKind kind = PlaceKind::kNone;
  uint16_t depth = 0;
  PlaceId base;
  PlaceId other;
  Operand operand;
};

// One resource, or one of an array of them.
struct ResourceRef {
  uint32_t variable = 0;
  ir::ValueId index;  // Into the flattened array, as an i32 or u32. "None" if the variable is no array.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_PLACE_H_
