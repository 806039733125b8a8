// Makes it fail to set a frozen constant in SPIR-V. WebGPU refuses an id that a module lacks, but Vulkan ignores it,
// and would run code that was translated for another value.
// Before: the constants that are fixed at their default are listed as frozen.
// After:  the id of each has a fixed override of 32 bits. If the host gives that another value, every entry point
//         returns at once, and the SPIR-V writer sees to it that validation objects.
#include <algorithm>
#include <vector>

#include "ir/entry_edits.h"
#include "ir/specialization.h"
#include "lower/specialization/overrides.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {
namespace {

// For constants that share an id and not a default, where no one value is right.
constexpr uint32_t kUnlikelyBits = 0x80000001;

std::vector<ir::ValueId> AddFrozenGuards(ir::Builder& b) {
  ir::Module& module = b.module();
  std::vector<ir::ValueId> guards;
  NumberMap by_id;
  for (const ir::FrozenConstant& frozen : module.frozen_constants) {
    if (frozen.given) continue;
    const auto bits = static_cast<uint32_t>(ir::BitsOfNumber(frozen.value, frozen.type).value_or(kUnlikelyBits));
    uint32_t& known = by_id[PairKey(1, frozen.spec_id)];
    if (known == 0) {
      guards.push_back(b.AddOverride(ir::kU32, frozen.name, b.U32(bits)));
      OverrideOf(module, guards.back()).spec_id = frozen.spec_id;
      OverrideOf(module, guards.back()).is_fixed = true;
      known = guards.back().index;
    }
    ir::Inst& initializer = module[OverrideOf(module, ir::ValueId{known}).initializer];
    if (initializer.imm != bits) initializer.imm = kUnlikelyBits;
  }
  return guards;
}

}  // namespace

void GuardFrozenConstants(ir::Module& module, const Options& options) {
  if (std::ranges::all_of(module.frozen_constants, &ir::FrozenConstant::given)) return;
  ir::Builder b(module);
  const std::vector<ir::ValueId> guards = AddFrozenGuards(b);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (module.insts.size() > options.limits.max_instructions) return;
    ir::AtEntry(b, entry_point, [&] {
      ir::ValueId is_stale;
      for (const ir::ValueId guard : guards) {
        const ir::ValueId differs = b.Emit(ir::Op::NotEqual, {guard, OverrideOf(module, guard).initializer});
        is_stale = is_stale ? b.Emit(ir::Op::Or, {is_stale, differs}) : differs;
      }
      b.If(is_stale, b.MakeBlock([&] { b.Return(); }));
    });
  }
}

}  // namespace tincture::lower
