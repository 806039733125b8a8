// What the device that will run the output has, in WebGPU's own names. docs/targets.md says what follows from it.
#ifndef TINCTURE_TARGET_H_
#define TINCTURE_TARGET_H_

#include <cstdint>
#include <string>
#include <vector>

namespace tincture {

enum class FeatureLevel : uint8_t { kCore, kCompatibility };

// What is left out is the level's default: no optional feature, the default limits and base WGSL.
// Names that this release does not know are ignored.
struct Target {
  struct Limit {
    std::string name;  // "maxBindGroups"
    uint64_t value = 0;
  };

  // The feature "core-features-and-limits" raises kCompatibility to kCore.
  FeatureLevel level = FeatureLevel::kCore;
  std::vector<std::string> features;           // GPUDevice.features
  std::vector<Limit> limits;                   // GPUDevice.limits. Of two with one name, the later holds.
  std::vector<std::string> language_features;  // navigator.gpu.wgslLanguageFeatures
};

}  // namespace tincture

#endif  // TINCTURE_TARGET_H_
