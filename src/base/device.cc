// Implements base/device.h.
#include "base/device.h"

#include <algorithm>

namespace tincture {
namespace {

struct DeviceFeatureRow {
  std::string_view name;
  DeviceFeature implies = DeviceFeature::kAlways;
};
constexpr std::array kDeviceFeatureRows = {
    DeviceFeatureRow{},
    DeviceFeatureRow{},
#define DEVICE_FEATURE(enumerator, name, implies) DeviceFeatureRow{name, DeviceFeature::implies},
#include "base/device.def"
};

constexpr std::array kLanguageFeatureNames = {
#define LANGUAGE_FEATURE(enumerator, name) std::string_view(name),
#include "base/device.def"
};

constexpr std::array kDeviceLimitNames = {
#define DEVICE_LIMIT(enumerator, name, core, compatibility) std::string_view(name),
#include "base/device.def"
};
constexpr std::array<uint32_t, kDeviceLimitCount> kCoreLimits = {
#define DEVICE_LIMIT(enumerator, name, core, compatibility) core,
#include "base/device.def"
};
constexpr std::array<uint32_t, kDeviceLimitCount> kCompatibilityLimits = {
#define DEVICE_LIMIT(enumerator, name, core, compatibility) compatibility,
#include "base/device.def"
};

constexpr auto kColorFormats = [] {
  using enum DeviceFeature;
  return std::array{
#define COLOR_FORMAT(name, sample_type, ...) ColorFormat{name, ColorFormat::sample_type, __VA_ARGS__},
#include "base/device.def"
  };
}();

constexpr std::array kDepthFormats = {
#define DEPTH_FORMAT(name, has_depth, render) DepthFormat{name, has_depth, DeviceFeature::render},
#include "base/device.def"
};

}  // namespace

std::string_view NameOf(DeviceFeature feature) { return kDeviceFeatureRows[static_cast<size_t>(feature)].name; }
std::string_view NameOf(LanguageFeature feature) { return kLanguageFeatureNames[static_cast<size_t>(feature)]; }
std::string_view NameOf(DeviceLimit limit) { return kDeviceLimitNames[static_cast<size_t>(limit)]; }

DeviceFeature FindDeviceFeature(std::string_view name) {
  for (size_t i = 0; i < kDeviceFeatureRows.size() && !name.empty(); ++i) {
    if (name == kDeviceFeatureRows[i].name) return static_cast<DeviceFeature>(i);
  }
  return DeviceFeature::kNever;
}

std::optional<LanguageFeature> FindLanguageFeature(std::string_view name) {
  for (size_t i = 0; i < kLanguageFeatureNames.size(); ++i) {
    if (name == kLanguageFeatureNames[i]) return static_cast<LanguageFeature>(i);
  }
  return std::nullopt;
}

uint32_t DefaultOf(DeviceLimit limit, FeatureLevel level) {
  return (level == FeatureLevel::kCore ? kCoreLimits : kCompatibilityLimits)[static_cast<size_t>(limit)];
}

std::span<const ColorFormat> ColorFormats() { return kColorFormats; }

const ColorFormat* FindColorFormat(std::string_view name) {
  const auto found = std::ranges::find(ColorFormats(), name, &ColorFormat::name);
  return found == ColorFormats().end() ? nullptr : &*found;
}

std::span<const DepthFormat> DepthFormats() { return kDepthFormats; }

const DepthFormat* FindDepthFormat(std::string_view name) {
  const auto found = std::ranges::find(DepthFormats(), name, &DepthFormat::name);
  return found == DepthFormats().end() ? nullptr : &*found;
}

Device::Device(const std::optional<Target>& target) : is_known_(target.has_value()), limits_(kCoreLimits) {
  if (!target) return;
  if (target->level == FeatureLevel::kCore) Add(DeviceFeature::kCore);
  for (const std::string& name : target->features) {
    if (const DeviceFeature feature = FindDeviceFeature(name); feature != DeviceFeature::kNever) Add(feature);
  }
  for (const std::string& name : target->language_features) {
    if (const auto feature = FindLanguageFeature(name)) language_features_ |= 1U << static_cast<int>(*feature);
  }
  ReadLimits(*target);
}

void Device::Add(DeviceFeature feature) {
  for (; !Has(feature); feature = kDeviceFeatureRows[static_cast<size_t>(feature)].implies) {
    features_ |= 1U << static_cast<int>(feature);
  }
}

void Device::ReadLimits(const Target& target) {
  if (is_compatibility()) limits_ = kCompatibilityLimits;
  for (const Target::Limit& limit : target.limits) {
    for (size_t i = 0; i < kDeviceLimitCount; ++i) {
      if (limit.name != kDeviceLimitNames[i]) continue;
      limits_[i] = static_cast<uint32_t>(std::min<uint64_t>(limit.value, UINT32_MAX));
    }
  }
  // As WebGPU does when it makes a device.
  const auto reconcile = [&](DeviceLimit per_stage, DeviceLimit vertex, DeviceLimit fragment) {
    const auto at = [&](DeviceLimit limit) -> uint32_t& { return limits_[static_cast<size_t>(limit)]; };
    at(per_stage) = std::max({at(per_stage), at(vertex), at(fragment)});
    if (!is_compatibility()) at(vertex) = at(fragment) = at(per_stage);
  };
  using enum DeviceLimit;
  reconcile(kStorageBuffers, kVertexStorageBuffers, kFragmentStorageBuffers);
  reconcile(kStorageTextures, kVertexStorageTextures, kFragmentStorageTextures);
}

}  // namespace tincture
