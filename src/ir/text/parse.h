// Reads IR text, which docs/ir.md describes. It checks the syntax and the labels, and leaves types to the verifier.
// It folds nothing: each operation in the text is one instruction.
#ifndef TINCTURE_IR_TEXT_PARSE_H_
#define TINCTURE_IR_TEXT_PARSE_H_

#include <string>
#include <string_view>

#include "ir/module.h"

namespace tincture::ir {

// Adds all of the text to a module. Each instruction's source is its line. Fields that are string_views point into
// the text. Returns what is wrong, as "line 3: ...", or nothing.
std::string Parse(std::string_view text, Module& module);

// A function in a text of many, which is read only as far as it is needed.
struct Import {
  std::string_view library;  // A name for the text, under which the module remembers what it has from there.
  std::string_view text;
  std::string_view function;
  TypeId type;  // T, if the function is generic.
  uint32_t offset = 0;
};

// Adds the function and all that it mentions, unless the module has them. Sets `error` as Parse would give it.
FunctionId ParseFunction(const Import& request, Module& module, std::string& error);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_TEXT_PARSE_H_
