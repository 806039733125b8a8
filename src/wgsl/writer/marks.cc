// Implements wgsl/writer/marks.h.
#include "wgsl/writer/marks.h"

#include <algorithm>
#include <utility>

namespace tincture::wgsl {

void Marks::Add(size_t offset, uint32_t source) { printed_.push_back({static_cast<uint32_t>(offset), source}); }

// A mark moves on past spaces, and one at the end of a line is dropped.
void Marks::Append(size_t begin, std::string_view piece) {
  auto next = std::ranges::lower_bound(printed_, begin, {}, &Mark::offset);
  bool starts_line = true;
  for (size_t i = 0; i < piece.size(); ++i, ++size_) {
    if (piece[i] == ' ') continue;
    const bool ends_line = piece[i] == '\n';
    if (std::exchange(starts_line, ends_line) && !ends_line) placed_.push_back({size_, 0, true});
    for (; next != printed_.end() && next->offset <= begin + i; ++next) {
      if (!ends_line) placed_.push_back({size_, next->source});
    }
  }
}

// White space aside, the minified text is the whole without some commas, none of which comes before another.
void Marks::FollowMinifying(std::string_view whole, std::string_view minified) {
  auto next = placed_.begin();
  uint32_t at = 0;
  for (size_t i = 0; i < whole.size(); ++i) {
    if (whole[i] == ' ' || whole[i] == '\n') continue;
    if (minified.substr(at).starts_with(' ')) ++at;
    for (; next != placed_.end() && next->offset == i; ++next) next->offset = at;
    if (minified.substr(at).starts_with(whole[i])) ++at;
  }
}

}  // namespace tincture::wgsl
