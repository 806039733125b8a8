// Implements names.h.
#include "names.h"

#include <cstdint>

namespace tincture::webgpu {
namespace {

template <class Enum>
using Names = std::vector<std::pair<Enum, std::string_view>>;

// webgpu.h has no version to test, so each enumerator is listed only if this one declares it.
#define TINCTURE_NAME(enumerator, name) \
  if constexpr (requires { Enum::enumerator; }) names.emplace_back(Enum::enumerator, name);

// clang-format off
template <class Enum = WGPUTextureFormat>
Names<Enum> FormatNames() {
  Names<Enum> names;
  TINCTURE_NAME(WGPUTextureFormat_R8Unorm, "r8unorm")
  TINCTURE_NAME(WGPUTextureFormat_R8Snorm, "r8snorm")
  TINCTURE_NAME(WGPUTextureFormat_R8Uint, "r8uint")
  TINCTURE_NAME(WGPUTextureFormat_R8Sint, "r8sint")
  TINCTURE_NAME(WGPUTextureFormat_R16Uint, "r16uint")
  TINCTURE_NAME(WGPUTextureFormat_R16Sint, "r16sint")
  TINCTURE_NAME(WGPUTextureFormat_R16Float, "r16float")
  TINCTURE_NAME(WGPUTextureFormat_RG8Unorm, "rg8unorm")
  TINCTURE_NAME(WGPUTextureFormat_RG8Snorm, "rg8snorm")
  TINCTURE_NAME(WGPUTextureFormat_RG8Uint, "rg8uint")
  TINCTURE_NAME(WGPUTextureFormat_RG8Sint, "rg8sint")
  TINCTURE_NAME(WGPUTextureFormat_R32Float, "r32float")
  TINCTURE_NAME(WGPUTextureFormat_R32Uint, "r32uint")
  TINCTURE_NAME(WGPUTextureFormat_R32Sint, "r32sint")
  TINCTURE_NAME(WGPUTextureFormat_RG16Uint, "rg16uint")
  TINCTURE_NAME(WGPUTextureFormat_RG16Sint, "rg16sint")
  TINCTURE_NAME(WGPUTextureFormat_RG16Float, "rg16float")
  TINCTURE_NAME(WGPUTextureFormat_RGBA8Unorm, "rgba8unorm")
  TINCTURE_NAME(WGPUTextureFormat_RGBA8UnormSrgb, "rgba8unorm-srgb")
  TINCTURE_NAME(WGPUTextureFormat_RGBA8Snorm, "rgba8snorm")
  TINCTURE_NAME(WGPUTextureFormat_RGBA8Uint, "rgba8uint")
  TINCTURE_NAME(WGPUTextureFormat_RGBA8Sint, "rgba8sint")
  TINCTURE_NAME(WGPUTextureFormat_BGRA8Unorm, "bgra8unorm")
  TINCTURE_NAME(WGPUTextureFormat_BGRA8UnormSrgb, "bgra8unorm-srgb")
  TINCTURE_NAME(WGPUTextureFormat_RGB10A2Uint, "rgb10a2uint")
  TINCTURE_NAME(WGPUTextureFormat_RGB10A2Unorm, "rgb10a2unorm")
  TINCTURE_NAME(WGPUTextureFormat_RG11B10Ufloat, "rg11b10ufloat")
  TINCTURE_NAME(WGPUTextureFormat_RG32Float, "rg32float")
  TINCTURE_NAME(WGPUTextureFormat_RG32Uint, "rg32uint")
  TINCTURE_NAME(WGPUTextureFormat_RG32Sint, "rg32sint")
  TINCTURE_NAME(WGPUTextureFormat_RGBA16Uint, "rgba16uint")
  TINCTURE_NAME(WGPUTextureFormat_RGBA16Sint, "rgba16sint")
  TINCTURE_NAME(WGPUTextureFormat_RGBA16Float, "rgba16float")
  TINCTURE_NAME(WGPUTextureFormat_RGBA32Float, "rgba32float")
  TINCTURE_NAME(WGPUTextureFormat_RGBA32Uint, "rgba32uint")
  TINCTURE_NAME(WGPUTextureFormat_RGBA32Sint, "rgba32sint")
  TINCTURE_NAME(WGPUTextureFormat_Stencil8, "stencil8")
  TINCTURE_NAME(WGPUTextureFormat_Depth16Unorm, "depth16unorm")
  TINCTURE_NAME(WGPUTextureFormat_Depth24Plus, "depth24plus")
  TINCTURE_NAME(WGPUTextureFormat_Depth24PlusStencil8, "depth24plus-stencil8")
  TINCTURE_NAME(WGPUTextureFormat_Depth32Float, "depth32float")
  TINCTURE_NAME(WGPUTextureFormat_Depth32FloatStencil8, "depth32float-stencil8")
  TINCTURE_NAME(WGPUTextureFormat_R16Unorm, "r16unorm")
  TINCTURE_NAME(WGPUTextureFormat_R16Snorm, "r16snorm")
  TINCTURE_NAME(WGPUTextureFormat_RG16Unorm, "rg16unorm")
  TINCTURE_NAME(WGPUTextureFormat_RG16Snorm, "rg16snorm")
  TINCTURE_NAME(WGPUTextureFormat_RGBA16Unorm, "rgba16unorm")
  TINCTURE_NAME(WGPUTextureFormat_RGBA16Snorm, "rgba16snorm")
  return names;
}

template <class Enum = WGPUFeatureName>
Names<Enum> FeatureNames() {
  Names<Enum> names;
  TINCTURE_NAME(WGPUFeatureName_CoreFeaturesAndLimits, "core-features-and-limits")
  TINCTURE_NAME(WGPUFeatureName_ShaderF16, "shader-f16")
  TINCTURE_NAME(WGPUFeatureName_Subgroups, "subgroups")
  TINCTURE_NAME(WGPUFeatureName_ClipDistances, "clip-distances")
  TINCTURE_NAME(WGPUFeatureName_DualSourceBlending, "dual-source-blending")
  TINCTURE_NAME(WGPUFeatureName_PrimitiveIndex, "primitive-index")
  TINCTURE_NAME(WGPUFeatureName_Depth32FloatStencil8, "depth32float-stencil8")
  TINCTURE_NAME(WGPUFeatureName_BGRA8UnormStorage, "bgra8unorm-storage")
  TINCTURE_NAME(WGPUFeatureName_RG11B10UfloatRenderable, "rg11b10ufloat-renderable")
  TINCTURE_NAME(WGPUFeatureName_Float32Filterable, "float32-filterable")
  TINCTURE_NAME(WGPUFeatureName_TextureFormatsTier1, "texture-formats-tier1")
  TINCTURE_NAME(WGPUFeatureName_TextureFormatsTier2, "texture-formats-tier2")
  return names;
}
// clang-format on
#undef TINCTURE_NAME

// Zero, which is Undefined or BindingNotUsed, for another name.
template <class Enum>
Enum Named(std::string_view name, const Names<Enum>& names) {
  for (const auto& [value, its_name] : names) {
    if (its_name == name) return value;
  }
  return Enum{};
}

WGPUTextureViewDimension DimensionNamed(std::string_view name) {
  return Named<WGPUTextureViewDimension>(name, {{WGPUTextureViewDimension_1D, "1d"},
                                                {WGPUTextureViewDimension_2D, "2d"},
                                                {WGPUTextureViewDimension_2DArray, "2d-array"},
                                                {WGPUTextureViewDimension_Cube, "cube"},
                                                {WGPUTextureViewDimension_CubeArray, "cube-array"},
                                                {WGPUTextureViewDimension_3D, "3d"}});
}

}  // namespace

std::string_view NameOf(WGPUTextureFormat format) {
  for (const auto& [value, name] : FormatNames()) {
    if (value == format) return name;
  }
  return {};
}

WGPUBindGroupLayoutEntry ToLayoutEntry(const TinctureLayoutEntry& layout) {
  WGPUBindGroupLayoutEntry entry = {};
  entry.binding = layout.binding;
  entry.visibility = layout.visibility;
  const std::string_view kind = layout.kind;
  if (kind == "buffer") {
    entry.buffer.type =
        Named<WGPUBufferBindingType>(layout.type, {{WGPUBufferBindingType_Uniform, "uniform"},
                                                   {WGPUBufferBindingType_Storage, "storage"},
                                                   {WGPUBufferBindingType_ReadOnlyStorage, "read-only-storage"}});
    entry.buffer.minBindingSize = layout.min_binding_size;
  } else if (kind == "sampler") {
    entry.sampler.type =
        Named<WGPUSamplerBindingType>(layout.type, {{WGPUSamplerBindingType_Filtering, "filtering"},
                                                    {WGPUSamplerBindingType_NonFiltering, "non-filtering"},
                                                    {WGPUSamplerBindingType_Comparison, "comparison"}});
  } else if (kind == "texture") {
    entry.texture.sampleType =
        Named<WGPUTextureSampleType>(layout.type, {{WGPUTextureSampleType_Float, "float"},
                                                   {WGPUTextureSampleType_UnfilterableFloat, "unfilterable-float"},
                                                   {WGPUTextureSampleType_Depth, "depth"},
                                                   {WGPUTextureSampleType_Sint, "sint"},
                                                   {WGPUTextureSampleType_Uint, "uint"}});
    entry.texture.viewDimension = DimensionNamed(layout.view_dimension);
    entry.texture.multisampled = static_cast<WGPUBool>(layout.multisampled);
  } else {
    entry.storageTexture.access =
        Named<WGPUStorageTextureAccess>(layout.type, {{WGPUStorageTextureAccess_WriteOnly, "write-only"},
                                                      {WGPUStorageTextureAccess_ReadOnly, "read-only"},
                                                      {WGPUStorageTextureAccess_ReadWrite, "read-write"}});
    entry.storageTexture.format = Named(layout.format, FormatNames());
    entry.storageTexture.viewDimension = DimensionNamed(layout.view_dimension);
  }
  return entry;
}

std::vector<std::pair<const char*, std::string>> TargetOptionsOf(WGPUDevice device) {
  // A device cannot be asked for WGSL's features, and every implementation has this one.
  std::vector<std::pair<const char*, std::string>> options = {
      {"target", "core"}, {"target-language-features", "readonly_and_readwrite_storage_textures"}};
  for (const auto& [feature, name] : FeatureNames()) {
    if (wgpuDeviceHasFeature(device, feature) != 0) options.emplace_back("target-features", name);
  }
  const auto add_limit = [&](const std::string& name, uint64_t value) {
    options.emplace_back("target-limits", name + "=" + std::to_string(value));
  };

  WGPULimits limits = {};
#ifdef WGPU_COMPATIBILITY_MODE_LIMITS_INIT
  // Only an implementation that has compatibility mode fills these in. Its core devices have the feature that says so.
  WGPUCompatibilityModeLimits stages = WGPU_COMPATIBILITY_MODE_LIMITS_INIT;
  limits.nextInChain = &stages.chain;
  if (wgpuDeviceGetLimits(device, &limits) == WGPUStatus_Success &&
      stages.maxStorageBuffersInVertexStage != WGPU_LIMIT_U32_UNDEFINED) {
    options.emplace_back("target", "compat");
    add_limit("maxStorageBuffersInVertexStage", stages.maxStorageBuffersInVertexStage);
    add_limit("maxStorageBuffersInFragmentStage", stages.maxStorageBuffersInFragmentStage);
    add_limit("maxStorageTexturesInVertexStage", stages.maxStorageTexturesInVertexStage);
    add_limit("maxStorageTexturesInFragmentStage", stages.maxStorageTexturesInFragmentStage);
  }
  limits.nextInChain = nullptr;
#endif
  if (wgpuDeviceGetLimits(device, &limits) != WGPUStatus_Success) return options;
  // None of these is zero on any device, but wgpu-native 27 gives that for one that it does not keep.
  const auto add_reported = [&](const std::string& name, uint64_t value) {
    if (value != 0) add_limit(name, value);
  };
  add_reported("maxBindGroups", limits.maxBindGroups);
  add_reported("maxBindGroupsPlusVertexBuffers", limits.maxBindGroupsPlusVertexBuffers);
  add_reported("maxBindingsPerBindGroup", limits.maxBindingsPerBindGroup);
  add_reported("maxSampledTexturesPerShaderStage", limits.maxSampledTexturesPerShaderStage);
  add_reported("maxSamplersPerShaderStage", limits.maxSamplersPerShaderStage);
  add_reported("maxStorageBuffersPerShaderStage", limits.maxStorageBuffersPerShaderStage);
  add_reported("maxStorageTexturesPerShaderStage", limits.maxStorageTexturesPerShaderStage);
  add_reported("maxUniformBuffersPerShaderStage", limits.maxUniformBuffersPerShaderStage);
  add_reported("maxUniformBufferBindingSize", limits.maxUniformBufferBindingSize);
  add_reported("maxStorageBufferBindingSize", limits.maxStorageBufferBindingSize);
  add_reported("maxVertexAttributes", limits.maxVertexAttributes);
  add_reported("maxInterStageShaderVariables", limits.maxInterStageShaderVariables);
  add_reported("maxColorAttachments", limits.maxColorAttachments);
  add_reported("maxColorAttachmentBytesPerSample", limits.maxColorAttachmentBytesPerSample);
  add_reported("maxComputeWorkgroupStorageSize", limits.maxComputeWorkgroupStorageSize);
  add_reported("maxComputeInvocationsPerWorkgroup", limits.maxComputeInvocationsPerWorkgroup);
  add_reported("maxComputeWorkgroupSizeX", limits.maxComputeWorkgroupSizeX);
  add_reported("maxComputeWorkgroupSizeY", limits.maxComputeWorkgroupSizeY);
  add_reported("maxComputeWorkgroupSizeZ", limits.maxComputeWorkgroupSizeZ);
  return options;
}

}  // namespace tincture::webgpu
