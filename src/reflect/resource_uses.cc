// Implements reflect/resource_uses.h: each function is scanned once, and an entry point joins the functions that it
// reaches.
#include "reflect/resource_uses.h"

#include <algorithm>
#include <utility>

#include "ir/rewrite.h"

namespace tincture::reflect {

using ir::Op;
using ir::ValueId;

UsageFinder::UsageFinder(const ir::Module& module, uint64_t budget, bool finds_features)
    : module_(module),
      summaries_(module.functions.size()),
      value_visits_(module.insts.size()),
      budget_(budget),
      finds_features_(finds_features) {
  for (const ir::FunctionId function : module.CalleesFirst()) Summarize(function);
  last_summary_visit_ = visit_;
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    for (const ValueId output : entry_point.outputs) type_flags_ |= module.types[module.TypeOf(output)].flags;
  }
}

void UsageFinder::Summarize(ir::FunctionId function) {
  ++visit_;
  const auto is_named = [&](ValueId operand) {
    return module_[operand].op >= Op::Override && module_[operand].op <= Op::Param;
  };
  ir::ForEachInst(module_, module_.functions[function].body, [&](ValueId value) {
    const ir::Inst& inst = module_[value];
    if (finds_features_ || inst.has_long_list() || inst.op == Op::Call || is_named(inst.first()) ||
        is_named(inst.second())) {
      Scan(inst, summaries_[function]);
    }
  });
  if (module_.entry_points.size() > 1) AbsorbCallees(summaries_[function]);
}

// Takes in the callees that use little, so that a call tree over few resources is not walked for each entry point.
void UsageFinder::AbsorbCallees(Summary& summary) {
  constexpr size_t kMaxAbsorbed = 64;
  std::erase_if(summary.callees, [&](ir::FunctionId callee) {
    const Summary& other = summaries_[callee];
    if (!other.callees.empty() || other.usage.values.size() + other.usage.pairs.size() > kMaxAbsorbed) return false;
    for (const ValueId value : other.usage.values) AddValue(value, summary.usage);
    for (const SampledPair pair : other.usage.pairs) {
      if (module_[pair.texture].op == Op::Global && module_[pair.sampler].op == Op::Global)
        AddPair(pair, summary.usage);
    }
    return true;
  });
}

void UsageFinder::Scan(const ir::Inst& inst, Summary& summary) {
  SampledPair pair;
  type_flags_ |= module_.types[inst.type].flags;
  uses_subgroups_ |= ir::Info(inst.op).effect == ir::Effect::Subgroup;
  for (const ValueId arg : module_.Args(inst)) {
    const ir::Inst& operand = module_[arg];
    const ir::Type& type = module_.types[operand.type];
    type_flags_ |= type.flags;
    if (operand.op == Op::Global || operand.op == Op::Override) AddValue(arg, summary.usage);
    if (type.kind == ir::TypeKind::kTexture) pair.texture = arg;
    if (type.kind == ir::TypeKind::kSampler) pair.sampler = arg;
  }
  if (inst.op == Op::Call) {
    ScanCall(inst, summary);
  } else if (pair.texture && pair.sampler) {
    AddPair(pair, summary.usage);
  }
}

void UsageFinder::ScanCall(const ir::Inst& call, Summary& summary) {
  const ir::FunctionId callee{call.imm};
  summary.callees.push_back(callee);
  const std::span<const ValueId> params = module_.functions[callee].params;
  const auto passed = [&](ValueId handle) {
    const auto index = static_cast<uint32_t>(std::find(params.begin(), params.end(), handle) - params.begin());
    return index < call.arg_count ? module_.Arg(call, index) : handle;
  };
  for (const SampledPair pair : summaries_[callee].usage.pairs) {
    Spend(1 + (params.size() / 8));
    if (exhausted()) return;
    if (module_[pair.texture].op == Op::Param || module_[pair.sampler].op == Op::Param) {
      AddPair({passed(pair.texture), passed(pair.sampler)}, summary.usage);
    }
  }
}

void UsageFinder::AddValue(ValueId value, Usage& usage) {
  if (std::exchange(value_visits_[value], visit_) != visit_) usage.values.push_back(value);
}

void UsageFinder::AddPair(SampledPair pair, Usage& usage) {
  uint32_t& visit = pair_visits_[PairKey(pair.texture.index, pair.sampler.index)];
  if (std::exchange(visit, visit_) != visit_) usage.pairs.push_back(pair);
}

// The list is its own work queue. The instructions of initializers pass through it.
void UsageFinder::AddSizeSources(Usage& usage) {
  size_t kept = 0;
  for (size_t i = 0; i < usage.values.size(); ++i) {
    const ValueId value = usage.values[i];
    const ir::Inst& inst = module_[value];
    if (const ValueId length = module_.types[inst.type].length) AddValue(length, usage);
    if (inst.op == Op::Override) AddValue(module_.overrides[ir::OverrideId{inst.imm}].initializer, usage);
    for (const ValueId arg : module_.Args(inst)) AddValue(arg, usage);
    if (inst.op == Op::Global || inst.op == Op::Override) usage.values[kept++] = value;
  }
  Spend(usage.values.size());
  usage.values.resize(kept);
}

Usage UsageFinder::Find(const ir::EntryPoint& entry_point) {
  ++visit_;
  Usage usage;
  std::vector<ir::FunctionId> reached = {entry_point.function};
  while (!reached.empty() && !exhausted()) {
    const Summary& summary = summaries_[reached.back()];
    reached.pop_back();
    Spend(1 + summary.usage.values.size() + summary.usage.pairs.size() + summary.callees.size());
    for (const ValueId value : summary.usage.values) AddValue(value, usage);
    for (const SampledPair pair : summary.usage.pairs) {
      if (module_[pair.texture].op == Op::Global && module_[pair.sampler].op == Op::Global) AddPair(pair, usage);
    }
    for (const ir::FunctionId callee : summary.callees) {
      if (std::exchange(summaries_[callee].visit, visit_) != visit_) reached.push_back(callee);
    }
  }
  for (const ValueId output : entry_point.outputs) AddValue(output, usage);
  for (const ValueId size : entry_point.workgroup_size) AddValue(size, usage);
  AddSizeSources(usage);
  return usage;
}

}  // namespace tincture::reflect
