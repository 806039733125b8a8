// The edits that passes make to an entry point: new built-ins, and code at its start and its ends.
#ifndef TINCTURE_IR_ENTRY_EDITS_H_
#define TINCTURE_IR_ENTRY_EDITS_H_

#include "absl/functional/function_ref.h"
#include "ir/builder.h"
#include "ir/io.h"

namespace tincture::ir {

// A new variable, which no entry point lists yet.
ValueId AddBuiltin(Builder& b, Builtin builtin, Space space);
// The input of a built-in, for any function to load. Every entry point whose stage has it in the output lists it.
ValueId BuiltinInput(Builder& b, Builtin builtin);

// These add what `emit` emits to an entry point's function: before all else, or wherever the invocation ends.
// At the ends it may be put in a function of its own, so it cannot use values of the entry point's.
void AtEntry(Builder& b, const EntryPoint& entry_point, absl::FunctionRef<void()> emit);
void AtExits(Builder& b, const EntryPoint& entry_point, absl::FunctionRef<void()> emit);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ENTRY_EDITS_H_
