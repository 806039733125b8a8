// Brings the varyings of a linked module within maxInterStageShaderVariables, as far as they can be.
// Before: the vertex outputs and the fragment inputs at locations pair off.
// After:  they still do. If a location was past the limit, they are numbered from zero. If there were too many, those
//         that are interpolated alike share vectors of four lanes.
#include <algorithm>
#include <vector>

#include "base/device.h"
#include "ir/entry_edits.h"
#include "lower/link/passes.h"
#include "lower/link/stage_editor.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

struct VaryingPair {
  ValueId output;
  ValueId input;
};

// The varyings that are interpolated in one way. Flat ones travel as the bits of u32, and the others as f32.
struct VaryingClass {
  ir::Io io;
  std::vector<VaryingPair> members;
  uint32_t lanes = 0;

  ir::TypeId scalar() const { return io.interpolation == ir::Interpolation::kFlat ? ir::kU32 : ir::kF32; }
  uint32_t location_count() const { return (lanes + 3) / 4; }
};

std::vector<VaryingClass> Classify(const ir::Module& module, std::span<const VaryingPair> pairs) {
  std::vector<VaryingClass> classes;
  for (const VaryingPair pair : pairs) {
    ir::Io io;
    io.interpolation = InterpolationOf(module, pair.input);
    io.any_vertex = module.GlobalOf(pair.input).io.any_vertex;
    if (io.interpolation != ir::Interpolation::kFlat) io.sampling = module.GlobalOf(pair.input).io.sampling;
    auto found = std::ranges::find_if(classes, [&](const VaryingClass& each) {
      return each.io.interpolation == io.interpolation && each.io.sampling == io.sampling;
    });
    if (found == classes.end()) found = classes.insert(found, {io, {}, 0});
    found->members.push_back(pair);
    found->lanes += ir::Lanes(module.TypeOf(pair.input));
  }
  return classes;
}

ValueId ToCarrier(ir::Builder& b, ValueId value, ir::TypeId carrier) {
  return b.Reinterpret(ir::IsFloat(b.TypeOf(value)) ? b.Convert(value, ir::kF32) : value, carrier);
}

ValueId FromCarrier(ir::Builder& b, ValueId value, ir::TypeId scalar) {
  return b.Convert(b.Reinterpret(value, ir::IsFloat(scalar) ? ir::kF32 : scalar), scalar);
}

// Lays the lanes of `from` end to end, and stores them in the same order into `to`.
void CopyLanes(ir::Builder& b, std::span<const ValueId> from, std::span<const ValueId> to, ir::TypeId carrier) {
  std::vector<ValueId> lanes;
  for (const ValueId variable : from) {
    const ValueId value = ToCarrier(b, b.Load(variable), carrier);
    for (uint32_t lane = 0; lane < ir::Lanes(b.TypeOf(value)); ++lane) lanes.push_back(b.Slice(value, lane, 1));
  }
  std::span<const ValueId> rest = lanes;
  for (const ValueId variable : to) {
    const ir::TypeId type = b.TypeOf(variable);
    const uint32_t count = ir::Lanes(type);
    const ValueId value = count == 1 ? rest[0] : b.Construct(ir::VectorOf(carrier, count), rest.first(count));
    b.Store(variable, FromCarrier(b, value, ir::ScalarOf(type)));
    rest = rest.subspan(count);
  }
}

void Pack(const VaryingClass& packed, uint32_t first_location, StageEditor& vertex, StageEditor& fragment) {
  std::vector<ValueId> outputs, inputs, packed_outputs, packed_inputs;
  for (const auto [output, input] : packed.members) {
    vertex.MakePrivate(outputs.emplace_back(output));
    fragment.MakePrivate(inputs.emplace_back(input));
  }
  const ir::TypeId carrier = packed.scalar();
  for (uint32_t i = 0; i < packed.location_count(); ++i) {
    ir::Io io = packed.io;
    io.location = first_location + i;
    const ir::TypeId type = ir::VectorOf(carrier, std::min(packed.lanes - (4 * i), 4U));
    const ir::NameId name = vertex.module().AddName(StrCat({"packed", io.location}));
    packed_outputs.push_back(vertex.AddOutput(type, name, io));
    packed_inputs.push_back(fragment.AddInput(type, name, io));
  }
  vertex.AtExits([=](ir::Builder& b) { CopyLanes(b, outputs, packed_outputs, carrier); });
  fragment.AtEntry([=](ir::Builder& b) { CopyLanes(b, packed_inputs, inputs, carrier); });
}

// The locations that clip distances take from the top.
uint32_t CountClipLocations(const ir::Module& module, const ir::EntryPoint& vertex) {
  const ValueId distances = ir::FindBuiltin(module, vertex.outputs, ir::Builtin::kClipDistances);
  return distances ? (module.types[module.TypeOf(distances)].count + 3) / 4 : 0;
}

uint32_t CountInterStageBuiltins(const ir::Module& module, const ir::EntryPoint& fragment) {
  return static_cast<uint32_t>(std::ranges::count_if(fragment.inputs, [&](ValueId input) {
    const ir::Global& global = module.GlobalOf(input);
    return global.may_be_used && global.io.builtin != ir::Builtin::kNone && global.io.builtin != ir::Builtin::kPosition;
  }));
}

}  // namespace

void PackVaryings(ir::Module& module, const Options& options) {
  ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment);
  ir::EntryPoint* const vertex = LinkedStage(module, ir::Stage::kVertex);
  if (fragment == nullptr || vertex == nullptr) return;
  const std::vector<ValueId> outputs = AtLocations(module, vertex->outputs);
  const std::vector<ValueId> inputs = AtLocations(module, fragment->inputs);
  if (inputs.empty() || inputs.size() != outputs.size()) return;
  std::vector<VaryingPair> pairs;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (module.TypeOf(outputs[i]) != module.TypeOf(inputs[i])) return;  // They have been refused.
    pairs.push_back({outputs[i], inputs[i]});
  }

  const uint64_t limit = Device(options.target).Limit(DeviceLimit::kVaryings);
  const uint64_t clip_locations = CountClipLocations(module, *vertex);
  // A list of points takes one more. The topology is not known, so that one is kept free where packing can do so.
  const uint64_t reserved = std::max<uint64_t>(clip_locations + 1, CountInterStageBuiltins(module, *fragment));
  const bool is_crowded = pairs.size() + reserved > limit;
  if (!is_crowded && module.GlobalOf(inputs.back()).io.location + clip_locations < limit) return;

  StageEditor vertex_stage(module, *vertex);
  StageEditor fragment_stage(module, *fragment);
  uint32_t location = 0;
  for (const VaryingClass& each : Classify(module, pairs)) {
    if (is_crowded && each.location_count() < each.members.size()) {
      Pack(each, location, vertex_stage, fragment_stage);
      location += each.location_count();
      continue;
    }
    for (const auto [output, input] : each.members) {
      module.GlobalOf(output).io.location = module.GlobalOf(input).io.location = location++;
    }
  }
  vertex_stage.Finish();
  fragment_stage.Finish();
}

}  // namespace tincture::lower
