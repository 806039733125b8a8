// Refuses a workgroup array whose length is out of range by default. WGSL minds only the length that a pipeline ends
// up with, but SPIR-V minds the default too.
// Before: an override may size a workgroup array.
// After:  nothing is changed.
#include <cstdint>

#include "lower/specialization/overrides.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {

void CheckDefaultLengths(const ir::Module& module, Diagnostics& diagnostics) {
  for (const ir::Global& global : module.globals) {
    const ir::Inst& length = module[module.types[module.TypeOf(global.value)].length];
    if (length.op != ir::Op::Override || !global.may_be_used) continue;
    const ir::Override& override = module.overrides[ir::OverrideId{length.imm}];
    const ir::Inst& initial = module[override.initializer];
    if (initial.op != ir::Op::Constant || (initial.imm != 0 && initial.imm <= INT32_MAX)) continue;
    const uint32_t id = override.spec_id.value_or(0);
    diagnostics.BadOption(module[global.value].source,
                          {"the length of an array is zero or out of range; it follows from specialization constant ",
                           QuoteConstant(module, override)},
                          {"give a value with --overrides ", id, "=VALUE"});
  }
}

}  // namespace tincture::lower
