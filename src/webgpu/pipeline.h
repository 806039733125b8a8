// What a TinctureWgpuPipeline holds. A copy shares all of it.
#ifndef TINCTURE_WEBGPU_PIPELINE_H_
#define TINCTURE_WEBGPU_PIPELINE_H_

#include <memory>
#include <string>
#include <vector>

#include "handle.h"
#include "tincture/webgpu.h"

struct TinctureWgpuPipeline {
  template <class Object>
  using Handle = tincture::webgpu::Handle<Object>;

  // The resource of the input behind an entry of the layout.
  const TinctureOrigin& OriginOf(size_t group, uint32_t binding) const;

  std::string error;
  std::shared_ptr<TinctureResult> result;
  const TinctureReflection* reflection = nullptr;  // In `result`.

  Handle<WGPUDevice> device;
  Handle<WGPUShaderModule> module;
  std::vector<Handle<WGPUBindGroupLayout>> group_layouts;
  Handle<WGPUPipelineLayout> layout;
  Handle<WGPUComputePipeline> compute;
  Handle<WGPURenderPipeline> render;
};

#endif  // TINCTURE_WEBGPU_PIPELINE_H_
