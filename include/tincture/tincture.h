// Translates SPIR-V to WGSL, or to hardened SPIR-V. Calls share no state, so any number may run at once. They throw
// nothing, accept any bytes, and give the same result for the same input and options on every platform.
#ifndef TINCTURE_TINCTURE_H_
#define TINCTURE_TINCTURE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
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
  std::string source_map;  // JSON, if Options::source_map asks for it.
};

// `spirv` is a module of version 1.0 to 1.6, in either byte order.
TINCTURE_API Result Translate(std::span<const uint32_t> spirv, const Options& options = {});

// Writes the stages of one pipeline as one WGSL module, fitted to each other and to Options::link: a vertex and a
// fragment shader in either order, or one compute or vertex shader. `second` is empty if `first` holds them all.
// The reflection has a `pipeline`. See docs/linking.md.
TINCTURE_API Result Link(std::span<const uint32_t> first, std::span<const uint32_t> second,
                         const Options& options = {});

class Pool;

// Translate() and Link() for a caller with many shaders. It keeps its scratch memory from one call to the next, and
// nothing else, so the results are those of the plain calls. They do not refer to it. Give each thread its own.
class Translator {
 public:
  TINCTURE_API Translator();
  TINCTURE_API Translator(Translator&& other) noexcept;
  TINCTURE_API Translator& operator=(Translator&& other) noexcept;
  TINCTURE_API ~Translator();

  TINCTURE_API Result Translate(std::span<const uint32_t> spirv, const Options& options = {});
  TINCTURE_API Result Link(std::span<const uint32_t> first, std::span<const uint32_t> second,
                           const Options& options = {});

  // What it keeps: at most four times what the most demanding call had in use at once.
  TINCTURE_API size_t HeldBytes() const;
  // Frees that. The translator stays usable.
  TINCTURE_API void Release();

 private:
  std::unique_ptr<Pool> pool_;
};

}  // namespace tincture

#endif  // TINCTURE_TINCTURE_H_
