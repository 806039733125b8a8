// Removes the operations and built-ins that compatibility mode forbids and that no other form gives exactly.
// Before: they are WGSL's.
// After:  there is no fine derivative, sample index or sample mask, each under its --allow. Cube arrays are refused.
#include <algorithm>
#include <vector>

#include "base/device.h"
#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/interface/variables.h"
#include "lower/target/compat/mode.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

void CoarsenDerivatives(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(Op::DpdxFine, Op::DpdyFine, Op::FwidthFine)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (inst.op != Op::DpdxFine && inst.op != Op::DpdyFine && inst.op != Op::FwidthFine) return value;
    diagnostics.Approximate(Approximation::kFineDerivatives, inst.source, {"a fine derivative", kNeedsCore});
    const Op by_axis = inst.op == Op::DpdxFine ? Op::Dpdx : Op::Dpdy;
    return b.Emit(inst.op == Op::FwidthFine ? Op::Fwidth : by_axis, {inst.first()});
  });
}

// As private variables, the index is 0 and the input mask 1. An output mask without that bit discards.
void AssumeOneSample(ir::Module& module, Diagnostics& diagnostics) {
  const auto is_of_samples = [&](ValueId variable) {
    const Builtin builtin = module.GlobalOf(variable).io.builtin;
    return builtin == Builtin::kSampleIndex || builtin == Builtin::kSampleMask;
  };
  std::vector<ValueId> variables;
  ir::Builder b(module);
  for (ir::EntryPoint& entry_point : module.entry_points) {
    if (const ValueId mask = ir::FindBuiltin(module, entry_point.outputs, Builtin::kSampleMask)) {
      ir::AtExits(b, entry_point, [&] {
        const ValueId is_dropped = b.Emit(Op::Equal, {b.Emit(Op::And, {b.Load(mask), b.U32(1)}), b.U32(0)});
        b.If(is_dropped, b.MakeBlock([&] { b.Emit(Op::Discard, {}, {}); }));
      });
    }
    for (PoolVector<ValueId>* const list : {&entry_point.inputs, &entry_point.outputs}) {
      std::ranges::copy_if(*list, std::back_inserter(variables), is_of_samples);
      std::erase_if(*list, is_of_samples);
    }
  }
  for (const ValueId variable : variables) {
    const Builtin builtin = module.GlobalOf(variable).io.builtin;
    if (builtin == Builtin::kNone) continue;  // Two entry points listed it.
    if (module.GlobalOf(variable).may_be_used) {
      diagnostics.Approximate(Approximation::kSingleSample, module[variable].source,
                              {ir::BuiltinName(builtin), kNeedsCore});
    }
    const ValueId first_value =
        builtin == Builtin::kSampleMask && module[variable].space == ir::Space::kInput ? b.U32(1) : ValueId{};
    module.GlobalOf(variable).initializer = first_value;
    SetPrivate(module, variable);
  }
}

void RefuseCubeArrays(const ir::Module& module, Diagnostics& diagnostics) {
  for (const ir::Global& global : module.globals) {
    const ir::Inst& variable = module[global.value];
    const ir::Texture& texture = module.types[variable.type].texture;
    if (!global.may_be_used || texture.dim != ir::Dim::kCube || !texture.arrayed) continue;
    diagnostics.BeyondTarget(variable.source, {"the cube array ", ir::QuotedName(module, variable.name), kNeedsCore});
  }
}

}  // namespace

void LowerCompatOperations(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!IsForCompatibility(options)) return;
  CoarsenDerivatives(module, diagnostics);
  AssumeOneSample(module, diagnostics);
  RefuseCubeArrays(module, diagnostics);
}

}  // namespace tincture::lower
