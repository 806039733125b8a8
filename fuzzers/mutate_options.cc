// Draws lines of options by the syntax that the option table gives each, so a new option is fuzzed with no change here.
#include <algorithm>
#include <array>
#include <string_view>

#include "api/option_table.h"
#include "base/device.h"
#include "base/text.h"
#include "mutate.h"

namespace tincture::fuzz {
namespace {

using Text = std::string_view;

constexpr auto kApproximations = std::to_array<Text>({
#define APPROXIMATION(id, name, effect) name,
#include "base/approximations.def"
#undef APPROXIMATION
});
constexpr auto kWorkarounds = std::to_array<Text>({
#define WORKAROUND(function, name) name,
#include "base/workarounds.def"
#undef WORKAROUND
});
constexpr auto kFeatures = std::to_array<Text>({
#define DEVICE_FEATURE(enumerator, name, implies) name,
#include "base/device.def"
});
constexpr auto kLanguageFeatures = std::to_array<Text>({
#define LANGUAGE_FEATURE(enumerator, name) name,
#include "base/device.def"
});
constexpr auto kDeviceLimits = std::to_array<Text>({
#define DEVICE_LIMIT(enumerator, name, core, compatibility) name,
#include "base/device.def"
});
constexpr auto kLargeNumbers = std::to_array<uint32_t>({16, 32, 64, 128, 999, 1024, 65535, 0x7FFFFFFF, 0xFFFFFFFF});
// These turn whole groups of passes on, so they are drawn more often.
constexpr auto kWeightyLines = std::to_array<Text>(
    {"allow=all", "target=core", "target=compat", "interface=native", "trust-addresses=true", kLinkLine});

std::string DrawNumber(Random& random) {
  return std::to_string(random.OneIn(4) ? random.Among(kLargeNumbers) : random.Below(5));
}

// What stands for a word in capitals.
std::string DrawValue(const OptionSpec& spec, Text word, Random& random) {
  const auto among = [&](std::span<const Text> names) { return std::string(random.Among(names)); };
  if (word == "RESOURCE") {
    const uint32_t set = random.OneIn(8) ? 1 : 0;
    return StrCat({set, ":", random.Below(random.OneIn(2) ? 3 : 12)});
  }
  if (word == "NAME") {
    if (spec.name == "allow") return among(kApproximations);
    if (spec.name == "workaround") return among(kWorkarounds);
    return spec.name == "limit" ? among(spec.words) : "main";
  }
  if (word == "FORMAT") {
    if (!spec.words.empty()) return among(spec.words);
    if (spec.name == "depth-format") return std::string(DepthFormats()[random.Below(DepthFormats().size())].name);
    return random.OneIn(4) ? "" : std::string(ColorFormats()[random.Below(ColorFormats().size())].name);
  }
  if (word == "FEATURE") return spec.name == "target-language-features" ? among(kLanguageFeatures) : among(kFeatures);
  if (word == "LIMIT") return among(kDeviceLimits);
  if (word == "INTERPOLATION" || word == "SAMPLING") return among(spec.words);
  return DrawNumber(random);
}

std::string DrawLine(Random& random) {
  if (random.OneIn(4)) return std::string(random.Among(kWeightyLines));
  const std::span<const OptionSpec> specs = OptionSpecs();
  const OptionSpec& spec = random.Among(specs);
  Text syntax = spec.syntax.empty() ? "true|false" : spec.syntax;
  for (uint32_t skip = random.Below(std::ranges::count(syntax, '|') + 1); skip > 0; --skip) {
    syntax.remove_prefix(syntax.find('|') + 1);
  }
  syntax = syntax.substr(0, std::min(syntax.find('|'), syntax.find("...")));

  std::string line = std::string(spec.name) + "=";
  while (!syntax.empty()) {
    const Text word = syntax.substr(0, syntax.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
    if (!word.empty()) {
      line += DrawValue(spec, word, random);
    } else if (syntax[0] != '"') {
      line += syntax[0];
    }
    syntax.remove_prefix(std::max<size_t>(word.size(), 1));
  }
  return line;
}

}  // namespace

void MutateOptions(std::vector<std::string>& lines, Random& random) {
  constexpr size_t kMostLines = 16;
  if (random.Below(kMostLines) < lines.size()) {
    lines.erase(lines.begin() + random.Below(lines.size()));
  } else {
    lines.push_back(DrawLine(random));
  }
}

}  // namespace tincture::fuzz
