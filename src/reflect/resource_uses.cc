// Implements reflect/resource_uses.h: one sweep describes each function to ir::Reach.
#include "reflect/resource_uses.h"

#include <algorithm>
#include <utility>

#include "ir/packing.h"
#include "ir/rewrite.h"

namespace tincture::reflect {

using ir::Op;
using ir::ValueId;

UsageFinder::UsageFinder(const ir::Module& module, uint64_t budget)
    : module_(module),
      values_(module),
      global_pairs_(module),
      open_pairs_(module.pool, module.functions.size()),
      value_visits_(module.pool, module.insts.size()),
      budget_(budget) {
  for (const ir::FunctionId function : module.CalleesFirst()) {
    values_.BeginFunction(function);
    global_pairs_.BeginFunction(function);
    ir::ForEachInst(module, module.functions[function].body, [&](ValueId value) { Scan(function, module[value]); });
  }
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    for (const ValueId output : entry_point.outputs) type_flags_ |= module.types[module.TypeOf(output)].flags;
  }
}

void UsageFinder::Scan(ir::FunctionId function, const ir::Inst& inst) {
  SampledPair pair;
  type_flags_ |= module_.types[inst.type].flags;
  uses_subgroups_ |= ir::Info(inst.op).effect == ir::Effect::Subgroup;
  for (const ValueId arg : module_.Args(inst)) {
    const ir::Inst& operand = module_[arg];
    const ir::Type& type = module_.types[operand.type];
    type_flags_ |= type.flags;
    if (operand.op == Op::Global || operand.op == Op::Override) values_.Add(arg);
    if (type.kind == ir::TypeKind::kTexture) pair.texture = arg;
    if (type.kind == ir::TypeKind::kSampler) pair.sampler = arg;
  }
  if (inst.op == Op::Call) {
    ScanCall(function, inst);
  } else if (pair.texture && pair.sampler) {
    AddPair(function, pair);
  }
}

void UsageFinder::ScanCall(ir::FunctionId function, const ir::Inst& call) {
  const ir::FunctionId callee{call.imm};
  values_.AddCall(callee);
  global_pairs_.AddCall(callee);
  const std::span<const ValueId> params = module_.functions[callee].params;
  const auto passed = [&](ValueId handle) {
    const auto index = static_cast<uint32_t>(std::ranges::find(params, handle) - params.begin());
    return index < call.arg_count ? module_.Arg(call, index) : handle;
  };
  for (const SampledPair pair : open_pairs_[callee]) {
    Spend(1 + (params.size() / 8));
    if (exhausted()) return;
    AddPair(function, {passed(pair.texture), passed(pair.sampler)});
  }
}

void UsageFinder::AddPair(ir::FunctionId function, SampledPair pair) {
  uint32_t& id = pair_ids_[PairKey(pair.texture.index, pair.sampler.index)];
  const bool is_new = id == 0;
  if (is_new) id = pairs_.Add(pair).index;
  if (module_[pair.texture].op == Op::Global && module_[pair.sampler].op == Op::Global) {
    global_pairs_.Add(PairId{id});
  } else if (is_new) {  // A Param belongs to one function.
    open_pairs_[function].push_back(pair);
  }
}

void UsageFinder::AddValue(ValueId value, Usage& usage) {
  if (std::exchange(value_visits_[value], visit_) != visit_) usage.values.push_back(value);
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
  for (const ValueId value : values_.From(entry_point.function)) AddValue(value, usage);
  for (const PairId pair : global_pairs_.From(entry_point.function)) usage.pairs.push_back(pairs_[pair]);
  for (const ValueId output : entry_point.outputs) AddValue(output, usage);
  for (const ValueId size : entry_point.workgroup_size) AddValue(size, usage);
  if (KeepsMemory(module_) && module_.MayHave(ir::kHasOverrideArray)) {
    // Any part of any value may have such a length, and a host may set a constant that a stage does not use.
    for (ir::TypeId type{1}; type.index < module_.types.size(); ++type.index)
      AddValue(module_.types[type].length, usage);
    Spend(module_.types.size());
  }
  AddSizeSources(usage);
  return usage;
}

}  // namespace tincture::reflect
