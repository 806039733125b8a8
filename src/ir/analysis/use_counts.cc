// Implements ir/analysis/use_counts.h. Uses follow definitions, so a count is final when the sweep reaches its value.
#include "ir/analysis/use_counts.h"

#include <algorithm>

namespace tincture::ir {

UseCounts::UseCounts(const Module& module)
    : module_(module),
      counts_(module.pool, module.insts.size()),
      own_uses_(module.pool, module.globals.size()),
      is_called_(module.pool, module.functions.size()),
      functions_(module.CalleesFirst()) {
  counts_[ValueId{}] = 1;  // So that a missing operand, initializer or length is never met as a leaf.
  for (const EntryPoint& entry_point : module.entry_points) CountEntryPoint(entry_point);
  for (size_t i = functions_.size(); i-- > 0;) {
    if (is_called_[functions_[i]]) CountBlock(module.functions[functions_[i]].body);
  }
  for (const EntryPoint& entry_point : module.entry_points) is_called_[entry_point.function] = true;
  const auto unused = std::ranges::remove_if(functions_, [&](FunctionId function) { return !is_called_[function]; });
  functions_.erase(unused.begin(), unused.end());

  // An initializer names only earlier overrides.
  for (OverrideId id{module.overrides.size() - 1}; id; --id.index) {
    const Override& item = module.overrides[id];
    if (item.spec_id) Use(item.value);
    if (counts_[item.value] != 0) UseInitializer(item.initializer);
  }
}

void UseCounts::MeetLeaf(ValueId leaf) {
  const Op op = module_[leaf].op;
  if (op == Op::Global || op == Op::Composite) UseParts(leaf);
  leaves_.push_back(leaf);
}

// It recurses as deep as types nest.
void UseCounts::UseParts(ValueId leaf) {
  const Inst& inst = module_[leaf];
  if (inst.op == Op::Global) {
    Use(module_.GlobalOf(leaf).initializer);
    Use(module_.types[inst.type].length);
  } else {
    for (const ValueId part : module_.Args(inst)) Use(part);
  }
}

// The verifier bounds the depth of an initializer.
void UseCounts::UseInitializer(ValueId value) {
  Use(value);
  if (IsLeaf(module_[value].op) || counts_[value] != 1) return;
  for (const ValueId arg : module_.Args(module_[value])) UseInitializer(arg);
}

void UseCounts::CountEntryPoint(const EntryPoint& entry_point) {
  for (const ValueId size : entry_point.workgroup_size) Use(size);
  const auto for_each_listed = [&](auto visit) {
    for (const ValueId input : entry_point.inputs) visit(own_uses_[GlobalId{module_[input].imm}], counts_[input]);
    for (const ValueId output : entry_point.outputs) visit(own_uses_[GlobalId{module_[output].imm}], counts_[output]);
  };
  for_each_listed([](uint32_t& own, uint32_t before) { own -= before; });
  CountBlock(module_.functions[entry_point.function].body);
  for_each_listed([](uint32_t& own, uint32_t after) { own += after; });
}

void UseCounts::CountBlock(BlockId block) {
  const std::span<const ValueId> insts = module_.Insts(block);
  for (size_t i = insts.size(); i-- > 0;) {
    const Inst& inst = module_[insts[i]];
    const uint32_t uses = counts_[insts[i]];
    if (uses == 0 && !HasSideEffect(inst)) continue;
    const uint32_t count = IsPointer(inst.space) ? std::min(uses, kManyUses) : 1;
    if (inst.has_long_list()) {
      for (const ValueId arg : module_.Args(inst)) Use(arg, count);
    } else {
      Use(inst.first(), count);
      Use(inst.second(), count);
    }
    if (inst.op <= Op::Call) CountInside(inst);
  }
}

void UseCounts::CountInside(const Inst& inst) {
  if (inst.op == Op::Call) {
    is_called_[FunctionId{inst.imm}] = true;
  } else if (inst.op == Op::Loop) {
    CountBlock(module_.SecondBlock(inst));
    CountBlock(Module::FirstBlock(inst));
  } else if (HasBlocks(inst.op)) {
    for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) CountBlock(arm);
  }
}

}  // namespace tincture::ir
