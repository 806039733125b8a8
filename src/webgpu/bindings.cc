// The calls of tincture/webgpu.h that bind resources and push constants.
//
// A queue's writes all happen before the next submit, so each push needs memory of its own. Pushes take the next slot
// of a buffer and never reuse one; a full buffer is dropped, and lives on for as long as commands refer to it.
#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "handle.h"
#include "pipeline.h"

namespace tincture::webgpu {
namespace {

// No device asks more of a dynamic offset.
constexpr uint64_t kOffsetAlignment = 256;
constexpr uint32_t kMostSlotsInABuffer = 256;

uint64_t RoundUp(uint64_t size, uint64_t unit) { return (size + unit - 1) / unit * unit; }

bool IsFor(const TinctureWgpuResource& resource, const TinctureOrigin& origin) {
  if (resource.element != origin.element) return false;
  if (resource.name != nullptr && std::string_view(resource.name) != origin.name) return false;
  if (std::string_view(origin.role) == "heap") return resource.set == TINCTURE_WGPU_HEAP;
  return resource.set == origin.set && resource.binding == origin.binding;
}

// Takes the handle that `layout` wants, and says whether `resource` has it.
bool Fill(WGPUBindGroupEntry& entry, const TinctureWgpuResource& resource, const TinctureLayoutEntry& layout,
          const TinctureOrigin& origin) {
  const std::string_view kind = layout.kind;
  if (kind == "buffer") {
    entry.buffer = resource.buffer;
    entry.offset = resource.offset;
    entry.size = resource.size == 0 ? WGPU_WHOLE_SIZE : resource.size;
  } else if (kind == "sampler") {
    const bool compares = std::string_view(layout.type) == "comparison";
    const bool takes_second = origin.comparison_copy != 0 || (compares && resource.comparison_sampler != nullptr);
    entry.sampler = takes_second ? resource.comparison_sampler : resource.sampler;
    if (std::string_view(layout.type) == "non-filtering" && resource.nearest_sampler != nullptr) {
      entry.sampler = resource.nearest_sampler;
    }
  } else {
    entry.textureView = resource.view;
  }
  return entry.buffer != nullptr || entry.sampler != nullptr || entry.textureView != nullptr;
}

std::string Missing(const TinctureLayoutEntry& layout, const TinctureOrigin& origin) {
  std::string field = layout.kind;
  if (field != "buffer" && field != "sampler") field = "view";
  if (origin.comparison_copy != 0) field = "comparison_sampler";
  std::string place = "set " + std::to_string(origin.set) + ", binding " + std::to_string(origin.binding);
  if (std::string_view(origin.role) == "heap") place = "TINCTURE_WGPU_HEAP";
  if (origin.array_length != 0) place += ", element " + std::to_string(origin.element);
  return "no resource gives a " + field + " for '" + origin.name + "' at " + place;
}

}  // namespace

// Where the push constants are bound, and the buffer that they go to now.
struct Push {
  size_t group = 0;
  size_t entry = 0;
  WGPUBufferUsage usage = WGPUBufferUsage_None;
  std::vector<char> bytes;  // As many as the shaders read.
  Handle<WGPUBuffer> buffer;
  uint32_t slots = 0;
  uint32_t used_slots = 0;
};

class Bindings {
 public:
  Bindings(const TinctureWgpuPipeline& pipeline, std::span<const TinctureWgpuResource> resources)
      : pipeline_(pipeline), error_(pipeline.error), groups_(pipeline.group_layouts.size()) {
    for (size_t group = 0; group < groups_.size(); ++group) {
      const TinctureBindGroupLayout& layout = *pipeline.reflection->pipeline->bind_group_layouts[group];
      for (const TinctureLayoutEntry* entry : std::span(layout.entries, layout.entry_count)) {
        AddEntry(group, *entry, resources);
      }
    }
    for (size_t group = 0; group < groups_.size() && error_.empty(); ++group) {
      if (!push_ || push_->group != group) CreateGroup(group);
    }
  }

  const std::string& error() const { return error_; }
  const TinctureWgpuPipeline& pipeline() const { return pipeline_; }

  template <class Pass, class SetBindGroup>
  void SetGroups(Pass pass, SetBindGroup set_bind_group, const void* push_constants, size_t size) {
    const uint32_t offset = push_ ? Upload(*push_, push_constants, size) : 0;
    for (uint32_t group = 0; group < groups_.size(); ++group) {
      set_bind_group(pass, group, groups_[group].made.get(), push_ && push_->group == group ? 1 : 0, &offset);
    }
  }

 private:
  struct Group {
    std::vector<WGPUBindGroupEntry> entries;
    Handle<WGPUBindGroup> made;
  };

  void AddEntry(size_t group, const TinctureLayoutEntry& layout, std::span<const TinctureWgpuResource> resources) {
    const TinctureOrigin& origin = pipeline_.OriginOf(group, layout.binding);
    WGPUBindGroupEntry& entry = groups_[group].entries.emplace_back();
    entry.binding = layout.binding;
    if (std::string_view(origin.role) == "push-constants") {
      entry.size = RoundUp(layout.min_binding_size, 4);
      Push& push = push_.emplace();
      push.group = group;
      push.entry = groups_[group].entries.size() - 1;
      push.usage = std::string_view(layout.type) == "uniform" ? WGPUBufferUsage_Uniform : WGPUBufferUsage_Storage;
      push.bytes.resize(entry.size);
      return;
    }
    const auto fills = [&](const TinctureWgpuResource& each) {
      return IsFor(each, origin) && Fill(entry, each, layout, origin);
    };
    if (std::ranges::none_of(resources, fills)) error_ += (error_.empty() ? "" : "\n") + Missing(layout, origin);
    if (entry.buffer != nullptr) kept_.push_back(Share(entry.buffer, wgpuBufferAddRef, wgpuBufferRelease));
    if (entry.sampler != nullptr) kept_.push_back(Share(entry.sampler, wgpuSamplerAddRef, wgpuSamplerRelease));
    if (entry.textureView != nullptr)
      kept_.push_back(Share(entry.textureView, wgpuTextureViewAddRef, wgpuTextureViewRelease));
  }

  void CreateGroup(size_t group) {
    WGPUBindGroupDescriptor descriptor = {};
    descriptor.layout = pipeline_.group_layouts[group].get();
    descriptor.entryCount = groups_[group].entries.size();
    descriptor.entries = groups_[group].entries.data();
    groups_[group].made = Adopt(wgpuDeviceCreateBindGroup(pipeline_.device.get(), &descriptor), wgpuBindGroupRelease);
  }

  // Returns the dynamic offset.
  uint32_t Upload(Push& push, const void* data, size_t size) {
    const uint64_t stride = RoundUp(push.bytes.size(), kOffsetAlignment);
    if (push.used_slots == push.slots) {
      push.slots = std::clamp(push.slots * 4, 1U, kMostSlotsInABuffer);
      push.used_slots = 0;
      WGPUBufferDescriptor descriptor = {};
      descriptor.usage = push.usage | WGPUBufferUsage_CopyDst;
      descriptor.size = stride * push.slots;
      push.buffer = Adopt(wgpuDeviceCreateBuffer(pipeline_.device.get(), &descriptor), wgpuBufferRelease);
      groups_[push.group].entries[push.entry].buffer = push.buffer.get();
      CreateGroup(push.group);
    }
    std::ranges::fill(push.bytes, 0);
    if (size != 0) std::memcpy(push.bytes.data(), data, std::min(size, push.bytes.size()));
    const uint64_t offset = stride * push.used_slots++;
    const Handle<WGPUQueue> queue = Adopt(wgpuDeviceGetQueue(pipeline_.device.get()), wgpuQueueRelease);
    wgpuQueueWriteBuffer(queue.get(), push.buffer.get(), offset, push.bytes.data(), push.bytes.size());
    return static_cast<uint32_t>(offset);
  }

  TinctureWgpuPipeline pipeline_;
  std::string error_;
  std::vector<Group> groups_;
  std::optional<Push> push_;
  std::vector<std::shared_ptr<void>> kept_;  // The group of the push constants is made again for each buffer.
};

}  // namespace tincture::webgpu

struct TinctureWgpuBindings {
  tincture::webgpu::Bindings bindings;
};

TinctureWgpuBindings* tincture_wgpu_bind(const TinctureWgpuPipeline* pipeline, size_t resource_count,
                                         const TinctureWgpuResource* resources) {
  return new TinctureWgpuBindings{{*pipeline, {resources, resource_count}}};
}

void tincture_wgpu_bindings_destroy(TinctureWgpuBindings* bindings) { delete bindings; }

const char* tincture_wgpu_bindings_error(const TinctureWgpuBindings* bindings) {
  const std::string& error = bindings->bindings.error();
  return error.empty() ? nullptr : error.c_str();
}

int tincture_wgpu_set_compute(TinctureWgpuBindings* bindings, WGPUComputePassEncoder pass, const void* push_constants,
                              size_t size) {
  WGPUComputePipeline pipeline = bindings->bindings.pipeline().compute.get();
  if (pipeline == nullptr || !bindings->bindings.error().empty()) return 0;
  wgpuComputePassEncoderSetPipeline(pass, pipeline);
  bindings->bindings.SetGroups(pass, wgpuComputePassEncoderSetBindGroup, push_constants, size);
  return 1;
}

int tincture_wgpu_set_render(TinctureWgpuBindings* bindings, WGPURenderPassEncoder pass, const void* push_constants,
                             size_t size) {
  WGPURenderPipeline pipeline = bindings->bindings.pipeline().render.get();
  if (pipeline == nullptr || !bindings->bindings.error().empty()) return 0;
  wgpuRenderPassEncoderSetPipeline(pass, pipeline);
  bindings->bindings.SetGroups(pass, wgpuRenderPassEncoderSetBindGroup, push_constants, size);
  return 1;
}
