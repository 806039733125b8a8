// Has the host give the base vertex, the base instance, the draw index and the view index.
// Before: they are built-in inputs.
// After:  each is the value that the caller gave, or else an override with no default. In SPIR-V it stays a built-in
//         instead, since Vulkan has it, and cannot insist that a specialization constant is set.
#include <algorithm>

#include "lower/interface/passes.h"
#include "lower/interface/stand_ins.h"
#include "lower/interface/variables.h"

namespace tincture::lower {

void LowerDrawState(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const auto is_draw_state = [](ir::Builtin builtin) {
    return builtin >= ir::Builtin::kBaseVertex && builtin <= ir::Builtin::kViewIndex;
  };
  for (const ir::ValueId input : ListedBuiltins(module, ir::Space::kInput, is_draw_state)) {
    const StandIn& stand_in = *std::ranges::find(kStandIns, module.GlobalOf(input).io.builtin, &StandIn::builtin);
    if (options.format == Format::kSpirv && !GivenFor(stand_in, options)) continue;
    ReplaceInput(module, input, [&](ir::Builder& b, uint32_t /*flags*/) {
      return ValueOf(stand_in, b.TypeOf(input), b, options, diagnostics);
    });
  }
}

}  // namespace tincture::lower
