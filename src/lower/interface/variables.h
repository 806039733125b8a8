// The ways in which passes take an input or an output out of the code.
#ifndef TINCTURE_LOWER_INTERFACE_VARIABLES_H_
#define TINCTURE_LOWER_INTERFACE_VARIABLES_H_

#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "ir/builder.h"
#include "ir/io.h"

namespace tincture::lower {

// The built-ins of one space that any entry point lists and that `wanted(Builtin)` accepts, each once.
template <class Wanted>
ir::ValueList ListedBuiltins(const ir::Module& module, ir::Space space, Wanted wanted) {
  ir::ValueList found;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    for (const ir::ValueId variable : space == ir::Space::kInput ? entry_point.inputs : entry_point.outputs) {
      const ir::Builtin builtin = module.GlobalOf(variable).io.builtin;
      if (builtin == ir::Builtin::kNone || !wanted(builtin)) continue;
      if (std::ranges::find(found, variable) == found.end()) found.push_back(variable);
    }
  }
  return found;
}

// " ('gl_Layer')" for a built-in that the shader has named, else nothing.
std::string NameInBrackets(const ir::Module& module, ir::ValueId builtin);

// Takes it off every entry point.
void Unlist(ir::Module& module, ir::ValueId variable);

// For an input or output that entry points no longer list. UpdatePointerSpaces must follow if it has parts.
void SetPrivate(ir::Module& module, ir::ValueId variable);
void UpdatePointerSpaces(ir::Module& module);

// Unlists an input, and has each load of it, or of a part of it, take what `value` emits. That has the input's type,
// and gets the flags of the load. It is not called for an input that is never loaded.
void ReplaceInput(ir::Module& module, ir::ValueId input,
                  absl::FunctionRef<ir::ValueId(ir::Builder&, uint32_t flags)> value);

// Private variables that take over all accesses to inputs or outputs. The originals stay listed, and nothing is copied.
class PrivateTwins {
 public:
  PrivateTwins(ir::Builder& b, std::span<const ir::ValueId> variables);

  // "None" for a variable that was not given.
  ir::ValueId Of(ir::ValueId variable) const { return EntryOf(variable).twin; }
  // The flags that its loads had. Those of the twin have none.
  uint32_t LoadFlags(ir::ValueId variable) const { return EntryOf(variable).load_flags; }

 private:
  struct Entry {
    ir::ValueId twin;
    uint32_t load_flags = 0;
  };

  ir::GlobalId KeyOf(ir::ValueId value) const;
  const Entry& EntryOf(ir::ValueId value) const { return entries_[KeyOf(value)]; }
  void Redirect(ir::Inst& inst);

  ir::Module& module_;
  Table<ir::GlobalId, Entry> entries_;
  Table<ir::GlobalId, ir::GlobalId> originals_;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_INTERFACE_VARIABLES_H_
