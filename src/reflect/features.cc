// Implements reflect/features.h.
#include "reflect/features.h"

#include <string>
#include <string_view>
#include <utility>

#include "base/hash_map.h"
#include "reflect/name_list.h"

namespace tincture::reflect {
namespace {

// The feature that a storage texture's format and access need.
DeviceFeature FeatureOf(const Reflection::Layout& layout) {
  const ColorFormat* const format = layout.kind == "storageTexture" ? FindColorFormat(layout.format) : nullptr;
  if (format == nullptr) return DeviceFeature::kAlways;
  if (layout.type == "read-write") return format->read_write;
  return layout.type == "read-only" ? format->read : format->write;
}

DeviceFeature FeatureOf(const Reflection::Variable& variable) {
  if (variable.blend_source == 1U) return DeviceFeature::kDualSourceBlending;
  if (variable.builtin == "clip_distances") return DeviceFeature::kClipDistances;
  return variable.builtin == "primitive_index" ? DeviceFeature::kPrimitiveIndex : DeviceFeature::kAlways;
}

// The resources, inputs and outputs that need a feature.
struct FeatureCauses {
  NameList names;
  uint32_t source = 0;  // In a linked module, of the first stage that has any, so that a message names its file.
};

FeatureCauses FindCauses(const ir::Module& module, const Reflection& reflection, DeviceFeature feature) {
  FeatureCauses causes;
  NameList& names = causes.names;
  for (size_t i = 0; i < reflection.entry_points.size(); ++i) {
    const Reflection::EntryPoint& entry_point = reflection.entry_points[i];
    for (const Reflection::Resource& resource : entry_point.resources) {
      if (FeatureOf(resource.layout) != feature) continue;
      names.Add(
          StrCat({"the ", resource.layout.type, " ", resource.layout.format, " image '", resource.origin.name, "'"}));
    }
    for (const auto* const variables : {&entry_point.inputs, &entry_point.outputs}) {
      for (const Reflection::Variable& variable : *variables) {
        if (FeatureOf(variable) != feature) continue;
        names.Add(variable.builtin.empty() ? StrCat({"'", variable.original_name, "'"}) : variable.builtin);
      }
    }
    if (causes.source == 0 && !names.empty() && module.MayHave(ir::Feature::kLinked)) {
      causes.source = module.functions[module.entry_points[i].function].source;
    }
  }
  return causes;
}

void RefuseFeature(std::string_view name, const FeatureCauses& causes, Diagnostics& diagnostics) {
  diagnostics.BeyondTarget(
      causes.source,
      {"the shader needs the feature ", name, causes.names.empty() ? "" : " for ", causes.names.Text(),
       ", and the target lacks it"},
      {"if the device can give it, say so with --target-features ", name,
       name == NameOf(DeviceFeature::kClipDistances) ? "; or let --link clip in the fragment shader" : ""});
}

}  // namespace

void CheckFeatures(const ir::Module& module, const Reflection& reflection, const Device& device, Format format,
                   Diagnostics& diagnostics) {
  if (const FeatureCauses images = FindCauses(module, reflection, DeviceFeature::kNever); !images.names.empty()) {
    diagnostics.BeyondTarget(images.source, {"no WebGPU feature allows ", images.names.Text()});
    return;
  }
  if (device.is_compatibility()) {
    const FeatureCauses images = FindCauses(module, reflection, DeviceFeature::kCore);
    if (!images.names.empty()) RefuseFeature(NameOf(DeviceFeature::kCore), images, diagnostics);
  }
  StringMap is_checked;
  for (const Reflection::EntryPoint& entry_point : reflection.entry_points) {
    for (const std::string& name : entry_point.features) {
      const DeviceFeature feature = FindDeviceFeature(name);
      if (device.Has(feature) || std::exchange(is_checked[name], 1) != 0) continue;
      RefuseFeature(name, FindCauses(module, reflection, feature), diagnostics);
    }
    for (const std::string& name : entry_point.language_features) {
      const std::optional<LanguageFeature> feature = FindLanguageFeature(name);
      // These two belong to storage textures, which the device's own features settle.
      if (feature == LanguageFeature::kReadableStorageTextures || feature == LanguageFeature::kFormatsTier1) continue;
      // In SPIR-V every device with subgroups has their ids.
      if (feature == LanguageFeature::kSubgroupId && format == Format::kSpirv) continue;
      if (feature && device.Has(*feature)) continue;
      diagnostics.BeyondTarget(0, {"the shader needs the WGSL language feature ", name, ", and the target lacks it"},
                               {"if the device has it, say so with --target-language-features ", name,
                                feature == LanguageFeature::kImmediates ? "; or use --push-constants uniform" : ""});
    }
  }
}

}  // namespace tincture::reflect
