// Prints instructions and functions. A value that has no name and one use stands where it is used, if that keeps the
// order of the instructions.
#ifndef TINCTURE_IR_TEXT_PRINTER_CODE_H_
#define TINCTURE_IR_TEXT_PRINTER_CODE_H_

#include <span>
#include <string>
#include <vector>

#include "ir/module.h"
#include "ir/text/printer/terms.h"

namespace tincture::ir::text {

class CodePrinter {
 public:
  CodePrinter(const Module& module, Terms& terms) : module_(module), terms_(terms), uses_(module.insts.size()) {}

  std::string PrintFunction(FunctionId id);
  // For a value that is in no block.
  std::string PrintValue(ValueId value) { return Spell(value).text; }

 private:
  enum class Binding : uint8_t { kTight, kPrefix, kInfix };
  struct Expression {
    ValueId value;
    std::string text;
    Binding binding = Binding::kTight;
    // In parentheses if it binds more loosely than `loosest`.
    std::string Within(Binding loosest) const { return binding > loosest ? "(" + text + ")" : text; }
  };

  std::string Declaration(ValueId value);
  void PrintBlock(BlockId block, size_t depth);
  void PrintInst(ValueId value, size_t depth);
  bool PrintBlockHead(const Inst& owner, BlockId block, size_t depth);
  void PrintLine(const Expression& expression, size_t depth);
  std::vector<Expression> TakeOperands(const Inst& inst);
  Expression Spell(ValueId value);
  // Empty if the instruction has no short form.
  std::string Selection(const Inst& inst) const;
  std::string Head(const Inst& inst, bool is_inferred);

  const Module& module_;
  Terms& terms_;
  Table<ValueId, uint32_t> uses_;
  std::vector<Expression> waiting_;  // Not yet printed, since the next instruction may take them in.
  std::string out_;
};

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_PRINTER_CODE_H_
