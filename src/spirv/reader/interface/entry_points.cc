// Implements spirv/reader/interface/entry_points.h.
#include "spirv/reader/interface/entry_points.h"

#include <algorithm>
#include <string>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/function/function_emitter.h"
#include "spirv/reader/interface/io.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/variable_uses.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kModelTask = 5364, kModelMesh = 5365;

std::string_view MissingStage(uint32_t model) {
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
  return traces ? "ray tracing shaders" : "stage like this one";
}

class EntryPointReader {
 public:
  explicit EntryPointReader(Reader& reader) : r(reader), emitter_(reader) {
    for (const uint32_t id : r.binary.variables) {
      if (r.binary.Inst(id)[3] == SpvStorageClassPrivate && IsInitializedLate(r.binary, id))
        initialized_late_.push_back(id);
    }
  }

  void Read(uint32_t offset) {
    const Instruction inst = r.binary.At(offset);
    const std::string_view name = inst.String(3);
    const Def& function = r.binary[inst[2]];
    r.b.SetSource(offset);
    ir::EntryPoint entry;
    entry.name = r.module.AddName(name);
    if (inst[1] == SpvExecutionModelVertex) {
      entry.stage = ir::Stage::kVertex;
    } else if (inst[1] == SpvExecutionModelFragment) {
      entry.stage = ir::Stage::kFragment;
    } else if (inst[1] != SpvExecutionModelGLCompute) {
      r.errors.Unsupported({MissingStage(inst[1]), ", and entry point '", r.module.Text(entry.name), "' is one"});
      return;
    }
    if (function.op != SpvOpFunction || r.binary.functions[function.ordinal].param_count != 0 ||
        r.binary[function.type].op != SpvOpTypeVoid) {
      r.errors.Invalid(
          {"entry point '", r.module.Text(entry.name), "' is not a function without parameters or result"});
      return;
    }
    entry.function = r.b.AddFunction(entry.name, {});
    r.b.SetFunction(entry.function);
    ReadModes(inst[2], entry);
    const std::span<const uint32_t> interface = inst.From(4 + static_cast<uint32_t>(name.size() / 4));
    DeclareIo(r, interface, entry);
    emitter_.EmitEntryPoint(function.ordinal, entry.function, [&] {
      for (const uint32_t id : initialized_late_) {
        if (!r.errors.Exhausted()) StoreTo(r, id, r.values.Of(r.binary.Inst(id)[4]));
      }
      InitializeOutputs(r, interface);
    });
    r.module.entry_points.push_back(std::move(entry));
  }

 private:
  uint32_t ModeTarget(uint32_t offset) const { return r.binary.At(offset)[1]; }

  void ReadModes(uint32_t function, ir::EntryPoint& entry) {
    const uint32_t source = r.b.source();
    const auto target = [&](uint32_t offset) { return ModeTarget(offset); };
    const auto modes = std::ranges::equal_range(r.binary.execution_modes, function, {}, target);
    constexpr size_t kMaxModes = 256;
    if (modes.size() > kMaxModes) r.errors.Invalid({"an entry point has more than ", kMaxModes, " execution modes"});
    for (const uint32_t offset : modes) {
      if (r.errors.Exhausted()) return;
      r.b.SetSource(offset);
      ReadMode(r.binary.At(offset), entry);
    }
    r.b.SetSource(source);
    if (entry.stage != ir::Stage::kCompute) return;
    if (const Instruction size = r.binary.Inst(r.binary.workgroup_size);
        size.op() == SpvOpConstantComposite || size.op() == SpvOpSpecConstantComposite) {
      entry.workgroup_size = {r.values.Of(size[3]), r.values.Of(size[4]), r.values.Of(size[5])};
    } else if (r.binary.workgroup_size != 0) {
      r.errors.Unsupported({"workgroup size that is computed as a whole vector"});
    }
    if (!entry.workgroup_size[0])
      r.errors.Invalid({"compute entry point '", r.module.Text(entry.name), "' has no workgroup size"});
  }

  void ReadMode(Instruction mode, ir::EntryPoint& entry) {
    switch (mode[2]) {
      case SpvExecutionModeLocalSize:
        if (entry.stage == ir::Stage::kCompute)
          entry.workgroup_size = {r.b.U32(mode[3]), r.b.U32(mode[4]), r.b.U32(mode[5])};
        break;
      case SpvExecutionModeLocalSizeId:
        if (entry.stage == ir::Stage::kCompute)
          entry.workgroup_size = {r.values.Of(mode[3]), r.values.Of(mode[4]), r.values.Of(mode[5])};
        break;
      case SpvExecutionModeOriginUpperLeft:
      case SpvExecutionModeDepthReplacing:
      case SpvExecutionModeDepthGreater:
      case SpvExecutionModeDepthLess:
      case SpvExecutionModeDepthUnchanged:
      case SpvExecutionModeLocalSizeHint:
      case SpvExecutionModeDerivativeGroupQuadsNV:
      case SpvExecutionModeDerivativeGroupLinearNV:
      case SpvExecutionModeStencilRefReplacingEXT: break;  // Hints, or judged by what the code then does.
      case SpvExecutionModeEarlyFragmentTests:
        if (entry.stage == ir::Stage::kFragment && HasEffectsBesideColour()) {
          r.Approximate(Approximation::kEarlyFragmentTests, {"WGSL cannot force early fragment tests"});
        }
        break;
      case SpvExecutionModeOriginLowerLeft:
      case SpvExecutionModePixelCenterInteger: r.errors.Unsupported({"OpenGL-style fragment coordinates"}); break;
      case SpvExecutionModeXfb: r.errors.Unsupported({"transform feedback"}); break;
      case SpvExecutionModePostDepthCoverage: r.errors.Unsupported({"post-depth coverage"}); break;
      case SpvExecutionModeDenormPreserve:
      case SpvExecutionModeDenormFlushToZero:
      case SpvExecutionModeSignedZeroInfNanPreserve:
      case SpvExecutionModeRoundingModeRTE:
      case SpvExecutionModeRoundingModeRTZ:
        r.diagnostics.LostHint(
            r.b.source(), {"WebGPU cannot promise float controls (denormals, rounding, signed zeros, infinities)"});
        break;
      default: r.diagnostics.LostHint(r.b.source(), {"WebGPU cannot promise execution mode ", mode[2]});
    }
  }

  // Without any, it cannot be seen whether the tests come before or after the shader.
  bool HasEffectsBesideColour() {
    if (!has_effects_) {
      has_effects_ =
          r.binary.has_kill || r.binary.has_demote || std::ranges::any_of(r.binary.variables, [&](uint32_t id) {
            const std::optional<uint32_t> builtin = r.binary.Decoration(id, SpvDecorationBuiltIn);
            return (r.usage[id] & kWritten) != 0 || builtin == SpvBuiltInFragDepth || builtin == SpvBuiltInSampleMask;
          });
    }
    return *has_effects_;
  }

  Reader& r;
  FunctionEmitter emitter_;
  std::vector<uint32_t> initialized_late_;
  std::optional<bool> has_effects_;
};

void ReportNoEntryPoint(Reader& r) {
  if (r.binary.entry_points.empty()) {
    r.diagnostics.Invalid(0, {"the module has no entry point"});
    return;
  }
  constexpr size_t kLongestList = 400;
  std::string names;
  for (const uint32_t offset : r.binary.entry_points) {
    if (names.size() < kLongestList)
      names += StrCat({names.empty() ? "'" : ", '", r.binary.At(offset).String(3).substr(0, kLongestList), "'"});
  }
  r.diagnostics.BadOption(0, {"the module has no entry point '", r.options.entry_point, "'"}, {"it has ", names});
}

}  // namespace

void ReadEntryPoints(Reader& r) {
  EntryPointReader entry_points(r);
  bool found = false;
  for (const uint32_t offset : r.binary.entry_points) {
    if (!r.options.entry_point.empty() && r.binary.At(offset).String(3) != r.options.entry_point) continue;
    found = true;
    if (!r.errors.Exhausted()) entry_points.Read(offset);
  }
  if (!found) ReportNoEntryPoint(r);
}

}  // namespace tincture::spirv
