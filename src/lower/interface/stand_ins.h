// Overrides that stand for state of a draw or a pipeline which WGSL does not show to a shader. They have no default,
// so WebGPU makes no pipeline until the host has given the value.
#ifndef TINCTURE_LOWER_INTERFACE_STAND_INS_H_
#define TINCTURE_LOWER_INTERFACE_STAND_INS_H_

#include <array>
#include <optional>
#include <string_view>

#include "base/diagnostics.h"
#include "ir/builder.h"
#include "tincture/options.h"

namespace tincture::lower {

struct StandIn {
  std::string_view name;  // Of the override, and its key in Options::overrides.
  std::string_view stands_for;
  std::string_view words;
  ir::Builtin builtin = ir::Builtin::kNone;
};

inline constexpr std::array kStandIns = {
    StandIn{"base_vertex", ir::kStandIns[0], "base vertex", ir::Builtin::kBaseVertex},
    StandIn{"base_instance", ir::kStandIns[1], "base instance", ir::Builtin::kBaseInstance},
    StandIn{"draw_index", ir::kStandIns[2], "draw index", ir::Builtin::kDrawIndex},
    StandIn{"view_index", ir::kStandIns[3], "view index", ir::Builtin::kViewIndex},
    StandIn{"sample_count", ir::kStandIns[4], "sample count"},
    StandIn{"viewport_width", ir::kStandIns[5], "viewport width"},
    StandIn{"viewport_height", ir::kStandIns[6], "viewport height"},
};
inline constexpr const StandIn& kSampleCount = kStandIns[4];
inline constexpr const StandIn& kViewportWidth = kStandIns[5];
inline constexpr const StandIn& kViewportHeight = kStandIns[6];

// The value that the caller gave for it.
std::optional<double> GivenFor(const StandIn& stand_in, const Options& options);
// That value as a number of that type, or else the override, with a warning.
ir::ValueId ValueOf(const StandIn& stand_in, ir::TypeId type, ir::Builder& b, const Options& options,
                    Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_INTERFACE_STAND_INS_H_
