// Refuses a key of Options::overrides that means nothing. The reader cannot, since it may be for another input.
// Before: the constants whose values were given are listed as frozen.
// After:  nothing is changed.
#include <algorithm>

#include "base/nearest_name.h"
#include "ir/specialization.h"
#include "lower/interface/stand_ins.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {
namespace {

std::string NearestOverrideKey(const ir::Module& module, std::string_view key) {
  NearestName nearest(key);
  const auto consider = [&](ir::NameId name, uint32_t id) {
    nearest.Consider(name ? std::string(module.Text(name)) : StrCat({"spec", id}));
  };
  for (const ir::Override& override : module.overrides) {
    if (override.spec_id) consider(module[override.value].name, *override.spec_id);
  }
  for (const ir::FrozenConstant& frozen : module.frozen_constants) consider(frozen.name, frozen.spec_id);
  for (const StandIn& stand_in : kStandIns) {
    if (nearest.name().empty()) nearest.Consider(stand_in.name);
  }
  return nearest.Suggestion();
}

}  // namespace

void CheckOverrideKeys(const ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  for (const OverrideValue& given : options.overrides) {
    const auto is_meant = [&](const ir::FrozenConstant& frozen) {
      return ir::KeyMeans(given.key, module.Text(frozen.name), frozen.spec_id);
    };
    if (std::ranges::any_of(module.frozen_constants, is_meant)) continue;
    if (std::ranges::find(kStandIns, given.key, &StandIn::name) != kStandIns.end()) continue;
    const std::string suggestion = NearestOverrideKey(module, given.key);
    diagnostics.BadOption(0, {"the module has no specialization constant '", given.key, "'"},
                          {suggestion.empty() ? "--overrides takes a constant's name or its specialization id"
                                              : std::string_view(suggestion)});
  }
}

}  // namespace tincture::lower
