// Messages as braced lists of strings and numbers, which abseil formats the same in every locale.
#ifndef TINCTURE_BASE_TEXT_H_
#define TINCTURE_BASE_TEXT_H_

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace tincture {

// Unlike absl::AlphaNum, it leaves all work to StrCat, so each of the library's many messages takes little code.
class Piece {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Piece(const char* text) : text_(text), kind_(Kind::kTerminated) {}
  Piece(std::string_view text) : text_(text.data()), kind_(Kind::kSized), size_(static_cast<uint32_t>(text.size())) {}
  Piece(const std::string& text) : Piece(std::string_view(text)) {}
  Piece(std::signed_integral auto number) : signed_(number), kind_(Kind::kSigned) {}
  Piece(std::unsigned_integral auto number) : unsigned_(number), kind_(Kind::kUnsigned) {}
  Piece(std::floating_point auto number) : real_(number), kind_(Kind::kReal) {}
  Piece(char) = delete;  // It would print as a number.
  // NOLINTEND(google-explicit-constructor)

  void AppendTo(std::string& text) const;

 private:
  enum class Kind : uint32_t { kTerminated, kSized, kSigned, kUnsigned, kReal };

  union {
    const char* text_;
    int64_t signed_;
    uint64_t unsigned_;
    double real_;
  };
  Kind kind_;
  uint32_t size_ = 0;
};
using Pieces = std::initializer_list<Piece>;

std::string StrCat(Pieces pieces);

}  // namespace tincture

#endif  // TINCTURE_BASE_TEXT_H_
