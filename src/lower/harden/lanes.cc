// Keeps a subgroup operation from naming a lane that the subgroup lacks, which some drivers read from another register.
//
// Before: the lane, mask or distance of a shuffle, and the lane of a broadcast, may be past the subgroup's size.
// After:  a shuffle's lane is taken modulo the size, and a quad's modulo 4. A shuffle up or down names its lane, so
//         that it can wrap. A broadcast's must stay a constant, so past the size the result is that of the first active
//         lane. In a cluster that is larger than the subgroup, each invocation keeps its own value.
#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {

void ClampLanes(ir::Module& module) {
  using ir::Op;
  using ir::ValueId;
  if (!module.MayHave(Op::SubgroupShuffle, Op::SubgroupShuffleXor, Op::SubgroupShuffleUp, Op::SubgroupShuffleDown,
                      Op::SubgroupBroadcast, Op::QuadBroadcast, Op::SubgroupScan))
    return;
  ValueId size_input;
  ValueId lane_input;
  const auto load = [&](ir::Builder& b, ValueId& input, ir::Builtin builtin) {
    if (!input) {
      input = BuiltinInput(b, builtin);
      // Vulkan's vertex stages have subgroups too.
      for (ir::EntryPoint& entry : module.entry_points) {
        if (!FindBuiltin(module, entry.inputs, builtin)) entry.inputs.push_back(input);
      }
    }
    return b.Load(input);
  };
  Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (Info(inst.op).signature != ir::Signature::Lane || module.ScalarBits(inst.second()) == 0U) return value;
    if (inst.op == Op::QuadBroadcast) {
      harden::SetOperand(module, value, 1, b.U32(module[inst.second()].imm % 4));
      return value;
    }
    const ValueId size = load(b, size_input, ir::Builtin::kSubgroupSize);
    if (inst.op == Op::SubgroupScan) {
      return harden::KeepIf(b, value, b.Emit(Op::LessEqual, {inst.second(), size}), inst.first());
    }
    if (inst.op == Op::SubgroupShuffleUp || inst.op == Op::SubgroupShuffleDown) {
      const ValueId own = load(b, lane_input, ir::Builtin::kSubgroupInvocationId);
      const ValueId lane = b.Emit(inst.op == Op::SubgroupShuffleUp ? Op::Sub : Op::Add, {own, inst.second()});
      const ValueId wrapped = b.Emit(Op::And, {lane, b.Emit(Op::Sub, {size, b.U32(1)})});
      return harden::InPlaceOf(module, value, b.Emit(Op::SubgroupShuffle, {inst.first(), wrapped}));
    }
    if (inst.op != Op::SubgroupBroadcast) {
      harden::SetOperand(module, value, 1, b.Emit(Op::And, {inst.second(), b.Emit(Op::Sub, {size, b.U32(1)})}));
      return value;
    }
    const ValueId first = b.Emit(Op::SubgroupBroadcastFirst, {inst.first()});
    return harden::KeepIf(b, value, b.Emit(Op::Less, {inst.second(), size}), first);
  });
}

}  // namespace tincture::lower
