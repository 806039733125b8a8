// Builds the `pipeline` of a pass. job.mjs gives its fields.
#ifndef TINCTURE_TEST_DIFFERENTIAL_VULKAN_PIPELINE_H_
#define TINCTURE_TEST_DIFFERENTIAL_VULKAN_PIPELINE_H_

#include "device.h"
#include "message.h"

namespace tincture::differential {

struct Pipeline {
  Pipeline(const Device& device, const Message& request, const Json& state);

  Scope scope;
  VkShaderStageFlags stages = 0;
  std::vector<VkDescriptorSetLayout> set_layouts;
  VkPipelineLayout layout = VK_NULL_HANDLE;
  // Its attachments, in order: each colour target and then its resolve target, depth, the input attachments.
  VkRenderPass render_pass = VK_NULL_HANDLE;
  VkPipeline handle = VK_NULL_HANDLE;
};

VkDescriptorType DescriptorType(const Json& layout_entry);
inline VkFormat FormatOf(const Json& owner) { return owner.at("format").at("vulkan").get<VkFormat>(); }

}  // namespace tincture::differential

#endif  // TINCTURE_TEST_DIFFERENTIAL_VULKAN_PIPELINE_H_
