// Implements base/text.h.
#include "base/text.h"

namespace tincture {

std::string StrCat(Pieces pieces) {
  std::string text;
  for (const Piece& piece : pieces) absl::StrAppend(&text, piece);
  return text;
}

}  // namespace tincture
