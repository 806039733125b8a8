// Makes a job's resources, records its passes into one command buffer and reads the results back. Every image stays
// in the general layout, and a full barrier separates the steps.
#include "job.h"

#include <algorithm>
#include <array>
#include <ctime>

#include "heaps.h"

namespace tincture::differential {
namespace {

constexpr size_t kMaxCachedPipelines = 16;

struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  std::span<uint8_t> bytes;
};

struct Texture {
  VkImage handle = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  std::vector<VkBufferImageCopy> levels;
  Buffer staging;
};

// The position of `name` in a list that follows the order of a Vulkan enumeration.
template <class Enum>
Enum Enumerant(const Json& name, std::initializer_list<const char*> names) {
  const auto* found = std::ranges::find_if(names, [&](const char* candidate) { return name == candidate; });
  if (found == names.end()) throw std::runtime_error("unknown name " + name.dump());
  return static_cast<Enum>(found - names.begin());
}

VkImageUsageFlags ImageUsage(const Json& texture, bool depth) {
  VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  if (texture.value("storage", false)) return usage | VK_IMAGE_USAGE_STORAGE_BIT;
  usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
  if (!texture.value("attachment", false)) return usage;
  return usage | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT |
         (depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

VkClearValue ColorClearValue(const Json& texture) {
  const bool is_float = texture.at("format").at("texel") == "float";
  VkClearValue value = {};
  if (is_float) {
    std::ranges::fill(value.color.float32, texture.value("clear", 0.0F));
  } else {
    std::ranges::fill(value.color.uint32, texture.value("clear", 0U));
  }
  return value;
}

class Job {
 public:
  Job(const Device& device, const Message& request) : device_(device.handle), scope_(device), request_(request) {}

  Message Run(PipelineCache& pipelines) {
    BeginCommands();
    CreateBuffers();
    for (const Json& texture : List("textures")) textures_.push_back(CreateTexture(texture));
    for (const Json& sampler : List("samplers")) samplers_.push_back(CreateSampler(sampler));
    for (const Json& pass : List("passes")) {
      const Json& state = pass.at("pipeline");
      Barrier();
      RecordPass(
          pass,
          pipelines.try_emplace(pass.at("key").get<std::string>(), scope_.device(), request_, state).first->second);
    }
    Barrier();
    for (size_t i = 0; i < textures_.size(); ++i) {
      const Texture& texture = textures_[i];
      if (!List("textures")[i].value("read", false)) continue;
      vkCmdCopyImageToBuffer(commands_, texture.handle, VK_IMAGE_LAYOUT_GENERAL, texture.staging.handle,
                             Count(texture.levels), texture.levels.data());
    }
    Barrier();
    const std::clock_t start = std::clock();
    Submit();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    for (const Buffer& buffer : buffers_) heaps_.FromDriver(buffer.bytes);
    Message reply = Results();
    if (request_.body.value("timed", false)) reply.body["seconds"] = seconds;
    return reply;
  }

 private:
  const Json& List(const char* name) const { return request_.body.at(name); }

  void BeginCommands() {
    auto info = Blank<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandPool = scope_.Create(vkCreateCommandPool, vkDestroyCommandPool,
                                     Blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO));
    info.commandBufferCount = 1;
    Check(vkAllocateCommandBuffers(device_, &info, &commands_), "vkAllocateCommandBuffers");
    const auto begin = Blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    Check(vkBeginCommandBuffer(commands_, &begin), "vkBeginCommandBuffer");
  }

  void Barrier() {
    auto barrier = Blank<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
  }

  void Submit() {
    Check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");
    auto submit = Blank<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands_;
    Check(vkQueueSubmit(scope_.device().queue, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
    Check(vkQueueWaitIdle(scope_.device().queue), "vkQueueWaitIdle");
  }

  Message Results() const {
    Message reply;
    const auto add = [&](const char* list, size_t index, const Buffer& buffer) {
      reply.body[list].push_back(List(list)[index].value("read", false) ? reply.Add(buffer.bytes) : Json());
    };
    reply.body = {{"buffers", Json::array()}, {"textures", Json::array()}};
    for (size_t i = 0; i < buffers_.size(); ++i) add("buffers", i, buffers_[i]);
    for (size_t i = 0; i < textures_.size(); ++i) add("textures", i, textures_[i].staging);
    return reply;
  }

  void CreateBuffers() {
    const auto heaps = request_.body.value("heaps", std::vector<size_t>());
    for (const Json& buffer : List("buffers")) {
      const bool is_heap = std::ranges::find(heaps, buffers_.size()) != heaps.end();
      buffers_.push_back(Upload(request_.View(buffer.at("data")), is_heap));
    }
    for (const size_t index : heaps) {
      auto info = Blank<VkBufferDeviceAddressInfo>(VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO);
      info.buffer = buffers_.at(index).handle;
      heaps_.Add(vkGetBufferDeviceAddress(device_, &info), buffers_[index].bytes.size());
    }
    for (size_t i = 0; i < buffers_.size(); ++i) {
      heaps_.ToDriver(buffers_[i].bytes, List("buffers")[i].value("addresses", std::vector<uint32_t>()));
    }
  }

  Buffer CreateBuffer(size_t size, bool has_address = false) {
    auto info = Blank<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = size;
    info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    if (has_address) info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    VkBuffer handle = scope_.Create(vkCreateBuffer, vkDestroyBuffer, info);
    VkMemoryRequirements needs = {};
    vkGetBufferMemoryRequirements(device_, handle, &needs);
    VkDeviceMemory memory = scope_.Allocate(needs, has_address ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0);
    Check(vkBindBufferMemory(device_, handle, memory, 0), "vkBindBufferMemory");
    void* mapped = nullptr;
    Check(vkMapMemory(device_, memory, 0, size, 0, &mapped), "vkMapMemory");
    return {handle, {static_cast<uint8_t*>(mapped), size}};
  }

  Buffer Upload(Bytes data, bool has_address = false) {
    const Buffer buffer = CreateBuffer(data.size(), has_address);
    std::memcpy(buffer.bytes.data(), data.data(), data.size());
    return buffer;
  }

  Texture CreateTexture(const Json& json) {
    const auto view_type =
        Enumerant<VkImageViewType>(json.at("view"), {"1d", "2d", "3d", "cube", "1d-array", "2d-array", "cube-array"});
    const bool is_1d = view_type == VK_IMAGE_VIEW_TYPE_1D || view_type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
    const bool is_3d = view_type == VK_IMAGE_VIEW_TYPE_3D;
    const bool is_cube = view_type == VK_IMAGE_VIEW_TYPE_CUBE || view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    const bool depth = json.at("format").value("depth", false);
    const auto [width, height, slices] = json.at("size").get<std::array<uint32_t, 3>>();

    auto info = Blank<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    info.flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
    info.imageType = is_3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
    if (is_1d) info.imageType = VK_IMAGE_TYPE_1D;
    info.format = FormatOf(json);
    info.extent = {width, height, is_3d ? slices : 1};
    info.mipLevels = json.value("levels", 1U);
    info.arrayLayers = is_3d ? 1 : slices;
    info.samples = json.value("samples", VK_SAMPLE_COUNT_1_BIT);
    info.usage = ImageUsage(json, depth);
    Texture texture;
    texture.handle = scope_.Create(vkCreateImage, vkDestroyImage, info);
    VkMemoryRequirements needs = {};
    vkGetImageMemoryRequirements(device_, texture.handle, &needs);
    Check(vkBindImageMemory(device_, texture.handle, scope_.Allocate(needs), 0), "vkBindImageMemory");

    auto view = Blank<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    view.image = texture.handle;
    view.viewType = view_type;
    view.format = info.format;
    view.subresourceRange = {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, info.mipLevels, 0,
                             info.arrayLayers};
    texture.view = scope_.Create(vkCreateImageView, vkDestroyImageView, view);
    FillTexture(texture, json, info.extent, view.subresourceRange);
    return texture;
  }

  void FillTexture(Texture& texture, const Json& json, VkExtent3D extent, const VkImageSubresourceRange& range) {
    size_t size = 0;
    for (uint32_t level = 0; level < range.levelCount; ++level) {
      texture.levels.push_back({size, 0, 0, {range.aspectMask, level, 0, range.layerCount}, {}, extent});
      size +=
          json.at("format").at("bytes").get<size_t>() * extent.width * extent.height * extent.depth * range.layerCount;
      extent = {std::max(extent.width / 2, 1U), std::max(extent.height / 2, 1U), std::max(extent.depth / 2, 1U)};
    }
    auto barrier = Blank<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    barrier.image = texture.handle;
    barrier.subresourceRange = range;
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
    if (!json.contains("data")) {
      texture.staging = CreateBuffer(size);
      return;
    }
    texture.staging = Upload(request_.View(json["data"]));
    if (texture.staging.bytes.size() != size) throw std::runtime_error("a texture's data has the wrong size");
    vkCmdCopyBufferToImage(commands_, texture.staging.handle, texture.handle, VK_IMAGE_LAYOUT_GENERAL,
                           Count(texture.levels), texture.levels.data());
  }

  VkSampler CreateSampler(const Json& json) {
    const auto address = [&](const char* axis) {
      return Enumerant<VkSamplerAddressMode>(json.at(axis), {"repeat", "mirror-repeat", "clamp-to-edge"});
    };
    auto info = Blank<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
    info.magFilter = Enumerant<VkFilter>(json.at("magFilter"), {"nearest", "linear"});
    info.minFilter = Enumerant<VkFilter>(json.at("minFilter"), {"nearest", "linear"});
    info.mipmapMode = Enumerant<VkSamplerMipmapMode>(json.at("mipmapFilter"), {"nearest", "linear"});
    info.addressModeU = address("addressModeU");
    info.addressModeV = address("addressModeV");
    info.addressModeW = address("addressModeW");
    info.maxLod = 32;
    if (json.contains("compare")) {
      info.compareEnable = VK_TRUE;
      info.compareOp = Enumerant<VkCompareOp>(json["compare"], {"never", "less", "equal", "less-equal", "greater"});
    }
    return scope_.Create(vkCreateSampler, vkDestroySampler, info);
  }

  std::vector<VkDescriptorSet> AllocateSets(const Json& layout, const Pipeline& pipeline) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Json& entry : layout) sizes.push_back({DescriptorType(entry), entry.value("count", 1U)});
    auto pool = Blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    pool.maxSets = Count(pipeline.set_layouts);
    pool.poolSizeCount = Count(sizes);
    pool.pPoolSizes = sizes.data();
    auto info = Blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    info.descriptorPool = scope_.Create(vkCreateDescriptorPool, vkDestroyDescriptorPool, pool);
    info.descriptorSetCount = pool.maxSets;
    info.pSetLayouts = pipeline.set_layouts.data();
    std::vector<VkDescriptorSet> sets(pool.maxSets);
    Check(vkAllocateDescriptorSets(device_, &info, sets.data()), "vkAllocateDescriptorSets");
    return sets;
  }

  void WriteDescriptor(VkDescriptorSet set, const Json& entry, uint32_t element, const Json& bound) {
    VkDescriptorBufferInfo buffer = {VK_NULL_HANDLE, bound.value("offset", VkDeviceSize{0}),
                                     bound.value("size", VkDeviceSize{VK_WHOLE_SIZE})};
    VkDescriptorImageInfo image = {VK_NULL_HANDLE, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL};
    VkBufferView texels = VK_NULL_HANDLE;
    if (bound.contains("buffer")) buffer.buffer = buffers_.at(bound["buffer"].get<size_t>()).handle;
    if (bound.contains("texture")) image.imageView = textures_.at(bound["texture"].get<size_t>()).view;
    if (bound.contains("sampler")) image.sampler = samplers_.at(bound["sampler"].get<size_t>());
    if (bound.contains("format")) {
      auto info = Blank<VkBufferViewCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO);
      info.buffer = buffer.buffer;
      info.format = FormatOf(bound);
      info.offset = buffer.offset;
      info.range = buffer.range;
      texels = scope_.Create(vkCreateBufferView, vkDestroyBufferView, info);
    }
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        nullptr,
                                        set,
                                        entry.at("binding").get<uint32_t>(),
                                        element,
                                        1,
                                        DescriptorType(entry),
                                        &image,
                                        &buffer,
                                        &texels};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
  }

  void RecordPass(const Json& pass, const Pipeline& pipeline) {
    const bool compute = pipeline.render_pass == VK_NULL_HANDLE;
    const VkPipelineBindPoint point = compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands_, point, pipeline.handle);
    const Json& layout = pass.at("pipeline").at("layout");
    if (!layout.empty()) {
      const std::vector<VkDescriptorSet> sets = AllocateSets(layout, pipeline);
      for (size_t i = 0; i < layout.size(); ++i) {
        uint32_t element = 0;
        for (const Json& bound : pass.at("bound").at(i)) {
          WriteDescriptor(sets.at(layout[i].at("group").get<size_t>()), layout[i], element++, bound);
        }
      }
      vkCmdBindDescriptorSets(commands_, point, pipeline.layout, 0, Count(sets), sets.data(), 0, nullptr);
    }
    if (pass.contains("pushConstants")) {
      const Bytes given = request_.View(pass["pushConstants"]);
      std::vector<uint8_t> data(given.begin(), given.end());
      heaps_.ToDriver(data, pass.value("pushAddresses", std::vector<uint32_t>()));
      vkCmdPushConstants(commands_, pipeline.layout, pipeline.stages, 0, Count(data), data.data());
    }
    if (compute) {
      const auto [x, y, z] = pass.at("dispatch").get<std::array<uint32_t, 3>>();
      vkCmdDispatch(commands_, x, y, z);
    } else {
      BeginRenderPass(pass, pipeline);
      Draw(pass);
      vkCmdEndRenderPass(commands_);
    }
  }

  void BeginRenderPass(const Json& pass, const Pipeline& pipeline) {
    std::vector<VkImageView> views;
    std::vector<VkClearValue> clears;
    VkExtent2D extent = {};
    const auto attach = [&](const Json& index) {
      if (index.is_null()) return;
      const Json& texture = List("textures").at(index.get<size_t>());
      views.push_back(textures_.at(index.get<size_t>()).view);
      clears.push_back(ColorClearValue(texture));  // A depth value lies where the first float does.
      extent = {texture.at("size")[0].get<uint32_t>(), texture.at("size")[1].get<uint32_t>()};
    };
    for (const Json& target : pass.at("targets")) {
      if (target.is_null()) continue;
      attach(target.at("texture"));
      attach(target.value("resolve", Json()));
    }
    attach(pass.value("depth", Json()));
    for (const Json& input : pass.value("inputAttachments", Json::array())) attach(input);

    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 nullptr,
                                                 0,
                                                 pipeline.render_pass,
                                                 Count(views),
                                                 views.data(),
                                                 extent.width,
                                                 extent.height,
                                                 1};
    auto begin = Blank<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
    begin.renderPass = pipeline.render_pass;
    begin.framebuffer = scope_.Create(vkCreateFramebuffer, vkDestroyFramebuffer, framebuffer);
    begin.renderArea.extent = extent;
    begin.clearValueCount = Count(clears);
    begin.pClearValues = clears.data();
    vkCmdBeginRenderPass(commands_, &begin, VK_SUBPASS_CONTENTS_INLINE);
  }

  void Draw(const Json& pass) {
    const VkDeviceSize start = 0;
    if (pass.contains("vertices")) {
      const Buffer vertices = Upload(request_.View(pass["vertices"]));
      vkCmdBindVertexBuffers(commands_, 0, 1, &vertices.handle, &start);
    }
    vkCmdBindIndexBuffer(commands_, Upload(request_.View(pass.at("indices"))).handle, 0, VK_INDEX_TYPE_UINT32);
    for (const Json& draw : pass.at("draws")) {
      const auto [x, y, width, height] = draw.at("viewport").get<std::array<float, 4>>();
      // Upside down, as Dawn has it, unless Vulkan's own direction is asked for.
      const VkViewport viewport = pass.value("yDown", false) ? VkViewport{x, y, width, height, 0, 1}
                                                             : VkViewport{x, y + height, width, -height, 0, 1};
      const VkRect2D scissor = {{static_cast<int32_t>(x), static_cast<int32_t>(y)},
                                {static_cast<uint32_t>(width), static_cast<uint32_t>(height)}};
      vkCmdSetViewport(commands_, 0, 1, &viewport);
      vkCmdSetScissor(commands_, 0, 1, &scissor);
      vkCmdDrawIndexed(commands_, draw.at("count").get<uint32_t>(), 1, draw.value("first", 0U),
                       pass.value("baseVertex", 0), pass.value("firstInstance", 0U));
    }
  }

  VkDevice device_;
  Scope scope_;
  const Message& request_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  std::vector<Buffer> buffers_;
  Heaps heaps_;
  std::vector<Texture> textures_;
  std::vector<VkSampler> samplers_;
};

}  // namespace

Message RunJob(const Device& device, PipelineCache& pipelines, const Message& request) {
  if (pipelines.size() > kMaxCachedPipelines) pipelines.clear();
  return Job(device, request).Run(pipelines);
}

}  // namespace tincture::differential
