// Messages as braced lists of strings and numbers, which abseil formats the same in every locale.
#ifndef TINCTURE_BASE_TEXT_H_
#define TINCTURE_BASE_TEXT_H_

#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace tincture {

// Debian builds abseil with a string_view of its own, so absl::AlphaNum alone does not take the standard one.
struct Piece : absl::AlphaNum {
  using AlphaNum::AlphaNum;
  // NOLINTNEXTLINE(google-explicit-constructor)
  Piece(std::string_view text) : AlphaNum(absl::string_view(text.data(), text.size())) {}
};
using Pieces = std::initializer_list<Piece>;

std::string StrCat(Pieces pieces);

}  // namespace tincture

#endif  // TINCTURE_BASE_TEXT_H_
