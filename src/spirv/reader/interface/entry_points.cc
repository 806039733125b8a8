// Implements spirv/reader/interface/entry_points.h.
#include "spirv/reader/interface/entry_points.h"

#include <optional>
#include <string>

#include "base/nearest_name.h"
#include "spirv/binary/names.h"
#include "spirv/reader/interface/execution_modes.h"
#include "spirv/reader/interface/locations.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kModelTask = 5364, kModelMesh = 5365;

std::optional<ir::Stage> StageOfModel(uint32_t model) {
  if (model == SpvExecutionModelVertex) return ir::Stage::kVertex;
  if (model == SpvExecutionModelFragment) return ir::Stage::kFragment;
  return model == SpvExecutionModelGLCompute ? std::optional(ir::Stage::kCompute) : std::nullopt;
}

std::string ShadersOfModel(uint32_t model) {
  switch (model) {
    case SpvExecutionModelTessellationControl:
    case SpvExecutionModelTessellationEvaluation: return "tessellation shaders";
    case SpvExecutionModelGeometry: return "geometry shaders";
    case SpvExecutionModelKernel: return "OpenCL kernels";
    case SpvExecutionModelTaskNV:
    case SpvExecutionModelMeshNV:
    case kModelTask:
    case kModelMesh: return "mesh or task shaders";
    default: break;
  }
  const bool traces = model >= SpvExecutionModelRayGenerationKHR && model <= SpvExecutionModelCallableKHR;
  return traces ? "ray tracing shaders" : StrCat({"shaders of execution model ", model});
}

}  // namespace

EntryPoints::EntryPoints(Context& context, Constants& constants, Memory& memory, Builtins& builtins,
                         FunctionEmitter& emitter)
    : r(context), constants_(constants), memory_(memory), builtins_(builtins), emitter_(emitter) {
  for (const uint32_t id : r.binary.variables) {
    const bool is_private = r.binary.Inst(id)[3] == SpvStorageClassPrivate;
    if (is_private && IsInitializedLate(r.binary, id)) initialized_late_.push_back(id);
  }
}

void EntryPoints::Read(std::string_view wanted) {
  const size_t first = r.module.entry_points.size();
  bool found = false;
  for (uint32_t position = 0; position < r.binary.entry_points.size(); ++position) {
    const uint32_t offset = r.binary.entry_points[position];
    if (!wanted.empty() && r.binary.At(offset).String(3) != wanted) continue;
    found = true;
    if (memory_.variables.BeginEntryPoint(position)) emitter_.ForgetFunctions();
    if (!r.errors.Exhausted()) ReadOne(offset);
  }
  if (!found) ReportNone(wanted);
  if (!r.errors.Exhausted() && !r.errors.failed()) builtins_.List(std::span(r.module.entry_points).subspan(first));
}

void EntryPoints::ReadOne(uint32_t offset) {
  const Instruction inst = r.binary.At(offset);
  const std::string_view name = inst.String(3);
  const Def& function = r.binary[inst[2]];
  r.b.SetSource(offset);
  ir::EntryPoint entry;
  entry.name = r.module.AddName(name);
  const std::optional<ir::Stage> stage = StageOfModel(inst[1]);
  if (!stage) {
    r.errors.Unsupported({ShadersOfModel(inst[1]), ", and entry point '", r.module.Text(entry.name), "' is one"});
    return;
  }
  if (function.op != SpvOpFunction || r.binary.functions[function.ordinal].param_count != 0 ||
      r.binary[function.type].op != SpvOpTypeVoid) {
    r.errors.Invalid({"entry point '", r.module.Text(entry.name), "' is not a function without parameters or result"});
    return;
  }
  entry.stage = *stage;
  entry.function = r.b.AddFunction(entry.name, {});
  r.b.SetFunction(entry.function);
  ReadExecutionModes(r, constants_, inst[2], entry);
  const std::span<const uint32_t> interface = inst.From(4 + static_cast<uint32_t>(name.size() / 4));
  DeclareIo(r, memory_.shapes, memory_.variables, interface, entry);
  // Entry points can share large variables, and passes may copy each.
  constexpr uint64_t kInstructionsPerVariable = 8;
  listed_ += entry.inputs.size() + entry.outputs.size();
  if (listed_ * kInstructionsPerVariable > r.limits.max_instructions) {
    r.errors.OverLimit("the size of all inputs and outputs", "max_instructions", r.limits.max_instructions);
  }
  emitter_.EmitEntryPoint(function.ordinal, entry.function, [&] {
    for (const uint32_t id : initialized_late_) {
      if (!r.errors.Exhausted()) memory_.Store(id, r.values.Of(r.binary.Inst(id)[4]));
    }
    InitializeOutputs(r, memory_, interface);
  });
  r.module.entry_points.push_back(std::move(entry));
}

void EntryPoints::ReportNone(std::string_view wanted) {
  Diagnostics& diagnostics = r.errors.diagnostics();
  if (r.binary.entry_points.empty()) return diagnostics.Unsupported(0, {"the module has no entry point"});
  constexpr size_t kLongestList = 400;
  NearestName nearest(wanted);
  std::string names;
  for (const uint32_t offset : r.binary.entry_points) {
    const std::string_view name = r.binary.At(offset).String(3).substr(0, kLongestList);
    nearest.Consider(name);
    if (names.size() < kLongestList) names += StrCat({names.empty() ? "'" : ", '", name, "'"});
  }
  const std::string suggestion = r.binary.entry_points.size() > 1 ? nearest.Suggestion() : "";
  diagnostics.BadOption(0, {"the module has no entry point '", wanted, "'"},
                        {"it has ", names, suggestion.empty() ? "" : "; ", suggestion});
}

}  // namespace tincture::spirv
