// Implements ir/attachments.h.
#include "ir/attachments.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/round_up.h"
#include "ir/io.h"

namespace tincture::ir {
namespace {

// The list of attachments is dense, and no device comes near this.
constexpr uint32_t kMaxAttachmentSlots = 64;

constexpr uint32_t kThriftSteps = 3;

std::vector<Attachment> SuitableAttachments(const Module& module, std::span<const ValueId> outputs, uint32_t thrift) {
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

}  // namespace

ColorFormat::SampleType SampleTypeOf(TypeId output) {
  if (!IsInteger(output)) return ColorFormat::kFloat;
  return IsSignedInteger(output) ? ColorFormat::kSint : ColorFormat::kUint;
}

const ColorFormat* SuitableFormat(TypeId output, uint32_t thrift) {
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
  return FindColorFormat(kFormats[SampleTypeOf(output)][thrift][std::clamp(Lanes(output), 1U, 3U) - 1]);
}

uint32_t BytesPerSample(std::span<const Attachment> attachments) {
  uint32_t bytes = 0;
  for (const Attachment& attachment : attachments) {
    if (attachment.format == nullptr) continue;
    bytes = RoundUp<uint32_t>(bytes, attachment.format->alignment) + attachment.format->attachment_bytes;
  }
  return bytes;
}

std::vector<Attachment> ColorAttachments(const Module& module, const EntryPoint& fragment, const LinkOptions& options,
                                         const Device& device) {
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

}  // namespace tincture::ir
