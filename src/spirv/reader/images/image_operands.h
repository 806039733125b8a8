// What the instructions on images have in common: their operands in WGSL's types, and their results in SPIR-V's.
#ifndef TINCTURE_SPIRV_READER_IMAGES_IMAGE_OPERANDS_H_
#define TINCTURE_SPIRV_READER_IMAGES_IMAGE_OPERANDS_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// The optional operands, as ids. Zero if absent.
struct ImageOperands {
  uint32_t mask = 0;
  uint32_t bias = 0;
  uint32_t lod = 0;
  uint32_t dx = 0;
  uint32_t dy = 0;
  uint32_t offset = 0;   // Constant or not.
  uint32_t offsets = 0;  // Likewise.
  uint32_t sample = 0;
  uint32_t min_lod = 0;
};

// One image, or one of an array of them.
struct Image {
  Handle* handle = nullptr;  // Null after an error.
  ValueId index;             // Selects a global, or is "none".
  ValueId layer;             // In place of `index`, for an array that became layers.
};

Image UseImage(Reader& r, ResourceRef resource);
// Reads the mask at word `first` and what follows it, and applies what they say about the image's sign.
ImageOperands ReadImageOperands(Reader& r, Instruction inst, uint32_t first, Handle& image);
// Gives `emit(global)`, of the type `result`, for the element that the image's index selects.
ValueId WithImage(Reader& r, const Image& image, TypeId result, absl::FunctionRef<ValueId(ValueId)> emit);
// Calls a texture builtin with those of the arguments that are not "none".
ValueId CallTexture(Reader& r, Op op, TypeId result, ir::Values args);

// Lanes of a scalar or vector. It takes them from where a constructor took them.
ValueId LanesOf(Reader& r, ValueId vector, uint32_t first, uint32_t count);
// An operand of any width as f32, or as i32 or u32. "None" for no id.
ValueId FloatOperand(Reader& r, uint32_t id);
ValueId IntegerOperand(Reader& r, uint32_t id);
// An integer operand as `scalar`, and extended as that says if it is narrow.
ValueId ExtendedOperand(Reader& r, uint32_t id, TypeId scalar);
// The image's own axes of a coordinate, offset or gradient, with `y` added for a 1D image that became 2D.
ValueId AxesOf(Reader& r, const Handle& image, ValueId vector, double y = 0);
// Whether it is a constant with every lane zero.
bool IsZero(const Reader& r, ValueId value);

// What WGSL reads from the image: f32 from a depth texture, else four components.
TypeId TexelType(const Handle& image);
// A texel, or the answer to a query, as a value of a SPIR-V type. A depth is widened to (depth, 0, 0, 1).
ValueId ToResult(Reader& r, ValueId value, uint32_t type);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_IMAGES_IMAGE_OPERANDS_H_
