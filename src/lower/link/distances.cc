// Carries clip and cull distances to the fragment stage of a linked pipeline, which then does what WebGPU does not.
// Before: the built-ins are Vulkan's.
// After:  there are no cull distances, and no clip distances among the inputs. If the target lacks `clip-distances`,
//         there are none at all. A fragment that they would have removed is discarded. A vertex stage that is
//         alone gets a fragment stage for that.
#include <string_view>
#include <utility>
#include <vector>

#include "base/device.h"
#include "ir/entry_edits.h"
#include "lower/interface/passes.h"
#include "lower/link/passes.h"
#include "lower/link/stage_editor.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

// No device has more than 8. Longer arrays are left for the passes that refuse them.
constexpr uint32_t kMaxCarriedDistances = 64;

class DistanceCarrier {
 public:
  DistanceCarrier(ir::Module& module, ir::EntryPoint& vertex, ir::EntryPoint& fragment)
      : module_(module), vertex_(module, vertex), fragment_(module, fragment) {}

  // Of the vertex stage's output.
  uint32_t CountOf(ValueId distances) const { return module_.types[module_.TypeOf(distances)].count; }

  // The fragment stage reads the interpolated distances, if it declares them, and with `clips` it tests them.
  void CarryValues(Builtin builtin, ValueId output, bool clips) {
    const ValueId declared = fragment_.TakeBuiltin(builtin, ir::Space::kInput);
    if (!output || (!declared && !clips)) return;
    for (uint32_t i = 0; i < CountOf(output); ++i) {
      const ValueId input = AddVarying(builtin == Builtin::kClipDistances ? "clip_distance" : "cull_distance", i,
                                       [=](ir::Builder& b) { return b.Load(b.Part(output, i)); });
      const bool is_read = declared && i < CountOf(declared);
      fragment_.AtEntry([=](ir::Builder& b) {
        const ValueId distance = b.Load(input);
        if (is_read) b.Store(b.Part(declared, i), distance);
        if (clips) DiscardIf(b, b.Emit(Op::Less, {distance, b.Number(ir::kF32, 0)}));
      });
    }
    if (clips) vertex_.MakePrivate(output);
  }

  // A primitive is culled if one distance is negative at all its vertices. A flag that is 0 there and 1 elsewhere is
  // then 0 all over it. Along the edge of another primitive it can be 0 too, but there it has a slope.
  void Cull(ValueId output) {
    for (uint32_t i = 0; i < CountOf(output); ++i) {
      const ValueId input = AddVarying("not_culled", i, [=](ir::Builder& b) {
        return b.Convert(b.Emit(Op::GreaterEqual, {b.Load(b.Part(output, i)), b.Number(ir::kF32, 0)}), ir::kF32);
      });
      fragment_.AtEntry([=](ir::Builder& b) {
        const ValueId flag = b.Load(input);
        const ValueId extent = b.Emit(Op::Add, {b.Emit(Op::Abs, {flag}), b.Emit(Op::Fwidth, {flag})});
        DiscardIf(b, b.Emit(Op::Equal, {extent, b.Number(ir::kF32, 0)}));
      });
    }
    vertex_.MakePrivate(output);
  }

  void Finish() {
    vertex_.Finish();
    fragment_.Finish();
  }

 private:
  static void DiscardIf(ir::Builder& b, ValueId condition) {
    b.If(condition, b.MakeBlock([&] { b.Emit(Op::Discard, {}, {}); }));
  }

  // Returns the input.
  template <class Value>
  ValueId AddVarying(std::string_view stem, uint32_t index, Value value) {
    ir::Io io;
    io.location = next_location_++;
    const ir::NameId name = module_.AddName(StrCat({stem, index}));
    const ValueId output = vertex_.AddOutput(ir::kF32, name, io);
    vertex_.AtExits([=](ir::Builder& b) { b.Store(output, value(b)); });
    return fragment_.AddInput(ir::kF32, name, io);
  }

  ir::Module& module_;
  StageEditor vertex_;
  StageEditor fragment_;
  uint32_t next_location_ = kFirstDistanceLocation;
};

void AddEmptyFragmentStage(ir::Module& module) {
  ir::Builder b(module);
  ir::EntryPoint stage = module.entry_points.front();
  b.SetSource(module.functions[stage.function].source);
  stage.name = module.AddName("tint_clip");
  stage.stage = ir::Stage::kFragment;
  stage.function = b.AddFunction(stage.name, {});
  stage.inputs.clear();
  stage.outputs.clear();
  stage.modes.clear();
  b.SetFunction(stage.function);
  const ir::BlockId body = b.MakeBlock([] {});
  module.functions[stage.function].body = body;
  module.entry_points.push_back(std::move(stage));
}

}  // namespace

void CarryDistances(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const ir::EntryPoint* const vertex = LinkedStage(module, ir::Stage::kVertex);
  if (vertex == nullptr) return;
  const ValueId clip = ir::FindBuiltin(module, vertex->outputs, Builtin::kClipDistances);
  const ValueId cull = ir::FindBuiltin(module, vertex->outputs, Builtin::kCullDistances);
  const bool clips = clip && Device(options.target).Lacks(DeviceFeature::kClipDistances);
  if (clips || cull) {
    if (module.entry_points.size() == 1) AddEmptyFragmentStage(module);
    // Vulkan clips before any test, so the discards that stand for it must not count as the shader's.
    LowerEarlyTests(module, diagnostics);
  }
  ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment);
  if (fragment == nullptr) return;
  DistanceCarrier carrier(module, *LinkedStage(module, ir::Stage::kVertex), *fragment);
  if (carrier.CountOf(clip) > kMaxCarriedDistances || carrier.CountOf(cull) > kMaxCarriedDistances) return;
  carrier.CarryValues(Builtin::kClipDistances, clip, clips);
  carrier.CarryValues(Builtin::kCullDistances, cull, false);
  if (cull) carrier.Cull(cull);
  carrier.Finish();
}

}  // namespace tincture::lower
