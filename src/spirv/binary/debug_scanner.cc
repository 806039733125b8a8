// Implements spirv/binary/debug_scanner.h.
#include "spirv/binary/debug_scanner.h"

#include <algorithm>
#include <string_view>

#include "base/text.h"
#include "spirv/binary/opcodes.h"
#include "spirv/unified1/NonSemanticShaderDebugInfo100.h"

namespace tincture::spirv {
namespace {

constexpr std::string_view kDebugSet = "NonSemantic.Shader.DebugInfo.100";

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

}  // namespace tincture::spirv
