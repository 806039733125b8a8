// Implements FindIdLane and UseWorkgroupIdOnFlatAxes, of lower/uniformity/repairs.h.
#include <algorithm>
#include <array>
#include <optional>

#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/uniformity/repairs.h"

namespace tincture::lower {
namespace {

// Enough for a cast of a lane of a swizzle of a cast.
constexpr int kMaxStepsToId = 6;

}  // namespace

std::optional<IdLane> FindIdLane(const Module& module, ValueId value) {
  uint32_t lane = 0;
  for (int step = 0; step < kMaxStepsToId && IsInteger32(module.TypeOf(value)); ++step) {
    const Inst& inst = module[value];
    switch (inst.op) {
      case Op::Global: return IdLane{module.GlobalOf(value).io.builtin, lane};
      case Op::Member: lane = inst.imm; break;
      case Op::Swizzle: lane = (inst.imm >> (2 * lane)) & 3; break;
      case Op::Convert:
      case Op::Load: break;
      default: return std::nullopt;
    }
    value = inst.first();
  }
  return std::nullopt;
}

void UseWorkgroupIdOnFlatAxes(Module& module) {
  std::array<bool, 3> is_flat{};
  for (size_t axis = 0; axis < is_flat.size(); ++axis) {
    is_flat[axis] = std::ranges::all_of(module.entry_points, [&](const ir::EntryPoint& entry_point) {
      return entry_point.stage != ir::Stage::kCompute || module.ScalarBits(entry_point.workgroup_size[axis]) == 1U;
    });
  }
  if (std::ranges::count(is_flat, true) == 0) return;
  ir::Rewrite(module, [&](Builder& b, ValueId value) {
    const Inst inst = module[value];
    if (!IsScalar(inst.type) || inst.space != Space::kValue) return value;
    if (inst.op == Op::Convert && IsConstant(module[inst.first()].op)) return b.Convert(inst.first(), inst.type);
    const std::optional<IdLane> id = FindIdLane(module, value);
    if (!id || id->axis >= is_flat.size() || !is_flat[id->axis]) return value;
    if (id->builtin == ir::Builtin::kLocalInvocationId) return b.Zero(inst.type);
    if (id->builtin != ir::Builtin::kGlobalInvocationId) return value;
    const ValueId group = b.Convert(b.Load(b.Part(BuiltinInput(b, ir::Builtin::kWorkgroupId), id->axis)), inst.type);
    module[group].name = inst.name;
    return group;
  });
}

}  // namespace tincture::lower
