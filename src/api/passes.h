// The one list of passes that lead from the reader's IR to what a writer takes.
#ifndef TINCTURE_API_PASSES_H_
#define TINCTURE_API_PASSES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture {

// A pass takes a module that verifies and leaves one that verifies. Where it refuses something, it leaves a
// placeholder of the right type.
struct Pass {
  enum class When : uint8_t {
    kAlways,
    kWebGpu,     // The output has WebGPU's interface and features, in whatever language.
    kImages,     // The same, and the module has images or samplers.
    kTarget,     // The same as kWebGpu, for a given device.
    kWgsl,       // The output is WGSL.
    kSpirv,      // The output is SPIR-V.
    kLinked,     // The module is the stages of one pipeline.
    kCluttered,  // A pass has left clutter since the last optimisation.
    kUnswept,    // Or dead code.
  };
  enum class Leaves : uint8_t {
    kAsFound,
    kClutter,   // Whenever it adds an instruction.
    kDeadCode,  // The same, but nothing that would fold.
    kOptimised,
  };

  std::string_view name;
  When when;
  void (*run)(ir::Module&, const Options&, Diagnostics&);
  Leaves leaves = Leaves::kAsFound;
};

// In the order in which they run.
std::span<const Pass> Passes();
// The two parts of that list. The reflection describes the module between them, since a host sets up nothing for what
// hardening adds.
std::span<const Pass> LoweringPasses();
std::span<const Pass> HardeningPasses();

// Runs those that the options call for, until a fatal error or until `goes_on`, which is asked after each, says no.
void RunPasses(std::span<const Pass> passes, ir::Module& module, const Options& options, Diagnostics& diagnostics,
               std::optional<absl::FunctionRef<bool(const Pass&)>> goes_on = std::nullopt);

}  // namespace tincture

#endif  // TINCTURE_API_PASSES_H_
