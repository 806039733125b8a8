// Copies text, and joins strings and numbers the same in every locale.
#ifndef TINCTURE_BASE_TEXT_H_
#define TINCTURE_BASE_TEXT_H_

#include <concepts>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/inline.h"

namespace tincture {

// One part of a message. It borrows its text.
struct Piece {
  // NOLINTBEGIN(google-explicit-constructor): lists of pieces are written as plain values.
  Piece(const char* chars) : text(chars) {}
  Piece(std::string_view view) : text(view) {}
  Piece(const std::string& string) : text(string) {}
  template <std::integral T>
  Piece(T value) : number(static_cast<int64_t>(value)), is_number(true) {}
  // NOLINTEND(google-explicit-constructor)

  std::string_view text;
  int64_t number = 0;
  bool is_number = false;
};
using Pieces = std::initializer_list<Piece>;

std::string Concat(Pieces pieces);

// A memcpy that needs no call for the length of a usual name: it copies two pieces, which may overlap.
TINCTURE_INLINE void CopyShortText(std::string_view text, char* to) {
  const auto copy_ends = [&]<size_t kBytes>() TINCTURE_INLINE_LAMBDA {
    std::memcpy(to, text.data(), kBytes);
    std::memcpy(to + text.size() - kBytes, text.data() + text.size() - kBytes, kBytes);
  };
  if (text.size() > 16) {
    std::memcpy(to, text.data(), text.size());
  } else if (text.size() >= 8) {
    copy_ends.operator()<8>();
  } else if (text.size() >= 4) {
    copy_ends.operator()<4>();
  } else if (!text.empty()) {
    copy_ends.operator()<1>();
    to[text.size() / 2] = text[text.size() / 2];
  }
}

}  // namespace tincture

#endif  // TINCTURE_BASE_TEXT_H_
