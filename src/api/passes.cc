// Lists the passes and runs them. A new feature is a file in src/lower and a line here.
#include "api/passes.h"

#include <algorithm>
#include <array>
#include <type_traits>

#include "ir/io.h"
#include "ir/verify/verify.h"
#include "lower/control/kills.h"
#include "lower/harden/passes.h"
#include "lower/interface/passes.h"
#include "lower/limits/passes.h"
#include "lower/link/passes.h"
#include "lower/memory/passes.h"
#include "lower/numbers/passes.h"
#include "lower/resources/passes.h"
#include "lower/specialization/passes.h"
#include "lower/spirv/passes.h"
#include "lower/target/passes.h"
#include "lower/uniformity/make_uniform.h"
#include "lower/wgsl/passes.h"
#include "opt/dead_code.h"
#include "opt/optimize.h"

namespace tincture {
namespace {

// Hands a pass only what it asks for.
template <auto kPass>
void Call(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if constexpr (std::is_invocable_v<decltype(kPass), ir::Module&>) {
    kPass(module);
  } else if constexpr (std::is_invocable_v<decltype(kPass), ir::Module&, Diagnostics&>) {
    kPass(module, diagnostics);
  } else if constexpr (std::is_invocable_v<decltype(kPass), ir::Module&, const Options&>) {
    kPass(module, options);
  } else {
    kPass(module, options, diagnostics);
  }
}

using enum Pass::When;
using enum Pass::Leaves;

constexpr auto kPasses = std::to_array<Pass>({
    // What no WebGPU device takes.
    {"array-limits", kWebGpu, Call<lower::CheckArrayLimits>, kNoPlaceholder},
    {"variable-kinds", kWebGpu, Call<lower::CheckVariableKinds>, kNoPlaceholder},
    {"vertex-stage", kWebGpu, Call<lower::CheckVertexStage>, kNoPlaceholder},

    // Specialization constants. Those that become constants here are folded next.
    {"override-keys", kAlways, Call<lower::CheckOverrideKeys>},
    {"share-overrides", kLinked, Call<lower::ShareOverrides>},
    {"override-widths", kWebGpu | kOverrides, Call<lower::LowerOverrideWidths>},
    {"shared-ids", kWebGpu | kOverrides, Call<lower::MergeSharedIds>},
    {"fixed-overrides", kOverrides, Call<lower::RemoveFixedOverrides>},
    {"late-arrays", kWebGpu | kOverrides, Call<lower::FlattenLateArrays>},

    {"optimize", kAlways, Call<opt::Optimize>, kOptimised},

    // Execution modes, and the inputs and outputs of stages.
    {"points-as-quads", kLinked, Call<lower::DrawPointsAsQuads>, kClutter},
    {"carry-distances", kLinked, Call<lower::CarryDistances>, kClutter},
    {"interpolate-at", kWebGpu, Call<lower::LowerInterpolateAt>, kClutter},
    {"early-tests", kWgsl | kModes, Call<lower::LowerEarlyTests>},
    {"reconvergence", kWgsl | kModes, Call<lower::CheckReconvergence>},
    {"invariance", kWgsl, Call<lower::CheckInvariance>},
    {"sample-masks", kRareBuiltins, Call<lower::LowerSampleMaskArrays>, kClutter},
    {"per-sample", kWgsl, Call<lower::LowerPerSampleInputs>, kClutter},
    {"draw-state", kRareBuiltins, Call<lower::LowerDrawState>, kClutter},
    {"subgroup-masks", kWebGpu | kRareBuiltins, Call<lower::LowerSubgroupMasks>, kClutter},
    {"missing-inputs", kWebGpu | kRareBuiltins, Call<lower::LowerMissingInputs>, kClutter},
    {"missing-outputs", kWebGpu | kRareBuiltins, Call<lower::DropMissingOutputs>, kClutter},
    {"wide-locations", kWebGpu | kRareNumbers, Call<lower::SplitWideLocations>, kClutter},
    {"locations", kWebGpu, Call<lower::PackLocations>, kClutter},
    {"default-outputs", kWebGpu, Call<lower::AddDefaultOutputs>},
    {"flip-y", kAlways, Call<lower::FlipY>},
    {"stage-rules", kWebGpu, Call<lower::CheckStageRules>},
    {"default-lengths", kSpirv, Call<lower::CheckDefaultLengths>},
    {"guard-frozen", kSpirv, Call<lower::GuardFrozenConstants>},

    // Resources and what is done with them.
    {"resource-options", kWebGpu | kResourceOptions, Call<lower::CheckResourceOptions>},
    {"share-handles", kLinked, Call<lower::ShareHandles>},
    {"pushed-words", kWebGpu | kImmediates, Call<lower::RetypePushedWords>},
    {"push-constants", kWebGpu | kImmediates, Call<lower::MovePushConstants>},
    {"texture-layers", kWebGpu | kResourceOptions, Call<lower::MakeTextureLayers>},
    {"implicit-levels", kAlways, Call<lower::ReplaceImplicitLevels>, kClutter},
    {"compute-derivatives", kWgsl, Call<lower::LowerComputeDerivatives>, kClutter},
    {"quad-ids", kWgsl | kModes, Call<lower::NumberInvocationsByQuads>, kClutter},
    {"divergent-lookups", kWebGpu, Call<lower::HoistDivergentDerivatives>, kClutter},
    {"resource-arrays", kWebGpu, Call<lower::SplitResourceArrays>, kDeadCode},
    {"share-samplers", kLinked, Call<lower::ShareSamplers>},
    {"shared-bindings", kWebGpu, Call<lower::RelateSharedBindings>},
    {"depth-textures", kWebGpu | kImages, Call<lower::InferDepthTextures>},
    {"storage-formats", kWebGpu | kRareImages, Call<lower::SettleStorageFormats>},
    {"shared-images", kWebGpu | kImages, Call<lower::RelateSharedImages>},
    {"samplers", kWebGpu | kImages, Call<lower::SplitSamplers>},
    {"texel-buffers", kWebGpu | kRareImages, Call<lower::LowerTexelBuffers>, kClutter},
    {"image-buffers", kWebGpu | kRareImages, Call<lower::MoveImagesToBuffers>, kClutter},
    {"input-attachments", kWebGpu | kRareImages, Call<lower::LowerInputAttachments>, kDeadCode},
    {"image-shapes", kWebGpu | kRareImages, Call<lower::PromoteImageShapes>, kClutter},
    {"image-operations", kWebGpu, Call<lower::LowerImageOperations>, kClutter},

    // Memory.
    {"heaps", kAlways, Call<lower::MakeHeaps>, kClutter},
    {"padded-lengths", kAlways, Call<lower::CheckPaddedLengths>},
    // After every pass that adds a resource, and before any that fits a buffer's type to its accesses: variables that
    // are one descriptor must be one global by then.
    {"bindings", kWebGpu, Call<lower::AssignBindings>},
    // After the names of one buffer have joined their access. Its twins stay on their buffers' bindings.
    {"vertex-storage", kWebGpu, Call<lower::MakeVertexStorageReadOnly>},
    {"hand-overs", kWgsl, Call<lower::CheckHandOvers>},
    {"barriers", kWgsl, Call<lower::LowerBarriers>},
    {"halves-in-words", kWebGpu | kRareNumbers, Call<lower::PutHalvesInWords>, kClutter},
    {"byte-stores", kWebGpu, Call<lower::GatherByteStores>},
    {"part-stores", kWebGpu, Call<lower::ShortenPartStores>, kDeadCode},
    {"wide-atomics", kWebGpu, Call<lower::LowerWideAtomics>},
    {"cells", kWebGpu, Call<lower::MakeCells>, kClutter},
    {"atomics", kWebGpu, Call<lower::LowerAtomics>, kClutter},
    {"native-checks", kNative, Call<lower::CheckNativeInterface>},
    {"native-atomics", kNative, Call<lower::LowerNativeAtomics>, kClutter},
    {"bit-searches", kNative | kRareNumbers, Call<lower::SearchBitsInWords>, kClutter},
    {"read-write", kWebGpu | kResourceOptions, Call<lower::ForceReadWrite>},

    // After every pass that makes a loop which a helper invocation might not leave.
    {"kills", kWebGpu, Call<lower::UnwindKills>, kClutter},

    // Numbers. They come late, since the passes above may compute with any type.
    {"approximate-doubles", kWebGpu | kRareNumbers, Call<lower::ApproximateDoubles>, kClutter},
    {"fast-math", kModes, Call<lower::ResolveFastMath>},
    {"float-controls", kWebGpu, Call<lower::ApplyFloatControls>},
    {"precise-floats", kWgsl, Call<lower::SeparatePreciseFloats>},
    {"subgroup-forms", kAlways, Call<lower::LowerSubgroupForms>},
    {"fused-multiply-add", kWebGpu, Call<lower::LowerFusedMultiplyAdd>},
    {"float-operations", kWebGpu, Call<lower::LowerFloatOperations>},
    {"rounded-halves", kAlways, Call<lower::LowerRoundedHalves>},
    {"double-geometry", kWebGpu | kRareNumbers, Call<lower::LowerDoubleGeometry>},
    {"packed-dots", kWgsl, Call<lower::UsePackedDots>, kClutter},
    {"integer-operations", kAlways, Call<lower::LowerIntegerOperations>},
    {"bitcasts", kWebGpu | kRareNumbers, Call<lower::SplitBitcasts>, kClutter},
    {"wide-vectors", kWebGpu | kRareNumbers, Call<lower::SplitWideVectors>, kClutter},
    {"doubles", kWebGpu, Call<lower::LowerDoubles>, kClutter},
    {"halves-as-floats", kWebGpu, Call<lower::ComputeHalvesAsFloats>, kClutter},
    {"half-bitcasts", kWebGpu | kRareNumbers, Call<lower::LowerHalfBitcasts>, kClutter},
    {"integers-64", kWebGpu | kRareNumbers, Call<lower::LowerIntegers64>, kClutter},
    {"narrow-integers", kWebGpu | kRareNumbers, Call<lower::LowerNarrowIntegers>, kClutter},
    {"address-pairs", kSpirv | kRareNumbers, Call<lower::PutAddressesInPairs>, kClutter},

    // The stages of a pipeline. What one no longer gives or takes leaves dead code in the other.
    {"fit-outputs", kLinked, Call<lower::FitOutputs>},
    {"optimize-fragment", kLinked, Call<opt::Optimize>, kOptimised},
    {"match-varyings", kLinked, Call<lower::MatchVaryings>},
    {"optimize-vertex", kLinked, Call<opt::Optimize>, kOptimised},

    // What the target device lacks.
    {"subgroups-of-one", kTarget, Call<lower::ShrinkSubgroups>, kClutter},
    {"subgroup-ids", kWgsl | kTarget, Call<lower::ComputeSubgroupIds>, kClutter},
    {"shrink-workgroups", kTarget, Call<lower::ShrinkWorkgroups>, kClutter},
    {"compat-operations", kTarget, Call<lower::LowerCompatOperations>, kClutter},
    {"compat-depth", kTarget, Call<lower::LowerCompatDepthReads>, kClutter},
    {"compat-interpolation", kTarget, Call<lower::LowerCompatInterpolation>, kClutter},
    {"pack-varyings", kLinked, Call<lower::PackVaryings>, kClutter},

    {"reoptimize", kCluttered, Call<opt::Optimize>, kOptimised},
    {"join-layouts", kLinked, Call<lower::JoinLayouts>},
    {"share-declarations", kLinked, Call<lower::ShareDeclarations>},

    // What WGSL cannot spell.
    {"half-frexp", kWgsl, Call<lower::WidenHalfFrexp>},
    {"flatten-ifs", kWgsl, Call<lower::FlattenDeepIfs>, kClutter},
    {"uniformity", kWgsl, Call<lower::MakeUniform>, kClutter},
    {"interleave-workgroups", kWgsl | kTarget, Call<lower::InterleaveWorkgroups>, kClutter},
    {"dead-code", kUnswept, Call<opt::RemoveDeadCode>, kOptimised},
    {"shape-jumps", kWgsl, Call<lower::ShapeJumps>},
    {"hide-constants", kWgsl, Call<lower::HideConstants>},
    {"pointer-parameters", kWgsl | kTarget, Call<lower::UsePointerParameters>},

    // The passes above make arrays as long as a workgroup or a buffer.
    {"added-arrays", kWebGpu, Call<lower::CheckArrayLimits>, kNoPlaceholder},

    // Hardening. The checks come first, while the bounds on their operands can still be seen.
    {"harden-depth", kSpirv, Call<lower::ClampDepth>},
    {"harden-sizes", kSpirv | kOverrides, Call<lower::GuardSizes>},
    {"harden-short-rows", kNative, Call<lower::GuardShortRows>},
    {"harden-indices", kSpirv, Call<lower::ClampIndices>},
    {"harden-loops", kSpirv, Call<lower::BoundLoops>},
    {"harden-lanes", kSpirv, Call<lower::ClampLanes>},
    {"harden-arithmetic", kSpirv, Call<lower::GuardArithmetic>},
    {"harden-overflow", kSpirv, Call<lower::WrapSignedArithmetic>},
    {"harden-texels", kSpirv, Call<lower::GuardTexels>},
    {"harden-padding", kSpirv, Call<lower::PreservePadding>},
    {"harden-discard", kSpirv, Call<lower::EmulateDemotion>},
    {"harden-workgroup", kSpirv, Call<lower::ZeroWorkgroupMemory>},
    {"workarounds", kSpirv, Call<lower::ApplyWorkarounds>},

    // What SPIR-V cannot spell.
    {"workgroup-rules", kSpirv, Call<lower::FitWorkgroupRules>},
    {"value-indices", kSpirv, Call<lower::IndexThroughMemory>},
    {"late-zeros", kSpirv | kOverrides, Call<lower::ZeroLateArrays>},
    {"stored-numbers", kSpirv | kRareNumbers, Call<lower::WidenStoredNumbers>},
    {"add-point-size", kSpirv, Call<lower::AddPointSize>},
    {"separate-io", kSpirv, Call<lower::SeparateIo>},
});

constexpr auto kFirstHardening =
    static_cast<size_t>(std::ranges::find(kPasses, "harden-depth", &Pass::name) - kPasses.begin());

// A set of Pass::When.
using Conditions = uint32_t;

Conditions ConditionsOf(const Options& options) {
  Conditions met = options.format == Format::kSpirv ? kSpirv : kAlways;
  if (options.format == Format::kWgsl) met |= kWgsl;
  if (options.spirv_interface == SpirvInterface::kWebGpu) met |= kWebGpu | (options.target ? kTarget : kAlways);
  if (options.spirv_interface == SpirvInterface::kNative) met |= kNative;
  if (!options.resources.empty()) met |= kResourceOptions;
  return met;
}

bool IsRare(ir::Builtin builtin) {
  const ir::BuiltinInfo& info = Info(builtin);
  return info.in_webgpu != info.in_vulkan || builtin == ir::Builtin::kSampleMask ||
         builtin >= ir::Builtin::kSubgroupInvocationId;
}

bool IsRare(const ir::Texture& texture) {
  return texture.is_storage() || texture.multisampled || (texture.dim != ir::Dim::k2d && texture.dim != ir::Dim::kCube);
}

Conditions ConditionsOf(const ir::Module& module) {
  Conditions met = kAlways;
  if (module.MayHave(ir::Feature::kLinked)) met |= kLinked;
  if (module.overrides.size() > 1) met |= kOverrides;
  if (module.MayHave(ir::kHasHandle)) met |= kImages;
  if (module.MayHave(ir::kHasF16, ir::kHasF64, ir::kHasNarrowInteger, ir::kHasInteger64)) met |= kRareNumbers;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (!entry_point.modes.empty()) met |= kModes;
  }
  for (const ir::Global& global : module.globals) {
    const ir::Inst& inst = module[global.value];
    if (inst.space == ir::Space::kImmediate) met |= kImmediates;
    if (inst.space == ir::Space::kHandle && (global.is_resource_array || IsRare(module.types[inst.type].texture))) {
      met |= kRareImages;
    }
    if (global.io.builtin != ir::Builtin::kNone && IsRare(global.io.builtin)) met |= kRareBuiltins;
  }
  return met;
}

// No pass may give a vertex stage what it was found not to have.
void RecheckVertexStage(std::string_view step, const ir::Module& module, Diagnostics& diagnostics) {
  Diagnostics objections;
  lower::CheckVertexStage(module, objections);
  if (objections.failed()) diagnostics.Internal(0, {"after ", step, ": ", objections.Take().front().message});
}

void CheckAfter(const Pass& pass, const ir::Module& module, const Limits& limits, Diagnostics& diagnostics) {
  if (module.insts.size() > limits.max_instructions) {
    diagnostics.OverLimit(0, "the number of instructions", "max_instructions", limits.max_instructions);
  }
  if (module.fault) diagnostics.Internal(0, {module.Text(module.fault)});
  ir::VerifyAfter(pass.name, module, diagnostics);
}

}  // namespace

std::span<const Pass> Passes() { return kPasses; }
std::span<const Pass> LoweringPasses() { return Passes().first(kFirstHardening); }
std::span<const Pass> HardeningPasses() { return Passes().subspan(kFirstHardening); }

void RunPasses(std::span<const Pass> passes, ir::Module& module, const Options& options, Diagnostics& diagnostics,
               std::optional<absl::FunctionRef<bool(const Pass&)>> goes_on) {
  Conditions met = ConditionsOf(options) | ConditionsOf(module);
  const bool is_watched =
      goes_on || diagnostics.checks_itself() || module.insts.size() > options.limits.max_instructions;
  uint32_t size = module.insts.size();
  for (const Pass& pass : passes) {
    if ((pass.when & ~met) != 0) continue;
    pass.run(module, options, diagnostics);
    if (pass.leaves == kNoPlaceholder && diagnostics.failed()) return;
    if (pass.leaves == kOptimised) met &= ~Conditions{kCluttered | kUnswept};
    // Most passes find nothing to do.
    if (module.insts.size() == size && !module.fault && !diagnostics.stopped() && !is_watched) continue;
    if (module.insts.size() != size) {
      size = module.insts.size();
      met |= ConditionsOf(module);
      if (pass.leaves == kClutter) met |= kCluttered | kUnswept;
      if (pass.leaves == kDeadCode) met |= kUnswept;
    }
    if (diagnostics.checks_itself() && (ConditionsOf(module) & ~met) != 0) {
      diagnostics.Internal(0, {"after ", pass.name, ": the module has gained what a skipped pass may be for"});
    }
    CheckAfter(pass, module, options.limits, diagnostics);
    if (diagnostics.checks_itself() && (met & kWebGpu) != 0 && pass.leaves != kNoPlaceholder &&
        !diagnostics.stopped()) {
      RecheckVertexStage(pass.name, module, diagnostics);
    }
    // A refusal leaves a placeholder, so the passes go on to find the other refusals in the same run.
    if (diagnostics.stopped() || (goes_on && !(*goes_on)(pass))) return;
  }
}

}  // namespace tincture
