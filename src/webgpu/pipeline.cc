// The calls of tincture/webgpu.h that make a pipeline. Like the rest of this folder, it uses only the public C API.
#include "pipeline.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <span>
#include <string_view>

#include "names.h"

namespace tincture::webgpu {
namespace {

WGPUStringView View(const char* text) { return {text, WGPU_STRLEN}; }

// The name of the module's entry point of this stage. Empty if it has none, or several.
std::string SoleEntryPoint(const TinctureWgpuShader& shader, std::string_view stage) {
  const std::unique_ptr<TinctureResult, void (*)(TinctureResult*)> list(
      tincture_list_entry_points(shader.words, shader.word_count * sizeof(uint32_t)), tincture_result_destroy);
  const TinctureReflection* const reflection = tincture_result_reflection_structures(list.get());
  if (reflection == nullptr) return {};
  std::vector<const char*> names;
  for (const TinctureEntryPoint* each : std::span(reflection->entry_points, reflection->entry_point_count)) {
    if (each->stage == stage) names.push_back(each->original_name);
  }
  return names.size() == 1 ? names[0] : "";
}

// The caller's options and ours. It keeps the first complaint.
class OptionList {
 public:
  OptionList(WGPUDevice device, const TinctureOptions* given, std::span<const TinctureWgpuConstant> constants)
      : options_(tincture_options_copy(given), tincture_options_destroy) {
    Set("format", "wgsl");
    Set("reflect", "true");
    for (const auto& [name, value] : TargetOptionsOf(device)) Set(name, value);
    for (const TinctureWgpuConstant& constant : constants) {
      std::array<char, 32> digits = {};
      std::to_chars(digits.data(), digits.data() + digits.size() - 1, constant.value);
      Set("overrides", (constant.name != nullptr ? constant.name : std::to_string(constant.id)) + "=" + digits.data());
    }
  }

  void Set(const char* name, const std::string& value) {
    if (const char* const complaint = tincture_options_set(options_.get(), name, value.c_str())) Complain(complaint);
  }

  void SetEntryPoint(const char* name, const TinctureWgpuShader& shader) {
    if (shader.entry_point != nullptr) Set(name, shader.entry_point);
  }

  // For a pipeline of one stage. Without a name, linking would take the module's other stages too.
  void SetOnlyStage(const TinctureWgpuShader& shader, std::string_view stage) {
    const std::string name = shader.entry_point != nullptr ? shader.entry_point : SoleEntryPoint(shader, stage);
    if (!name.empty()) Set("entry-point", name);
  }

  // Empty for Undefined.
  std::string FormatName(WGPUTextureFormat format) {
    const std::string_view name = NameOf(format);
    if (name.empty() && format != WGPUTextureFormat_Undefined) {
      Complain("WGPUTextureFormat " + std::to_string(format) + " is not known as a format of attachments");
    }
    return std::string(name);
  }

  const TinctureOptions* get() const { return options_.get(); }
  const std::string& complaint() const { return complaint_; }

 private:
  void Complain(const std::string& complaint) {
    if (complaint_.empty()) complaint_ = complaint;
  }

  std::unique_ptr<TinctureOptions, void (*)(TinctureOptions*)> options_;
  std::string complaint_;
};

std::string ErrorsOf(const TinctureResult* result) {
  std::string errors;
  for (size_t i = 0; i < tincture_result_diagnostic_count(result); ++i) {
    const auto field = [&](int which) { return std::string(tincture_result_diagnostic_text(result, i, which)); };
    if (field(TINCTURE_DIAGNOSTIC_SEVERITY) != "error") continue;
    const std::string help = field(TINCTURE_DIAGNOSTIC_HELP);
    errors += (errors.empty() ? "" : "\n") + field(TINCTURE_DIAGNOSTIC_MESSAGE) + (help.empty() ? "" : "; " + help);
  }
  return errors;
}

// Sets the pipeline's result, and its reflection or its error.
void LinkInto(TinctureWgpuPipeline& pipeline, const TinctureWgpuShader& first, const TinctureWgpuShader& second,
              const OptionList& options) {
  pipeline.error = options.complaint();
  if (!pipeline.error.empty()) return;
  pipeline.result = {tincture_link(first.words, first.word_count, second.words, second.word_count, options.get()),
                     tincture_result_destroy};
  pipeline.reflection = tincture_result_reflection_structures(pipeline.result.get());
  pipeline.error = ErrorsOf(pipeline.result.get());
  if (pipeline.error.empty() && pipeline.reflection->pipeline->immediate_size != 0) {
    pipeline.error = "tincture/webgpu.h keeps push constants in a buffer; leave out the option for immediate data";
  }
}

void CreateModuleAndLayouts(TinctureWgpuPipeline& pipeline, WGPUDevice device, const char* label) {
  pipeline.device = Share(device, wgpuDeviceAddRef, wgpuDeviceRelease);
  WGPUShaderSourceWGSL source = {};
  source.chain.sType = WGPUSType_ShaderSourceWGSL;
  source.code = View(tincture_result_text(pipeline.result.get(), nullptr));
  WGPUShaderModuleDescriptor module = {};
  module.nextInChain = &source.chain;
  module.label = View(label);
  pipeline.module = Adopt(wgpuDeviceCreateShaderModule(device, &module), wgpuShaderModuleRelease);

  const TincturePipeline& facts = *pipeline.reflection->pipeline;
  std::vector<WGPUBindGroupLayout> groups;
  for (const TinctureBindGroupLayout* wanted : std::span(facts.bind_group_layouts, facts.bind_group_layout_count)) {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (const TinctureLayoutEntry* entry : std::span(wanted->entries, wanted->entry_count)) {
      const std::string_view role = pipeline.OriginOf(groups.size(), entry->binding).role;
      entries.emplace_back(ToLayoutEntry(*entry)).buffer.hasDynamicOffset = role == "push-constants" ? 1 : 0;
    }
    WGPUBindGroupLayoutDescriptor group = {};
    group.label = View(label);
    group.entryCount = entries.size();
    group.entries = entries.data();
    groups.push_back(wgpuDeviceCreateBindGroupLayout(device, &group));
    pipeline.group_layouts.push_back(Adopt(groups.back(), wgpuBindGroupLayoutRelease));
  }
  WGPUPipelineLayoutDescriptor layout = {};
  layout.label = View(label);
  layout.bindGroupLayoutCount = groups.size();
  layout.bindGroupLayouts = groups.data();
  pipeline.layout = Adopt(wgpuDeviceCreatePipelineLayout(device, &layout), wgpuPipelineLayoutRelease);
}

void SetAttachments(const TinctureWgpuRenderDescriptor& given, OptionList& options) {
  std::string formats;
  for (const WGPUColorTargetState& target : std::span(given.targets, given.target_count)) {
    formats += options.FormatName(target.format) + ",";
  }
  options.Set("color-targets", formats.empty() ? "none" : formats);
  options.Set("depth-format",
              given.depth_stencil == nullptr ? "none" : options.FormatName(given.depth_stencil->format));
  options.Set("sample-count", std::to_string(std::max(given.multisample.count, 1U)));
}

// The fragment stage that linking adds, to clip, has a name of its own.
bool HasStagesOfOneName(const TinctureReflection& reflection) {
  const std::span stages(reflection.entry_points, reflection.entry_point_count);
  return stages.size() == 2 && std::string_view(stages[0]->original_name) == stages[1]->original_name;
}

void CreateRenderPipeline(TinctureWgpuPipeline& pipeline, const TinctureWgpuRenderDescriptor& given) {
  const TincturePipeline& facts = *pipeline.reflection->pipeline;
  std::vector<WGPUVertexBufferLayout> buffers(given.buffers, given.buffers + given.buffer_count);
  std::vector<WGPUColorTargetState> targets(given.targets, given.targets + given.target_count);
  for (size_t i = 0; i < targets.size() && i < facts.color_target_count; ++i) {
    if (facts.color_targets[i]->is_written == 0) targets[i].writeMask = WGPUColorWriteMask_None;
  }
  WGPUFragmentState fragment = {};
  fragment.module = pipeline.module.get();
  fragment.entryPoint = View(facts.fragment_entry_point);
  fragment.targetCount = targets.size();
  fragment.targets = targets.data();

  WGPURenderPipelineDescriptor descriptor = {};
  descriptor.label = View(given.label);
  descriptor.layout = pipeline.layout.get();
  descriptor.vertex.module = pipeline.module.get();
  descriptor.vertex.entryPoint = View(facts.vertex_entry_point);
  descriptor.vertex.bufferCount = buffers.size();
  descriptor.vertex.buffers = buffers.data();
  descriptor.fragment = *facts.fragment_entry_point == '\0' ? nullptr : &fragment;
  descriptor.depthStencil = given.depth_stencil;
  descriptor.primitive = given.primitive;
  descriptor.multisample = given.multisample;
  if (descriptor.multisample.count == 0) {
    descriptor.multisample.count = 1;
    descriptor.multisample.mask = UINT32_MAX;
  }
  if (facts.points_as_quads != 0) {
    descriptor.primitive.topology = WGPUPrimitiveTopology_TriangleStrip;
    descriptor.primitive.cullMode = WGPUCullMode_None;
    for (WGPUVertexBufferLayout& buffer : buffers) {
      if (buffer.attributeCount != 0) buffer.stepMode = WGPUVertexStepMode_Instance;
    }
  }
  pipeline.render =
      Adopt(wgpuDeviceCreateRenderPipeline(pipeline.device.get(), &descriptor), wgpuRenderPipelineRelease);
}

}  // namespace
}  // namespace tincture::webgpu

const TinctureOrigin& TinctureWgpuPipeline::OriginOf(size_t group, uint32_t binding) const {
  for (const TinctureEntryPoint* stage : std::span(reflection->entry_points, reflection->entry_point_count)) {
    for (const TinctureResource* resource : std::span(stage->resources, stage->resource_count)) {
      if (resource->group == group && resource->binding == binding) return *resource->origin;
    }
  }
  std::abort();  // The layout is made of the stages' resources.
}

TinctureWgpuPipeline* tincture_wgpu_create_compute_pipeline(WGPUDevice device,
                                                            const TinctureWgpuComputeDescriptor* descriptor) {
  namespace webgpu = tincture::webgpu;
  auto* const pipeline = new TinctureWgpuPipeline;
  webgpu::OptionList options(device, descriptor->options, {descriptor->constants, descriptor->constant_count});
  options.SetOnlyStage(descriptor->compute, "compute");
  webgpu::LinkInto(*pipeline, descriptor->compute, {}, options);
  if (pipeline->error.empty() && *pipeline->reflection->pipeline->compute_entry_point == '\0') {
    pipeline->error = "a compute pipeline needs a compute shader";
  }
  if (!pipeline->error.empty()) return pipeline;

  webgpu::CreateModuleAndLayouts(*pipeline, device, descriptor->label);
  WGPUComputePipelineDescriptor compute = {};
  compute.label = webgpu::View(descriptor->label);
  compute.layout = pipeline->layout.get();
  compute.compute.module = pipeline->module.get();
  compute.compute.entryPoint = webgpu::View(pipeline->reflection->pipeline->compute_entry_point);
  pipeline->compute = webgpu::Adopt(wgpuDeviceCreateComputePipeline(device, &compute), wgpuComputePipelineRelease);
  return pipeline;
}

TinctureWgpuPipeline* tincture_wgpu_create_render_pipeline(WGPUDevice device,
                                                           const TinctureWgpuRenderDescriptor* descriptor) {
  namespace webgpu = tincture::webgpu;
  auto* const pipeline = new TinctureWgpuPipeline;
  webgpu::OptionList options(device, descriptor->options, {descriptor->constants, descriptor->constant_count});
  const bool has_fragment = descriptor->fragment.word_count != 0;
  if (has_fragment) {
    options.SetEntryPoint("vertex-entry-point", descriptor->vertex);
    options.SetEntryPoint("fragment-entry-point", descriptor->fragment);
  } else {
    options.SetOnlyStage(descriptor->vertex, "vertex");
  }
  webgpu::SetAttachments(*descriptor, options);
  webgpu::LinkInto(*pipeline, descriptor->vertex, descriptor->fragment, options);
  if (pipeline->error.empty() && *pipeline->reflection->pipeline->vertex_entry_point == '\0') {
    pipeline->error = "a render pipeline needs a vertex shader";
  }
  if (pipeline->error.empty() && !has_fragment && webgpu::HasStagesOfOneName(*pipeline->reflection)) {
    pipeline->error =
        "no fragment stage was given, but the module has a fragment shader with the name of the vertex shader; "
        "rename one, or give it as the fragment stage";
  }
  if (!pipeline->error.empty()) return pipeline;

  webgpu::CreateModuleAndLayouts(*pipeline, device, descriptor->label);
  webgpu::CreateRenderPipeline(*pipeline, *descriptor);
  return pipeline;
}

void tincture_wgpu_pipeline_destroy(TinctureWgpuPipeline* pipeline) { delete pipeline; }

const char* tincture_wgpu_pipeline_error(const TinctureWgpuPipeline* pipeline) {
  return pipeline->error.empty() ? nullptr : pipeline->error.c_str();
}

const TinctureResult* tincture_wgpu_result(const TinctureWgpuPipeline* pipeline) { return pipeline->result.get(); }
WGPUShaderModule tincture_wgpu_shader_module(const TinctureWgpuPipeline* pipeline) { return pipeline->module.get(); }
WGPUPipelineLayout tincture_wgpu_pipeline_layout(const TinctureWgpuPipeline* pipeline) {
  return pipeline->layout.get();
}
WGPUComputePipeline tincture_wgpu_compute_pipeline(const TinctureWgpuPipeline* pipeline) {
  return pipeline->compute.get();
}
WGPURenderPipeline tincture_wgpu_render_pipeline(const TinctureWgpuPipeline* pipeline) {
  return pipeline->render.get();
}
size_t tincture_wgpu_bind_group_count(const TinctureWgpuPipeline* pipeline) { return pipeline->group_layouts.size(); }

WGPUBindGroupLayout tincture_wgpu_bind_group_layout(const TinctureWgpuPipeline* pipeline, size_t group) {
  return group < pipeline->group_layouts.size() ? pipeline->group_layouts[group].get() : nullptr;
}
