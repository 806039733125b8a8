// The declarations of one IR text. Each is read when it is first asked for, so their order is free and what nobody
// mentions costs nothing. Function bodies wait until Finish, so that calls do not make the parser recurse.
#ifndef TINCTURE_IR_TEXT_PARSER_DOCUMENT_H_
#define TINCTURE_IR_TEXT_PARSER_DOCUMENT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "ir/module.h"
#include "ir/text/parser/scanner.h"

namespace tincture::ir::text {

// The key under which Module::helpers has what a library's label stands for. `type` is "none" unless it is generic.
std::string ImportKey(std::string_view library, std::string_view label, TypeId type);

class Document {
 public:
  // With an `offset` in the input, instructions get that in place of their line.
  Document(std::string_view library, std::string_view text, Module& module, std::optional<uint32_t> offset);

  Module& module() const { return module_; }
  uint32_t SourceOf(const Scanner& scanner) const { return offset_.value_or(scanner.line()); }

  // The index of the value, struct or function that a label names. `user` reports a label that is not declared.
  uint32_t Resolve(std::string_view label, Scanner& user, TypeId type = {});
  bool IsGeneric(std::string_view label) const;
  // Reads all declarations but the generic functions.
  void ResolveAll();
  // Reads what was put off, and returns the first error.
  std::string Finish();

  static bool StartsDeclaration(std::string_view line) { return FindKeyword(line) != nullptr; }
  Scanner Start() { return {text_, 1, error_}; }

  // Bounds the parser's recursion.
  class Nesting {
   public:
    Nesting(Document& document, Scanner& scanner);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --document_.depth_; }

   private:
    Document& document_;
  };

 private:
  enum class Kind : uint8_t { kOverride, kStruct, kGlobal, kFunction, kConst, kEntry, kFeatures, kModule };
  struct Keyword {
    std::string_view text;
    Kind kind;
    char sigil;  // Of its label, or zero if it has none.
  };
  struct Declaration {
    Kind kind;
    std::string_view label;
    Scanner scanner;  // After the label.
    bool is_open = false;
  };
  // The fields of a global, or a function from its parameters on.
  struct Remainder {
    Kind kind;
    uint32_t index;
    TypeId type;
    Scanner scanner;
  };

  static const Keyword* FindKeyword(std::string_view line);
  void IndexDeclarations();
  uint32_t Read(const Declaration& declaration, TypeId type);

  std::string_view library_;
  std::string_view text_;
  Module& module_;
  std::optional<uint32_t> offset_;
  std::string error_;
  std::vector<Declaration> declarations_;
  StringMap positions_;  // In `declarations_`, plus one.
  std::vector<Remainder> remainders_;
  uint32_t depth_ = 0;
};

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_PARSER_DOCUMENT_H_
