// Implements api/shown_names.h.
#include "api/shown_names.h"

#include <algorithm>

#include "base/text.h"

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

}  // namespace

Result WithShownNames(const Options& options, absl::FunctionRef<Result(const Options&)> translate) {
  Result result = translate(options);
  const auto is_about_option = [](const Diagnostic& diagnostic) { return diagnostic.code == "option"; };
  if (options.overrides.empty() || std::ranges::none_of(result.diagnostics, is_about_option)) return result;

  Options changed = options;
  changed.overrides.clear();
  changed.format = Format::kWgsl;
  changed.reflect = true;
  changed.minify = changed.rename_all = false;
  const Result trial = translate(changed);
  changed = options;
  bool found = false;
  for (OverrideValue& given : changed.overrides) {
    const std::optional<uint32_t> id = IdShownAs(trial.reflection, given.key);
    if (id) given.key = StrCat({*id});
    found |= id.has_value();
  }
  return found ? translate(changed) : result;
}

}  // namespace tincture
