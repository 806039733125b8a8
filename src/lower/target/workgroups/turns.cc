// Implements lower/target/workgroups/turns.h.
#include "lower/target/workgroups/turns.h"

#include <algorithm>

#include "ir/entry_edits.h"

namespace tincture::lower {

using ir::Op;
using ir::ValueId;

WorkgroupSize ConstantSize(const ir::Module& module, const ir::EntryPoint& entry_point) {
  WorkgroupSize size = {};
  for (size_t axis = 0; axis < 3; ++axis) {
    const ir::Inst& inst = module[entry_point.workgroup_size[axis]];
    if (inst.op != Op::Constant) return {};
    size[axis] = inst.imm;
  }
  return size;
}

WorkgroupSize SizeWithinLimits(WorkgroupSize size, const Device& device, bool divides) {
  constexpr uint32_t kMaxSoughtTurns = 64;
  const WorkgroupSize limits = {device.Limit(DeviceLimit::kWorkgroupSizeX), device.Limit(DeviceLimit::kWorkgroupSizeY),
                                device.Limit(DeviceLimit::kWorkgroupSizeZ)};
  uint32_t room = device.Limit(DeviceLimit::kInvocations);
  for (size_t axis = 0; axis < 3 && size[axis] != 0; ++axis) {
    const uint32_t most = std::max(std::min(limits[axis], room), 1U);
    uint32_t turns = 1 + ((size[axis] - 1) / most);
    while (divides && size[axis] % turns != 0) turns = turns < kMaxSoughtTurns ? turns + 1 : size[axis];
    size[axis] = 1 + ((size[axis] - 1) / turns);
    room /= size[axis];
  }
  return size;
}

bool IsTooLarge(const ir::Module& module, const ir::EntryPoint& entry_point, const Device& device) {
  const WorkgroupSize size = ConstantSize(module, entry_point);
  return SizeWithinLimits(size, device, false) != size;
}

ValueId ValueOfId(ir::Builder& b, ir::Builtin builtin, const std::array<ValueId, 3>& id, WorkgroupSize size) {
  if (builtin == ir::Builtin::kLocalInvocationIndex) {
    ValueId index;
    for (size_t axis = 3; axis-- > 0;) {
      if (size[axis] == 1) continue;
      index = index ? b.Emit(Op::Add, {b.Emit(Op::Mul, {index, b.U32(size[axis])}), id[axis]}) : id[axis];
    }
    return index ? index : b.U32(0);
  }
  const ir::TypeId type = ir::VectorOf(ir::kU32, 3);
  const ValueId local = b.Construct(type, id);
  if (builtin == ir::Builtin::kLocalInvocationId) return local;
  const ValueId group = b.Load(ir::BuiltinInput(b, ir::Builtin::kWorkgroupId));
  const ValueId whole = b.Construct(type, {b.U32(size[0]), b.U32(size[1]), b.U32(size[2])});
  return b.Emit(Op::Add, {b.Emit(Op::Mul, {group, whole}), local});
}

void SetShrunken(ir::Builder& b, ir::EntryPoint& entry_point, ir::FunctionId function, WorkgroupSize smaller) {
  entry_point.function = function;
  entry_point.dispatched_size = ConstantSize(b.module(), entry_point);
  for (size_t axis = 0; axis < 3; ++axis) entry_point.workgroup_size[axis] = b.U32(smaller[axis]);
}

}  // namespace tincture::lower
