// Settles the specialization ids that both stages of a linked module use. In Vulkan each stage has its own.
// Before: each stage has its own overrides.
// After:  two of one id, type and default are one. Where they differ, neither keeps the id in WGSL: each goes by its
//         name, so that WebGPU stops a host that would set the wrong one.
#include <algorithm>
#include <vector>

#include "ir/text/print.h"
#include "lower/link/passes.h"
#include "lower/specialization/overrides.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

bool AreAlike(const ir::Module& module, const ir::Override& one, const ir::Override& other) {
  return module.TypeOf(one.value) == module.TypeOf(other.value) &&
         module.ScalarBits(one.initializer) == module.ScalarBits(other.initializer);
}

void Dispute(const ir::Module& module, ir::Override& one, ir::Override& other, Diagnostics& diagnostics) {
  one.is_id_disputed = other.is_id_disputed = true;
  if (one.is_fixed && other.is_fixed) return;
  diagnostics.HostDuty(module[other.value].source,
                       {"specialization id ", *one.spec_id, " is both ", ir::QuotedName(module, module[one.value].name),
                        " and ", ir::QuotedName(module, module[other.value].name),
                        ", which differ in type or default, so neither has it in the output"},
                       {"set each by the key that the reflection gives"});
}

void DropReplaced(ir::Module& module, const Table<ValueId, ValueId>& survivors) {
  const auto replace = [&](ValueId& value) { value = survivors[value] ? survivors[value] : value; };
  for (ir::Inst& inst : module.insts) module.ForEachSlot(inst, replace);
  for (ir::Global& global : module.globals) replace(global.initializer);
  std::vector<ir::Override> kept;
  for (ir::Override& override : module.overrides) {
    replace(override.initializer);
    if (!survivors[override.value]) kept.push_back(override);
  }
  for (const ir::Override& override : module.overrides) {
    // Nothing names it now, but sweeps of the whole table still meet it.
    if (survivors[override.value]) module[override.value] = {};
  }
  SetOverrides(module, kept);
}

}  // namespace

void ShareOverrides(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Feature::kLinked) || module.entry_points.size() < 2 || module.overrides.size() < 3) return;
  // A type names its length for good, so such an override is left to MergeSharedIds.
  Table<ValueId, bool> is_length(module.pool, module.insts.size());
  for (ir::TypeId type{1}; type.index < module.types.size(); ++type.index) is_length[module.types[type].length] = true;

  Table<ValueId, ValueId> survivors(module.pool, module.insts.size());
  NumberMap first_with_id;
  for (ir::Override& override : module.overrides) {
    if (!override.spec_id) continue;
    uint32_t& first_index = first_with_id[*override.spec_id];
    if (first_index == 0) first_index = override.value.index;
    ir::Override& first = OverrideOf(module, ValueId{first_index});
    if (&first == &override) continue;
    if (!AreAlike(module, first, override)) {
      Dispute(module, first, override, diagnostics);
    } else if (first.is_id_disputed) {
      override.is_id_disputed = true;
    } else if (!is_length[override.value]) {
      first.is_fixed |= override.is_fixed;
      survivors[override.value] = first.value;
    }
  }
  DropReplaced(module, survivors);
}

}  // namespace tincture::lower
