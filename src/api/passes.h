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
  // A pass runs if all of its conditions hold. They spare most modules the calls of passes for what is rare.
  enum When : uint16_t {
    kAlways = 0,
    // Of the options.
    kWebGpu = 1 << 0,           // The output has WebGPU's interface and features, in whatever language.
    kTarget = 1 << 1,           // The same, for a given device.
    kWgsl = 1 << 2,             // The output is WGSL.
    kSpirv = 1 << 3,            // The output is SPIR-V.
    kNative = 1 << 4,           // It has the interface of its input.
    kResourceOptions = 1 << 5,  // Some resource has options of its own.
    // Of the module. A pass that makes one of these true adds an instruction.
    kLinked = 1 << 6,  // It is the stages of one pipeline.
    kOverrides = 1 << 7,
    kModes = 1 << 8,         // An entry point has execution modes.
    kRareBuiltins = 1 << 9,  // Those of subgroups, and those that WebGPU lacks or has in another form.
    kImmediates = 1 << 10,
    kImages = 1 << 11,       // Or samplers.
    kRareImages = 1 << 12,   // Arrays of handles, and all but sampled 2D and cube images with one sample.
    kRareNumbers = 1 << 13,  // Of another width than 32 bits.
    // Of the earlier passes.
    kCluttered = 1 << 14,  // One has left clutter since the last optimisation.
    kUnswept = 1 << 15,    // One has left clutter or dead code since then.
  };
  enum class Leaves : uint8_t {
    kAsFound,
    kClutter,   // Whenever it adds an instruction.
    kDeadCode,  // The same, but nothing that would fold.
    kOptimised,
    kNoPlaceholder,  // It only checks, so no later pass runs on what it refuses.
  };

  std::string_view name;
  uint32_t when;  // A set of When.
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
