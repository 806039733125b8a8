// Maps SPIR-V's built-in variables to WGSL's, to values that stand for them, or to a refusal.
#include <algorithm>
#include <array>
#include <bit>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/interface/io.h"

namespace tincture::spirv {
namespace {

using ir::Builtin;
using ir::kF32;
using ir::kU32;
using ir::Space;

constexpr size_t kMaxBuiltins = 64;

struct BuiltinOverride {
  uint32_t builtin;
  std::string_view name;
  std::string_view stands_for;
  std::string_view words;
};
constexpr std::array kBuiltinOverrides = {
    BuiltinOverride{SpvBuiltInBaseVertex, "base_vertex", "base-vertex", "base vertex"},
    BuiltinOverride{SpvBuiltInBaseInstance, "base_instance", "base-instance", "base instance"},
    BuiltinOverride{SpvBuiltInDrawIndex, "draw_index", "draw-index", "draw index"},
    BuiltinOverride{SpvBuiltInViewIndex, "view_index", "view-index", "view index"},
};

Builtin Counterpart(uint32_t builtin, bool is_output) {
  switch (builtin) {
    case SpvBuiltInPosition:
    case SpvBuiltInFragCoord: return Builtin::kPosition;
    case SpvBuiltInClipDistance: return is_output ? Builtin::kClipDistances : Builtin::kNone;
    case SpvBuiltInVertexIndex: return Builtin::kVertexIndex;
    case SpvBuiltInInstanceIndex: return Builtin::kInstanceIndex;
    case SpvBuiltInFrontFacing: return Builtin::kFrontFacing;
    case SpvBuiltInFragDepth: return Builtin::kFragDepth;
    case SpvBuiltInSampleId: return Builtin::kSampleIndex;
    case SpvBuiltInSampleMask: return Builtin::kSampleMask;
    case SpvBuiltInPrimitiveId: return Builtin::kPrimitiveIndex;
    case SpvBuiltInLocalInvocationId: return Builtin::kLocalInvocationId;
    case SpvBuiltInLocalInvocationIndex: return Builtin::kLocalInvocationIndex;
    case SpvBuiltInGlobalInvocationId: return Builtin::kGlobalInvocationId;
    case SpvBuiltInWorkgroupId: return Builtin::kWorkgroupId;
    case SpvBuiltInNumWorkgroups: return Builtin::kNumWorkgroups;
    case SpvBuiltInSubgroupLocalInvocationId: return Builtin::kSubgroupInvocationId;
    case SpvBuiltInSubgroupSize: return Builtin::kSubgroupSize;
    case SpvBuiltInSubgroupId: return Builtin::kSubgroupId;
    case SpvBuiltInNumSubgroups: return Builtin::kNumSubgroups;
    default: return Builtin::kNone;
  }
}

TypeId WgslType(Builtin builtin) {
  switch (builtin) {
    case Builtin::kPosition: return ir::VectorOf(kF32, 4);
    case Builtin::kFrontFacing: return ir::kBool;
    case Builtin::kFragDepth: return kF32;
    case Builtin::kLocalInvocationId:
    case Builtin::kGlobalInvocationId:
    case Builtin::kWorkgroupId:
    case Builtin::kNumWorkgroups: return ir::VectorOf(kU32, 3);
    default: return kU32;
  }
}

ValueId BuiltinGlobal(Reader& r, Builtin builtin, Space space, TypeId type, std::string_view name) {
  auto known = std::ranges::find_if(r.builtins, [&](ValueId global) {
    return r.module.GlobalOf(global).io.builtin == builtin && r.module[global].space == space &&
           r.b.TypeOf(global) == type;
  });
  if (known == r.builtins.end()) {
    if (r.builtins.size() == kMaxBuiltins) return r.errors.Invalid({"clip distances have too many different types"});
    const ValueId global = r.b.AddGlobal(space, type, r.module.AddName(name.empty() ? ir::BuiltinName(builtin) : name));
    r.module.GlobalOf(global).io.builtin = builtin;
    r.builtins.push_back(global);
    known = &r.builtins.back();
  }
  r.builtins_used.resize(r.module.functions.size());
  r.builtins_used[r.b.function()] |= uint64_t{1} << (known - r.builtins.begin());
  return *known;
}

// The mask is an array in SPIR-V and one word in WGSL.
Root SampleMask(Reader& r, ValueId global, TypeId array) {
  const ir::Type type = r.module.types[array];
  if (type.kind != ir::TypeKind::kArray || !ir::IsInteger(type.element))
    return {r.errors.Invalid({"SampleMask is not an array"}), {}};
  if (type.count != 1) return {r.errors.Unsupported({"sample masks of more than 32 bits"}), {}};
  Shape word;
  word.kind = ShapeKind::kLanes;
  word.value = type.element;
  word.variable = global;
  Shape whole;
  whole.kind = ShapeKind::kScattered;
  whole.value = array;
  whole.number = 1;
  whole.first_part = static_cast<uint32_t>(r.shape_parts.size());
  r.shape_parts.push_back({r.shapes.Add(word), 0});
  return {{}, r.shapes.Add(whole)};
}

Root Native(Reader& r, const Shape& shape, Builtin builtin, TypeId type) {
  const TypeId wgsl_type = builtin == Builtin::kClipDistances ? type : WgslType(builtin);
  const ValueId global =
      BuiltinGlobal(r, builtin, shape.is_output ? Space::kOutput : Space::kInput, wgsl_type, shape.name);
  if (!global) return {};
  if (shape.invariant && builtin == Builtin::kPosition && shape.is_output)
    r.module.GlobalOf(global).io.invariant = true;
  if (builtin == Builtin::kSampleMask) return SampleMask(r, global, type);
  if (type == wgsl_type) return {global, {}, InputAccessFlags(r, global)};
  if (shape.is_output || !ir::IsInteger(type) || !ir::IsInteger(wgsl_type)) {
    return {r.errors.Invalid({"built-in ", ir::BuiltinName(builtin), " has the wrong type"}), {}};
  }
  return {r.b.Convert(r.b.Load(global, InputAccessFlags(r, global)), ir::ScalarOf(type)), {}};
}

ValueId FromHost(Reader& r, const BuiltinOverride& info, TypeId type) {
  if (const std::optional<double> given = GivenValue(r.options, info.name, std::nullopt)) {
    if (*given >= INT32_MIN && *given <= UINT32_MAX) return r.b.Number(type, *given);
    r.diagnostics.BadOption(0, {"the value given for '", info.name, "' does not fit its type"});
  }
  const auto known = std::ranges::find(r.module.overrides, info.stands_for, &ir::Override::stands_for);
  if (known != r.module.overrides.end()) return r.b.Convert(known->value, type);
  r.diagnostics.HostDuty(r.b.source(),
                         {"WebGPU gives shaders no ", info.words, ", so it is the override '", info.name, "'"},
                         {"set it when you create a pipeline; it is 0 by default"});
  const ValueId value = r.b.AddOverride(type, r.module.AddName(info.name), r.b.Zero(type));
  r.module.overrides[ir::OverrideId{r.module[value].imm}].stands_for = info.stands_for;
  return value;
}

// The lanes below `count`, as a ballot.
ValueId LanesBelow(ir::Builder& b, ValueId count) {
  const ir::FunctionId helper = b.Helper("lanes_below", 0, [&] {
    const TypeId type = ir::VectorOf(kU32, 4);
    const ValueId total = b.Splat(b.Param(kU32, "count"), 4);
    const ValueId starts = b.Construct(type, {b.U32(0), b.U32(32), b.U32(64), b.U32(96)});
    const ValueId bits = b.Named(b.Emit(Op::Sub, {total, b.Emit(Op::Min, {total, starts})}), "bits");
    const ValueId partial = b.Emit(Op::Sub, {b.Emit(Op::ShiftLeft, {b.Bits(type, 1), bits}), b.Bits(type, 1)});
    return b.Emit(Op::Select, {partial, b.Bits(type, ~0U), b.Emit(Op::GreaterEqual, {bits, b.Bits(type, 32)})});
  });
  return b.Call(helper, {count});
}

ValueId SubgroupMask(Reader& r, uint32_t builtin) {
  ir::Builder& b = r.b;
  const ValueId lane = b.Load(r.BuiltinInput(Builtin::kSubgroupInvocationId));
  const ValueId below = LanesBelow(b, lane);
  const ValueId through = LanesBelow(b, b.Emit(Op::Add, {lane, b.U32(1)}));
  if (builtin == SpvBuiltInSubgroupLtMask) return below;
  if (builtin == SpvBuiltInSubgroupLeMask) return through;
  if (builtin == SpvBuiltInSubgroupEqMask) return b.Emit(Op::Xor, {below, through});
  const ValueId all = LanesBelow(b, b.Load(r.BuiltinInput(Builtin::kSubgroupSize)));
  return b.Emit(Op::Xor, {all, builtin == SpvBuiltInSubgroupGeMask ? below : through});
}

ValueId StandardSamplePosition(Reader& r) {
  ir::Builder& b = r.b;
  const TypeId point = ir::VectorOf(kF32, 2);
  const auto at = [&](double x, double y) { return b.Construct(point, {b.Number(kF32, x), b.Number(kF32, y)}); };
  const ValueId table = b.Construct(r.module.types.Array(point, 4),
                                    {at(0.375, 0.125), at(0.875, 0.375), at(0.125, 0.625), at(0.625, 0.875)});
  return b.Index(table, b.Load(r.BuiltinInput(Builtin::kSampleIndex), ir::kVolatile));
}

// An input reads as zero. An output is a private variable, so that the shader can read it back.
Root Dropped(Reader& r, const Shape& shape, TypeId type) {
  if (!shape.is_output) return {r.b.Zero(type), {}};
  std::string key = "d";
  AppendKey(key, shape.number);
  AppendKey(key, type.index);
  ValueId variable{r.layouts.Find(key)};
  if (!variable) {
    variable = r.b.AddGlobal(Space::kPrivate, type, r.module.AddName(shape.name));
    r.layouts[key] = variable.index;
    r.dropped_outputs.push_back(variable);
  }
  return {variable, {}};
}

Root Approximated(Reader& r, const Shape& shape, TypeId type) {
  const auto lacks = [&](Approximation approximation, std::string_view feature) {
    r.Approximate(approximation,
                  {"WebGPU has no ", feature, shape.name.empty() ? "" : StrCat({" ('", shape.name, "')"})});
  };
  switch (shape.number) {
    case SpvBuiltInPointCoord:
      lacks(Approximation::kPointCoord, "point coordinates");
      return {r.b.Number(type, 0.5), {}};
    case SpvBuiltInSamplePosition:
      lacks(Approximation::kSamplePosition, "sample positions");
      return {StandardSamplePosition(r), {}};
    case SpvBuiltInHelperInvocation:
      lacks(Approximation::kHelperInvocation, "test for helper invocations");
      return {r.binary.has_demote ? DemotedFlag(r) : r.b.Bool(false), {}};
    case SpvBuiltInFragSizeEXT:
    case SpvBuiltInFragInvocationCountEXT:
      lacks(Approximation::kShadingRate, "fragment density maps");
      return {r.b.Number(type, 1), {}};
    case SpvBuiltInClipDistance: lacks(Approximation::kClipDistanceInput, "clip distances as inputs"); break;
    case SpvBuiltInCullDistance: lacks(Approximation::kCullDistance, "cull distances"); break;
    case SpvBuiltInLayer: lacks(Approximation::kLayer, "layered rendering"); break;
    case SpvBuiltInViewportIndex: lacks(Approximation::kLayer, "viewport arrays"); break;
    case SpvBuiltInShadingRateKHR:
    case SpvBuiltInPrimitiveShadingRateKHR: lacks(Approximation::kShadingRate, "variable shading rates"); break;
    default: return {};
  }
  return Dropped(r, shape, type);
}

std::string MissingFeature(uint32_t builtin) {
  switch (builtin) {
    case SpvBuiltInBaryCoordKHR:
    case SpvBuiltInBaryCoordNoPerspKHR: return "barycentric coordinates";
    case kPerVertexInput: return "per-vertex inputs of a fragment shader, as barycentrics need";
    case kWideInput: return "64-bit shader inputs";
    case SpvBuiltInFragStencilRefEXT: return "stencil export";
    case SpvBuiltInFullyCoveredEXT: return "conservative rasterization";
    case SpvBuiltInVertexId:
    case SpvBuiltInInstanceId: return "OpenGL-style vertex or instance id";
    default: return StrCat({"built-in ", builtin});
  }
}

}  // namespace

ValueId Reader::BuiltinInput(Builtin builtin) {
  return BuiltinGlobal(*this, builtin, Space::kInput, WgslType(builtin), "");
}

ValueId BuiltinOutput(Reader& r, Builtin builtin) {
  return BuiltinGlobal(r, builtin, Space::kOutput, WgslType(builtin), "");
}

bool IsBuiltinOverride(std::string_view name) {
  return std::ranges::find(kBuiltinOverrides, name, &BuiltinOverride::name) != kBuiltinOverrides.end();
}

ValueId DemotedFlag(Reader& r) {
  if (!r.demoted) r.demoted = r.b.AddGlobal(Space::kPrivate, ir::kBool, r.module.AddName("demoted"));
  return r.demoted;
}

Root TouchBuiltin(Reader& r, const Shape& shape) {
  const TypeId type = r.types.Of(shape.spirv_type);
  if (const Builtin builtin = Counterpart(shape.number, shape.is_output); builtin != Builtin::kNone) {
    return Native(r, shape, builtin, type);
  }
  if (shape.number == SpvBuiltInPointSize && shape.is_output) {
    Shape size;
    size.kind = ShapeKind::kPointSize;
    size.value = type;
    size.variable = Dropped(r, shape, type).pointer;
    return {{}, r.shapes.Add(size)};
  }
  if (shape.number == SpvBuiltInDeviceIndex) return {r.b.Zero(type), {}};
  if (shape.number >= SpvBuiltInSubgroupEqMask && shape.number <= SpvBuiltInSubgroupLtMask) {
    return {r.b.Convert(SubgroupMask(r, shape.number), ir::ScalarOf(type)), {}};
  }
  const auto from_host = std::ranges::find(kBuiltinOverrides, shape.number, &BuiltinOverride::builtin);
  if (from_host != kBuiltinOverrides.end() && ir::IsScalar(type)) return {FromHost(r, *from_host, type), {}};
  if (const Root root = Approximated(r, shape, type); root.pointer) return root;
  return {
      r.errors.Unsupported({MissingFeature(shape.number), shape.name.empty() ? "" : StrCat({" ('", shape.name, "')"})}),
      {}};
}

void StorePointSize(Reader& r, ValueId variable, ValueId size) {
  if (r.module[size].op != Op::Constant || r.module[size].imm != std::bit_cast<uint32_t>(1.0F)) {
    r.Approximate(Approximation::kPointSize, {"WebGPU has no point size other than 1"});
  }
  r.b.Store(variable, size);
}

}  // namespace tincture::spirv
