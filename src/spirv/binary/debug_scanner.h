// Walks a module's words and follows its debug information: the core instructions, and
// NonSemantic.Shader.DebugInfo.100. It is safe on any words, which are in the host's byte order. Instructions are named
// by their word offsets, and zero is none.
#ifndef TINCTURE_SPIRV_BINARY_DEBUG_SCANNER_H_
#define TINCTURE_SPIRV_BINARY_DEBUG_SCANNER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "base/hash_map.h"
#include "spirv/binary/instruction.h"

namespace tincture::spirv {

// Lines and columns count from 1, and are zero where they are not known.
struct SourcePosition {
  uint32_t file = 0;  // An OpString or a DebugSource.
  uint32_t line = 0;
  uint32_t column = 0;
};

class DebugScanner {
 public:
  explicit DebugScanner(std::span<const uint32_t> words) : words_(words) {}

  // Moves on to the instruction that holds a word, and says whether there is one. Offsets must not decrease.
  bool Seek(uint32_t word_offset);
  // Reads the whole module and returns to its start. It then also knows where entry points, functions and variables
  // are declared, which may be said only after them.
  void LearnDeclarations();

  // Of the current instruction.
  uint32_t opcode() const { return Opcode(at_); }
  SourcePosition Position() const;
  // Empty outside functions.
  std::string FunctionName(size_t limit);

  // Of a file that the walk has passed. Each stops at `limit` bytes. The text is empty unless the module embeds it.
  std::string FileName(uint32_t file, size_t limit) const;
  std::string FileText(uint32_t file, size_t limit) const;

 private:
  uint32_t Length(uint32_t at) const { return at < words_.size() ? words_[at] >> 16 : 0; }
  uint32_t Opcode(uint32_t at) const { return at == 0 ? 0 : words_[at] & 0xFFFF; }
  uint32_t Next(uint32_t at) const { return Length(at) != 0 && at + Length(at) < words_.size() ? at + Length(at) : 0; }
  uint32_t Word(uint32_t at, uint32_t index) const;
  // Of the id at operand `index`.
  uint32_t Definition(uint32_t at, uint32_t index) const { return definitions_.Find(Word(at, index)); }
  uint32_t DebugOpcode(uint32_t at) const;
  void AppendString(std::string& text, uint32_t at, uint32_t index, size_t limit) const;
  std::string String(uint32_t at, uint32_t index, size_t limit) const;
  SourcePosition DebugPosition(uint32_t at, uint32_t source_index, uint32_t column_index) const;
  void Pass();
  void PassDebugInstruction();

  std::span<const uint32_t> words_;
  uint32_t at_ = kHeaderWords;
  uint32_t function_ = 0;
  uint32_t debug_set_ = 0;
  uint32_t line_ = 0;
  uint32_t debug_line_ = 0;
  uint32_t first_name_ = 0;  // The range of instructions that `names_` does not hold yet.
  uint32_t last_name_ = 0;
  NumberMap names_;
  NumberMap definitions_;
  NumberMap sources_;         // By the id of a file's name, the OpSource or DebugSource that has its text.
  NumberMap function_lines_;  // By the id of a function, the OpLine before it.
  NumberMap declarations_;    // By the id of a function or variable, its DebugFunction or DebugGlobalVariable.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_DEBUG_SCANNER_H_
