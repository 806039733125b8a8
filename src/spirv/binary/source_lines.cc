// Implements spirv/binary/source_lines.h.
#include "spirv/binary/source_lines.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <utility>

namespace tincture::spirv {
namespace {

// Takes the first line of `text`, with its end.
std::string_view TakeSourceLine(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

// Whether `quoted`, which follows an opening quote, spells the name. Preprocessors may double its backslashes.
bool QuotesName(std::string_view quoted, std::string_view name) {
  for (const char c : name) {
    if (!quoted.starts_with(c)) return false;
    quoted.remove_prefix(quoted.starts_with("\\\\") ? 2 : 1);
  }
  return quoted.starts_with('"');
}

constexpr std::string_view kSourceBlanks = " \t\r\n";

void SkipSourceBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSourceBlanks), text.size()));
}

// Takes a decimal number and the blanks after it.
bool TakeSourceNumber(std::string_view& text, uint32_t& number) {
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<size_t>(stop - text.data()));
  SkipSourceBlanks(text);
  return error == std::errc();
}

// Follows as much of the preprocessor as can be known without its macros.
class LineCounter {
 public:
  enum class Kind : uint8_t { kText, kRenumbering, kDoubtful };

  explicit LineCounter(std::string_view file_name) : file_name_(file_name) {}

  // Of the next line. Zero if that belongs to another file.
  uint32_t number() const { return in_file_ ? number_ : 0; }

  Kind Pass(std::string_view line) {
    ++number_;
    const bool is_continuation = std::exchange(continues_, line.ends_with("\\\n") || line.ends_with("\\\r\n"));
    std::string_view rest = WithoutComments(line);
    SkipSourceBlanks(rest);
    if (is_continuation || !rest.starts_with('#')) return Kind::kText;
    rest.remove_prefix(1);
    SkipSourceBlanks(rest);
    const std::string_view name = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    rest.remove_prefix(name.size());
    SkipSourceBlanks(rest);
    if (name == "line") return dead_depth_ != 0 ? Kind::kText : Renumber(rest);

    uint32_t value = 0;
    const bool has_value = TakeSourceNumber(rest, value);
    if (name == "version") names_own_line_ = value > 100 && value < 300;
    if (name.starts_with("if")) ++depth_;
    if (name == "if" && has_value && value == 0 && rest.empty() && dead_depth_ == 0) dead_depth_ = depth_;
    if ((name == "endif" || name.starts_with("el")) && dead_depth_ == depth_) dead_depth_ = 0;
    if (name == "endif" && depth_ != 0) --depth_;
    return Kind::kText;
  }

 private:
  std::string_view WithoutComments(std::string_view line) {
    code_.clear();
    for (bool in_string = false; !line.empty(); line.remove_prefix(1)) {
      if (!in_string && line.starts_with(in_comment_ ? "*/" : "/*")) {
        in_comment_ = !in_comment_;
        line.remove_prefix(1);
        code_ += ' ';
      } else if (!in_comment_) {
        if (!in_string && line.starts_with("//")) break;
        in_string ^= line[0] == '"';
        code_ += line[0];
      }
    }
    return code_;
  }

  // The number may be followed by a file's name, or by that of a source string, which positions do not keep.
  Kind Renumber(std::string_view operands) {
    if (depth_ != 0 || in_comment_ || !TakeSourceNumber(operands, number_)) return Kind::kDoubtful;
    if (names_own_line_) ++number_;
    uint32_t source_string = 0;
    TakeSourceNumber(operands, source_string);
    if (operands.starts_with('"')) in_file_ = QuotesName(operands.substr(1), file_name_);
    return operands.empty() || operands.starts_with('"') ? Kind::kRenumbering : Kind::kDoubtful;
  }

  std::string_view file_name_;
  std::string code_;
  uint32_t number_ = 1;
  uint32_t depth_ = 0;       // Of conditionals.
  uint32_t dead_depth_ = 0;  // Of the outermost `#if 0`.
  bool in_file_ = true;
  bool in_comment_ = false;
  bool continues_ = false;
  bool names_own_line_ = false;  // In desktop GLSL before 3.30, `#line` numbers itself and not the next line.
};

}  // namespace

std::vector<std::string_view> NumberSourceLines(std::string_view text, std::string_view file_name) {
  std::string_view rest = text;
  while (rest.starts_with("// OpModuleProcessed ")) TakeSourceLine(rest);
  if (rest.size() != text.size() && TakeSourceLine(rest) == "#line 1\n") text = rest;
  // A directive can name any line. Past this, the text is not worth its padding.
  const size_t last_line = text.size() + 65536;
  std::vector<std::string_view> lines;
  std::string is_taken;  // For each: whether it is neither blank nor a `#line`, which give way.
  LineCounter counter(file_name);
  while (!text.empty()) {
    const std::string_view line = TakeSourceLine(text);
    const uint32_t number = counter.number();
    const LineCounter::Kind kind = counter.Pass(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (kind == LineCounter::Kind::kDoubtful) return {};
    if (number == 0 || number > last_line) continue;
    if (number > lines.size()) {
      lines.resize(number);
      is_taken.resize(number);
    }
    const bool takes = kind == LineCounter::Kind::kText && line.find_first_not_of(kSourceBlanks) != line.npos;
    if (is_taken[number - 1] == 0) {
      lines[number - 1] = line;
      is_taken[number - 1] = static_cast<char>(takes);
    } else if (takes && line != lines[number - 1]) {
      return {};
    }
  }
  return lines;
}

}  // namespace tincture::spirv
