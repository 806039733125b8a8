// Implements reflect/pipeline.h.
#include "reflect/pipeline.h"

#include <algorithm>
#include <string>
#include <vector>

#include "ir/attachments.h"
#include "reflect/name_list.h"
#include "reflect/resources.h"

namespace tincture::reflect {
namespace {

using Pipeline = Reflection::Pipeline;

// The list of groups is dense, and no device comes near this.
constexpr uint32_t kMaxListedGroups = 256;

// The stages have one kind of resource here. They can differ in how much of a buffer they need, and in filtering.
void Join(Reflection::Layout& layout, const Reflection::Layout& other) {
  layout.min_binding_size = std::max(layout.min_binding_size, other.min_binding_size);
  if (other.type == "float" || other.type == "non-filtering") layout.type = other.type;
}

// The resources are in order of group and binding, and so is each group's list.
void AddBindings(const Reflection::EntryPoint& stage, uint32_t visibility, Pipeline& pipeline,
                 Diagnostics& diagnostics) {
  for (const Reflection::Resource& resource : stage.resources) {
    const auto [group, binding] = resource.slot;
    if (group >= kMaxListedGroups) {
      diagnostics.Mismatch(0, {"'", resource.origin.name, "' is in group ", group, ", which no pipeline can have"},
                           {"--target core renumbers the groups"});
      return;
    }
    if (group >= pipeline.bind_group_layouts.size()) pipeline.bind_group_layouts.resize(group + 1);
    std::vector<Pipeline::Binding>& entries = pipeline.bind_group_layouts[group];
    auto entry = std::ranges::lower_bound(entries, binding, {}, &Pipeline::Binding::binding);
    if (entry == entries.end() || entry->binding != binding)
      entry = entries.insert(entry, {binding, 0, resource.layout});
    entry->visibility |= visibility;
    Join(entry->layout, resource.layout);
  }
}

std::string VertexFormatOf(const Reflection::Variable& input) {
  std::string_view scalar = input.type == "i32" ? "sint32" : "uint32";
  if (input.type == "f32") scalar = "float32";
  if (input.type == "f16") scalar = "float16";
  const uint32_t lanes = input.type == "f16" && input.components == 3 ? 4 : input.components;
  return lanes == 1 ? std::string(scalar) : StrCat({scalar, "x", lanes});
}

void AddAttributes(const Reflection::EntryPoint& vertex, Pipeline& pipeline) {
  for (const Reflection::Variable& input : vertex.inputs) {
    if (input.builtin.empty()) pipeline.attributes.push_back({input.location, VertexFormatOf(input)});
  }
  std::ranges::sort(pipeline.attributes, {}, &Pipeline::Attribute::shader_location);
}

class PipelineNeeds {
 public:
  PipelineNeeds(const Device& device, Pipeline& pipeline, Diagnostics& diagnostics)
      : device_(device), pipeline_(pipeline), diagnostics_(diagnostics) {}

  // What a stage needs has been checked.
  void AddStage(const Reflection::EntryPoint& stage) {
    for (const std::string& feature : stage.features) Require(pipeline_.required_features, feature.c_str());
    for (size_t i = 0; i < kDeviceLimitCount; ++i) {
      const auto limit = static_cast<DeviceLimit>(i);
      const auto need = std::ranges::find(stage.limits, NameOf(limit), &Reflection::Limit::name);
      if (need != stage.limits.end()) Raise(limit, need->value);
    }
  }

  // Messages are about this part of the input from now on.
  void SetSource(uint32_t source) { source_ = source; }

  void Add(DeviceFeature feature, std::string_view format) {
    if (feature == DeviceFeature::kAlways || (feature == DeviceFeature::kCore && !device_.is_compatibility())) return;
    Require(pipeline_.required_features, std::string(NameOf(feature)).c_str());
    if (!device_.Lacks(feature)) return;
    diagnostics_.BeyondTarget(
        source_, {"an attachment of ", format, " needs the feature ", NameOf(feature), ", and the target lacks it"},
        {"if the device can give it, say so with --target-features ", NameOf(feature)});
  }

  void Add(DeviceLimit limit, uint32_t amount, std::string_view cause) {
    Raise(limit, amount);
    if (amount <= device_.Limit(limit)) return;
    const std::string need = StrCat({"the pipeline needs a ", NameOf(limit), " of ", amount, " for ", cause});
    if (device_.is_known()) {
      diagnostics_.BeyondTarget(
          source_, {need, ", and the target's is ", device_.Limit(limit)},
          {"if the device can give it, say so with --target-limits ", NameOf(limit), "=", amount});
    } else {
      diagnostics_.HostDuty(source_, {need, ", and WebGPU's default is ", device_.Limit(limit)},
                            {"ask for it in requiredLimits"});
    }
  }

 private:
  void Raise(DeviceLimit limit, uint32_t amount) {
    if (amount <= DefaultOf(limit, device_.level())) return;
    std::vector<Reflection::Limit>& limits = pipeline_.required_limits;
    auto known = std::ranges::find(limits, NameOf(limit), &Reflection::Limit::name);
    if (known == limits.end()) known = limits.insert(known, {std::string(NameOf(limit)), 0});
    known->value = std::max(known->value, amount);
  }

  const Device& device_;
  Pipeline& pipeline_;
  Diagnostics& diagnostics_;
  uint32_t source_ = 0;
};

void AddColorTargets(std::span<const ir::Attachment> attachments, Pipeline& pipeline, PipelineNeeds& needs) {
  NameList formats;
  for (const auto [format, is_written] : attachments) {
    pipeline.color_targets.push_back({std::string(format == nullptr ? "" : format->name), is_written});
    if (format == nullptr) continue;
    formats.Add(std::string(format->name));
    needs.Add(format->render, format->name);
  }
  needs.Add(DeviceLimit::kColorAttachments, static_cast<uint32_t>(attachments.size()), formats.Text());
  needs.Add(DeviceLimit::kColorAttachmentBytes, ir::BytesPerSample(attachments), formats.Text());
}

// No device has several samples of a texel of 32-bit integers, or of more than one 32-bit float. Compatibility mode has
// none of any integers, of one such float or of four halves.
bool CanMultisample(const ColorFormat& format, const Device& device) {
  const bool is_integer = format.sample_type != ColorFormat::kFloat;
  const bool has_wide_channels = format.alignment == 4 && format.attachment_bytes == 4 * format.channels;
  if (device.is_compatibility()) return !is_integer && !has_wide_channels && format.name != "rgba16float";
  return !has_wide_channels || format.name == "r32float";
}

// The pipeline can be created, but no texture that it could draw to.
void WarnOfSingleSampled(const Pipeline& pipeline, const Device& device, Diagnostics& diagnostics) {
  NameList formats;
  for (const auto& target : pipeline.color_targets) {
    const ColorFormat* const format = FindColorFormat(target.format);
    if (format != nullptr && !CanMultisample(*format, device)) formats.Add(target.format);
  }
  if (formats.empty()) return;
  diagnostics.HostDuty(0, {"the pipeline is multisampled, and the target has no such attachment of ", formats.Text()},
                       {"give another format in --color-targets"});
}

// Vulkan can draw for the stores of a shader alone.
void WarnOfNoAttachment(const Pipeline& pipeline, Diagnostics& diagnostics) {
  const auto is_attached = [](const auto& target) { return !target.format.empty(); };
  if (!pipeline.depth_format.empty() || std::ranges::any_of(pipeline.color_targets, is_attached)) return;
  diagnostics.HostDuty(0, {"the pipeline has no attachment, and WebGPU needs one"},
                       {"name one with --depth-format or --color-targets, even if it goes unused"});
}

}  // namespace

Pipeline DescribePipeline(const ir::Module& module, std::span<const Reflection::EntryPoint> stages,
                          const LinkOptions& options, const Device& device, Diagnostics& diagnostics) {
  Pipeline pipeline;
  PipelineNeeds needs(device, pipeline, diagnostics);
  if (options.depth_format != "none") pipeline.depth_format = options.depth_format;
  pipeline.points_as_quads = options.points_as_quads;
  for (size_t i = 0; i < stages.size(); ++i) {
    const Reflection::EntryPoint& stage = stages[i];
    const ir::EntryPoint& entry_point = module.entry_points[i];
    AddBindings(stage, ir::StageBit(entry_point.stage), pipeline, diagnostics);
    pipeline.immediate_size = std::max(pipeline.immediate_size, stage.immediate_size);
    needs.AddStage(stage);
    if (entry_point.stage == ir::Stage::kVertex) AddAttributes(stage, pipeline);
    if (entry_point.stage != ir::Stage::kFragment) continue;
    needs.SetSource(module.functions[entry_point.function].source);
    AddColorTargets(ir::ColorAttachments(module, entry_point, options, device), pipeline, needs);
    const bool writes_depth = std::ranges::count(stage.outputs, "frag_depth", &Reflection::Variable::builtin) != 0;
    if (writes_depth && pipeline.depth_format.empty()) pipeline.depth_format = "depth32float";
  }
  if (const DepthFormat* const depth = FindDepthFormat(pipeline.depth_format)) needs.Add(depth->render, depth->name);
  if (module.entry_points.front().stage == ir::Stage::kVertex) WarnOfNoAttachment(pipeline, diagnostics);
  if (options.sample_count > 1) WarnOfSingleSampled(pipeline, device, diagnostics);
  if (!pipeline.attributes.empty()) {
    const auto slots = static_cast<uint32_t>(pipeline.bind_group_layouts.size() + 1);
    needs.Add(DeviceLimit::kGroupsAndVertexBuffers, slots, "its groups and one vertex buffer");
  }
  return pipeline;
}

}  // namespace tincture::reflect
