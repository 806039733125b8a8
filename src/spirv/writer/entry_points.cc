// Implements spirv/writer/entry_points.h.
#include "spirv/writer/entry_points.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "ir/analysis/reach.h"
#include "ir/io.h"

namespace tincture::spirv::writer {
namespace {

using ir::Builtin;
using ir::Space;
using ir::Stage;
using ir::ValueId;
using spv::Capability;
using spv::Decoration;

struct BuiltinForm {
  spv::BuiltIn builtin;
  Capability capability = Capability::Shader;
};

BuiltinForm FormOfBuiltin(Builtin builtin, Space space) {
  static constexpr std::array kRows = {
      BuiltinForm{},
#define BUILTIN(enumerator, name, spirv, capability, ...) BuiltinForm{spv::BuiltIn::spirv, Capability::capability},
#include "ir/builtins.def"
#undef BUILTIN
  };
  if (space == Space::kInput && builtin == Builtin::kPosition) return {spv::BuiltIn::FragCoord};
  if (space == Space::kInput && builtin == Builtin::kLayer) return {spv::BuiltIn::Layer, Capability::Geometry};
  if (space == Space::kInput && builtin == Builtin::kViewportIndex)
    return {spv::BuiltIn::ViewportIndex, Capability::MultiViewport};
  return kRows[static_cast<size_t>(builtin)];
}

// What an execution mode needs. Some are newer than the oldest SPIRV-Headers that we build with.
struct ModeNeeds {
  ir::ModeKind kind;
  Word capability;
  std::string_view extension{};
};
constexpr auto kModeNeeds = std::to_array<ModeNeeds>({
    {ir::ModeKind::kPostDepthCoverage, Capability::SampleMaskPostDepthCoverage},
    {ir::ModeKind::kDerivativeGroupQuads, 5288, "SPV_KHR_compute_shader_derivatives"},
    {ir::ModeKind::kDerivativeGroupLinear, 5350, "SPV_KHR_compute_shader_derivatives"},
    {ir::ModeKind::kSubgroupUniformControlFlow, Capability::Shader, "SPV_KHR_subgroup_uniform_control_flow"},
    {ir::ModeKind::kMaximallyReconverges, Capability::Shader, "SPV_KHR_maximal_reconvergence"},
    {ir::ModeKind::kQuadDerivatives, 5087, "SPV_KHR_quad_control"},
    {ir::ModeKind::kRequireFullQuads, 5087, "SPV_KHR_quad_control"},
    {ir::ModeKind::kDenormPreserve, Capability::DenormPreserve},
    {ir::ModeKind::kDenormFlushToZero, Capability::DenormFlushToZero},
    {ir::ModeKind::kSignedZeroInfNanPreserve, Capability::SignedZeroInfNanPreserve},
    {ir::ModeKind::kRoundingModeRte, Capability::RoundingModeRTE},
    {ir::ModeKind::kRoundingModeRtz, Capability::RoundingModeRTZ},
});
constexpr auto kModeNumbers = std::to_array<uint32_t>({
#define MODE(enumerator, name, number) number,
#include "ir/modes.def"
#undef MODE
});

class EntryPointWriter {
 public:
  EntryPointWriter(const ir::Module& module, Declarations& declarations, Output& out)
      : module_(module), declarations_(declarations), out_(out) {}

  // `named` is what the entry point's code names, where the version wants that listed.
  void WriteEntryPoint(const ir::EntryPoint& entry, uint32_t function, std::span<const ValueId> named) {
    static constexpr std::array kModels = {spv::ExecutionModel::Vertex, spv::ExecutionModel::Fragment,
                                           spv::ExecutionModel::GLCompute};
    out_.entry_points.Add(spv::Op::OpEntryPoint, {kModels[static_cast<size_t>(entry.stage)], function});
    out_.entry_points.PushString(module_.Text(entry.name));
    for (const ValueId input : entry.inputs) {
      if (declarations_.KnownId(input) != 0) ListIo(input, entry.stage);
    }
    for (const ValueId output : entry.outputs) ListIo(output, entry.stage);
    for (const ValueId value : named) {
      const ir::Inst& inst = module_[value];
      const bool is_other = inst.op == ir::Op::Global && inst.space != Space::kInput && inst.space != Space::kOutput;
      if (is_other && declarations_.KnownId(value) != 0) out_.entry_points.Push(declarations_.KnownId(value));
    }
  }

  void WriteModes(const ir::EntryPoint& entry, uint32_t function) {
    if (entry.stage == Stage::kFragment) AddMode(function, spv::ExecutionMode::OriginUpperLeft);
    if (FindBuiltin(module_, entry.outputs, Builtin::kFragDepth)) AddMode(function, spv::ExecutionMode::DepthReplacing);
    if (FindBuiltin(module_, entry.outputs, Builtin::kStencilRef))
      AddMode(function, spv::ExecutionMode::StencilRefReplacingEXT);
    for (const ir::Mode& mode : entry.modes) {
      const auto needs = std::ranges::find(kModeNeeds, mode.kind, &ModeNeeds::kind);
      if (needs != kModeNeeds.end()) {
        out_.Require(static_cast<Capability>(needs->capability.value));
        out_.RequireExtension(mode.is_nvidias ? "SPV_NV_compute_shader_derivatives" : needs->extension);
      }
      AddMode(function, kModeNumbers[static_cast<size_t>(mode.kind)]);
      if (mode.bits != 0) out_.entry_points.Push(mode.bits);
    }
  }

  // The WorkgroupSize built-in works on every device but holds for the whole module. LocalSizeId needs maintenance4.
  void WriteWorkgroupSize(const ir::EntryPoint& entry, uint32_t function, bool is_shared) {
    const std::array<ValueId, 3>& size = entry.workgroup_size;
    const auto is_constant = [&](ValueId axis) { return module_[axis].op == ir::Op::Constant; };
    if (std::ranges::all_of(size, is_constant)) {
      AddMode(function, spv::ExecutionMode::LocalSize);
      for (const ValueId axis : size) out_.entry_points.Push(module_[axis].imm);
      return;
    }
    if (is_shared && std::exchange(has_size_builtin_, true)) return;
    const auto axis = [&](size_t i) {
      return is_constant(size[i]) ? declarations_.U32(module_[size[i]].imm)
                                  : declarations_.SpecConvert(size[i], ir::kU32);
    };
    if (is_shared) {
      const uint32_t id = declarations_.NewConstant(spv::Op::OpSpecConstantComposite, VectorOf(ir::kU32, 3),
                                                    {axis(0), axis(1), axis(2)});
      out_.Decorate(id, Decoration::BuiltIn, {spv::BuiltIn::WorkgroupSize});
    } else {
      out_.entry_points.Add(spv::Op::OpExecutionModeId,
                            {function, spv::ExecutionMode::LocalSizeId, axis(0), axis(1), axis(2)});
    }
  }

 private:
  void AddMode(uint32_t function, Word mode) { out_.entry_points.Add(spv::Op::OpExecutionMode, {function, mode}); }

  void ListIo(ValueId value, Stage stage) {
    const uint32_t id = declarations_.Id(value);
    out_.entry_points.Push(id);
    const ir::Inst& inst = module_[value];
    const ir::Io& io = module_.GlobalOf(value).io;
    const bool is_fragment_input = stage == Stage::kFragment && inst.space == Space::kInput;
    const bool is_vertex_output = stage == Stage::kVertex && inst.space == Space::kOutput;
    const ir::Type& type = module_.types[inst.type];
    const ir::TypeId scalar = ScalarOf(type.kind == ir::TypeKind::kArray ? type.element : inst.type);
    const bool must_be_flat = IsInteger(scalar) || scalar == ir::kF64;
    if (io.invariant && inst.space == Space::kOutput) out_.Decorate(id, Decoration::Invariant);
    if (io.builtin != Builtin::kNone) {
      const BuiltinForm form = FormOfBuiltin(io.builtin, inst.space);
      out_.Require(form.capability);
      out_.Decorate(id, Decoration::BuiltIn, {form.builtin});
      if (is_fragment_input && must_be_flat) out_.Decorate(id, Decoration::Flat);
      return;
    }
    out_.Decorate(id, Decoration::Location, {io.location});
    if (io.component != 0) out_.Decorate(id, Decoration::Component, {io.component});
    if (io.blend_source) out_.Decorate(id, Decoration::Index, {*io.blend_source});
    if (io.per_vertex) {
      out_.Require(Capability::FragmentBarycentricKHR);
      out_.Decorate(id, Decoration::PerVertexKHR);
    }
    if (!is_fragment_input && !is_vertex_output) return;
    if (io.interpolation == ir::Interpolation::kFlat || must_be_flat) out_.Decorate(id, Decoration::Flat);
    if (io.interpolation == ir::Interpolation::kLinear) out_.Decorate(id, Decoration::NoPerspective);
    if (io.sampling == ir::Sampling::kCentroid) out_.Decorate(id, Decoration::Centroid);
    if (io.sampling == ir::Sampling::kSample) {
      out_.Require(Capability::SampleRateShading);
      out_.Decorate(id, Decoration::Sample);
    }
  }

  const ir::Module& module_;
  Declarations& declarations_;
  Output& out_;
  bool has_size_builtin_ = false;
};

bool HaveOneWorkgroupSize(const ir::Module& module) {
  const auto same = [&](ValueId a, ValueId b) {
    return module[a].op == module[b].op && module[a].imm == module[b].imm;
  };
  const auto first = std::ranges::find(module.entry_points, Stage::kCompute, &ir::EntryPoint::stage);
  return std::ranges::all_of(module.entry_points, [&](const ir::EntryPoint& entry) {
    return entry.stage != Stage::kCompute || std::ranges::equal(first->workgroup_size, entry.workgroup_size, same);
  });
}

}  // namespace

void WriteEntryPoints(const ir::Module& module, const Table<ir::FunctionId, uint32_t>& function_ids,
                      const Limits& limits, Declarations& declarations, Output& out, Diagnostics& diagnostics) {
  EntryPointWriter writer(module, declarations, out);
  // From version 1.4, an entry point lists every global that it uses.
  std::optional<ir::Reach<ValueId>> reach;
  if (out.is_1_4()) reach.emplace(FindNamedValues(module));
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (out.IsFull()) return;
    writer.WriteEntryPoint(entry, function_ids[entry.function],
                           reach ? reach->From(entry.function) : std::vector<ValueId>{});
    if (reach && reach->steps() > limits.max_instructions) {
      diagnostics.OverLimit(0, "the code that entry points reach, counted for each", "max_instructions",
                            limits.max_instructions);
      return;
    }
  }
  const bool is_shared = HaveOneWorkgroupSize(module);
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage == Stage::kCompute) writer.WriteWorkgroupSize(entry, function_ids[entry.function], is_shared);
    writer.WriteModes(entry, function_ids[entry.function]);
  }
}

}  // namespace tincture::spirv::writer
