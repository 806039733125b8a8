// The rewrites that make barriers pass WGSL's uniformity analysis. Each keeps what the module computes.
#ifndef TINCTURE_LOWER_UNIFORMITY_REPAIRS_H_
#define TINCTURE_LOWER_UNIFORMITY_REPAIRS_H_

#include <cstdint>
#include <optional>
#include <span>

#include "base/hash_map.h"
#include "ir/analysis/uniformity.h"
#include "ir/builder.h"
#include "ir/module.h"

namespace tincture::lower {

using ir::BlockId;
using ir::Builder;
using ir::FunctionId;
using ir::Inst;
using ir::Module;
using ir::Op;
using ir::Space;
using ir::UniformityAnalysis;
using ir::ValueId;

// Emits code through which a workgroup's invocations agree. All of them must run it together.
class Workgroup {
 public:
  explicit Workgroup(Builder& builder) : b_(builder) {}

  // Whether any invocation's condition holds.
  ValueId Any(ValueId condition);
  // Takes a Load or AtomicLoad that is not listed, from an address that all invocations agree on. Gives a value that
  // WGSL knows to be uniform. That is exact: it is what the load gives when all do it at the same moment.
  ValueId LoadOnce(ValueId load);

 private:
  ValueId LocalIndex();
  ValueId FromFirstInvocation(ValueId computation);

  Builder& b_;
  ValueId local_index_;
  NumberMap mailboxes_;  // By type: a workgroup variable.
};

struct IdLane {
  ir::Builtin builtin;
  uint32_t axis;
};

// The lane of a built-in input that a 32-bit integer is a copy of.
std::optional<IdLane> FindIdLane(const Module& module, ValueId value);

// After: on an axis where every workgroup is one invocation wide, the global id is read from the workgroup's id, which
// WGSL knows to be uniform, and the local id is zero.
void UseWorkgroupIdOnFlatAxes(Module& module);

// After: only the functions of entry points load a built-in that is uniform. Others have it as a parameter.
void PassUniformInputs(Module& module);

// After: each of these loads is a Workgroup::LoadOnce.
void BroadcastLoads(Builder& builder, Workgroup& workgroup, std::span<const ValueId> loads);

// After: every invocation runs the barriers that `analysis` finds divergent, and takes no part in the code around them
// where it did not before. It assumes no value to be uniform.
void MaskDivergentCode(Builder& builder, Workgroup& workgroup, const UniformityAnalysis& analysis);

// Gives a Call one more argument.
void AppendArgument(Module& module, ValueId call, ValueId argument);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_UNIFORMITY_REPAIRS_H_
