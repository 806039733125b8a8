// How closely the parts of a buffer may lie. It is a rule of the IR's types, like the alignments of ir/types.h: whoever
// lays out a buffer asks here, and the verifier holds uniform buffers to it.
#ifndef TINCTURE_IR_PACKING_H_
#define TINCTURE_IR_PACKING_H_

#include <cstdint>

#include "ir/module.h"

namespace tincture::ir {

enum class Packing : uint8_t {
  kTight = 1,    // A part needs only its own alignment.
  kInRows = 16,  // Arrays, structs and matrices, and their elements and columns, also start rows of this many bytes.
};

// Whether memory has the forms that Vulkan gives it. Buffers may then hold 8- and 16-bit integers, start with a gap and
// share a binding, a variable keeps its declared access, and an override may size any array.
inline bool KeepsMemory(const Module& module) { return module.MayHave(Feature::kNativeInterface); }
// Whether WordsAt points to a number of any type.
inline bool KeepsAddresses(const Module& module) { return module.MayHave(Feature::kKeptAddresses); }

// Unless memory is kept, immediates may become a uniform buffer.
inline Packing PackingOf(const Module& module, Space space) {
  const bool has_rows = space == Space::kUniform || (space == Space::kImmediate && !KeepsMemory(module));
  return has_rows && !module.MayHave(Feature::kStandardUniformLayout) ? Packing::kInRows : Packing::kTight;
}

// For a uniform buffer of the input whose array does not lie in rows. Kept memory may do what its input does.
inline void NoteTightStride(Module& module) {
  if (KeepsMemory(module)) module.contents.Add(Feature::kStandardUniformLayout);
}

// Whether an array, a struct or a matrix may lie at this offset, or have this stride.
constexpr bool Allows(Packing packing, uint32_t bytes) { return (bytes & (static_cast<uint32_t>(packing) - 1)) == 0; }

// The room that one of this size takes.
constexpr uint64_t PackedSize(Packing packing, uint64_t size) {
  const uint64_t rest = static_cast<uint64_t>(packing) - 1;
  return (size + rest) & ~rest;
}

}  // namespace tincture::ir

#endif  // TINCTURE_IR_PACKING_H_
