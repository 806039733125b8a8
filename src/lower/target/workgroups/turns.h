// What the two ways of shrinking a workgroup share. In both, one invocation takes turns at being several of the
// input's.
#ifndef TINCTURE_LOWER_TARGET_WORKGROUPS_TURNS_H_
#define TINCTURE_LOWER_TARGET_WORKGROUPS_TURNS_H_

#include <array>
#include <cstdint>

#include "base/device.h"
#include "ir/builder.h"

namespace tincture::lower {

using WorkgroupSize = std::array<uint32_t, 3>;

// The inputs that differ from turn to turn.
constexpr bool IsIdInWorkgroup(ir::Builtin builtin) {
  return builtin == ir::Builtin::kLocalInvocationId || builtin == ir::Builtin::kLocalInvocationIndex ||
         builtin == ir::Builtin::kGlobalInvocationId;
}

// Zeros unless it is constant.
WorkgroupSize ConstantSize(const ir::Module& module, const ir::EntryPoint& entry_point);
// The last axes give way first, so that neighbours in x still run together. With `divides`, each axis of the result
// divides that of `size`.
WorkgroupSize SizeWithinLimits(WorkgroupSize size, const Device& device, bool divides);
bool IsTooLarge(const ir::Module& module, const ir::EntryPoint& entry_point, const Device& device);

// One of those inputs, for the invocation with this local id in a workgroup of this size.
ir::ValueId ValueOfId(ir::Builder& b, ir::Builtin builtin, const std::array<ir::ValueId, 3>& id, WorkgroupSize size);
// Gives the entry point its new function and size.
void SetShrunken(ir::Builder& b, ir::EntryPoint& entry_point, ir::FunctionId function, WorkgroupSize smaller);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_TARGET_WORKGROUPS_TURNS_H_
