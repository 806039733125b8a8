// Replaces the built-in inputs that WebGPU lacks and that nothing else can give.
// Before: a stage may have any of those in the table below.
// After:  each is a constant, but for the test for a helper, which is true after a Discard. Only the device index is
//         exact, since WebGPU has one device. Those that no constant comes near are refused.
#include <algorithm>
#include <array>
#include <optional>

#include "lower/control/demotion.h"
#include "lower/interface/passes.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

struct MissingInput {
  ir::Builtin builtin;
  double value;
  std::optional<Approximation> approximation;
  std::string_view feature;
};

constexpr auto kMissingInputs = std::to_array<MissingInput>({
    {ir::Builtin::kDeviceIndex, 0, std::nullopt, ""},
    {ir::Builtin::kPointCoord, 0.5, Approximation::kPointCoord, "point coordinates"},
    {ir::Builtin::kHelperInvocation, 0, Approximation::kHelperInvocation, "test for helper invocations"},
    {ir::Builtin::kClipDistances, 0, Approximation::kClipDistanceInput, "clip distances as inputs"},
    {ir::Builtin::kCullDistances, 0, Approximation::kCullDistance, "cull distances"},
    {ir::Builtin::kLayer, 0, Approximation::kLayer, "layered rendering"},
    {ir::Builtin::kViewportIndex, 0, Approximation::kLayer, "viewport arrays"},
    {ir::Builtin::kShadingRate, 0, Approximation::kShadingRate, "variable shading rates"},
    {ir::Builtin::kFragSize, 1, Approximation::kShadingRate, "fragment density maps"},
    {ir::Builtin::kFragInvocationCount, 1, Approximation::kShadingRate, "fragment density maps"},
    {ir::Builtin::kBaryCoord, 0, std::nullopt, "barycentric coordinates"},
    {ir::Builtin::kBaryCoordLinear, 0, std::nullopt, "barycentric coordinates"},
    {ir::Builtin::kFullyCovered, 0, std::nullopt, "conservative rasterization"},
});

const MissingInput* FindMissingInput(ir::Builtin builtin) {
  const auto found = std::ranges::find(kMissingInputs, builtin, &MissingInput::builtin);
  return found == kMissingInputs.end() ? nullptr : &*found;
}

}  // namespace

void LowerMissingInputs(ir::Module& module, Diagnostics& diagnostics) {
  const auto is_missing = [](ir::Builtin builtin) {
    return (Info(builtin).in_webgpu & ir::kEveryInput) == 0 && FindMissingInput(builtin) != nullptr;
  };
  for (const ir::ValueId input : ListedBuiltins(module, ir::Space::kInput, is_missing)) {
    const MissingInput& missing = *FindMissingInput(module.GlobalOf(input).io.builtin);
    DemotionFlag demotion("demoted");
    ReplaceInput(module, input, [&](ir::Builder& b, uint32_t /*flags*/) {
      if (missing.approximation) {
        const bool has_exact_form = missing.builtin == ir::Builtin::kPointCoord && module.MayHave(ir::Feature::kLinked);
        diagnostics.Approximate(*missing.approximation, b.source(),
                                {"WebGPU has no ", missing.feature, NameInBrackets(module, input)},
                                {has_exact_form ? "--points-as-quads gives them exactly" : ""});
      } else if (!missing.feature.empty()) {
        diagnostics.Unsupported(b.source(), {"WebGPU has no ", missing.feature, NameInBrackets(module, input)});
      }
      const ir::ValueId demoted = missing.builtin == ir::Builtin::kHelperInvocation ? demotion.Load(b) : ir::ValueId{};
      if (demoted) return demoted;
      return missing.value == 0 ? b.Zero(b.TypeOf(input)) : b.Number(b.TypeOf(input), missing.value);
    });
    demotion.AddStores(module);
  }
}

}  // namespace tincture::lower
