// Shader inputs and outputs. Each scalar or vector at a location, and each built-in, is a global of its own; a SPIR-V
// variable is a shape over them, so no copies are made on entry or exit.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_IO_H_
#define TINCTURE_SPIRV_READER_INTERFACE_IO_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// Gives roots to the Input and Output variables among `interface`, and lists those at locations in the entry point.
void DeclareIo(Reader& r, std::span<const uint32_t> interface, ir::EntryPoint& entry_point);
// At the start of an entry point's function: stores the initializers of its outputs.
void InitializeOutputs(Reader& r, std::span<const uint32_t> interface);

// Numbers for kBuiltin shapes that stand for inputs at locations which WebGPU cannot give.
inline constexpr uint32_t kWideInput = UINT32_MAX, kPerVertexInput = UINT32_MAX - 1;

// What a kBuiltin shape stands for. A built-in is declared, approximated or refused only when it is touched.
Root TouchBuiltin(Reader& r, const Shape& shape);
// The flags for loads of an input. Reading one that is per sample makes the shader run per sample, even if the value
// then goes unused, so such loads are kept.
inline uint32_t InputAccessFlags(const Reader& r, ValueId variable) {
  if (r.module[variable].space != ir::Space::kInput) return 0;
  const ir::Io& io = r.module.GlobalOf(variable).io;
  return io.builtin == ir::Builtin::kSampleIndex || io.sampling == ir::Sampling::kSample ? ir::kVolatile : 0;
}
void StorePointSize(Reader& r, ValueId variable, ValueId size);
// The private bool that says that this invocation has been demoted to a helper.
ValueId DemotedFlag(Reader& r);
// Whether this names an override that stands for a built-in.
bool IsBuiltinOverride(std::string_view name);
// The output global of a built-in, as Reader::BuiltinInput gives an input.
ValueId BuiltinOutput(Reader& r, ir::Builtin builtin);

// After all functions: lists each entry point's built-ins, and adds what WebGPU needs on entry and exit.
void FinishIo(Reader& r);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_IO_H_
