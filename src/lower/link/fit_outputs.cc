// Fits the outputs of the fragment stage to the attachments of its pipeline.
//
// Before: in a linked module, each colour output is one scalar or vector.
// After:  each has an attachment of its sample type, and a lane for each of its channels. Depth is an output only if
//         it can have an attachment. In compatibility mode, which has one write mask for all, each attachment has an
//         output. The other outputs are private variables.
#include <algorithm>
#include <array>

#include "ir/attachments.h"
#include "ir/text/print.h"
#include "lower/interface/passes.h"
#include "lower/link/passes.h"
#include "lower/link/stage_editor.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

ir::TypeId ScalarFor(const ColorFormat& format) {
  constexpr std::array kScalarsBySampleType = {ir::kF32, ir::kI32, ir::kU32};
  return kScalarsBySampleType[format.sample_type];
}

// The two sources of a blend must have one type. Zero if there are none.
uint32_t LanesOfBlendSources(const ir::Module& module, const ir::EntryPoint& fragment) {
  uint32_t lanes = 0;
  for (const ValueId output : fragment.outputs) {
    if (module.GlobalOf(output).io.blend_source) lanes = std::max(lanes, ir::Lanes(module.TypeOf(output)));
  }
  return lanes;
}

void FitOutput(StageEditor& stage, ValueId output, const ColorFormat& format, uint32_t least_lanes,
               Diagnostics& diagnostics) {
  const ir::Module& module = stage.module();
  const ir::TypeId type = module.TypeOf(output);
  if (SampleTypeOf(type) != format.sample_type) {
    diagnostics.Mismatch(module[output].source,
                         {"the fragment output ", ir::QuotedName(module, module[output].name), " at location ",
                          module.GlobalOf(output).io.location, " is ", ir::TypeText(module, type),
                          ", and its colour target ", format.name, " takes ", ir::ScalarName(ScalarFor(format))},
                         {"give it a format such as ", SuitableFormat(type)->name, ", or an empty entry to drop it"});
  } else if (const uint32_t lanes = std::max<uint32_t>(format.channels, least_lanes); ir::Lanes(type) < lanes) {
    stage.ResizeOutput(output, lanes);
  }
}

}  // namespace

void FitOutputs(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment);
  if (fragment == nullptr) return;
  const Device device(options.target);
  const std::vector<ir::Attachment> attachments = ColorAttachments(module, *fragment, options.link, device);
  const DepthFormat* const depth = FindDepthFormat(options.link.depth_format);
  const bool has_depth = depth == nullptr ? options.link.depth_format.empty() : depth->has_depth;

  const uint32_t blend_lanes = LanesOfBlendSources(module, *fragment);
  StageEditor stage(module, *fragment);
  for (const ValueId output : ir::CopyOf(fragment->outputs)) {
    const ir::Io io = module.GlobalOf(output).io;
    if (io.builtin != ir::Builtin::kNone) {
      if (io.builtin == ir::Builtin::kFragDepth && !has_depth) stage.MakePrivate(output);
    } else if (io.location < attachments.size() && attachments[io.location].format != nullptr) {
      FitOutput(stage, output, *attachments[io.location].format, io.blend_source ? blend_lanes : 0, diagnostics);
    } else if (options.link.color_targets) {
      stage.MakePrivate(output);
    } else {
      diagnostics.Mismatch(module[output].source, {"the fragment output ", ir::QuotedName(module, module[output].name),
                                                   " is at location ", io.location, ", which no pipeline can have"});
    }
  }
  for (uint32_t location = 0; location < attachments.size() && device.is_compatibility(); ++location) {
    const auto [format, is_written] = attachments[location];
    if (format == nullptr || is_written) continue;
    ir::Io io;
    io.location = location;
    stage.AddOutput(ir::VectorOf(ScalarFor(*format), format->channels), module.AddName("unwritten"), io);
  }
  stage.Finish();
  CheckBlendSources(module, *fragment, diagnostics);
}

}  // namespace tincture::lower
