// SPIR-V and a WGPUDevice in, a pipeline out. For C and C++. See docs/webgpu.md.
//
// Implementations differ in the layout of webgpu.h's structures, so this part is compiled with your program, against
// your webgpu.h. Start each descriptor from zeros: later releases add fields.
#ifndef TINCTURE_WEBGPU_H_
#define TINCTURE_WEBGPU_H_

#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#else
#include <webgpu.h>
#endif

#include "tincture/reflection_c.h"
#include "tincture/tincture_c.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TinctureWgpuPipeline TinctureWgpuPipeline;
typedef struct TinctureWgpuBindings TinctureWgpuBindings;

typedef struct TinctureWgpuShader {
  const uint32_t* words;
  size_t word_count;
  const char* entry_point;  // NULL if the module has only one of this stage.
} TinctureWgpuShader;

// A value for a specialization constant. It is fixed in the translation, so it may size an array.
typedef struct TinctureWgpuConstant {
  uint32_t id;
  double value;
  const char* name;  // If not NULL, it picks the constant in place of `id`.
} TinctureWgpuConstant;

typedef struct TinctureWgpuComputeDescriptor {
  const char* label;
  TinctureWgpuShader compute;
  size_t constant_count;
  const TinctureWgpuConstant* constants;
  const TinctureOptions* options;  // May be NULL. What the device has is added to them.
} TinctureWgpuComputeDescriptor;

typedef struct TinctureWgpuRenderDescriptor {
  const char* label;
  TinctureWgpuShader vertex;
  TinctureWgpuShader fragment;  // Without words, the pipeline has no fragment stage.
  size_t constant_count;
  const TinctureWgpuConstant* constants;
  const TinctureOptions* options;

  // As in WGPURenderPipelineDescriptor.
  size_t buffer_count;
  const WGPUVertexBufferLayout* buffers;
  size_t target_count;
  const WGPUColorTargetState* targets;
  const WGPUDepthStencilState* depth_stencil;
  WGPUPrimitiveState primitive;
  WGPUMultisampleState multisample;  // All zeros are one sample.
} TinctureWgpuRenderDescriptor;

// Links the shaders for this device and makes the module, the layouts and the pipeline. There is always an object to
// destroy. What WebGPU itself objects to, such as a missing vertex attribute, goes to the device's error scopes.
TinctureWgpuPipeline* tincture_wgpu_create_compute_pipeline(WGPUDevice device,
                                                            const TinctureWgpuComputeDescriptor* descriptor);
TinctureWgpuPipeline* tincture_wgpu_create_render_pipeline(WGPUDevice device,
                                                           const TinctureWgpuRenderDescriptor* descriptor);
// Takes NULL too. It releases the WebGPU objects below, so add a reference to any that you keep longer.
void tincture_wgpu_pipeline_destroy(TinctureWgpuPipeline* pipeline);

// NULL if the shaders were translated. Otherwise each error with its help, a line for each, and no WebGPU object
// exists.
const char* tincture_wgpu_pipeline_error(const TinctureWgpuPipeline* pipeline);
// The diagnostics, the WGSL and the reflection. NULL if the descriptor was wrong, so that nothing was translated.
const TinctureResult* tincture_wgpu_result(const TinctureWgpuPipeline* pipeline);

// Each is NULL where there is none.
WGPUShaderModule tincture_wgpu_shader_module(const TinctureWgpuPipeline* pipeline);
WGPUPipelineLayout tincture_wgpu_pipeline_layout(const TinctureWgpuPipeline* pipeline);
WGPUComputePipeline tincture_wgpu_compute_pipeline(const TinctureWgpuPipeline* pipeline);
WGPURenderPipeline tincture_wgpu_render_pipeline(const TinctureWgpuPipeline* pipeline);
// As in the reflection, but that the buffer of push constants has a dynamic offset.
WGPUBindGroupLayout tincture_wgpu_bind_group_layout(const TinctureWgpuPipeline* pipeline, size_t group);
size_t tincture_wgpu_bind_group_count(const TinctureWgpuPipeline* pipeline);

// The `set` of a heap, the buffer that addresses point into. Its `element` says which heap.
#define TINCTURE_WGPU_HEAP UINT32_MAX

// What Vulkan would bind at a set and binding of the SPIR-V. Give the handles that its descriptor would hold.
typedef struct TinctureWgpuResource {
  uint32_t set;
  uint32_t binding;
  uint32_t element;  // Of an array.
  WGPUBuffer buffer;
  uint64_t offset;
  uint64_t size;  // Zero is the rest of the buffer.
  WGPUTextureView view;
  WGPUSampler sampler;
  WGPUSampler comparison_sampler;  // For a sampler that the shader uses both ways.
  WGPUSampler nearest_sampler;     // Used in place of `sampler` with textures that WebGPU does not filter.
  const char* name;  // If not NULL, it serves only this variable: for several kinds of resource on one binding.
} TinctureWgpuResource;

// Makes every bind group, wherever the translation put each resource. Resources that the shaders do not use are
// ignored. The bindings keep their own references to the pipeline and the resources. There is always an object to
// destroy.
TinctureWgpuBindings* tincture_wgpu_bind(const TinctureWgpuPipeline* pipeline, size_t resource_count,
                                         const TinctureWgpuResource* resources);
// Takes NULL too. Commands that are already recorded stay valid.
void tincture_wgpu_bindings_destroy(TinctureWgpuBindings* bindings);
// NULL, or the pipeline's error, or what is missing from the resources.
const char* tincture_wgpu_bindings_error(const TinctureWgpuBindings* bindings);

// Sets the pipeline, its bind groups and the push constants, which hold for the commands that follow in this pass
// whatever is pushed later. Bytes past `size` are zero. One thread at a time may use `bindings`.
// Returns 0 and does nothing if `bindings` has an error or its pipeline is of the other kind.
int tincture_wgpu_set_compute(TinctureWgpuBindings* bindings, WGPUComputePassEncoder pass, const void* push_constants,
                              size_t size);
int tincture_wgpu_set_render(TinctureWgpuBindings* bindings, WGPURenderPassEncoder pass, const void* push_constants,
                             size_t size);

#ifdef __cplusplus
}
#endif

#endif  // TINCTURE_WEBGPU_H_
