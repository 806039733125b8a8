// Implements lower/specialization/overrides.h.
#include "lower/specialization/overrides.h"

#include <utility>

#include "ir/specialization.h"

namespace tincture::lower {

std::string QuoteConstant(const ir::Module& module, const ir::Override& override) {
  const std::string_view name = module.Text(module[override.value].name);
  const uint32_t id = override.spec_id.value_or(0);
  return name.empty() ? StrCat({id}) : StrCat({"'", name, "' (id ", id, ")"});
}

void SetOverrides(ir::Module& module, std::span<const ir::Override> overrides) {
  module.overrides = {};
  for (const ir::Override& override : overrides) module[override.value].imm = module.overrides.Add(override).index;
}

void FixAtDefault(ir::Module& module, ir::Override& override, std::string_view reason, Diagnostics& diagnostics) {
  if (std::exchange(override.is_fixed, true)) return;
  const ir::Inst& inst = module[override.value];
  const uint32_t id = override.spec_id.value_or(0);
  const double value = ir::NumberOfBits(module.ScalarBits(override.initializer).value_or(0), inst.type);
  module.frozen_constants.push_back({inst.name, id, value, false, inst.type});
  diagnostics.HostDuty(inst.source,
                       {"specialization constant ", QuoteConstant(module, override),
                        " is fixed at its default and cannot be overridden: ", reason},
                       {"give another value with --overrides ", id, "=VALUE"});
}

}  // namespace tincture::lower
