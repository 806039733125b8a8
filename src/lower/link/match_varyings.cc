// Matches the varyings of a linked module by Vulkan's rules, which are looser than WebGPU's.
// Before: each is one scalar or vector at a location, with its lanes at their components.
// After:  the vertex outputs and the fragment inputs at locations pair off, with the type and the interpolation of the
//         input. The rest are private variables, so an input that nobody writes is zero.
#include <algorithm>
#include <vector>

#include "ir/text/print.h"
#include "lower/link/passes.h"
#include "lower/link/stage_editor.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

std::string DescribeVarying(const ir::Module& module, ValueId variable) {
  return StrCat(
      {ir::QuotedName(module, module[variable].name), " of type ", ir::TypeText(module, module.TypeOf(variable))});
}

void FitToInput(StageEditor& vertex, ValueId output, ValueId input, Diagnostics& diagnostics) {
  ir::Module& module = vertex.module();
  const ir::TypeId type = module.TypeOf(input);
  const ir::Io io = module.GlobalOf(input).io;
  if (ir::ScalarOf(type) != ir::ScalarOf(module.TypeOf(output))) {
    diagnostics.Mismatch(module[input].source,
                         {"at location ", io.location, " the vertex shader writes ", DescribeVarying(module, output),
                          ", and the fragment shader reads ", DescribeVarying(module, input)},
                         {"give both one component type"});
    return;
  }
  module.GlobalOf(output).io.interpolation = io.interpolation;
  module.GlobalOf(output).io.sampling = io.sampling;
  if (type != module.TypeOf(output)) vertex.ResizeOutput(output, ir::Lanes(type));
}

}  // namespace

void MatchVaryings(ir::Module& module, Diagnostics& diagnostics) {
  ir::EntryPoint* const vertex = LinkedStage(module, ir::Stage::kVertex);
  if (vertex == nullptr) return;
  const auto location_of = [&](ValueId variable) { return module.GlobalOf(variable).io.location; };
  const std::vector<ValueId> outputs = AtLocations(module, vertex->outputs);
  std::vector<bool> is_read(outputs.size());
  std::vector<std::pair<ValueId, ValueId>> pairs;

  if (ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment)) {
    StageEditor stage(module, *fragment);
    for (const ValueId input : AtLocations(module, fragment->inputs)) {
      const auto output = std::ranges::lower_bound(outputs, location_of(input), {}, location_of);
      const bool is_written = output != outputs.end() && location_of(*output) == location_of(input);
      if (module.GlobalOf(input).may_be_used && is_written) {
        is_read[static_cast<size_t>(output - outputs.begin())] = true;
        pairs.emplace_back(*output, input);
        continue;
      }
      if (module.GlobalOf(input).may_be_used) {
        diagnostics.LostHint(module[input].source,
                             {"the vertex shader writes nothing at location ", location_of(input),
                              ", so the fragment input ", ir::QuotedName(module, module[input].name), " is zero"});
      }
      stage.MakePrivate(input);
    }
    stage.Finish();
  }

  StageEditor stage(module, *vertex);
  for (const auto& [output, input] : pairs) FitToInput(stage, output, input, diagnostics);
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!is_read[i]) stage.MakePrivate(outputs[i]);
  }
  stage.Finish();
}

}  // namespace tincture::lower
