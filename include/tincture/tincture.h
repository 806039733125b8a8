// Translates SPIR-V to WGSL, or to hardened SPIR-V. Calls share no state, so any number may run at once. They throw
// nothing, accept any bytes, and give the same result for the same input and options on every platform.
#ifndef TINCTURE_TINCTURE_H_
#define TINCTURE_TINCTURE_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tincture/diagnostic.h"
#include "tincture/export.h"
#include "tincture/options.h"
#include "tincture/reflection.h"

namespace tincture {

struct Result {
  bool ok = false;              // If not, there is no output and `diagnostics` has an error.
  std::string text;             // For Format::kWgsl and Format::kIr.
  std::vector<uint32_t> words;  // For Format::kSpirv.
  Reflection reflection;        // If Options::reflect asks for it.
  std::vector<Diagnostic> diagnostics;
};

// `spirv` is a module of version 1.0 to 1.6, in either byte order.
TINCTURE_API Result Translate(std::span<const uint32_t> spirv, const Options& options = {});

// Writes the stages of one pipeline as one WGSL module, fitted to each other and to Options::link: a vertex and a
// fragment shader in either order, or one compute or vertex shader. `second` is empty if `first` holds them all.
// The reflection has a `pipeline`. See docs/linking.md.
TINCTURE_API Result Link(std::span<const uint32_t> first, std::span<const uint32_t> second,
                         const Options& options = {});

}  // namespace tincture

#endif  // TINCTURE_TINCTURE_H_
