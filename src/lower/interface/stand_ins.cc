// Implements lower/interface/stand_ins.h.
#include "lower/interface/stand_ins.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tincture::lower {

std::optional<double> GivenFor(const StandIn& stand_in, const Options& options) {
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
  diagnostics.HostDuty(
      b.source(),
      {"WebGPU gives shaders no ", stand_in.words, ", so it is the override '", stand_in.name, "', with no default"},
      {"set it when you create a pipeline, or fix it with --overrides ", stand_in.name, "=N"});
  const ir::ValueId value = b.AddOverride(type, module.AddName(stand_in.name), {});
  module.overrides[ir::OverrideId{module[value].imm}].stands_for = stand_in.stands_for;
  return value;
}

}  // namespace tincture::lower
