// Shader inputs and outputs. Each scalar or vector at a location, and each built-in, is a global of its own; a SPIR-V
// variable is a shape over them, so no copies are made on entry or exit.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_LOCATIONS_H_
#define TINCTURE_SPIRV_READER_INTERFACE_LOCATIONS_H_

#include <cstdint>
#include <span>

#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

// Gives roots to the Input and Output variables among `interface`, and lists those at locations in the entry point.
void DeclareIo(Context& r, Shapes& shapes, Variables& variables, std::span<const uint32_t> interface,
               ir::EntryPoint& entry_point);
// At the start of an entry point's function: stores the initializers of its outputs.
void InitializeOutputs(Context& r, Memory& memory, std::span<const uint32_t> interface);

// GLSL.std.450's InterpolateAtCentroid, InterpolateAtSample or InterpolateAtOffset.
ValueId EmitInterpolateAt(Context& r, Memory& memory, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_LOCATIONS_H_
