// The words that an option may hold as text. Both setting an option and checking one need them.
#ifndef TINCTURE_API_OPTION_WORDS_H_
#define TINCTURE_API_OPTION_WORDS_H_

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace tincture {

inline constexpr std::array<std::string_view, 6> kVaryingWords = {"perspective", "linear",   "flat",
                                                                  "center",      "centroid", "sample"};
inline constexpr std::span<const std::string_view> kInterpolationNames = std::span(kVaryingWords).first(3);
inline constexpr std::span<const std::string_view> kSamplingNames = std::span(kVaryingWords).last(3);
inline constexpr std::array kTexelFormatNames = {
#define TEXEL_FORMAT(name, ...) std::string_view(#name),
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
};

inline bool IsOneOf(std::span<const std::string_view> names, std::string_view text) {
  return std::ranges::find(names, text) != names.end();
}

}  // namespace tincture

#endif  // TINCTURE_API_OPTION_WORDS_H_
