// Takes from the host the overrides whose default the code relies on, so that WebGPU refuses a value for one.
// Before: an override may be marked as fixed.
// After:  it is a constant. If it is a size, it stays an override, but one that has no id and counts as derived.
#include <algorithm>
#include <optional>
#include <vector>

#include "ir/text/print.h"
#include "lower/specialization/overrides.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {

void RemoveFixedOverrides(ir::Module& module, Diagnostics& diagnostics) {
  if (std::ranges::none_of(module.overrides, &ir::Override::is_fixed)) return;
  ir::Builder b(module);
  const auto keep_as_size = [&](ir::ValueId size) {
    if (module[size].op != ir::Op::Override || !OverrideOf(module, size).is_fixed) return;
    ir::Override& override = OverrideOf(module, size);
    if (const std::optional<uint64_t> bits = module.ScalarBits(override.initializer); bits && *bits - 1 >= INT32_MAX) {
      diagnostics.Unsupported(module[size].source,
                              {QuotedName(module, module[size].name), " is fixed at a value that is no valid size"},
                              {"give another with --overrides"});
    }
    override = {size, b.Emit(ir::Op::Convert, b.TypeOf(size), {override.initializer}), {}, {}};
    module[size].name = module.AddName("size");
  };
  for (ir::TypeId type{1}; type.index < module.types.size(); ++type.index) keep_as_size(module.types[type].length);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    std::ranges::for_each(entry_point.workgroup_size, keep_as_size);
  }
  std::vector<ir::Override> kept;
  for (const ir::Override& override : module.overrides) {
    if (override.is_fixed) {
      module[override.value] = module[override.initializer];
    } else {
      kept.push_back(override);
    }
  }
  SetOverrides(module, kept);
}

}  // namespace tincture::lower
