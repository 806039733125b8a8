// Runs subgroup operations on a target without the feature `subgroups`, if the user allows it.
// Before: they and their built-ins are WGSL's.
// After:  each invocation is a subgroup of its own. Quad operations, which have no such meaning, are refused.
#include <algorithm>

#include "base/device.h"
#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/interface/variables.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

bool IsSubgroupBuiltin(const ir::Module& module, ValueId input) {
  return module.GlobalOf(input).io.builtin >= Builtin::kSubgroupInvocationId;
}

void ReportSubgroups(uint32_t source, Diagnostics& diagnostics) {
  diagnostics.Approximate(Approximation::kSubgroups, source,
                          {"the shader uses subgroups, and the target lacks the feature subgroups"},
                          {"if the device can give it, say so with --target-features subgroups"});
}

ValueId AloneInSubgroup(ir::Builder& b, const ir::Inst& inst) {
  switch (inst.op) {
    case Op::SubgroupElect: return b.Bool(true);
    case Op::SubgroupBallot:
      return b.Construct(inst.type, {b.Convert(inst.first(), ir::kU32), b.U32(0), b.U32(0), b.U32(0)});
    case Op::SubgroupExclusiveAdd: return b.Number(inst.type, 0);
    case Op::SubgroupExclusiveMul: return b.Number(inst.type, 1);
    default: return inst.first();
  }
}

bool IsQuadOperation(Op op) {
  return op == Op::QuadBroadcast || op == Op::QuadSwapX || op == Op::QuadSwapY || op == Op::QuadSwapDiagonal;
}

ValueId BuiltinWhenAlone(ir::Builder& b, Builtin builtin, const ir::EntryPoint& entry_point, ValueId local_index) {
  if (builtin == Builtin::kSubgroupId) return b.Load(local_index);
  if (builtin != Builtin::kNumSubgroups) return b.U32(builtin == Builtin::kSubgroupSize ? 1 : 0);
  ValueId count = b.Convert(entry_point.workgroup_size[0], ir::kU32);
  for (size_t axis = 1; axis < 3; ++axis) {
    count = b.Emit(Op::Mul, {count, b.Convert(entry_point.workgroup_size[axis], ir::kU32)});
  }
  return count;
}

void ReplaceBuiltins(ir::Module& module, Diagnostics& diagnostics) {
  struct Listing {
    size_t entry_point;
    ValueId input;
    Builtin builtin;
  };
  std::vector<Listing> listings;
  for (size_t i = 0; i < module.entry_points.size(); ++i) {
    std::erase_if(module.entry_points[i].inputs, [&](ValueId input) {
      if (IsSubgroupBuiltin(module, input)) listings.push_back({i, input, module.GlobalOf(input).io.builtin});
      return IsSubgroupBuiltin(module, input);
    });
  }
  if (listings.empty()) return;
  ir::Builder b(module);
  for (const Listing& listing : listings) {
    SetPrivate(module, listing.input);
    if (!module.GlobalOf(listing.input).may_be_used) continue;
    ReportSubgroups(module[listing.input].source, diagnostics);
    const ir::EntryPoint& entry_point = module.entry_points[listing.entry_point];
    const ValueId index =
        listing.builtin == Builtin::kSubgroupId ? ir::BuiltinInput(b, Builtin::kLocalInvocationIndex) : ValueId{};
    ir::AtEntry(b, entry_point,
                [&] { b.Store(listing.input, BuiltinWhenAlone(b, listing.builtin, entry_point, index)); });
  }
}

}  // namespace

void ShrinkSubgroups(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!options.target || Device(options.target).Has(DeviceFeature::kSubgroups)) return;
  ReplaceBuiltins(module, diagnostics);
  if (!module.MayHave(ir::Effect::Subgroup)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (ir::Info(inst.op).effect != ir::Effect::Subgroup) return value;
    if (IsQuadOperation(inst.op)) {
      diagnostics.BeyondTarget(inst.source,
                               {ir::Info(inst.op).wgsl, " needs the feature subgroups, and the target lacks it"},
                               {"if the device can give it, say so with --target-features subgroups"});
    } else {
      ReportSubgroups(inst.source, diagnostics);
    }
    return AloneInSubgroup(b, inst);
  });
}

}  // namespace tincture::lower
