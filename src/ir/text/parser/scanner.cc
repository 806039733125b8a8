// Implements ir/text/parser/scanner.h.
#include "ir/text/parser/scanner.h"

#include <algorithm>

#include "ir/text/literals.h"
#include "ir/text/spelling.h"

namespace tincture::ir::text {

void Scanner::Fail(Pieces message) {
  if (!failed()) *error_ = StrCat({"line ", line_, ": ", StrCat(message)});
}

void Scanner::FailExpecting(std::string_view what) {
  constexpr size_t kShown = 24;
  const std::string_view ahead = Ahead();
  const std::string_view found = ahead.substr(0, std::min(ahead.find('\n'), kShown));
  Fail({"expected ", what, ", not ", found.empty() ? "the end of the line" : StrCat({"'", found, "'"})});
}

std::string_view Scanner::Advance(size_t count) {
  const std::string_view token = rest_.substr(0, count);
  rest_.remove_prefix(token.size());
  return token;
}

void Scanner::SkipBlanks() {
  if (failed()) rest_ = {};
  while (!rest_.empty()) {
    const char c = rest_[0];
    if (c == ' ' || c == '\t' || c == '\r' || (c == '\n' && brackets_ != 0)) {
      line_ += c == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    } else if (c == '/' && rest_.starts_with("//")) {
      Advance(rest_.find('\n'));
    } else {
      break;
    }
  }
}

bool Scanner::AtNumber() { return IsDigit(Peek()) || (Peek() == '-' && rest_.size() > 1 && IsDigit(rest_[1])); }

void Scanner::SkipLineEnds() {
  while (Peek() == '\n' || Peek() == ';') line_ += Advance(1) == "\n" ? 1 : 0;
}

bool Scanner::TakeHere(std::string_view sign) {
  if (sign.size() > 1 && !rest_.starts_with(sign)) return false;
  rest_.remove_prefix(sign.size());
  return true;
}

void Scanner::Expect(std::string_view sign) {
  if (!Take(sign)) FailExpecting(StrCat({"'", sign, "'"}));
}

size_t Scanner::WordEnd(size_t from) const {
  while (from < rest_.size() && IsWordCharacter(rest_[from])) ++from;
  return from;
}

// `from` itself unless a whole quoted text starts there.
size_t Scanner::QuoteEnd(size_t from) const {
  if (from >= rest_.size() || rest_[from] != '"') return from;
  const size_t end = rest_.find_first_of("\"\n", from + 1);
  return end != std::string_view::npos && rest_[end] == '"' ? end + 1 : from;
}

std::string_view Scanner::PeekWord() {
  Ahead();
  return rest_.substr(0, WordEnd(0));
}

bool Scanner::TakeWord(std::string_view word) {
  if (Peek() != word[0] || !rest_.starts_with(word)) return false;
  const size_t end = word.size();
  return WordEnd(end) == end && !rest_.substr(end).starts_with('-') && Take(word);
}

std::string_view Scanner::Number() {
  size_t end = WordEnd(Peek() == '-' ? 1 : 0);
  if (rest_.substr(end).starts_with('.')) end = WordEnd(end + 1);
  const bool has_exponent =
      end != 0 && rest_[end - 1] == 'e' && rest_.substr(0, end).find('x') == std::string_view::npos;
  if (has_exponent && (rest_.substr(end).starts_with('-') || rest_.substr(end).starts_with('+')))
    end = WordEnd(end + 1);
  return Advance(end);
}

std::string_view Scanner::Quoted() {
  Ahead();
  if (QuoteEnd(0) == 0) FailExpecting("a text in quotes");
  return Advance(QuoteEnd(0));
}

std::string_view Scanner::Label(char sigil) {
  if (Peek() != sigil) return {};
  size_t end = std::max(QuoteEnd(1), WordEnd(1));
  if (end == 1) return {};
  if (rest_.substr(end).starts_with('\'')) end = WordEnd(end + 1);
  return Advance(end);
}

uint64_t Scanner::Integer() {
  Scanner after = *this;
  const std::optional<uint64_t> value = ParseInteger(after.Number());
  if (!value) FailExpecting("a whole number");
  *this = after;
  return value.value_or(0);
}

std::string NameInLabel(std::string_view label) {
  if (label.size() < 2) return {};
  label.remove_prefix(1);
  if (label[0] == '"') return Unquote(label.substr(0, label.rfind('"') + 1));
  return IsLetter(label[0]) ? std::string(label.substr(0, label.find('\''))) : "";
}

}  // namespace tincture::ir::text
