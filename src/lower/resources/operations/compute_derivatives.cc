// Takes the derivatives of a compute shader, which WGSL lacks, through workgroup memory.
// Before: an entry point with a derivative group may take derivatives and sample at implicit levels.
// After:  each derivative is an exchange between the four invocations of a quad, between two workgroup barriers, and
//         each lookup has gradients. Where only some quads take part, the uniformity pass makes the others wait.
#include <algorithm>
#include <array>

#include "ir/analysis/reach.h"
#include "ir/entry_edits.h"
#include "ir/image.h"
#include "ir/rewrite.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::kF32;
using ir::kU32;
using ir::Op;
using ir::TypeId;
using ir::ValueId;

// What an instruction takes derivatives of, or "none".
ValueId Differentiated(const ir::Module& module, const ir::Inst& inst) {
  if (Info(inst.op).effect != ir::Effect::Derivative) return {};
  return IsLookup(inst.op) ? ImageOperandsOf(module, inst).coordinates : inst.first();
}

// The invocations of a workgroup, in the order of their local index, are rows of an even length. A quad is two
// neighbours in an even row and the two below them. For linear groups, the rows are two long.
class Quads {
 public:
  Quads(ir::Builder& builder, uint32_t lanes) : b_(builder), module_(builder.module()), lanes_(lanes) {
    local_index_ = BuiltinInput(b_, ir::Builtin::kLocalInvocationIndex);
    const bool is_alone = std::ranges::count_if(module_.entry_points, &ir::EntryPoint::HasDerivativeGroup) == 1;
    if (!is_alone) row_length_ = b_.AddGlobal(ir::Space::kPrivate, kU32, module_.AddName("tint_quad_row_length"));
    ValueId count;
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      if (!entry_point.HasDerivativeGroup()) continue;
      const auto [x, y, z] = entry_point.workgroup_size;
      const ValueId invocations = Combine(Op::Mul, Combine(Op::Mul, x, y), z);
      count = count ? Combine(Op::Max, count, invocations) : invocations;
      const ValueId row_length = entry_point.Find(ir::ModeKind::kDerivativeGroupQuads) != nullptr ? x : b_.U32(2);
      if (is_alone) {
        row_length_ = row_length;
      } else {
        AtEntry(b_, entry_point, [&] { b_.Store(row_length_, b_.Convert(row_length, kU32)); });
      }
    }
    values_ = b_.AddGlobal(ir::Space::kWorkgroup, ArrayOf(count), module_.AddName("tint_quad_values"));
  }

  // The changes of a value along x and along y. They are fine, which a coarse derivative may be too.
  std::array<ValueId, 2> Differences(ValueId value) {
    const TypeId type = b_.TypeOf(value);
    const ir::FunctionId helper = b_.Helper("tint_quad_differences", type.index, [&] { return Exchange(type); });
    const ValueId both = b_.Named(b_.Call(helper, {value}), "differences");
    return {b_.Part(both, 0), b_.Part(both, 1)};
  }

 private:
  // Of constants and overrides, so in no block.
  ValueId Combine(Op op, ValueId left, ValueId right) {
    const auto known = [&](ValueId size) { return module_[size].op == Op::Constant ? module_[size].imm : 0; };
    if (known(left) != 0 && known(right) != 0) {
      return b_.U32(op == Op::Mul ? known(left) * known(right) : std::max(known(left), known(right)));
    }
    if (known(left) == 1 || known(right) == 1) return known(left) == 1 ? right : left;
    const ValueId expression = b_.Emit(op, {b_.Convert(left, kU32), b_.Convert(right, kU32)});
    return b_.AddOverride(kU32, module_.AddName("tint_invocations"), expression);
  }

  TypeId ArrayOf(ValueId count) {
    const TypeId element = ir::VectorOf(kF32, lanes_);
    if (module_[count].op == Op::Constant) return module_.types.Array(element, module_[count].imm);
    return module_.types.OverrideArray(element, count);
  }

  ValueId Exchange(TypeId type) {
    const ValueId value = b_.Param(type, "value");
    const uint32_t lanes = ir::Lanes(type);
    const ValueId own = b_.Named(b_.Load(local_index_), "own");
    const ValueId row_length =
        IsPointer(module_[row_length_].space) ? b_.Load(row_length_) : b_.Convert(row_length_, kU32);
    ir::ValueList padded = {value};
    for (uint32_t i = lanes; i < lanes_; ++i) padded.push_back(b_.Zero(kF32));
    const ValueId stored = b_.Construct(ir::VectorOf(kF32, lanes_), padded);
    b_.Store(b_.Index(values_, own), stored);
    b_.Emit(Op::WorkgroupBarrier, {}, {});

    const ValueId is_lower = b_.Emit(Op::And, {b_.Emit(Op::Div, {own, row_length}), b_.U32(1)});
    const ValueId top = b_.Named(b_.Emit(Op::Sub, {own, b_.Emit(Op::Mul, {is_lower, row_length})}), "top");
    const ValueId left = b_.Named(b_.Emit(Op::And, {own, b_.U32(~1U)}), "left");
    const auto at = [&](ValueId index) { return b_.Slice(b_.Load(b_.Index(values_, index)), 0, lanes); };
    const auto change = [&](ValueId from, ValueId step) {
      return b_.Emit(Op::Sub, {at(b_.Emit(Op::Add, {from, step})), at(from)});
    };
    const ValueId both = b_.Construct(module_.types.Array(type, 2), {change(left, b_.U32(1)), change(top, row_length)});
    b_.Emit(Op::WorkgroupBarrier, {}, {});
    return b_.Named(both, "differences");
  }

  ir::Builder& b_;
  ir::Module& module_;
  uint32_t lanes_;  // Of the widest value that is exchanged.
  ValueId local_index_;
  ValueId row_length_;  // A value; or a private variable, where entry points differ.
  ValueId values_;
};

ValueId TakeDerivative(ir::Builder& b, Quads& quads, const ir::Inst& inst) {
  const Op op = inst.op;
  const auto [dx, dy] = quads.Differences(inst.first());
  if (op == Op::Dpdx || op == Op::DpdxFine || op == Op::DpdxCoarse) return dx;
  if (op == Op::Dpdy || op == Op::DpdyFine || op == Op::DpdyCoarse) return dy;
  return b.Emit(Op::Add, {b.Emit(Op::Abs, {dx}), b.Emit(Op::Abs, {dy})});
}

// Far past any device, and as long as WGSL lets the array of values be.
constexpr uint64_t kMaxExchangingInvocations = 65535;

bool IsTooLargeToExchange(const ir::Module& module, const ir::EntryPoint& entry_point) {
  uint64_t invocations = 1;
  for (const ValueId size : entry_point.workgroup_size) invocations *= module.ScalarBits(size).value_or(1);
  return entry_point.HasDerivativeGroup() && invocations > kMaxExchangingInvocations;
}

}  // namespace

void LowerComputeDerivatives(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Feature::kComputeDerivatives)) return;
  const Table<ir::FunctionId, ir::Stages> stages = FindStages(module);
  ir::FunctionList functions;
  uint32_t lanes = 0;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    if ((stages[function] & StageBit(ir::Stage::kCompute)) == 0) continue;
    uint32_t widest = 0;
    ir::ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      widest = std::max(widest, ir::Lanes(module.TypeOf(Differentiated(module, module[value]))));
    });
    if (widest == 0) continue;
    if (stages[function] != StageBit(ir::Stage::kCompute)) {
      diagnostics.Unsupported(module.functions[function].source,
                              {"a function takes derivatives both in a fragment shader and in a compute shader"},
                              {"translate each alone with --entry-point NAME"});
      return;
    }
    functions.push_back(function);
    lanes = std::max(lanes, widest);
  }
  if (functions.empty() || std::ranges::none_of(module.entry_points, &ir::EntryPoint::HasDerivativeGroup)) return;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (!IsTooLargeToExchange(module, entry_point)) continue;
    return diagnostics.Unsupported(
        module.functions[entry_point.function].source,
        {"a workgroup with derivative groups has at most ", kMaxExchangingInvocations, " invocations"});
  }
  ir::Builder builder(module);
  Quads quads(builder, lanes);
  ir::Rewriter rewriter(builder);
  for (const ir::FunctionId function : functions) {
    rewriter.Run(function, [&](ir::Builder& b, ValueId value) {
      const ir::Inst inst = module[value];
      if (!Differentiated(module, inst)) return value;
      if (IsLookup(inst.op)) return EmitWithGradients(b, value, [&](ValueId at) { return quads.Differences(at); });
      const ValueId result = TakeDerivative(b, quads, inst);
      module[result].name = inst.name;
      return result;
    });
  }
}

}  // namespace tincture::lower
