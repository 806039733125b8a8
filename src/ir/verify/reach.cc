// Implements ir/verify/reach.h.
#include "ir/verify/reach.h"

#include <algorithm>
#include <string>
#include <utility>

#include "ir/text/print.h"

namespace tincture::ir {
namespace {

// Entry points are searched one by one only where resources share slots. This keeps that from being quadratic.
constexpr size_t kMaxSearchSteps = size_t{1} << 22;

}  // namespace

ReachRules::ReachRules(const Module& module, Diagnostics& diagnostics)
    : module_(module), diagnostics_(diagnostics), bans_(module.pool, module.functions.size()), resources_(module) {}

void ReachRules::BeginFunction(FunctionId function) {
  function_ = function;
  resources_.BeginFunction(function);
}

void ReachRules::Ban(std::initializer_list<Kind> kinds, Witness witness) {
  for (const Kind kind : kinds) {
    Witness& first = bans_[function_][kind];
    if (!first.what) first = witness;
  }
}

void ReachRules::NoteOperation(ValueId value) {
  const Op op = module_[value].op;
  const Effect effect = Info(op).effect;
  if (op == Op::ImageSample) {
    // Outside fragment shaders it reads level 0, unless the module has derivative groups.
    if (module_.MayHave(Feature::kComputeDerivatives)) Ban({kCompute}, {value, value});
  } else if (op == Op::Discard || op == Op::InterpolateAt) {
    Ban({kVertex, kCompute, kComputeInQuads}, {value, value});
  } else if (effect == Effect::Derivative) {
    Ban({kVertex, kCompute}, {value, value});
  } else if (effect == Effect::Barrier) {
    Ban({kVertex, kFragment}, {value, value});
  }
}

void ReachRules::NoteGlobal(ValueId global, ValueId user) {
  const Inst& inst = module_[global];
  if (inst.space == Space::kWorkgroup) Ban({kVertex, kFragment}, {global, user});
  if (inst.space == Space::kHandle && module_.GlobalOf(global).origin.role == Role::kInputAttachment) {
    Ban({kVertex, kCompute, kComputeInQuads}, {global, user});
  }
  const bool is_final = module_.GlobalOf(global).origin.variable == 0 || module_.MayHave(Feature::kAssignedBindings);
  if ((HasSlot(inst.space) && is_final) || inst.space == Space::kImmediate) {
    resources_.Add(GlobalId{inst.imm});
    if (all_resources_.empty()) all_resources_.reserve(module_.globals.size());
    all_resources_.push_back(global);
  }
}

void ReachRules::NoteCall(FunctionId callee) {
  for (const Kind kind : {kVertex, kFragment, kCompute, kComputeInQuads}) Ban({kind}, bans_[callee][kind]);
  resources_.AddCall(callee);
}

bool ReachRules::VerifyStage(const EntryPoint& entry_point) const {
  const bool has_quads = entry_point.stage == Stage::kCompute && entry_point.HasDerivativeGroup();
  const Witness witness =
      bans_[entry_point.function][has_quads ? kComputeInQuads : static_cast<Kind>(entry_point.stage)];
  if (!witness.what) return true;
  const Inst& what = module_[witness.what];
  const uint32_t source = module_[witness.where].source;
  const std::string subject =
      StrCat({"the ", StageName(entry_point.stage), " shader ", QuotedName(module_, entry_point.name), " uses "});
  if (what.op == Op::Discard) {
    diagnostics_.Invalid(source, {subject, "discard, which is for fragment shaders"});
  } else if (what.op == Op::Global) {
    const std::string_view kind = what.space == Space::kWorkgroup ? "the workgroup variable " : "the input attachment ";
    diagnostics_.Invalid(source, {subject, kind, QuotedName(module_, what.name)});
  } else {
    std::string_view name = Info(what.op).wgsl;
    if (what.op == Op::InterpolateAt) name = "interpolation";
    if (name.empty()) name = what.op == Op::ImageQueryLevel ? "a level-of-detail query" : "an implicit level of detail";
    diagnostics_.Unsupported(source, {subject, name, ", which that stage does not have"});
  }
  return false;
}

size_t ReachRules::FindSharedSlot(PoolVector<ValueId>& resources) const {
  // All immediates compete for one place.
  const auto slot_of = [&](ValueId resource) {
    const Slot slot = module_.GlobalOf(resource).slot;
    return module_[resource].space == Space::kImmediate ? UINT64_MAX : PairKey(slot.group, slot.binding);
  };
  std::ranges::sort(resources, {}, [&](ValueId resource) { return std::pair(slot_of(resource), resource.index); });
  for (size_t i = 1; i < resources.size(); ++i) {
    if (resources[i - 1] != resources[i] && slot_of(resources[i - 1]) == slot_of(resources[i])) return i - 1;
  }
  return resources.size();
}

bool ReachRules::VerifySlots() {
  if (FindSharedSlot(all_resources_) == all_resources_.size()) return true;
  for (const EntryPoint& entry_point : module_.entry_points) {
    PoolVector<ValueId> resources;
    for (const GlobalId id : resources_.From(entry_point.function)) resources.push_back(module_.globals[id].value);
    if (const size_t at = FindSharedSlot(resources); at != resources.size()) {
      const Inst& second = module_[resources[at + 1]];
      const Slot slot = module_.GlobalOf(resources[at]).slot;
      diagnostics_.Unsupported(second.source,
                               {"the entry point ", QuotedName(module_, entry_point.name), " uses both ",
                                QuotedName(module_, module_[resources[at]].name), " and ",
                                QuotedName(module_, second.name), " at group ", slot.group, ", binding ", slot.binding},
                               {"give one of them another binding"});
      return false;
    }
    if (resources_.steps() > kMaxSearchSteps + module_.insts.size()) {
      diagnostics_.Unsupported(0, {"too many entry points share functions that use overlapping bindings"},
                               {"translate each alone with --entry-point"});
      return false;
    }
  }
  return true;
}

bool ReachRules::Verify() {
  bool ok = true;
  for (const EntryPoint& entry_point : module_.entry_points) ok = VerifyStage(entry_point) && ok;
  return VerifySlots() && ok;
}

}  // namespace tincture::ir
