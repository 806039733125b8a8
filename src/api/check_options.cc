// Implements api/check_options.h.
#include "api/check_options.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "api/option_words.h"
#include "base/nearest_name.h"

namespace tincture {
namespace {

using Text = std::string_view;

constexpr std::array kApproximationNames = {
    Text("all"),
#define APPROXIMATION(id, name, effect) Text(name),
#include "base/approximations.def"
#undef APPROXIMATION
};

// The nearest of `names`, or else all of them.
std::string HelpFor(Text typed, std::span<const Text> names) {
  std::string help = DidYouMean(typed, names);
  if (!help.empty()) return help;
  for (const Text name : names) help.append(help.empty() ? "the names are " : ", ").append(name);
  return help;
}

void CheckVarying(const Varying& varying, Diagnostics& diagnostics) {
  const auto check = [&](Text value, std::span<const Text> names, Text kind) {
    if (value.empty() || IsOneOf(names, value)) return;
    diagnostics.BadOption(0, {"varying ", varying.location, ": '", value, "' is not ", kind}, {HelpFor(value, names)});
  };
  check(varying.interpolation, kInterpolationNames, "an interpolation");
  check(varying.sampling, kSamplingNames, "a sampling");
  if (varying.components > 4) {
    diagnostics.BadOption(0, {"varying ", varying.location, ": '", varying.components, "' is not a width from 1 to 4"});
  }
}

void CheckSpirvOptions(const Options& options, Diagnostics& diagnostics) {
  static constexpr auto kNames = std::to_array<Text>({
#define WORKAROUND(function, name) name,
#include "base/workarounds.def"
#undef WORKAROUND
      "all"});
  for (const std::string& name : options.workarounds) {
    if (!IsOneOf(kNames, name))
      diagnostics.BadOption(0, {"there is no workaround '", name, "'"}, {HelpFor(name, kNames)});
  }
  constexpr uint32_t kMaxOffset = 65528;
  if (const uint32_t offset = options.depth_range_offset.value_or(0); offset % 4 != 0 || offset > kMaxOffset) {
    diagnostics.BadOption(0, {"the depth range's offset must be a multiple of 4, up to ", kMaxOffset});
  }
  if (options.trust_addresses && (options.spirv_interface != SpirvInterface::kNative || options.heaps != 0)) {
    diagnostics.BadOption(0, {"--trust-addresses needs --interface native, and no --heaps"});
  }
  if (options.spirv_interface != SpirvInterface::kNative) return;
  if (options.format == Format::kWgsl)
    diagnostics.BadOption(0, {"WGSL has no native interface"}, {"add --format spirv"});
  if (options.target) diagnostics.BadOption(0, {"a target is a WebGPU device, which has no native interface"});
}

// The environment reaches every way in which a test can call the library. The checks change no output.
bool WantsSelfChecks() {
#ifdef __EMSCRIPTEN__
  return false;
#else
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets it.
  static const bool kIsSet = std::getenv("TINCTURE_VERIFY_PASSES") != nullptr;
  return kIsSet;
#endif
}

}  // namespace

void CheckOptions(const Options& options, Diagnostics& diagnostics) {
  if (WantsSelfChecks()) diagnostics.CheckItself();
  for (const std::string& name : options.allow) {
    if (diagnostics.Allow(name)) continue;
    diagnostics.BadOption(0, {"there is no approximation '", name, "' to allow"}, {HelpFor(name, kApproximationNames)});
  }
  for (const Varying& varying : options.varyings) CheckVarying(varying, diagnostics);
  for (const ResourceOptions& resource : options.resources) {
    if (!resource.slot && resource.name.empty()) diagnostics.BadOption(0, {"a resource option names no resource"});
    if (!resource.format.empty() && !IsOneOf(kTexelFormatNames, resource.format)) {
      diagnostics.BadOption(0, {"'", resource.format, "' is not a WGSL texel format"},
                            {HelpFor(resource.format, kTexelFormatNames)});
    }
  }
  CheckSpirvOptions(options, diagnostics);
  if (options.source_map && options.format == Format::kSpirv) diagnostics.BadOption(0, {"only WGSL has a source map"});
  if (std::max(options.heap_slot.group, options.heap_slot.binding) > INT32_MAX) {
    diagnostics.BadOption(0, {"the heap's group and binding can be at most ", INT32_MAX});
  }
  if (options.array_binding_stride == 0) diagnostics.BadOption(0, {"the array binding stride is zero"});
}

}  // namespace tincture
