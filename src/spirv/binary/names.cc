// Implements spirv/binary/names.h. To be small, a table of names.def is a string of words, each followed by a space:
//   +SPV_KHR_ray_query   what brings the names that follow
//   4473                 the number of the next name, where that is not the last one's plus 1
//   RayQueryProceed$     a name; $ stands for the vendor in the extension's name
//   8:Terminate$         a name that starts with 8 characters of the last one
#include "spirv/binary/names.h"

#include <array>
#include <charconv>
#include <optional>

#include "base/text.h"

namespace tincture::spirv {
namespace {

constexpr std::string_view kExtensionPrefix = "SPV_";

std::string_view NamesOf(Enumeration enumeration) {
  switch (enumeration) {
#define NAMES(which, words) \
  case Enumeration::which: return words;
#define DEFINITIONS(...)
#include "spirv/binary/names.def"
#undef DEFINITIONS
#undef NAMES
  }
  return "";
}

struct NameAndOrigin {
  std::string name;
  std::string_view origin;
};

// The name of an extended set may end in a version.
NameAndOrigin LookUpName(Enumeration enumeration, uint32_t wanted, std::optional<std::string_view> set = {}) {
  NameAndOrigin found;
  uint32_t number = 0;
  for (std::string_view rest = NamesOf(enumeration); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(word.size() + 1);
    uint32_t count = 0;
    const size_t digits = std::from_chars(word.data(), word.data() + word.size(), count).ptr - word.data();
    if (word.starts_with('+')) {
      found.origin = word.substr(1);
    } else if (digits == word.size()) {
      number = count;
    } else {
      found.name.resize(count);
      found.name += word.substr(digits == 0 ? 0 : digits + 1);
      if (number++ != wanted || !set.value_or(found.origin).starts_with(found.origin)) continue;
      if (!found.name.ends_with('$')) return found;
      const std::string_view vendor = found.origin.substr(kExtensionPrefix.size());
      found.name.pop_back();
      found.name += vendor.substr(0, vendor.find('_'));
      return found;
    }
  }
  return {};
}

}  // namespace

std::string NameOf(Enumeration enumeration, uint32_t number) { return LookUpName(enumeration, number).name; }

std::string Mention(Enumeration enumeration, uint32_t number) {
  static constexpr std::array<std::string_view, 5> kKinds = {"instruction ", "built-in ", "execution mode ",
                                                             "storage class ", "instruction "};
  const std::string_view kind = kKinds[static_cast<size_t>(enumeration)];
  const bool is_opcode = enumeration == Enumeration::kOpcode;
  const auto [name, origin] = LookUpName(enumeration, number);
  if (name.empty()) return StrCat({kind, is_opcode ? "with opcode " : "", number});
  const std::string_view opening = origin.starts_with(kExtensionPrefix) ? " (" : " (capability ";
  return StrCat({kind, is_opcode ? "Op" : "", name, origin.empty() ? "" : StrCat({opening, origin, ")"})});
}

std::string MentionExtended(std::string_view set, uint32_t number) {
  constexpr size_t kLongestSetName = 100;
  const std::string name = LookUpName(Enumeration::kExtendedInstruction, number, set).name;
  return StrCat({"instruction ", name.empty() ? StrCat({number}) : name, " (", set.substr(0, kLongestSetName), ")"});
}

}  // namespace tincture::spirv
