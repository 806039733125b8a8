// Implements api/shown_names.h.
#include "api/shown_names.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/text.h"
#include "lower/resources/passes.h"

namespace tincture {
namespace {

// The specialization id of the override that shows as `key`, unless the input gives a constant that name.
std::optional<uint32_t> IdShownAs(const Reflection& reflection, const std::string& key) {
  const auto has_name = [&](const auto& constant) { return constant.original_name == key; };
  if (std::ranges::any_of(reflection.frozen_constants, has_name)) return std::nullopt;
  std::optional<uint32_t> id;
  for (const Reflection::EntryPoint& entry_point : reflection.entry_points) {
    for (const Reflection::Override& override : entry_point.overrides) {
      if (has_name(override)) return std::nullopt;
      if (override.name == key) id = override.spec_id;
    }
  }
  return id;
}

const Reflection::Resource* FindResource(const Reflection& reflection,
                                         absl::FunctionRef<bool(const Reflection::Resource&)> is_wanted) {
  for (const Reflection::EntryPoint& entry_point : reflection.entry_points) {
    const auto found = std::ranges::find_if(entry_point.resources, is_wanted);
    if (found != entry_point.resources.end()) return &*found;
  }
  return nullptr;
}

// The name that the passes know this part of a variable by.
std::string PartName(const Reflection::Origin& origin, bool is_combined) {
  return StrCat({origin.name, origin.array_length != 0 && !origin.as_layers ? StrCat({"_", origin.element}) : "",
                 origin.comparison_copy ? "_comparison" : "", origin.nearest_copy ? "_nearest" : "",
                 is_combined ? "_sampler" : ""});
}

// Adds an entry to the options, for the resource that shows as its name. Returns whether it could.
bool AddAsInInput(const Reflection& reflection, ResourceOptions entry, Options& options) {
  const auto* shown = FindResource(reflection, [&](const auto& resource) { return resource.name == entry.name; });
  if (shown == nullptr) return false;
  const Reflection::Origin& origin = shown->origin;
  const auto has_namesake = [&](absl::FunctionRef<bool(const Reflection::Origin&)> is_wanted) {
    const auto matches = [&](const auto& other) { return other.origin.name == origin.name && is_wanted(other.origin); };
    return FindResource(reflection, matches) != nullptr;
  };
  const bool is_half = origin.role == "combined-sampler";
  if (origin.role == "push-constants") {
    options.push_constant_slot = entry.move_to.value_or(options.push_constant_slot);
    return true;
  }
  if (!origin.name.empty() && !has_namesake([&](const auto& other) { return other.slot != origin.slot; })) {
    const auto is_other_half = [](const auto& other) { return other.role == "combined-texture"; };
    entry.name = PartName(origin, is_half && has_namesake(is_other_half));
  } else {
    // A slot names a whole variable, or its first sampler.
    const bool is_other_part = origin.element != 0 || origin.comparison_copy || origin.nearest_copy;
    if (is_other_part && (entry.move_to || entry.sampler_to)) return false;
    entry.slot = origin.slot;
    if (is_half && entry.move_to) entry.sampler_to = std::exchange(entry.move_to, std::nullopt);
  }
  options.resources.push_back(std::move(entry));
  return true;
}

// By the warning that it drew.
bool NamesNothing(const ResourceOptions& entry, const Result& result) {
  const std::string warning = StrCat({lower::kNoSuchResource, "named '", entry.name, "'"});
  return !entry.slot &&
         std::ranges::find(result.diagnostics, warning, &Diagnostic::message) != result.diagnostics.end();
}

// Options that give the WGSL's names in the reflection, and refuse as little as can be.
Options ForTrial(Options options, bool without_overrides) {
  if (without_overrides) options.overrides.clear();
  options.allow.emplace_back("all");
  options.format = Format::kWgsl;
  options.spirv_interface = SpirvInterface::kWebGpu;
  options.reflect = true;
  options.minify = options.rename_all = false;
  return options;
}

}  // namespace

Result WithShownNames(const Options& options, absl::FunctionRef<Result(const Options&)> translate) {
  Result result = translate(options);
  const auto is_about_option = [](const Diagnostic& diagnostic) { return diagnostic.code == "option"; };
  const auto names_nothing = [&](const ResourceOptions& entry) { return NamesNothing(entry, result); };
  const bool doubts_overrides = !options.overrides.empty() && std::ranges::any_of(result.diagnostics, is_about_option);
  if (!doubts_overrides && std::ranges::none_of(options.resources, names_nothing)) return result;

  const bool shows_names = result.ok && !doubts_overrides && options.reflect && options.format == Format::kWgsl &&
                           !options.minify && !options.rename_all;
  const Reflection shown = shows_names ? result.reflection : translate(ForTrial(options, doubts_overrides)).reflection;
  Options changed = options;
  bool found = false;
  for (OverrideValue& given : changed.overrides) {
    const std::optional<uint32_t> id = IdShownAs(shown, given.key);
    if (id) given.key = StrCat({*id});
    found |= id.has_value();
  }
  changed.resources.clear();
  for (const ResourceOptions& entry : options.resources) {
    const bool is_shown = names_nothing(entry) && AddAsInInput(shown, entry, changed);
    if (!is_shown) changed.resources.push_back(entry);
    found |= is_shown;
  }
  return found ? translate(changed) : result;
}

}  // namespace tincture
