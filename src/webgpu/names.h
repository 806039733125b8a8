// Goes between webgpu.h's values and the names that WebGPU's specification, the options and the reflection use.
#ifndef TINCTURE_WEBGPU_NAMES_H_
#define TINCTURE_WEBGPU_NAMES_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tincture/webgpu.h"

namespace tincture::webgpu {

// Empty for a format that can be neither an attachment nor a storage texture.
std::string_view NameOf(WGPUTextureFormat format);

// A storage texture's format is Undefined if this webgpu.h lacks it.
WGPUBindGroupLayoutEntry ToLayoutEntry(const TinctureLayoutEntry& layout);

// The options that describe the device, each a name and a value.
std::vector<std::pair<const char*, std::string>> TargetOptionsOf(WGPUDevice device);

}  // namespace tincture::webgpu

#endif  // TINCTURE_WEBGPU_NAMES_H_
