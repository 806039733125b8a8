// Implements lower/interface/stand_ins.h.
#include "lower/interface/stand_ins.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

namespace tincture::lower {
namespace {

// Returns the default, or "none". A pipeline that is linked for a target must be one that its reflection alone can
// create, unless the user asked for what needs the value.
ir::ValueId ReportStandIn(const StandIn& stand_in, ir::TypeId type, ir::Builder& b, const Options& options,
                          Diagnostics& diagnostics) {
  const std::string message =
      StrCat({"WebGPU gives shaders no ", stand_in.words, ", so it is the override '", stand_in.name, "'"});
  const bool is_asked_for = stand_in.name == kViewportWidth.name || stand_in.name == kViewportHeight.name;
  if (options.target && b.module().MayHave(ir::Feature::kLinked) && !is_asked_for) {
    diagnostics.Approximate(Approximation::kDrawState, b.source(), {message, ", which the pipeline needs a value for"},
                            {"give it with --overrides ", stand_in.name, "=N"});
    return b.Number(type, stand_in.name == kSampleCount.name ? 1 : 0);
  }
  diagnostics.HostDuty(b.source(), {message, ", with no default"},
                       {"set it when you create a pipeline, or fix it with --overrides ", stand_in.name, "=N"});
  return {};
}

}  // namespace

std::optional<double> GivenFor(const StandIn& stand_in, const Options& options) {
  // It comes first, since a key of that name may be meant for one of the shader's own constants.
  if (stand_in.name == kSampleCount.name && options.link.sample_count != 0) return options.link.sample_count;
  std::optional<double> last;
  for (const OverrideValue& given : options.overrides) {
    if (given.key == stand_in.name) last = given.value;
  }
  return last;
}

ir::ValueId ValueOf(const StandIn& stand_in, ir::TypeId type, ir::Builder& b, const Options& options,
                    Diagnostics& diagnostics) {
  if (const std::optional<double> given = GivenFor(stand_in, options)) {
    if (*given >= INT32_MIN && *given <= UINT32_MAX && *given == std::trunc(*given)) return b.Number(type, *given);
    diagnostics.BadOption(0, {"the value given for '", stand_in.name, "' does not fit its type"});
    return b.Zero(type);
  }
  ir::Module& module = b.module();
  const auto known = std::ranges::find(module.overrides, stand_in.stands_for, &ir::Override::stands_for);
  if (known != module.overrides.end()) return b.Convert(known->value, type);
  const ir::ValueId initializer = ReportStandIn(stand_in, type, b, options, diagnostics);
  const ir::ValueId value = b.AddOverride(type, module.AddName(stand_in.name), initializer);
  module.overrides[ir::OverrideId{module[value].imm}].stands_for = stand_in.stands_for;
  return value;
}

}  // namespace tincture::lower
