// Joins strings and numbers, the same in every locale.
#ifndef TINCTURE_BASE_TEXT_H_
#define TINCTURE_BASE_TEXT_H_

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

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

}  // namespace tincture

#endif  // TINCTURE_BASE_TEXT_H_
