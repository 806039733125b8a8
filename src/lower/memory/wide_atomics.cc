// Gives 64-bit atomics the one form that a WebGPU device may have: a minimum or maximum of an atomic<vec2<u32>> in a
// buffer, which gives no result and is the only access that such a cell allows.
// Before: atomics may work on 64 bits.
// After:  under a target with that feature, unsigned minima and maxima whose results are unused are AtomicStoreMin and
//         AtomicStoreMax. Their pointers are still to a u64. All others are refused.
#include "base/device.h"
#include "ir/analysis/use_counts.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/memory/accesses.h"
#include "lower/memory/passes.h"

namespace tincture::lower {

void LowerWideAtomics(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Feature::kWideAtomics)) return;
  const bool has_feature = Device(options.target).Has(DeviceFeature::kAtomic64MinMax);
  const ir::UseCounts uses(module);
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    if (!IsAtomic(inst.op) || ir::BitWidth(module.TypeOf(module.Arg(inst, 0))) != 64) return value;
    const ir::ValueId pointer = module.Arg(inst, 0);
    const bool compares = inst.op == ir::Op::AtomicMin || inst.op == ir::Op::AtomicMax;
    const bool has_form =
        compares && inst.type == ir::kU64 && uses[value] == 0 && module[pointer].space == ir::Space::kStorage;
    if (has_form && has_feature) {
      const ir::Op op = inst.op == ir::Op::AtomicMin ? ir::Op::AtomicStoreMin : ir::Op::AtomicStoreMax;
      b.Emit(op, {}, {pointer, b.Bitcast(inst.second(), ir::VectorOf(ir::kU32, 2))}, inst.imm);
    } else {
      diagnostics.Unsupported(
          inst.source, {"WebGPU has no 64-bit atomics, which ", QuotedVariable(module, module.Root(pointer)), " needs"},
          {has_form ? "if the device has an unsigned minimum and maximum, say so with --target-features "
                    : "the only ones are an unsigned minimum and maximum in a buffer, whose results are unused, with ",
           NameOf(DeviceFeature::kAtomic64MinMax)});
    }
    return inst.type ? b.Zero(inst.type) : ir::ValueId{};
  });
}

}  // namespace tincture::lower
