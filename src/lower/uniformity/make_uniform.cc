// Implements lower/uniformity/make_uniform.h. Each step is dearer than the last, and runs only if that leaves a doubt.
#include "lower/uniformity/make_uniform.h"
#include "ir/text/print.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "ir/analysis/uniformity.h"
#include "ir/rewrite.h"
#include "ir/verify/verify.h"
#include "lower/uniformity/repairs.h"

namespace tincture::lower {
namespace {

using Precision = UniformityAnalysis::Precision;
using SharedLoads = UniformityAnalysis::SharedLoads;
using Failure = UniformityAnalysis::Failure;

// A set of effects.
using Effects = uint32_t;
constexpr Effects Bit(ir::Effect effect) { return 1U << static_cast<int>(effect); }
constexpr Effects kBarriers = Bit(ir::Effect::Barrier);
constexpr Effects kDerivatives = Bit(ir::Effect::Derivative);
constexpr Effects kCollectives = kBarriers | kDerivatives | Bit(ir::Effect::Subgroup);

// The kinds of collective operation that have an instance under some control flow, or after a Return that is.
Effects FindConditional(const Module& module) {
  if (!module.MayHave(Op::If, Op::Switch, Op::Loop, ir::Effect::Subgroup)) return 0;
  Table<FunctionId, Effects> held(module.pool, module.functions.size());
  Effects conditional = 0;
  for (const FunctionId function : module.CalleesFirst()) {
    const BlockId body = module.functions[function].body;
    bool may_have_returned = false;
    Effects own = 0;
    ForEachInst(module, body, [&](ValueId value) {
      const Inst& inst = module[value];
      if (Info(inst.op).effect <= ir::Effect::Read) return;
      const Effects effects = inst.op == Op::Call ? held[FunctionId{inst.imm}] : Bit(Info(inst.op).effect);
      own |= effects;
      may_have_returned |= inst.op == Op::Return;
      if (may_have_returned || inst.block != body) conditional |= effects;
      if (TakesUniformOffset(inst.op) && module[module.Arg(inst, 1)].op != Op::Constant) conditional |= effects;
    });
    held[function] = own;
  }
  return conditional & kCollectives;
}

bool IsAmong(const Module& module, const Failure& failure, Effects effects) {
  return (Bit(Info(module[failure.operation].op).effect) & effects) != 0;
}

bool Fails(const Module& module, const UniformityAnalysis& analysis, Effects effects) {
  return std::any_of(analysis.failures().begin(), analysis.failures().end(),
                     [&](const Failure& failure) { return IsAmong(module, failure, effects); });
}

std::string KindAndName(const Module& module, const char* kind, ir::NameId name) {
  return name ? StrCat({kind, " ", QuotedName(module, name)}) : StrCat({"an unnamed ", kind});
}

std::string DescribeCause(const Module& module, ValueId cause) {
  const Inst& inst = module[cause];
  if (inst.op == Op::Call) {
    return "what comes from " + KindAndName(module, "function", module.functions[FunctionId{inst.imm}].name);
  }
  if (inst.op != Op::Load) return StrCat({"the result of ", Info(inst.op).wgsl});
  const ValueId root = module.Root(module.Arg(inst, 0));
  const ir::Builtin builtin = module.GlobalOf(root).io.builtin;
  if (builtin != ir::Builtin::kNone) return StrCat({"the built-in ", BuiltinName(builtin)});
  const Space space = module[root].space;
  const char* kind = space == Space::kStorage ? "buffer" : "variable";
  return KindAndName(module, space == Space::kInput ? "input" : kind, module[root].name);
}

std::string Describe(const Module& module, const Failure& failure) {
  return StrCat({Info(module[failure.operation].op).wgsl, " in ",
                 KindAndName(module, "function", module.functions[failure.function].name), " depends on ",
                 DescribeCause(module, failure.cause), ", which WGSL does not take to be uniform"});
}

// Warns once for each function, since masked code is slower.
void WarnOfMasks(const Module& module, const UniformityAnalysis& analysis, Diagnostics& diagnostics) {
  FunctionId warned;
  for (const Failure& failure : analysis.failures()) {
    if (failure.function == warned || !IsAmong(module, failure, kBarriers)) continue;
    warned = failure.function;
    diagnostics.LostHint(
        module[failure.operation].source,
        {Describe(module, failure), "; every invocation now waits there, even one that would skip it"});
  }
}

enum class Repair : uint8_t { kNone, kBroadcasts, kMasks };

Repair RepairBarriers(Module& module, Diagnostics& diagnostics) {
  const UniformityAnalysis analysis(module, Precision::kFull, SharedLoads::kBroadcast);
  const std::vector<ValueId> loads = analysis.LoadsThatBarriersNeed();
  const bool needs_masks = Fails(module, analysis, kBarriers);
  Builder builder(module);
  Workgroup workgroup(builder);
  if (needs_masks) {
    WarnOfMasks(module, analysis, diagnostics);
    MaskDivergentCode(builder, workgroup, analysis);
  }
  BroadcastLoads(builder, workgroup, loads);
  if (needs_masks) return Repair::kMasks;
  return loads.empty() ? Repair::kNone : Repair::kBroadcasts;
}

void RefuseFailures(const Module& module, Effects required, Diagnostics& diagnostics) {
  const UniformityAnalysis analysis(module, Precision::kFull, SharedLoads::kDivergent);
  for (const Failure& failure : analysis.failures()) {
    const uint32_t source = module[failure.operation].source;
    if (IsAmong(module, failure, kBarriers)) {
      diagnostics.Unsupported(source, {Describe(module, failure)});
    } else if (IsAmong(module, failure, required)) {
      diagnostics.BadOption(source, {Describe(module, failure)},
                            {"--allow-non-uniform-derivatives keeps it, with WGSL's diagnostic turned off"});
    }
    if (diagnostics.stopped()) return;
  }
}

}  // namespace

void MakeUniform(Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Effect::Barrier, ir::Effect::Derivative, ir::Effect::Subgroup)) return;
  const Effects conditional = FindConditional(module);
  const Effects required = conditional & (options.allow_non_uniform_derivatives ? kBarriers : kCollectives);
  if (required != 0 && Fails(module, {module, Precision::kQuick, SharedLoads::kDivergent}, required)) {
    if ((required & kBarriers) != 0) UseWorkgroupIdOnFlatAxes(module);
    PassUniformInputs(module);
    const Repair repair = (required & kBarriers) != 0 ? RepairBarriers(module, diagnostics) : Repair::kNone;
    // Masks add variables, and passing inputs adds parameters. Either may be more than WGSL allows.
    const auto has_too_many = [](const ir::Function& function) { return function.params.size() > ir::kMaxParams; };
    const bool is_in_doubt = repair == Repair::kMasks || std::ranges::any_of(module.functions, has_too_many);
    if (is_in_doubt && !Verify(module, diagnostics)) return;
    if (repair == Repair::kMasks || required != kBarriers) RefuseFailures(module, required, diagnostics);
    if (diagnostics.checks_itself() && repair == Repair::kBroadcasts &&
        Fails(module, {module, Precision::kFull, SharedLoads::kDivergent}, kBarriers)) {
      diagnostics.Internal(0, {"a barrier is still not uniform after the loads that it needs were broadcast"});
    }
  }
  const Effects tolerated = conditional & ~required;
  if ((tolerated & kDerivatives) != 0 &&
      Fails(module, {module, Precision::kQuick, SharedLoads::kDivergent}, kDerivatives) &&
      Fails(module, {module, Precision::kFull, SharedLoads::kDivergent}, kDerivatives)) {
    module.contents.Add(ir::Feature::kDivergentDerivatives);
  }
  if ((tolerated & Bit(ir::Effect::Subgroup)) != 0) module.contents.Add(ir::Feature::kDivergentSubgroups);
}

}  // namespace tincture::lower
