// A position in IR text. Each method first skips spaces and comments, and line ends too while a bracket is open.
// After the first error every scanner of the text is at its end, so loops need only watch for that.
#ifndef TINCTURE_IR_TEXT_PARSER_SCANNER_H_
#define TINCTURE_IR_TEXT_PARSER_SCANNER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.h"

namespace tincture::ir::text {

class Scanner {
 public:
  Scanner(std::string_view text, uint32_t line, std::string& error) : rest_(text), line_(line), error_(&error) {}

  uint32_t line() const { return line_; }
  bool failed() const { return !error_->empty(); }
  void Fail(Pieces message);
  // "expected WHAT, not ..."
  void FailExpecting(std::string_view what);

  // The text from the next token on.
  std::string_view Ahead() {
    if (failed() || (!rest_.empty() && (rest_[0] <= ' ' || rest_[0] == '/'))) SkipBlanks();
    return rest_;
  }
  // Zero at the end.
  char Peek() { return Ahead().empty() ? '\0' : rest_[0]; }
  bool AtNumber();
  bool AtLineEnd() { return Peek() == '\n' || Peek() == ';' || Peek() == '}' || Peek() == '\0'; }
  void SkipLineEnds();

  bool Take(std::string_view sign) { return Peek() == sign[0] && TakeHere(sign); }
  void Expect(std::string_view sign);
  bool TakeWord(std::string_view word);
  // These give an empty text if there is no such token.
  std::string_view PeekWord();
  std::string_view Word() { return Advance(PeekWord().size()); }
  std::string_view Number();
  std::string_view Quoted();
  // A sigil, a word or a quoted name, and perhaps an apostrophe and a word that tell it from others of that name.
  std::string_view Label(char sigil);
  uint64_t Integer();

  // Calls `item` for each of the items between commas, up to and including `close`.
  template <class Item>
  void List(std::string_view close, Item&& item) {
    ++brackets_;
    while (!failed() && !Ahead().starts_with(close)) {
      item();
      if (!Take(",")) break;
    }
    Expect(close);
    --brackets_;
  }

 private:
  void SkipBlanks();
  bool TakeHere(std::string_view sign);
  std::string_view Advance(size_t count);
  size_t WordEnd(size_t from) const;
  size_t QuoteEnd(size_t from) const;

  std::string_view rest_;
  uint32_t line_;
  uint32_t brackets_ = 0;
  std::string* error_;
};

// The name that a label gives. One that starts with a digit or an underscore gives none.
std::string NameInLabel(std::string_view label);

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_PARSER_SCANNER_H_
