// Implements api/option_table.h.
#include "api/option_table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>
#include <vector>

#include "api/option_words.h"
#include "base/nearest_name.h"
#include "base/text.h"

namespace tincture {
namespace {

using Text = std::string_view;

constexpr std::array<Text, 2> kBooleanWords = {"true", "false"};
constexpr std::array<Text, 2> kSampleCounts = {"1", "4"};
constexpr std::array<Text, 6> kLimitNames = {"max_input_bytes", "max_id_bound",     "max_nesting_depth",
                                             "max_type_depth",  "max_instructions", "max_output_bytes"};

Text Trimmed(Text text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// Takes the text before the next separator, and the separator.
Text TakeUntil(Text& text, char separator) {
  const Text head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return Trimmed(head);
}

template <class Integer>
bool ParseInteger(Text text, Integer& value) {
  const bool is_hex = text.starts_with("0x");
  const char* const begin = std::to_address(text.begin());
  const auto [stop, error] = std::from_chars(begin + (is_hex ? 2 : 0), begin + text.size(), value, is_hex ? 16 : 10);
  return error == std::errc() && stop == begin + text.size();
}

// Only the decimal point depends on the locale, so strtod gets the digits without it and an exponent to match.
bool ParseNumber(Text text, double& value) {
  if (int64_t integer = 0; text.starts_with("0x") && ParseInteger(text, integer)) {
    value = static_cast<double>(integer);
    return true;
  }
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  int32_t exponent = 0;
  if (const size_t e = text.find_first_of("eE"); e != Text::npos) {
    if (!ParseInteger(text.substr(text.substr(e + 1).starts_with('+') ? e + 2 : e + 1), exponent)) return false;
    text = text.substr(0, e);
  }
  const Text whole = TakeUntil(text, '.');
  const std::string digits = StrCat({whole, text});
  if (digits.empty() || digits.find_first_not_of("0123456789") != Text::npos) return false;
  const std::string plain = StrCat({is_negative ? "-" : "", digits, "e", exponent - static_cast<int64_t>(text.size())});
  value = std::strtod(plain.c_str(), nullptr);
  return std::isfinite(value);
}

// `names` are in the order of the enumerators.
template <class Enum>
bool ParseChoice(Text text, std::initializer_list<Text> names, Enum& value) {
  const auto* const found = std::ranges::find(names, text);
  if (found != names.end()) value = static_cast<Enum>(found - names.begin());
  return found != names.end();
}

bool ParseSlot(Text text, char separator, Slot& slot) {
  return ParseInteger(TakeUntil(text, separator), slot.group) && ParseInteger(Trimmed(text), slot.binding);
}

template <bool Options::* Field>
bool SetSwitch(Options& options, Text text) {
  return ParseChoice(text, {"false", "true"}, options.*Field);
}

template <bool Options::* Field>
bool SetOpposite(Options& options, Text text) {
  return ParseChoice(text, {"true", "false"}, options.*Field);
}

// Adds an entry for the resource that `key` gives by slot or by name.
ResourceOptions& AddResource(Options& options, Text key) {
  ResourceOptions& resource = options.resources.emplace_back();
  if (Slot slot; ParseSlot(key, ':', slot)) {
    resource.slot = slot;
  } else {
    resource.name = key;
  }
  return resource;
}

bool AddAllow(Options& options, Text item) {
  options.allow.emplace_back(item);
  return true;
}

bool AddOverride(Options& options, Text item) {
  OverrideValue& entry = options.overrides.emplace_back();
  entry.key = TakeUntil(item, '=');
  item = Trimmed(item);
  if (item == "true") entry.value = 1;
  return !entry.key.empty() && (item == "true" || item == "false" || ParseNumber(item, entry.value));
}

bool AddVarying(Options& options, Text item) {
  Varying& varying = options.varyings.emplace_back();
  if (!ParseInteger(TakeUntil(item, '='), varying.location) || item.empty()) return false;
  while (!item.empty()) {
    const Text part = TakeUntil(item, ':');
    if (IsOneOf(kInterpolationNames, part)) {
      varying.interpolation = part;
    } else if (IsOneOf(kSamplingNames, part)) {
      varying.sampling = part;
    } else if (!ParseInteger(part, varying.components)) {
      return false;
    }
  }
  return true;
}

template <std::optional<Slot> ResourceOptions::* Field>
bool AddMove(Options& options, Text item) {
  ResourceOptions& resource = AddResource(options, TakeUntil(item, '='));
  return ParseSlot(item, ':', (resource.*Field).emplace());
}

// Google's Tint's spelling, in which commas are inside the items and spaces between them.
bool AddSamplerMappings(Options& options, Text text) {
  while (!text.empty()) {
    Text item = TakeUntil(text, ' ');
    if (item.empty()) continue;
    ResourceOptions& resource = options.resources.emplace_back();
    if (!ParseSlot(TakeUntil(item, ':'), ',', resource.slot.emplace())) return false;
    if (!ParseSlot(item, ',', resource.sampler_to.emplace())) return false;
  }
  return true;
}

bool AddStorageFormat(Options& options, Text item) {
  ResourceOptions& resource = AddResource(options, TakeUntil(item, '='));
  resource.format = Trimmed(item);
  return !resource.format.empty();
}

bool AddArrayLength(Options& options, Text item) {
  ResourceOptions& resource = AddResource(options, TakeUntil(item, '='));
  return ParseInteger(Trimmed(item), resource.array_length) && resource.array_length != 0;
}

bool AddTextureLayers(Options& options, Text item) {
  AddResource(options, item).as_layers = true;
  return true;
}

bool AddImageBuffer(Options& options, Text item) {
  AddResource(options, item).in_buffer = true;
  return true;
}

template <TextureHint Hint>
bool AddTextureHint(Options& options, Text item) {
  AddResource(options, item).texture = Hint;
  return true;
}

bool SetLimit(Options& options, Text item) {
  constexpr std::array<uint32_t Limits::*, kLimitNames.size()> kFields = {
      &Limits::max_input_bytes, &Limits::max_id_bound,     &Limits::max_nesting_depth,
      &Limits::max_type_depth,  &Limits::max_instructions, &Limits::max_output_bytes};
  const auto index = static_cast<size_t>(std::ranges::find(kLimitNames, TakeUntil(item, '=')) - kLimitNames.begin());
  return index < kFields.size() && ParseInteger(Trimmed(item), options.limits.*kFields[index]);
}

bool SetEntryPoint(Options& options, Text text) {
  options.entry_point = text;
  return true;
}

Target& TargetOf(Options& options) { return options.target ? *options.target : options.target.emplace(); }

template <std::vector<std::string> Target::* Field>
bool AddTargetName(Options& options, Text item) {
  (TargetOf(options).*Field).emplace_back(item);
  return true;
}

bool AddTargetLimit(Options& options, Text item) {
  Target::Limit& limit = TargetOf(options).limits.emplace_back();
  limit.name = TakeUntil(item, '=');
  return ParseInteger(Trimmed(item), limit.value);
}

// An empty item is an unused slot, so this is no list that adds.
bool SetColorTargets(Options& options, Text text) {
  std::vector<std::string>& formats = options.link.color_targets.emplace();
  if (text == "none") return true;
  while (!text.empty()) formats.emplace_back(TakeUntil(text, ','));
  return true;
}

template <std::string LinkOptions::* Field>
bool SetLinkText(Options& options, Text text) {
  options.link.*Field = text;
  return true;
}

bool AddReadWrite(Options& options, Text item) {
  AddResource(options, item).read_write = true;
  return true;
}

bool AddWorkaround(Options& options, Text item) {
  options.workarounds.emplace_back(item);
  return true;
}

constexpr bool kList = true;
constexpr bool kOne = false;

// clang-format off
constexpr auto kOptionSpecs = std::to_array<OptionSpec>({
    {"format", "wgsl|spirv|ir", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"wgsl", "spirv", "ir"}, o.format); }},
    {"entry-point", "NAME", kOne, SetEntryPoint},
    {"reflect", "", kOne, SetSwitch<&Options::reflect>},
    {"allow", "NAME|all", kList, AddAllow},
    {"overrides", "NAME|ID=NUMBER", kList, AddOverride, kBooleanWords},
    {"flip-y", "", kOne, SetSwitch<&Options::flip_y>},
    {"varying", "LOCATION=INTERPOLATION:SAMPLING:WIDTH", kList, AddVarying, kVaryingWords},
    {"remap", "RESOURCE=GROUP:BINDING", kList, AddMove<&ResourceOptions::move_to>},
    {"remap-sampler", "RESOURCE=GROUP:BINDING", kList, AddMove<&ResourceOptions::sampler_to>},
    {"sampler-mapping", "\"SET,BINDING:GROUP,BINDING ...\"", kOne, AddSamplerMappings},
    {"storage-format", "RESOURCE=FORMAT", kList, AddStorageFormat, kTexelFormatNames},
    {"array-length", "RESOURCE=N", kList, AddArrayLength},
    {"texture-layers", "RESOURCE", kList, AddTextureLayers},
    {"image-buffer", "RESOURCE", kList, AddImageBuffer},
    {"unfilterable", "RESOURCE", kList, AddTextureHint<TextureHint::kUnfilterable>},
    {"depth", "RESOURCE", kList, AddTextureHint<TextureHint::kDepth>},
    {"sampler-scheme", "offset|texture-first|sampler-first", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"offset", "texture-first", "sampler-first"}, o.sampler_scheme); }},
    {"sampler-offset", "N", kOne, [](Options& o, Text t) { return ParseInteger(t, o.sampler_offset); }},
    {"array-binding-stride", "N", kOne, [](Options& o, Text t) { return ParseInteger(t, o.array_binding_stride); }},
    {"push-constants", "uniform|storage|immediate", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"uniform", "storage", "immediate"}, o.push_constants); }},
    {"push-constant-slot", "GROUP:BINDING", kOne,
     [](Options& o, Text t) { return ParseSlot(t, ':', o.push_constant_slot); }},
    {"heap-slot", "GROUP:BINDING", kOne, [](Options& o, Text t) { return ParseSlot(t, ':', o.heap_slot); }},
    {"heaps", "N", kOne, [](Options& o, Text t) { return ParseInteger(t, o.heaps); }},
    {"compat", "none|tint", kOne, [](Options& o, Text t) { return ParseChoice(t, {"none", "tint"}, o.compat_tint); }},
    {"allow-non-uniform-derivatives", "", kOne, SetSwitch<&Options::allow_non_uniform_derivatives>},
    {"minify", "", kOne, SetSwitch<&Options::minify>},
    {"rename-all", "", kOne, SetSwitch<&Options::rename_all>},
    {"spirv-version", "1.3|1.4", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"1.3", "1.4"}, o.spirv_version); }},
    {"disable-robustness", "", kOne, SetOpposite<&Options::robustness>},
    {"disable-workgroup-init", "", kOne, SetOpposite<&Options::workgroup_init>},
    {"interface", "webgpu|native", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"webgpu", "native"}, o.spirv_interface); }},
    {"depth-range-offset", "N", kOne, [](Options& o, Text t) { return ParseInteger(t, o.depth_range_offset.emplace()); }},
    {"workaround", "NAME|all", kList, AddWorkaround},
    {"trust-addresses", "", kOne, SetSwitch<&Options::trust_addresses>},
    {"limit", "NAME=N", kList, SetLimit, kLimitNames},
    {"target", "core|compat", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"core", "compat"}, TargetOf(o).level); }},
    {"target-features", "FEATURE", kList, AddTargetName<&Target::features>},
    {"target-limits", "LIMIT=N", kList, AddTargetLimit},
    {"target-language-features", "FEATURE", kList, AddTargetName<&Target::language_features>},
    {"color-targets", "FORMAT,FORMAT,...|none", kOne, SetColorTargets},
    {"depth-format", "FORMAT|none", kOne, SetLinkText<&LinkOptions::depth_format>},
    {"sample-count", "1|4", kOne, [](Options& o, Text t) { return IsOneOf(kSampleCounts, t) && ParseInteger(t, o.link.sample_count); }},
    {"points-as-quads", "", kOne,
     [](Options& o, Text t) { return ParseChoice(t, {"false", "true"}, o.link.points_as_quads); }},
    {"vertex-entry-point", "NAME", kOne, SetLinkText<&LinkOptions::vertex_entry_point>},
    {"fragment-entry-point", "NAME", kOne, SetLinkText<&LinkOptions::fragment_entry_point>},
    {"read-write", "RESOURCE", kList, AddReadWrite},
    {"source-map", "", kOne, SetSwitch<&Options::source_map>},
});
// clang-format on

std::string WithSuggestion(const std::string& message, const std::string& suggestion) {
  return suggestion.empty() ? message : StrCat({message, "; ", suggestion});
}

}  // namespace

std::span<const OptionSpec> OptionSpecs() { return kOptionSpecs; }

std::string WrongOptionValue(Text name, Text syntax, Text value, std::span<const Text> words) {
  std::vector<Text> choices(words.begin(), words.end());
  for (Text rest = syntax; !rest.empty();) {
    // Capitals are placeholders, and spaces are prose.
    const Text choice = TakeUntil(rest, '|');
    if (std::ranges::none_of(choice, [](char c) { return c == ' ' || (c >= 'A' && c <= 'Z'); }))
      choices.push_back(choice);
  }
  std::string suggestion;
  for (Text rest = value; !rest.empty() && suggestion.empty();) {
    const Text part = TakeUntil(rest, rest.find('=') == Text::npos ? ':' : '=');
    if (!IsOneOf(choices, part)) suggestion = DidYouMean(part, choices);
  }
  return WithSuggestion(StrCat({"option '", name, "' takes ", syntax, ", not '", value, "'"}), suggestion);
}

std::string SetOption(Options& options, std::string_view name, std::string_view value) {
  const auto spec = std::ranges::find(kOptionSpecs, name, &OptionSpec::name);
  if (spec == kOptionSpecs.end()) {
    NearestName nearest(name);
    for (const OptionSpec& other : kOptionSpecs) nearest.Consider(other.name);
    return WithSuggestion(StrCat({"there is no option '", name, "'"}), nearest.Suggestion());
  }
  Options changed = options;
  do {
    const Text item = spec->is_list ? TakeUntil(value, ',') : std::exchange(value, {});
    if ((spec->is_list && item.empty()) || spec->set(changed, item)) continue;
    return WrongOptionValue(name, spec->syntax.empty() ? "true|false" : spec->syntax, item, spec->words);
  } while (!value.empty());
  options = std::move(changed);
  return {};
}

}  // namespace tincture
