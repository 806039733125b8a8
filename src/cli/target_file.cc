// Implements cli/target_file.h.
#include "cli/target_file.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/device.h"

namespace tincture::cli {
namespace {

using Json = nlohmann::json;

std::string ReadNames(const Json& device, const std::string& key, std::vector<std::string>& names) {
  const auto list = device.find(key);
  if (list == device.end()) return {};
  if (!list->is_array() ||
      !std::all_of(list->begin(), list->end(), [](const Json& name) { return name.is_string(); })) {
    return "its \"" + key + "\" is not a list of names; in JavaScript, spread the set into an array";
  }
  for (const Json& name : *list) names.push_back(name.get<std::string>());
  return {};
}

std::string ReadLimits(const Json& device, Target& target) {
  const auto limits = device.find("limits");
  if (limits == device.end()) return {};
  if (!limits->is_object()) return "its \"limits\" is not an object";
  for (size_t i = 0; i < kDeviceLimitCount; ++i) {
    const std::string name(NameOf(static_cast<DeviceLimit>(i)));
    const auto limit = limits->find(name);
    if (limit == limits->end() || limit->is_null()) continue;
    if (!limit->is_number() || limit->get<double>() < 0) return "its limit \"" + name + "\" is not a number from 0 up";
    target.limits.push_back({name, static_cast<uint64_t>(std::min(limit->get<double>(), 0x1p63))});
  }
  return {};
}

// No device of the core level has less than the default, so this shows a file that was saved without its level.
bool HasCompatibilityLimits(const Target& target) {
  const auto is_below_core = [](const auto& limit) {
    return limit.name == NameOf(DeviceLimit::kVertexStorageBuffers) && limit.value < 8;
  };
  return std::ranges::any_of(target.limits, is_below_core) &&
         std::ranges::count(target.features, "core-features-and-limits") == 0;
}

}  // namespace

std::string ParseTarget(std::string_view text, Target& target) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "it is UTF-16 text; save it as UTF-8";
  if (text.find_first_not_of(" \t\r\n") == text.npos) return "it is empty";
  Json device;
  try {
    device = Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    return "it is not JSON: " + std::string(reason.substr(reason.find("] ") + 2, 200));
  }
  if (!device.is_object()) return R"(it is not an object with "features", "limits" and "wgslLanguageFeatures")";

  const auto level = device.find("featureLevel");
  const bool is_core = level == device.end() || *level == "core";
  if (!is_core && *level != "compatibility") return R"(its "featureLevel" is neither "core" nor "compatibility")";
  target.level = is_core ? FeatureLevel::kCore : FeatureLevel::kCompatibility;
  std::string error = ReadNames(device, "features", target.features);
  if (error.empty()) error = ReadNames(device, "wgslLanguageFeatures", target.language_features);
  if (error.empty()) error = ReadLimits(device, target);
  if (level == device.end() && HasCompatibilityLimits(target)) target.level = FeatureLevel::kCompatibility;
  return error;
}

}  // namespace tincture::cli
