// Fixed state is what Dawn sets for the same job, so that only the shaders differ between the two sides.
#include "pipeline.h"

#include <spirv-tools/libspirv.h>

#include <array>
#include <map>
#include <stdexcept>

namespace tincture::differential {
namespace {

std::vector<uint32_t> Assemble(const std::string& text) {
  spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_1);
  spv_binary binary = nullptr;
  spv_diagnostic diagnostic = nullptr;
  const bool ok = spvTextToBinary(context, text.data(), text.size(), &binary, &diagnostic) == SPV_SUCCESS;
  const std::string error = diagnostic != nullptr ? diagnostic->error : "cannot assemble";
  std::vector<uint32_t> words;
  if (ok) words.assign(binary->code, binary->code + binary->wordCount);
  spvBinaryDestroy(binary);
  spvDiagnosticDestroy(diagnostic);
  spvContextDestroy(context);
  if (!ok) throw std::runtime_error(error);
  return words;
}

// A shader stage, and the memory that its create info points to.
class Stage {
 public:
  Stage(Scope& scope, const Message& request, const Json& shader, VkShaderStageFlagBits stage)
      : name_(shader.at("entryPoint").get<std::string>()) {
    const Json& code = shader.at("code");
    const std::vector<uint32_t> words = code.is_string() ? Assemble(code.get<std::string>()) : request.Words(code);
    auto module = Blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    module.codeSize = words.size() * 4;
    module.pCode = words.data();
    for (const Json& constant : shader.at("constants")) {
      const Bytes value = request.View(constant.at("bytes"));
      entries_.push_back({constant.at("id").get<uint32_t>(), Count(values_), value.size()});
      values_.insert(values_.end(), value.begin(), value.end());
    }
    specialization_ = {Count(entries_), entries_.data(), values_.size(), values_.data()};
    info_.stage = stage;
    info_.module = scope.Create(vkCreateShaderModule, vkDestroyShaderModule, module);
    info_.pName = name_.c_str();
    info_.pSpecializationInfo = &specialization_;
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  const VkPipelineShaderStageCreateInfo& info() const { return info_; }

 private:
  std::string name_;
  std::vector<VkSpecializationMapEntry> entries_;
  std::vector<uint8_t> values_;
  VkSpecializationInfo specialization_ = {};
  VkPipelineShaderStageCreateInfo info_ = Blank<decltype(info_)>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
};

void CreateLayout(Pipeline& pipeline, const Json& state) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
  for (const Json& entry : state.at("layout")) {
    const auto group = entry.at("group").get<uint32_t>();
    if (group >= sets.size()) sets.resize(group + 1);
    sets[group].push_back({entry.at("binding").get<uint32_t>(), DescriptorType(entry), entry.value("count", 1U),
                           pipeline.stages, nullptr});
  }
  for (const std::vector<VkDescriptorSetLayoutBinding>& bindings : sets) {
    auto info = Blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    info.bindingCount = Count(bindings);
    info.pBindings = bindings.data();
    pipeline.set_layouts.push_back(
        pipeline.scope.Create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, info));
  }
  const VkPushConstantRange range = {pipeline.stages, 0, state.value("pushConstantBytes", 0U)};
  auto info = Blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
  info.setLayoutCount = Count(pipeline.set_layouts);
  info.pSetLayouts = pipeline.set_layouts.data();
  info.pushConstantRangeCount = range.size != 0 ? 1 : 0;
  info.pPushConstantRanges = &range;
  pipeline.layout = pipeline.scope.Create(vkCreatePipelineLayout, vkDestroyPipelineLayout, info);
}

VkRenderPass CreateRenderPass(Scope& scope, const Json& state) {
  std::vector<VkAttachmentDescription> attachments;
  const auto attach = [&](const Json& target, uint32_t samples, VkAttachmentLoadOp load) -> VkAttachmentReference {
    if (target.is_null()) return {VK_ATTACHMENT_UNUSED, VK_IMAGE_LAYOUT_GENERAL};
    attachments.push_back({0, FormatOf(target), static_cast<VkSampleCountFlagBits>(samples), load,
                           VK_ATTACHMENT_STORE_OP_STORE, VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                           VK_ATTACHMENT_STORE_OP_DONT_CARE, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_GENERAL});
    return {Count(attachments) - 1, VK_IMAGE_LAYOUT_GENERAL};
  };
  const auto samples = state.at("samples").get<uint32_t>();
  std::vector<VkAttachmentReference> colors;
  std::vector<VkAttachmentReference> resolves;
  std::vector<VkAttachmentReference> inputs;
  for (const Json& target : state.at("targets")) {
    colors.push_back(attach(target, samples, VK_ATTACHMENT_LOAD_OP_CLEAR));
    const bool resolved = !target.is_null() && target.value("resolved", false);
    resolves.push_back(attach(resolved ? target : Json(), 1, VK_ATTACHMENT_LOAD_OP_DONT_CARE));
  }
  const VkAttachmentReference depth = attach(state.value("depth", Json()), samples, VK_ATTACHMENT_LOAD_OP_CLEAR);
  for (const Json& input : state.value("inputAttachments", Json::array())) {
    inputs.push_back(attach(input, input.is_null() ? 1 : input.value("samples", 1U), VK_ATTACHMENT_LOAD_OP_LOAD));
  }
  const VkSubpassDescription subpass = {0,
                                        VK_PIPELINE_BIND_POINT_GRAPHICS,
                                        Count(inputs),
                                        inputs.data(),
                                        Count(colors),
                                        colors.data(),
                                        resolves.data(),
                                        &depth,
                                        0,
                                        nullptr};
  auto info = Blank<VkRenderPassCreateInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO);
  info.attachmentCount = Count(attachments);
  info.pAttachments = attachments.data();
  info.subpassCount = 1;
  info.pSubpasses = &subpass;
  return scope.Create(vkCreateRenderPass, vkDestroyRenderPass, info);
}

std::vector<VkPipelineColorBlendAttachmentState> BlendStates(const Json& targets) {
  std::vector<VkPipelineColorBlendAttachmentState> states;
  for (const Json& target : targets) {
    const bool dual_source = !target.is_null() && target.value("dualSource", false);
    states.push_back({dual_source ? VK_TRUE : VK_FALSE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_SRC1_COLOR,
                      VK_BLEND_OP_ADD, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_SRC1_ALPHA, VK_BLEND_OP_ADD, 0xf});
  }
  return states;
}

VkPipeline CreateGraphics(Pipeline& pipeline, const Message& request, const Json& state) {
  const Stage vertex(pipeline.scope, request, state.at("vertex"), VK_SHADER_STAGE_VERTEX_BIT);
  const Stage fragment(pipeline.scope, request, state.at("fragment"), VK_SHADER_STAGE_FRAGMENT_BIT);
  const std::array stages = {vertex.info(), fragment.info()};

  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const Json& attribute : state.at("attributes")) {
    attributes.push_back(
        {attribute.at("location").get<uint32_t>(), 0, FormatOf(attribute), attribute.at("offset").get<uint32_t>()});
  }
  const VkVertexInputBindingDescription binding = {0, state.value("vertexStride", 0U), VK_VERTEX_INPUT_RATE_VERTEX};
  auto input = Blank<VkPipelineVertexInputStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
  input.vertexBindingDescriptionCount = attributes.empty() ? 0 : 1;
  input.pVertexBindingDescriptions = &binding;
  input.vertexAttributeDescriptionCount = Count(attributes);
  input.pVertexAttributeDescriptions = attributes.data();

  auto assembly =
      Blank<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
  assembly.topology =
      state.value("points", false) ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  auto viewport = Blank<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
  viewport.viewportCount = viewport.scissorCount = 1;
  auto raster =
      Blank<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
  raster.depthClampEnable = VK_TRUE;
  raster.frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE;
  raster.lineWidth = 1;
  auto multisample =
      Blank<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
  multisample.rasterizationSamples = state.at("samples").get<VkSampleCountFlagBits>();
  auto depth = Blank<VkPipelineDepthStencilStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO);
  depth.depthTestEnable = depth.depthWriteEnable = state.contains("depth") ? VK_TRUE : VK_FALSE;
  depth.depthCompareOp = VK_COMPARE_OP_ALWAYS;
  const std::vector<VkPipelineColorBlendAttachmentState> blends = BlendStates(state.at("targets"));
  auto blend = Blank<VkPipelineColorBlendStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
  blend.attachmentCount = Count(blends);
  blend.pAttachments = blends.data();
  const std::array dynamic_states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  auto dynamic = Blank<VkPipelineDynamicStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO);
  dynamic.dynamicStateCount = Count(dynamic_states);
  dynamic.pDynamicStates = dynamic_states.data();

  auto info = Blank<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
  info.stageCount = Count(stages);
  info.pStages = stages.data();
  info.pVertexInputState = &input;
  info.pInputAssemblyState = &assembly;
  info.pViewportState = &viewport;
  info.pRasterizationState = &raster;
  info.pMultisampleState = &multisample;
  info.pDepthStencilState = &depth;
  info.pColorBlendState = &blend;
  info.pDynamicState = &dynamic;
  info.layout = pipeline.layout;
  info.renderPass = pipeline.render_pass;
  VkPipeline handle = VK_NULL_HANDLE;
  Check(vkCreateGraphicsPipelines(pipeline.scope.device().handle, VK_NULL_HANDLE, 1, &info, nullptr, &handle),
        "vkCreateGraphicsPipelines");
  return handle;
}

VkPipeline CreateCompute(Pipeline& pipeline, const Message& request, const Json& state) {
  const Stage stage(pipeline.scope, request, state.at("compute"), VK_SHADER_STAGE_COMPUTE_BIT);
  auto info = Blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
  info.stage = stage.info();
  info.layout = pipeline.layout;
  VkPipeline handle = VK_NULL_HANDLE;
  Check(vkCreateComputePipelines(pipeline.scope.device().handle, VK_NULL_HANDLE, 1, &info, nullptr, &handle),
        "vkCreateComputePipelines");
  return handle;
}

}  // namespace

VkDescriptorType DescriptorType(const Json& layout_entry) {
  static const std::map<std::string, VkDescriptorType> kTypes = {
      {"uniform", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
      {"storage", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
      {"texture", VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
      {"sampler", VK_DESCRIPTOR_TYPE_SAMPLER},
      {"combined", VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
      {"storage-texture", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
      {"input-attachment", VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT},
      {"uniform-texels", VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER},
      {"storage-texels", VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER},
  };
  return kTypes.at(layout_entry.at("kind").get<std::string>());
}

Pipeline::Pipeline(const Device& device, const Message& request, const Json& state) : scope(device) {
  const bool compute = state.contains("compute");
  stages = compute ? VK_SHADER_STAGE_COMPUTE_BIT : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  CreateLayout(*this, state);
  if (!compute) render_pass = CreateRenderPass(scope, state);
  handle = scope.Adopt(vkDestroyPipeline,
                       compute ? CreateCompute(*this, request, state) : CreateGraphics(*this, request, state));
}

}  // namespace tincture::differential
