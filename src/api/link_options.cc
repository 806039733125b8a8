// Implements api/link_options.h.
#include "api/link_options.h"

#include <algorithm>
#include <string>

#include "base/device.h"
#include "base/nearest_name.h"

namespace tincture {
namespace {

template <class Format>
void RefuseFormat(std::string_view name, std::string_view kind, std::span<const Format> formats,
                  Diagnostics& diagnostics) {
  NearestName nearest(name);
  for (const Format& format : formats) nearest.Consider(format.name);
  const std::string help =
      nearest.name().empty() ? StrCat({"use WebGPU's names, such as ", formats[0].name}) : nearest.Suggestion();
  diagnostics.BadOption(0, {"'", name, "' is no format for a ", kind, " attachment"}, {help});
}

bool HasColorTarget(const LinkOptions& options) {
  return options.color_targets && !std::ranges::all_of(*options.color_targets, &std::string::empty);
}

}  // namespace

void CheckLinkOptions(const Options& options, Diagnostics& diagnostics) {
  if (options.format == Format::kSpirv) {
    diagnostics.BadOption(0, {"linking writes WGSL, not SPIR-V"}, {"translate each stage by itself"});
  }
  if (!options.varyings.empty()) {
    diagnostics.BadOption(0, {"--varying is for a stage that is translated by itself"}, {"linking matches the stages"});
  }
  const LinkOptions& link = options.link;
  if (link.color_targets) {
    for (const std::string& name : *link.color_targets) {
      if (!name.empty() && FindColorFormat(name) == nullptr) RefuseFormat(name, "colour", ColorFormats(), diagnostics);
    }
  }
  if (!link.depth_format.empty() && link.depth_format != "none" && FindDepthFormat(link.depth_format) == nullptr) {
    RefuseFormat(link.depth_format, "depth", DepthFormats(), diagnostics);
  }
}

void CheckLinkOptionsSuit(const LinkOptions& options, ir::Stage last_stage, Diagnostics& diagnostics) {
  if (last_stage == ir::Stage::kFragment) return;
  if (HasColorTarget(options)) diagnostics.BadOption(0, {"--color-targets needs a fragment shader"});
  if (last_stage == ir::Stage::kVertex) return;
  if (FindDepthFormat(options.depth_format) != nullptr)
    diagnostics.BadOption(0, {"--depth-format needs a vertex shader"});
  if (options.points_as_quads) diagnostics.BadOption(0, {"--points-as-quads needs a vertex shader"});
}

void RefuseLinkOptions(const LinkOptions& options, Diagnostics& diagnostics) {
  const auto refuse = [&](bool is_given, std::string_view flag) {
    if (is_given)
      diagnostics.BadOption(0, {flag, " is for linking"}, {"add --link, and give all stages of the pipeline"});
  };
  refuse(options.color_targets.has_value(), "--color-targets");
  refuse(!options.depth_format.empty(), "--depth-format");
  refuse(options.sample_count != 0, "--sample-count");
  refuse(options.points_as_quads, "--points-as-quads");
  refuse(!options.vertex_entry_point.empty(), "--vertex-entry-point");
  refuse(!options.fragment_entry_point.empty(), "--fragment-entry-point");
}

}  // namespace tincture
