// Implements base/text.h.
#include "base/text.h"

#include "absl/strings/str_cat.h"

namespace tincture {

void Piece::AppendTo(std::string& text) const {
  switch (kind_) {
    case Kind::kTerminated: text.append(text_); break;
    case Kind::kSized: text.append(std::string_view(text_, size_)); break;
    case Kind::kSigned: absl::StrAppend(&text, signed_); break;
    case Kind::kUnsigned: absl::StrAppend(&text, unsigned_); break;
    case Kind::kReal: absl::StrAppend(&text, real_); break;
  }
}

std::string StrCat(Pieces pieces) {
  std::string text;
  for (const Piece& piece : pieces) piece.AppendTo(text);
  return text;
}

}  // namespace tincture
