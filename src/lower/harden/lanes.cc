// Keeps a subgroup operation from naming a lane that the subgroup lacks, which some drivers read from another register.
//
// Before: the lane, mask or distance of a shuffle, and the lane of a broadcast, may be past the subgroup's size.
// After:  a shuffle's is taken modulo the size, and a quad's modulo 4. A broadcast's must stay a constant, so past the
//         size the result is that of the first active lane.
#include "ir/io.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {

void ClampLanes(ir::Module& module) {
  using ir::Op;
  using ir::ValueId;
  if (!module.MayHave(Op::SubgroupShuffle, Op::SubgroupShuffleXor, Op::SubgroupShuffleUp, Op::SubgroupShuffleDown,
                      Op::SubgroupBroadcast, Op::QuadBroadcast))
    return;
  ValueId size_input;
  const auto load_size = [&](ir::Builder& b) {
    if (!size_input) {
      size_input = BuiltinInput(b, ir::Builtin::kSubgroupSize);
      // Vulkan's vertex stages have subgroups too.
      for (ir::EntryPoint& entry : module.entry_points) {
        if (!FindBuiltin(module, entry.inputs, ir::Builtin::kSubgroupSize)) entry.inputs.push_back(size_input);
      }
    }
    return b.Load(size_input);
  };
  Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (Info(inst.op).signature != ir::Signature::Lane || module.ScalarBits(inst.second()) == 0U) return value;
    if (inst.op == Op::QuadBroadcast) {
      harden::SetOperand(module, value, 1, b.U32(module[inst.second()].imm % 4));
      return value;
    }
    const ValueId size = load_size(b);
    if (inst.op != Op::SubgroupBroadcast) {
      harden::SetOperand(module, value, 1, b.Emit(Op::And, {inst.second(), b.Emit(Op::Sub, {size, b.U32(1)})}));
      return value;
    }
    const ValueId first = b.Emit(Op::SubgroupBroadcastFirst, {inst.first()});
    return harden::KeepIf(b, value, b.Emit(Op::Less, {inst.second(), size}), first);
  });
}

}  // namespace tincture::lower
