// Works out the masks of a subgroup's lanes from the invocation's lane and the subgroup's size.
// Before: any stage may have the built-ins of subgroups.
// After:  there are no masks. A vertex stage, which has no subgroups in WebGPU, is refused if it reads any of them.
#include "ir/entry_edits.h"
#include "lower/interface/passes.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

// The lanes below `count`, as a ballot.
ValueId MaskOfLanesBelow(ir::Builder& b, ValueId count) {
  const ir::FunctionId helper = b.Helper("lanes_below", 0, [&] {
    const ir::TypeId type = ir::VectorOf(ir::kU32, 4);
    const ValueId total = b.Splat(b.Param(ir::kU32, "count"), 4);
    const ValueId starts = b.Construct(type, {b.U32(0), b.U32(32), b.U32(64), b.U32(96)});
    const ValueId bits = b.Named(b.Emit(Op::Sub, {total, b.Emit(Op::Min, {total, starts})}), "bits");
    const ValueId partial = b.Emit(Op::Sub, {b.Emit(Op::ShiftLeft, {b.Bits(type, 1), bits}), b.Bits(type, 1)});
    return b.Emit(Op::Select, {partial, b.Bits(type, ~0U), b.Emit(Op::GreaterEqual, {bits, b.Bits(type, 32)})});
  });
  return b.Call(helper, {count});
}

ValueId ComputeSubgroupMask(ir::Builder& b, Builtin mask, ValueId lane_input, ValueId size_input) {
  const ValueId lane = b.Load(lane_input);
  const auto below = [&] { return MaskOfLanesBelow(b, lane); };
  const auto through = [&] { return MaskOfLanesBelow(b, b.Emit(Op::Add, {lane, b.U32(1)})); };
  if (mask == Builtin::kSubgroupLtMask) return below();
  if (mask == Builtin::kSubgroupLeMask) return through();
  if (mask == Builtin::kSubgroupEqMask) return b.Emit(Op::Xor, {below(), through()});
  return b.Emit(Op::Xor,
                {MaskOfLanesBelow(b, b.Load(size_input)), mask == Builtin::kSubgroupGeMask ? below() : through()});
}

void RefuseSubgroupsOfVertices(ir::Module& module, Diagnostics& diagnostics) {
  for (ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage != ir::Stage::kVertex) continue;
    std::erase_if(entry_point.inputs, [&](ValueId input) {
      const ir::Global& global = module.GlobalOf(input);
      if (global.io.builtin < Builtin::kSubgroupInvocationId) return false;
      if (global.may_be_used) {
        diagnostics.Unsupported(module[input].source,
                                {"WebGPU has no subgroups in a vertex shader", NameInBrackets(module, input)});
      }
      return true;
    });
  }
}

}  // namespace

void LowerSubgroupMasks(ir::Module& module, Diagnostics& diagnostics) {
  RefuseSubgroupsOfVertices(module, diagnostics);
  const auto is_mask = [](Builtin each) {
    return each >= Builtin::kSubgroupEqMask && each <= Builtin::kSubgroupLtMask;
  };
  for (const ValueId input : ListedBuiltins(module, ir::Space::kInput, is_mask)) {
    const Builtin mask = module.GlobalOf(input).io.builtin;
    const bool needs_size = mask == Builtin::kSubgroupGeMask || mask == Builtin::kSubgroupGtMask;
    ValueId lane;
    ValueId size;
    ReplaceInput(module, input, [&](ir::Builder& b, uint32_t /*flags*/) {
      if (!lane) lane = ir::BuiltinInput(b, Builtin::kSubgroupInvocationId);
      if (!size && needs_size) size = ir::BuiltinInput(b, Builtin::kSubgroupSize);
      return ComputeSubgroupMask(b, mask, lane, size);
    });
  }
}

}  // namespace tincture::lower
