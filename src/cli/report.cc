// The part of cli/report.h that is for people.
#include "cli/report.h"

#include <algorithm>
#include <cstdint>

#include "base/text.h"

namespace tincture::cli {
namespace {

// The length of the UTF-8 sequence at the start of `text`, or zero if it is malformed or unsafe to show.
size_t PrintableLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  const size_t length = 2 + static_cast<size_t>(lead >= 0xE0) + static_cast<size_t>(lead >= 0xF0);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xC0) != 0x80) return 0;
    code = code << 6 | (c & 0x3F);
  }
  const auto within = [&](uint32_t low, uint32_t high) { return code >= low && code <= high; };
  const bool is_overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  const bool is_control =
      code < 0xA0 || code == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
  return is_overlong || is_control || within(0xD800, 0xDFFF) || code > 0x10FFFF ? 0 : length;
}

class TextRenderer {
 public:
  explicit TextRenderer(bool color) : color_(color) {}

  void Add(std::string_view input, const Diagnostic& diagnostic) {
    const bool is_error = diagnostic.severity == Severity::kError;
    const std::string_view accent = is_error ? "1;31" : "1;33";
    Styled("1", StrCat({input.empty() ? "tint" : Printable(input), ": "}));
    Styled(accent, is_error ? "error: " : "warning: ");
    Styled("1", Printable(diagnostic.message));
    text_ += '\n';
    if (diagnostic.line != 0) AddSource(diagnostic, accent);
    if (diagnostic.word_offset != 0) AddInstruction(diagnostic);
    if (!diagnostic.help.empty()) Line("  help: ", Printable(diagnostic.help));
  }

  std::string Take() { return std::move(text_); }

 private:
  void Styled(std::string_view style, std::string_view text) {
    text_ += color_ ? StrCat({"\x1b[", style, "m", text, "\x1b[0m"}) : std::string(text);
  }

  void Line(std::string_view label, std::string_view text) {
    Styled("1;34", label);
    text_.append(text).push_back('\n');
  }

  void AddSource(const Diagnostic& diagnostic, std::string_view accent) {
    std::string position = StrCat({Printable(diagnostic.file), ":", diagnostic.line});
    if (diagnostic.column != 0) position += StrCat({":", diagnostic.column});
    Line("  --> ", position);

    std::string source = diagnostic.source_line;
    std::ranges::replace(source, '\t', ' ');
    const size_t indent = source.find_first_not_of(' ');
    if (indent == std::string::npos) return;
    const std::string number = StrCat({"  ", diagnostic.line});
    Line(number + " | ", Printable(source.substr(indent)));
    if (diagnostic.column <= indent || diagnostic.column > source.size()) return;
    const std::string before = Printable(source.substr(indent, diagnostic.column - 1 - indent));
    const auto width = static_cast<size_t>(std::ranges::count_if(before, [](char c) { return (c & 0xC0) != 0x80; }));
    Styled("1;34", std::string(number.size(), ' ') + " | ");
    Styled(accent, std::string(width, ' ') + "^");
    text_ += '\n';
  }

  void AddInstruction(const Diagnostic& diagnostic) {
    std::string place;
    if (!diagnostic.function.empty()) place = StrCat({"function '", diagnostic.function, "', "});
    place += StrCat({"word ", diagnostic.word_offset});
    if (!diagnostic.instruction.empty()) place += StrCat({": ", diagnostic.instruction});
    Line("  at: ", Printable(place));
  }

  std::string text_;
  bool color_;
};

}  // namespace

Diagnostic MakeError(std::string_view code, std::string_view message, std::string_view help) {
  Diagnostic diagnostic;
  diagnostic.code = code;
  diagnostic.message = message;
  diagnostic.help = help;
  return diagnostic;
}

std::string Printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const size_t length = PrintableLength(text);
    if (length == 0) {
      const auto byte = static_cast<unsigned char>(text[0]);
      shown.append({'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]});
    }
    shown.append(text.substr(0, length));
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return shown;
}

std::string RenderText(const Report& report, bool color) {
  TextRenderer renderer(color);
  for (const Diagnostic& diagnostic : report.diagnostics) renderer.Add(report.InputOf(diagnostic), diagnostic);
  return renderer.Take();
}

}  // namespace tincture::cli
