// Implements base/nearest_name.h.
#include "base/nearest_name.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/text.h"

namespace tincture {
namespace {

// Nobody types a longer name, and a module may hold many.
constexpr size_t kLongestComparedName = 80;

bool LookAlike(char a, char b) {
  const auto fold = [](char c) {
    if (c == '-') return '_';
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  };
  return fold(a) == fold(b);
}

size_t EditDistance(std::string_view a, std::string_view b) {
  // Three rows of the usual table: a swap looks two rows back.
  std::array<std::array<size_t, kLongestComparedName + 1>, 3> rows = {};
  std::iota(rows[0].begin(), rows[0].end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (LookAlike(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && LookAlike(a[i - 1], b[j - 2]) && LookAlike(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

bool HoldsName(std::string_view whole, std::string_view part) {
  return part.size() >= 3 && !std::ranges::search(whole, part, LookAlike).empty();
}

}  // namespace

void NearestName::Consider(std::string_view name) {
  const size_t longer = std::max(name.size(), typed_.size());
  if (name.empty() || typed_.empty() || longer > kLongestComparedName) return;
  const size_t distance = EditDistance(typed_, name);
  if (!name_.empty() && distance >= distance_) return;
  if (distance * 3 > longer && !HoldsName(name, typed_) && !HoldsName(typed_, name)) return;
  name_ = name;
  distance_ = distance;
}

std::string NearestName::Suggestion() const { return name_.empty() ? "" : StrCat({"did you mean '", name_, "'?"}); }

}  // namespace tincture
