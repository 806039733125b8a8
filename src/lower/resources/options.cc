// Warns of each entry of Options::resources that names no resource. The module stays as it is.
#include <string>

#include "base/nearest_name.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

std::string HelpWithName(const ir::Module& module, const std::string& typed) {
  NearestName nearest(typed);
  ForEachOrigin(module, [&](const ir::Origin& origin, ir::ValueId /*global*/) {
    if (origin.name) nearest.Consider(module.Text(origin.name));
    if (origin.block_name) nearest.Consider(module.Text(origin.block_name));
  });
  return nearest.Suggestion();
}

}  // namespace

void CheckResourceOptions(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (options.resources.empty()) return;
  const ResourceChoices choices(module, options);
  for (size_t i = 0; i < options.resources.size(); ++i) {
    if (choices.MatchesAnything(i)) continue;
    const ResourceOptions& entry = options.resources[i];
    const std::string wanted = entry.slot ? StrCat({"at set ", entry.slot->group, ", binding ", entry.slot->binding})
                                          : StrCat({"named '", entry.name, "'"});
    diagnostics.HostDuty(0, {kNoSuchResource, wanted}, {entry.slot ? "" : HelpWithName(module, entry.name)});
  }
}

}  // namespace tincture::lower
