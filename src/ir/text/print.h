// The IR as text, and pieces of it for messages. All of it is safe on a module that does not verify.
#ifndef TINCTURE_IR_TEXT_PRINT_H_
#define TINCTURE_IR_TEXT_PRINT_H_

#include <string>

#include "ir/module.h"

namespace tincture::ir {

// The declarations, and the functions that entry points reach. ir/text/parse.h reads it back, all but the sources.
std::string Print(const Module& module);

// Much as WGSL spells it.
std::string TypeText(const Module& module, TypeId type);
// The same, with a pointer's address space.
std::string TypeText(const Module& module, const Inst& inst);
// A name from the input in quotes, with ASCII's control characters escaped.
std::string QuotedName(const Module& module, NameId name);
// A variable of the input, as its user knows it: by its name, or else by its binding or its kind.
std::string QuotedVariable(const Module& module, const Origin& origin);
std::string QuotedVariable(const Module& module, ValueId global);
std::string_view SpaceName(Space space);
std::string_view StageName(Stage stage);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_TEXT_PRINT_H_
