// The operands of instructions on images in the types that the IR's operations take, and their results in SPIR-V's.
// A function that takes an id or a value gives "none" for none.
#ifndef TINCTURE_SPIRV_READER_IMAGES_IMAGE_OPERANDS_H_
#define TINCTURE_SPIRV_READER_IMAGES_IMAGE_OPERANDS_H_

#include <cstdint>

#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// The optional operands. Zero if absent.
struct OperandIds {
  uint32_t mask = 0;
  uint32_t bias = 0;
  uint32_t level = 0;
  uint32_t dx = 0;
  uint32_t dy = 0;
  uint32_t offset = 0;   // Constant or not.
  uint32_t offsets = 0;  // Likewise.
  uint32_t sample = 0;
  uint32_t min_level = 0;
};
// Reads the mask at word `first` and what follows it.
OperandIds ReadOperandIds(Context& r, Instruction inst, uint32_t first);

// Lanes of a scalar or vector. It takes them from where a constructor took them.
ValueId LanesOf(Context& r, ValueId vector, uint32_t first, uint32_t count);
// An operand of any width as f32, or as i32 or u32.
ValueId FloatOperand(Context& r, uint32_t id);
ValueId IntegerOperand(Context& r, uint32_t id);
// An integer operand as `scalar`, and extended as that says if it is narrow.
ValueId ExtendedOperand(Context& r, uint32_t id, TypeId scalar);
// An array of four vec2<i32>.
ValueId FourOffsets(Context& r, uint32_t id);
// Four lanes, whatever the format has.
ValueId WrittenTexel(Context& r, uint32_t id, TypeId component);

// A texel, or the answer to a query, as a value of a SPIR-V type.
ValueId ToResult(Context& r, ValueId value, uint32_t type);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_IMAGES_IMAGE_OPERANDS_H_
