// Keeps to the interpolation that compatibility mode has.
// Before: each varying is one scalar or vector at a location. In a linked module they pair off.
// After:  each is interpolated with perspective, not by sample; or it is flat, from either end of the primitive.
//         That is exact for a flat value that all vertices agree on, and for a linear one in a linked module. The rest
//         needs an --allow.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/link/stage_editor.h"
#include "lower/target/compat/mode.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Interpolation;
using ir::Op;
using ir::Space;
using ir::ValueId;

// Finds vertex outputs that are the same throughout an instance. It is sure of one only if every store to it runs for
// every vertex, with a value that follows from the instance index and from memory that the draw cannot write.
class InstanceConstants {
 public:
  InstanceConstants(const ir::Module& module, const ir::EntryPoint& vertex)
      : module_(module), varies_(module.insts.size()) {
    for (const ir::FunctionId function : module.CalleesFirst()) {
      const ir::BlockId body = module.functions[function].body;
      bool has_diverged = function != vertex.function;
      ir::ForEachInst(module, body, [&](ValueId value) {
        const ir::Inst& inst = module[value];
        has_diverged |= inst.op == Op::Return;
        varies_[value] = Varies(inst);
        if (inst.op == Op::Store && (has_diverged || inst.block != body || varies_[value])) {
          stored_apart_[module.Root(inst.first()).index] = 1;
        }
      });
    }
  }

  bool Holds(ValueId output) const { return stored_apart_.Find(output.index) == 0; }

 private:
  bool Varies(const ir::Inst& inst) const {
    if (std::ranges::any_of(module_.Args(inst), [&](ValueId arg) { return varies_[arg]; })) return true;
    if (inst.op != Op::Load) return inst.op != Op::Store && ir::Info(inst.op).effect > ir::Effect::Read;
    const ValueId root = module_.Root(inst.first());
    const Space space = module_[root].space;
    if (space == Space::kInput) return module_.GlobalOf(root).io.builtin != Builtin::kInstanceIndex;
    return !IsBuffer(space);
  }

  const ir::Module& module_;
  Table<ValueId, bool> varies_;
  NumberMap stored_apart_;
};

// With perspective, v * w is interpolated as the linear interpolation of v divided by that of 1 / w. The fragment's
// position has the latter, at the pixel's centre. At a centroid, w is interpolated beside it.
class LinearEmulation {
 public:
  LinearEmulation(ir::Module& module, ir::EntryPoint& vertex, ir::EntryPoint& fragment)
      : module_(module),
        position_(ir::FindBuiltin(module, vertex.outputs, Builtin::kPosition)),
        vertex_(module, vertex),
        fragment_(module, fragment) {}

  void Add(ValueId output, ValueId input) {
    const ir::TypeId type = module_.TypeOf(input);
    const uint32_t lanes = ir::Lanes(type);
    const bool at_centroid = module_.GlobalOf(input).io.sampling == ir::Sampling::kCentroid;
    ir::Builder builder(module_);
    const ValueId w = at_centroid ? CentroidW() : ir::BuiltinInput(builder, Builtin::kPosition);
    const ValueId scaled_output = vertex_.Replace(output, ir::WithScalar(type, ir::kF32));
    const ValueId scaled_input = fragment_.Replace(input, ir::WithScalar(type, ir::kF32));
    vertex_.AtExits([=, position = position_](ir::Builder& b) {
      b.Store(scaled_output,
              b.Emit(Op::Mul, {b.Convert(b.Load(output), ir::kF32), b.Splat(b.Load(b.Part(position, 3)), lanes)}));
    });
    fragment_.AtEntry([=](ir::Builder& b) {
      const ValueId factor = b.Splat(b.Load(at_centroid ? w : b.Part(w, 3)), lanes);
      const ValueId linear = b.Emit(at_centroid ? Op::Div : Op::Mul, {b.Load(scaled_input), factor});
      b.Store(input, b.Convert(linear, ir::ScalarOf(type)));
    });
  }

  void Finish() {
    vertex_.Finish();
    fragment_.Finish();
  }

 private:
  ValueId CentroidW() {
    if (centroid_w_) return centroid_w_;
    ir::Io io;
    io.sampling = ir::Sampling::kCentroid;
    io.location = kCentroidWLocation;
    const ir::NameId name = module_.AddName("centroid_w");
    const ValueId output = vertex_.AddOutput(ir::kF32, name, io);
    vertex_.AtExits([=, position = position_](ir::Builder& b) { b.Store(output, b.Load(b.Part(position, 3))); });
    return centroid_w_ = fragment_.AddInput(ir::kF32, name, io);
  }

  ir::Module& module_;
  ValueId position_;
  StageEditor vertex_;
  StageEditor fragment_;
  ValueId centroid_w_;
};

class InterpolationLowering {
 public:
  InterpolationLowering(ir::Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), draws_points_(options.link.points_as_quads), diagnostics_(diagnostics) {}

  // `output` or `input` is "none" unless the module is linked. Returns whether they were linear.
  bool Lower(ValueId output, ValueId input, const ir::EntryPoint& writer) {
    const ValueId known = input ? input : output;
    const uint32_t source = module_[known].source;
    const std::string name = ir::QuotedName(module_, module_[known].name);
    const Interpolation interpolation = InterpolationOf(module_, known);
    ir::Io io = module_.GlobalOf(known).io;
    const std::string_view help = output && input ? "" : "--link may find an exact form";
    if (interpolation == Interpolation::kFlat) {
      if (!std::exchange(io.any_vertex, true) && !draws_points_ && !(output && IsSameInInstance(output, writer))) {
        Report(Approximation::kProvokingVertex, source, {"taking the flat value ", name, " from the first vertex"},
               help);
      }
    } else if (io.sampling == ir::Sampling::kSample) {
      Report(Approximation::kSingleSample, source, {"interpolating ", name, " by sample"}, "");
      io.sampling = ir::Sampling::kCenter;
    }
    if (interpolation == Interpolation::kLinear) {
      if (!output || !input) Report(Approximation::kNoPerspective, source, {"interpolating ", name, " linearly"}, help);
      io.interpolation = Interpolation::kPerspective;
    }
    for (const ValueId variable : {output, input}) {
      if (variable) module_.GlobalOf(variable).io = io;
    }
    return interpolation == Interpolation::kLinear;
  }

 private:
  void Report(Approximation approximation, uint32_t source, Pieces what, std::string_view help) {
    diagnostics_.Approximate(approximation, source, {StrCat(what), kNeedsCore}, {help});
  }

  // One sweep serves one entry point, so only the first vertex stage of a module is looked into.
  bool IsSameInInstance(ValueId output, const ir::EntryPoint& writer) {
    if (!constants_) constants_.emplace(module_, writer);
    return constants_->Holds(output);
  }

  ir::Module& module_;
  bool draws_points_;
  Diagnostics& diagnostics_;
  std::optional<InstanceConstants> constants_;
};

}  // namespace

void LowerCompatInterpolation(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!IsForCompatibility(options)) return;
  InterpolationLowering lowering(module, options, diagnostics);
  ir::EntryPoint* const vertex = LinkedStage(module, ir::Stage::kVertex);
  ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment);
  if (vertex != nullptr && fragment != nullptr) {
    const std::vector<ValueId> outputs = AtLocations(module, vertex->outputs);
    const std::vector<ValueId> inputs = AtLocations(module, fragment->inputs);
    LinearEmulation linear(module, *vertex, *fragment);
    for (size_t i = 0; i < inputs.size() && i < outputs.size(); ++i) {
      const bool are_matched = module.TypeOf(outputs[i]) == module.TypeOf(inputs[i]);
      if (are_matched && lowering.Lower(outputs[i], inputs[i], *vertex)) linear.Add(outputs[i], inputs[i]);
    }
    linear.Finish();
    return;
  }
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == ir::Stage::kVertex) {
      for (const ValueId output : AtLocations(module, entry_point.outputs)) lowering.Lower(output, {}, entry_point);
    } else {
      for (const ValueId input : AtLocations(module, entry_point.inputs)) {
        if (module.GlobalOf(input).may_be_used) lowering.Lower({}, input, entry_point);
      }
    }
  }
}

}  // namespace tincture::lower
