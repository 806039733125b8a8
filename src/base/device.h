// Answers questions about the target device. The facts are in base/device.def.
#ifndef TINCTURE_BASE_DEVICE_H_
#define TINCTURE_BASE_DEVICE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "tincture/target.h"

namespace tincture {

enum class DeviceFeature : uint8_t {
  kAlways,  // Stands for what every device has,
  kNever,   // and for what none has.
#define DEVICE_FEATURE(enumerator, ...) enumerator,
#include "base/device.def"
};

enum class LanguageFeature : uint8_t {
#define LANGUAGE_FEATURE(enumerator, ...) enumerator,
#include "base/device.def"
};

enum class DeviceLimit : uint8_t {
#define DEVICE_LIMIT(enumerator, ...) enumerator,
#include "base/device.def"
  kCount,
};
inline constexpr size_t kDeviceLimitCount = static_cast<size_t>(DeviceLimit::kCount);

// WebGPU's spelling.
std::string_view NameOf(DeviceFeature feature);
std::string_view NameOf(LanguageFeature feature);
std::string_view NameOf(DeviceLimit limit);
// kNever for another name.
DeviceFeature FindDeviceFeature(std::string_view name);
std::optional<LanguageFeature> FindLanguageFeature(std::string_view name);
uint32_t DefaultOf(DeviceLimit limit, FeatureLevel level);

// What WGSL guarantees for the private variables of a shader, and for the variables of one function.
inline constexpr uint32_t kMaxVariableBytes = 8192;

struct ColorFormat {
  enum SampleType : uint8_t { kFloat, kSint, kUint };

  std::string_view name;
  SampleType sample_type;
  uint8_t channels;
  uint8_t attachment_bytes;  // These two count towards maxColorAttachmentBytesPerSample.
  uint8_t alignment;
  DeviceFeature render;
  DeviceFeature write;  // These three are for a storage texture.
  DeviceFeature read;
  DeviceFeature read_write;
};
std::span<const ColorFormat> ColorFormats();
// Null for another name. Every ir::TexelFormat has one.
const ColorFormat* FindColorFormat(std::string_view name);

struct DepthFormat {
  std::string_view name;
  bool has_depth;  // If not, it has only a stencil.
  DeviceFeature render;
};
std::span<const DepthFormat> DepthFormats();
const DepthFormat* FindDepthFormat(std::string_view name);

// With no target, nothing is known: it neither has nor lacks an optional feature, and its limits are core's defaults.
// So use what it `Has`, and work round what it `Lacks`.
class Device {
 public:
  explicit Device(const std::optional<Target>& target);

  bool is_known() const { return is_known_; }
  bool is_compatibility() const { return Lacks(DeviceFeature::kCore); }
  FeatureLevel level() const { return is_compatibility() ? FeatureLevel::kCompatibility : FeatureLevel::kCore; }

  bool Has(DeviceFeature feature) const { return ((features_ >> static_cast<int>(feature)) & 1) != 0; }
  bool Has(LanguageFeature feature) const { return ((language_features_ >> static_cast<int>(feature)) & 1) != 0; }
  bool Lacks(DeviceFeature feature) const { return is_known_ && !Has(feature); }
  bool Lacks(LanguageFeature feature) const { return is_known_ && !Has(feature); }
  // Saturates at 32 bits.
  uint32_t Limit(DeviceLimit limit) const { return limits_[static_cast<size_t>(limit)]; }

 private:
  void Add(DeviceFeature feature);
  void ReadLimits(const Target& target);

  bool is_known_;
  uint32_t features_ = 1U << static_cast<int>(DeviceFeature::kAlways);
  uint32_t language_features_ = 0;
  std::array<uint32_t, kDeviceLimitCount> limits_;
};

}  // namespace tincture

#endif  // TINCTURE_BASE_DEVICE_H_
