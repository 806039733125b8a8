// Implements base/text.h.
#include "base/text.h"

#include <array>
#include <charconv>

namespace tincture {

std::string Concat(Pieces pieces) {
  std::string result;
  for (const Piece& piece : pieces) {
    if (piece.is_number) {
      std::array<char, 24> digits;
      result.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), piece.number).ptr);
    } else {
      result += piece.text;
    }
  }
  return result;
}

}  // namespace tincture
