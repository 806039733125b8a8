// Edits to the list of overrides that the passes of this folder share.
#ifndef TINCTURE_LOWER_SPECIALIZATION_OVERRIDES_H_
#define TINCTURE_LOWER_SPECIALIZATION_OVERRIDES_H_

#include <span>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "ir/builder.h"

namespace tincture::lower {

inline ir::Override& OverrideOf(ir::Module& module, ir::ValueId value) {
  return module.overrides[ir::OverrideId{module[value].imm}];
}

// "'name' (id 3)", or the id alone.
std::string QuoteConstant(const ir::Module& module, const ir::Override& override);

// Makes these the module's overrides, in this order.
void SetOverrides(ir::Module& module, std::span<const ir::Override> overrides);

// Marks an override that has a specialization id as fixed, lists it for reflection, and warns with the reason.
void FixAtDefault(ir::Module& module, ir::Override& override, std::string_view reason, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_SPECIALIZATION_OVERRIDES_H_
