// Implements spirv/binary/locate.h, for core debug instructions and for NonSemantic.Shader.DebugInfo.100.
#include "spirv/binary/locate.h"

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "base/text.h"
#include "spirv/binary/opcodes.h"
#include "spirv/unified1/NonSemanticShaderDebugInfo100.h"

namespace tincture::spirv {
namespace {

// Each diagnostic quotes names and searches the source, so these bound what a hostile module can cost.
constexpr size_t kMaxQuotedBytes = 512;
constexpr size_t kMaxSourceBytes = size_t{1} << 20;

// The text of a line as `#line` directives number it. glslang puts comments and `#line 1` before the real source.
std::string_view FindSourceLine(std::string_view source, std::string_view file, uint32_t wanted) {
  std::string_view found;
  uint32_t number = 1;
  bool in_file = true;
  while (!source.empty()) {
    std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with("#line ")) {
      std::from_chars(&line[0] + 6, &line[0] + line.size(), number);
      if (const size_t quote = line.find('"'); quote != std::string_view::npos) {
        in_file = line.substr(quote + 1).starts_with(file);
      }
    } else if (number++ == wanted && in_file) {
      found = line;
    }
  }
  return found.substr(0, kMaxQuotedBytes);
}

// Instructions are named by their word offsets, and zero is none.
class Locator {
 public:
  explicit Locator(std::span<const uint32_t> words) : words_(words) {}

  // Targets must not decrease from one call to the next.
  void Describe(Diagnostic& diagnostic) {
    while (Next(at_) != 0 && Next(at_) <= diagnostic.word_offset) {
      Pass();
      at_ = Next(at_);
    }
    if (at_ >= words_.size() || diagnostic.word_offset >= at_ + std::max(Length(at_), 1U)) return;
    diagnostic.instruction = OpcodeName(Opcode(at_));
    const uint32_t function = Opcode(at_) == SpvOpFunction ? Word(at_, 2) : function_;
    if (function != 0) diagnostic.function = FunctionName(function);
    if (debug_line_ != 0) {
      DescribeDebugLine(diagnostic);
    } else if (line_ != 0) {
      DescribeLine(diagnostic);
    }
  }

 private:
  uint32_t Length(uint32_t at) const { return at < words_.size() ? words_[at] >> 16 : 0; }
  uint32_t Opcode(uint32_t at) const { return at == 0 ? 0 : words_[at] & 0xFFFF; }
  uint32_t Next(uint32_t at) const { return Length(at) != 0 && at + Length(at) < words_.size() ? at + Length(at) : 0; }
  uint32_t Word(uint32_t at, uint32_t index) const {
    return at != 0 && index < Length(at) && at + index < words_.size() ? words_[at + index] : 0;
  }
  uint32_t DebugOpcode(uint32_t at) const {
    return Opcode(at) == SpvOpExtInst && debug_set_ != 0 && Word(at, 3) == debug_set_ ? Word(at, 4) : 0;
  }

  // Appends the literal string at operand `index`, while `text` is shorter than `limit`.
  void AppendString(std::string& text, uint32_t at, uint32_t index, size_t limit) const {
    for (uint32_t byte = 0; text.size() < limit; ++byte) {
      const auto c = static_cast<char>(Word(at, index + (byte / 4)) >> (byte % 4 * 8));
      if (c == '\0') return;
      text.push_back(c);
    }
  }
  std::string String(uint32_t at, uint32_t index) const {
    std::string text;
    AppendString(text, at, index, kMaxQuotedBytes);
    return text;
  }

  // Notes what the current instruction means for those after it.
  void Pass() {
    switch (Opcode(at_)) {
      case SpvOpExtInstImport:
        if (String(at_, 2) == "NonSemantic.Shader.DebugInfo.100") debug_set_ = Word(at_, 1);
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
      case SpvOpFunction: function_ = Word(at_, 2); break;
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

  void PassDebugInstruction() {
    switch (DebugOpcode(at_)) {
      case NonSemanticShaderDebugInfo100DebugSource: definitions_[Word(at_, 2)] = at_; break;
      case NonSemanticShaderDebugInfo100DebugLine: debug_line_ = at_; break;
      case NonSemanticShaderDebugInfo100DebugNoLine: debug_line_ = 0; break;
      default: break;
    }
  }

  std::string FunctionName(uint32_t function) {
    for (; first_name_ != 0 && first_name_ <= last_name_; first_name_ = Next(first_name_)) {
      if (Opcode(first_name_) == SpvOpName) names_[Word(first_name_, 1)] = first_name_;
      if (Opcode(first_name_) == SpvOpEntryPoint) names_[Word(first_name_, 2)] = first_name_;
    }
    const uint32_t at = names_.Find(function);
    std::string name = String(at, Opcode(at) == SpvOpName ? 2 : 3);
    name.resize(std::min(name.find('('), name.size()));  // glslang appends the types of the parameters.
    return name.empty() ? StrCat({"%", function}) : name;
  }

  void DescribeLine(Diagnostic& diagnostic) const {
    diagnostic.file = String(definitions_.Find(Word(line_, 1)), 2);
    diagnostic.line = Word(line_, 2);
    diagnostic.column = Word(line_, 3);
    std::string source;
    uint32_t at = sources_.Find(Word(line_, 1));
    if (at == 0) return;
    AppendString(source, at, 4, kMaxSourceBytes);
    for (at = Next(at); Opcode(at) == SpvOpSourceContinued && Word(at, 1) != 0; at = Next(at)) {
      if (source.size() == kMaxSourceBytes) break;
      AppendString(source, at, 1, kMaxSourceBytes);
    }
    diagnostic.source_line = FindSourceLine(source, diagnostic.file, diagnostic.line);
  }

  void DescribeDebugLine(Diagnostic& diagnostic) const {
    const auto definition = [&](uint32_t at, uint32_t index) { return definitions_.Find(Word(at, index)); };
    uint32_t at = definition(debug_line_, 5);
    diagnostic.file = String(definition(at, 5), 2);
    diagnostic.line = Word(definition(debug_line_, 6), 3);
    diagnostic.column = Word(definition(debug_line_, 8), 3);
    if (at == 0) return;
    std::string source;
    AppendString(source, definition(at, 6), 2, kMaxSourceBytes);
    for (at = Next(at); DebugOpcode(at) == NonSemanticShaderDebugInfo100DebugSourceContinued; at = Next(at)) {
      const size_t before = source.size();
      AppendString(source, definition(at, 5), 2, kMaxSourceBytes);
      if (source.size() == before) break;
    }
    diagnostic.source_line = FindSourceLine(source, diagnostic.file, diagnostic.line);
  }

  std::span<const uint32_t> words_;
  uint32_t at_ = 5;  // Just after the header.
  uint32_t function_ = 0;
  uint32_t debug_set_ = 0;
  uint32_t line_ = 0;
  uint32_t debug_line_ = 0;
  uint32_t first_name_ = 0;  // The range of instructions that `names_` does not hold yet.
  uint32_t last_name_ = 0;
  NumberMap names_;
  NumberMap definitions_;
  NumberMap sources_;  // By the id of the file's name.
};

}  // namespace

void Locate(std::span<const uint32_t> words, std::span<Diagnostic> diagnostics) {
  std::vector<uint64_t> order;
  for (uint32_t i = 0; i < diagnostics.size(); ++i) {
    if (diagnostics[i].word_offset >= 5) order.push_back(PairKey(diagnostics[i].word_offset, i));
  }
  std::ranges::sort(order);
  Locator locator(words);
  for (const uint64_t key : order) locator.Describe(diagnostics[static_cast<uint32_t>(key)]);
}

}  // namespace tincture::spirv
