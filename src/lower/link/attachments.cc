// Implements lower/link/attachments.h.
#include "lower/link/attachments.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "ir/text/print.h"
#include "lower/interface/passes.h"
#include "lower/link/stage_editor.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

// The list of attachments is dense, and no device comes near this.
constexpr uint32_t kMaxAttachmentSlots = 64;

ColorFormat::SampleType SampleTypeOf(ir::TypeId type) {
  if (!ir::IsInteger(type)) return ColorFormat::kFloat;
  return ir::IsSignedInteger(type) ? ColorFormat::kSint : ColorFormat::kUint;
}

// Each step of `thrift` takes fewer bytes.
constexpr uint32_t kThriftSteps = 3;
const ColorFormat* SuitableFormat(ir::TypeId type, uint32_t thrift) {
  using ByLanes = std::array<std::string_view, 3>;
  constexpr std::array<std::array<ByLanes, kThriftSteps>, 3> kFormats = {{
      {{{"r16float", "rg16float", "rgba8unorm"},
        {"r16float", "rg16float", "rgba8unorm"},
        {"r8unorm", "rg8unorm", "rgba8unorm"}}},
      {{{"r32sint", "rg32sint", "rgba32sint"},
        {"r16sint", "rg16sint", "rgba16sint"},
        {"r8sint", "rg8sint", "rgba8sint"}}},
      {{{"r32uint", "rg32uint", "rgba32uint"},
        {"r16uint", "rg16uint", "rgba16uint"},
        {"r8uint", "rg8uint", "rgba8uint"}}},
  }};
  return FindColorFormat(kFormats[SampleTypeOf(type)][thrift][std::clamp(ir::Lanes(type), 1U, 3U) - 1]);
}

std::vector<Attachment> SuitableAttachments(const ir::Module& module, std::span<const ValueId> outputs,
                                            uint32_t thrift) {
  std::vector<Attachment> attachments;
  for (const ValueId output : outputs) {
    const uint32_t location = module.GlobalOf(output).io.location;
    if (location >= kMaxAttachmentSlots) continue;
    if (location >= attachments.size()) attachments.resize(location + 1);
    if (module.GlobalOf(output).io.blend_source == 1U) continue;
    attachments[location] = {SuitableFormat(module.TypeOf(output), thrift), true};
  }
  return attachments;
}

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
    diagnostics.Mismatch(
        module[output].source,
        {"the fragment output ", ir::QuotedName(module, module[output].name), " at location ",
         module.GlobalOf(output).io.location, " is ", ir::TypeText(module, type), ", and its colour target ",
         format.name, " takes ", ir::ScalarName(ScalarFor(format))},
        {"give it a format such as ", SuitableFormat(type, 0)->name, ", or an empty entry to drop it"});
  } else if (const uint32_t lanes = std::max<uint32_t>(format.channels, least_lanes); ir::Lanes(type) < lanes) {
    stage.ResizeOutput(output, lanes);
  }
}

}  // namespace

uint32_t BytesPerSample(std::span<const Attachment> attachments) {
  uint32_t bytes = 0;
  for (const Attachment& attachment : attachments) {
    if (attachment.format == nullptr) continue;
    bytes = RoundUp<uint32_t>(bytes, attachment.format->alignment) + attachment.format->attachment_bytes;
  }
  return bytes;
}

std::vector<Attachment> ColorAttachments(const ir::Module& module, const ir::EntryPoint& fragment,
                                         const LinkOptions& options, const Device& device) {
  const std::vector<ValueId> outputs = AtLocations(module, fragment.outputs);
  std::vector<Attachment> attachments;
  if (options.color_targets) {
    for (const std::string& name : *options.color_targets) attachments.push_back({FindColorFormat(name)});
    for (const ValueId output : outputs) {
      const uint32_t location = module.GlobalOf(output).io.location;
      if (location < attachments.size()) attachments[location].is_written = true;
    }
    return attachments;
  }
  for (uint32_t thrift = 0; thrift < kThriftSteps; ++thrift) {
    attachments = SuitableAttachments(module, outputs, thrift);
    if (BytesPerSample(attachments) <= device.Limit(DeviceLimit::kColorAttachmentBytes)) return attachments;
  }
  return SuitableAttachments(module, outputs, 0);
}

void FitOutputs(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment);
  if (fragment == nullptr) return;
  const Device device(options.target);
  const std::vector<Attachment> attachments = ColorAttachments(module, *fragment, options.link, device);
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
