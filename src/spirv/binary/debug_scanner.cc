// Implements spirv/binary/debug_scanner.h.
#include "spirv/binary/debug_scanner.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.h"
#include "spirv/binary/opcodes.h"
#include "spirv/unified1/NonSemanticShaderDebugInfo100.h"

namespace tincture::spirv {
namespace {

constexpr std::string_view kDebugSet = "NonSemantic.Shader.DebugInfo.100";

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

bool DebugScanner::Seek(uint32_t word_offset) {
  while (Next(at_) != 0 && Next(at_) <= word_offset) {
    Pass();
    at_ = Next(at_);
  }
  return at_ < words_.size() && word_offset >= at_ && word_offset < at_ + std::max(Length(at_), 1U);
}

void DebugScanner::LearnDeclarations() {
  Seek(UINT32_MAX);
  at_ = kHeaderWords;
  function_ = line_ = debug_line_ = 0;
}

uint32_t DebugScanner::Word(uint32_t at, uint32_t index) const {
  return at != 0 && index < Length(at) && at + index < words_.size() ? words_[at + index] : 0;
}

uint32_t DebugScanner::DebugOpcode(uint32_t at) const {
  return Opcode(at) == SpvOpExtInst && debug_set_ != 0 && Word(at, 3) == debug_set_ ? Word(at, 4) : 0;
}

// Appends the literal string at operand `index`, while `text` is shorter than `limit`.
void DebugScanner::AppendString(std::string& text, uint32_t at, uint32_t index, size_t limit) const {
  for (uint32_t byte = 0; text.size() < limit; ++byte) {
    const auto c = static_cast<char>(Word(at, index + (byte / 4)) >> (byte % 4 * 8));
    if (c == '\0') return;
    text.push_back(c);
  }
}

std::string DebugScanner::String(uint32_t at, uint32_t index, size_t limit) const {
  std::string text;
  AppendString(text, at, index, limit);
  return text;
}

// Notes what the current instruction means for those after it.
void DebugScanner::Pass() {
  switch (Opcode(at_)) {
    case SpvOpExtInstImport:
      if (String(at_, 2, kDebugSet.size() + 1) == kDebugSet) debug_set_ = Word(at_, 1);
      break;
    case SpvOpString: definitions_[Word(at_, 1)] = at_; break;
    case SpvOpSource:
      if (Word(at_, 4) != 0) sources_[Word(at_, 3)] = at_;
      break;
    case SpvOpConstant:
      if (debug_set_ != 0) definitions_[Word(at_, 2)] = at_;
      break;
    case SpvOpName:
    case SpvOpEntryPoint:
      if (first_name_ == 0) first_name_ = at_;
      last_name_ = at_;
      break;
    case SpvOpLine: line_ = at_; break;
    case SpvOpNoLine: line_ = 0; break;
    case SpvOpExtInst: PassDebugInstruction(); break;
    case SpvOpFunction:
      function_ = Word(at_, 2);
      if (line_ != 0) function_lines_[function_] = line_;
      break;
    case SpvOpFunctionEnd: function_ = 0; [[fallthrough]];
    case SpvOpBranch:
    case SpvOpBranchConditional:
    case SpvOpSwitch:
    case SpvOpReturn:
    case SpvOpReturnValue:
    case SpvOpKill:
    case SpvOpTerminateInvocation:
    case SpvOpUnreachable: line_ = debug_line_ = 0; break;
    default: break;
  }
}

void DebugScanner::PassDebugInstruction() {
  switch (DebugOpcode(at_)) {
    case NonSemanticShaderDebugInfo100DebugSource:
      if (Word(at_, 6) != 0) sources_[Word(at_, 5)] = at_;
      [[fallthrough]];
    case NonSemanticShaderDebugInfo100DebugFunction: definitions_[Word(at_, 2)] = at_; break;
    case NonSemanticShaderDebugInfo100DebugFunctionDefinition: declarations_[Word(at_, 6)] = Definition(at_, 5); break;
    case NonSemanticShaderDebugInfo100DebugGlobalVariable: declarations_[Word(at_, 12)] = at_; break;
    case NonSemanticShaderDebugInfo100DebugLine: debug_line_ = at_; break;
    case NonSemanticShaderDebugInfo100DebugNoLine: debug_line_ = 0; break;
    default: break;
  }
}

std::string DebugScanner::FunctionName(size_t limit) {
  const uint32_t function = opcode() == SpvOpFunction ? Word(at_, 2) : function_;
  if (function == 0) return {};
  for (; first_name_ != 0 && first_name_ <= last_name_; first_name_ = Next(first_name_)) {
    if (Opcode(first_name_) == SpvOpName) names_[Word(first_name_, 1)] = first_name_;
    if (Opcode(first_name_) == SpvOpEntryPoint) names_[Word(first_name_, 2)] = first_name_;
  }
  const uint32_t at = names_.Find(function);
  std::string name = String(at, Opcode(at) == SpvOpName ? 2 : 3, limit);
  name.resize(std::min(name.find('('), name.size()));  // glslang appends the types of the parameters.
  return name.empty() ? StrCat({"%", function}) : name;
}

// The line follows the source.
SourcePosition DebugScanner::DebugPosition(uint32_t at, uint32_t source_index, uint32_t column_index) const {
  return {Definition(at, source_index), Word(Definition(at, source_index + 1), 3),
          Word(Definition(at, column_index), 3)};
}

SourcePosition DebugScanner::Position() const {
  const bool is_entry_point = opcode() == SpvOpEntryPoint;
  if (is_entry_point || opcode() == SpvOpFunction || opcode() == SpvOpVariable) {
    const SourcePosition declared = DebugPosition(declarations_.Find(Word(at_, 2)), 7, 9);
    if (declared.line != 0) return declared;
  }
  if (debug_line_ != 0) return DebugPosition(debug_line_, 5, 8);
  const uint32_t line = is_entry_point ? function_lines_.Find(Word(at_, 2)) : line_;
  return {Definition(line, 1), Word(line, 2), Word(line, 3)};
}

std::string DebugScanner::FileName(uint32_t file, size_t limit) const {
  return String(Opcode(file) == SpvOpString ? file : Definition(file, 5), 2, limit);
}

std::string DebugScanner::FileText(uint32_t file, size_t limit) const {
  uint32_t at = Opcode(file) == SpvOpString ? sources_.Find(Word(file, 1)) : file;
  if (at == 0) return {};
  std::string text = Opcode(at) == SpvOpSource ? String(at, 4, limit) : String(Definition(at, 6), 2, limit);
  // A piece that adds nothing ends it, so the limit bounds the time too.
  for (size_t before = 0; text.size() != before;) {
    before = text.size();
    at = Next(at);
    if (Opcode(at) == SpvOpSourceContinued) AppendString(text, at, 1, limit);
    if (DebugOpcode(at) == NonSemanticShaderDebugInfo100DebugSourceContinued)
      AppendString(text, Definition(at, 5), 2, limit);
  }
  return text;
}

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
