// Gives a shader that runs per sample the inputs of its sample. WGSL gives the position of the pixel, may give the
// coverage of the whole pixel, and has no sample position. WebGPU fixes where the samples lie for each count.
// Before: sample masks are words.
// After:  there is no sample position. Where a sample's place in its pixel matters, it is worked out from the sample's
//         index and the number of samples, which the host gives.
#include <algorithm>
#include <array>

#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/interface/passes.h"
#include "lower/interface/stand_ins.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

bool RunsPerSample(const ir::Module& module, const ir::EntryPoint& entry_point) {
  return entry_point.stage == ir::Stage::kFragment && std::ranges::any_of(entry_point.inputs, [&](ValueId input) {
           const ir::Global& global = module.GlobalOf(input);
           return global.may_be_used && ir::IsPerSample(global.io);
         });
}

// Finds an instruction that sees more of a position's x and y than their whole part.
class FractionFinder {
 public:
  FractionFinder(const ir::Module& module, ValueId position) : module_(module), lanes_(module.insts.size()) {
    lanes_[position] = 0b11;
  }

  ValueId Find() {
    for (const ir::FunctionId function : module_.CalleesFirst()) {
      ir::ForEachInst(module_, module_.functions[function].body, [&](ValueId value) { Visit(value); });
    }
    return witness_;
  }

 private:
  void Visit(ValueId value) {
    const ir::Inst& inst = module_[value];
    if (std::ranges::none_of(module_.Args(inst), [&](ValueId arg) { return lanes_[arg] != 0; })) return;
    const uint32_t from = lanes_[module_.Arg(inst, 0)];
    uint8_t& lanes = lanes_[value];
    if (inst.op == Op::Load) {
      lanes = from;
    } else if (inst.op == Op::Member && ir::IsVector(module_.TypeOf(inst.first()))) {
      lanes = (from >> inst.imm) & 1;
    } else if (inst.op == Op::Swizzle) {
      for (uint32_t i = 0; i < ir::Lanes(inst.type); ++i) lanes |= ((from >> ((inst.imm >> (2 * i)) & 3)) & 1) << i;
    } else if (inst.op == Op::Construct && ir::IsVector(inst.type)) {
      lanes = 0b1111;
    } else if (!witness_ && !KeepsWholePart(inst)) {
      witness_ = value;
    }
  }

  static bool KeepsWholePart(const ir::Inst& inst) {
    return inst.op == Op::Floor || inst.op == Op::Trunc || (inst.op == Op::Convert && ir::IsInteger(inst.type));
  }

  const ir::Module& module_;
  Table<ValueId, uint8_t> lanes_;  // A bit for each lane that may be x or y.
  ValueId witness_;
};

class PerSampleInputs {
 public:
  PerSampleInputs(ir::Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), options_(options), diagnostics_(diagnostics) {}

  void Run() {
    for (const ValueId input : Listed(Builtin::kSamplePosition)) {
      if (module_.GlobalOf(input).may_be_used) NeedSampleIndex();
      ReplaceInput(module_, input, [&](ir::Builder& b, uint32_t /*flags*/) { return PlaceInPixel(b); });
    }
    for (const ValueId position : Listed(Builtin::kPosition)) {
      const ValueId witness = FractionFinder(module_, position).Find();
      if (!witness) continue;
      Adjust(position, [&](ir::Builder& b, ValueId centre) {
        b.SetSource(module_[witness].source);
        const ValueId xy = b.Emit(Op::Add, {b.Emit(Op::Floor, {b.Slice(centre, 0, 2)}), PlaceInPixel(b)});
        return b.Construct(b.TypeOf(centre), {xy, b.Slice(centre, 2, 2)});
      });
    }
    for (const ValueId mask : Listed(Builtin::kSampleMask)) {
      if (!module_.GlobalOf(mask).may_be_used) continue;
      Adjust(mask, [&](ir::Builder& b, ValueId coverage) {
        return b.Emit(Op::And, {coverage, b.Emit(Op::ShiftLeft, {b.U32(1), b.Load(sample_index_)})});
      });
    }
  }

 private:
  // By the entry points that run per sample.
  ir::ValueList Listed(Builtin builtin) const {
    ir::ValueList found;
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      const ValueId input = ir::FindBuiltin(module_, entry_point.inputs, builtin);
      const bool matters = builtin == Builtin::kSamplePosition || RunsPerSample(module_, entry_point);
      if (input && matters && std::ranges::find(found, input) == found.end()) found.push_back(input);
    }
    return found;
  }

  // Only those that run per sample may list it, or the others would seem to do so as well.
  void NeedSampleIndex() {
    ir::Builder b(module_);
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      if (!sample_index_) sample_index_ = ir::FindBuiltin(module_, entry_point.inputs, Builtin::kSampleIndex);
    }
    if (!sample_index_) sample_index_ = ir::AddBuiltin(b, Builtin::kSampleIndex, ir::Space::kInput);
    for (ir::EntryPoint& entry_point : module_.entry_points) {
      const bool has_it = static_cast<bool>(ir::FindBuiltin(module_, entry_point.inputs, Builtin::kSampleIndex));
      if (!has_it && RunsPerSample(module_, entry_point)) entry_point.inputs.push_back(sample_index_);
    }
    module_.GlobalOf(sample_index_).may_be_used = true;
  }

  // Entry points that run per pixel may share the input, and get it as it is.
  void Adjust(ValueId input, absl::FunctionRef<ValueId(ir::Builder&, ValueId)> for_sample) {
    NeedSampleIndex();
    ir::Builder b(module_);
    const ValueId twin = PrivateTwins(b, {&input, 1}).Of(input);
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      if (std::ranges::find(entry_point.inputs, input) == entry_point.inputs.end()) continue;
      ir::AtEntry(b, entry_point, [&] {
        const ValueId value = b.Load(input);
        b.Store(twin, RunsPerSample(module_, entry_point) ? for_sample(b, value) : value);
      });
    }
  }

  ValueId PlaceInPixel(ir::Builder& b) {
    constexpr ir::TypeId kPoint = ir::VectorOf(ir::kF32, 2);
    const auto at = [&](double x, double y) {
      return b.Construct(kPoint, {b.Number(ir::kF32, x), b.Number(ir::kF32, y)});
    };
    const ValueId table = b.Construct(module_.types.Array(kPoint, 4),
                                      {at(0.375, 0.125), at(0.875, 0.375), at(0.125, 0.625), at(0.625, 0.875)});
    const ValueId one_of_four = b.Index(table, b.Load(sample_index_, ir::kVolatile));
    const std::optional<double> given = GivenFor(kSampleCount, options_);
    if (given && given != 1 && given != 4) diagnostics_.BadOption(0, {"WebGPU's sample count is 1 or 4"});
    if (!given && diagnostics_.Allows(Approximation::kSamplePosition)) {
      diagnostics_.Approximate(Approximation::kSamplePosition, b.source(), {"WebGPU has no sample positions"});
      return one_of_four;
    }
    const ValueId count = ValueOf(kSampleCount, ir::kU32, b, options_, diagnostics_);
    return b.Emit(Op::Select, {one_of_four, at(0.5, 0.5), b.Emit(Op::Equal, {count, b.U32(1)})});
  }

  ir::Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  ValueId sample_index_;
};

}  // namespace

void LowerPerSampleInputs(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (std::ranges::none_of(module.globals, ir::IsPerSample, &ir::Global::io)) return;
  PerSampleInputs(module, options, diagnostics).Run();
}

}  // namespace tincture::lower
