// Implements lower/interface/variables.h.
#include "lower/interface/variables.h"

#include <utility>
#include <vector>

#include "base/text.h"
#include "ir/rewrite.h"

namespace tincture::lower {
namespace {

// The part of `whole` that a pointer names in its root.
ir::ValueId FollowSteps(ir::Builder& b, ir::ValueId pointer, ir::ValueId whole) {
  const ir::Inst step = b.module()[pointer];
  if (!ir::IsStep(step.op)) return whole;
  const ir::ValueId base = FollowSteps(b, step.first(), whole);
  return step.op == ir::Op::Member ? b.Part(base, step.imm) : b.Index(base, step.second());
}

}  // namespace

std::string NameInBrackets(const ir::Module& module, ir::ValueId builtin) {
  const std::string_view name = module.Text(module[builtin].name);
  const bool is_ours = name.empty() || name == ir::BuiltinName(module.GlobalOf(builtin).io.builtin);
  return is_ours ? "" : StrCat({" ('", name, "')"});
}

void Unlist(ir::Module& module, ir::ValueId variable) {
  for (ir::EntryPoint& entry_point : module.entry_points) {
    std::erase(module[variable].space == ir::Space::kInput ? entry_point.inputs : entry_point.outputs, variable);
  }
}

void SetPrivate(ir::Module& module, ir::ValueId variable) {
  module[variable].space = ir::Space::kPrivate;
  module.GlobalOf(variable).io = {};
}

void UpdatePointerSpaces(ir::Module& module) {
  for (ir::Inst& inst : module.insts) {
    const bool was_io = inst.space == ir::Space::kInput || inst.space == ir::Space::kOutput;
    if (was_io && ir::IsStep(inst.op)) inst.space = module[module.Root(inst.first())].space;
  }
}

void ReplaceInput(ir::Module& module, ir::ValueId input,
                  absl::FunctionRef<ir::ValueId(ir::Builder&, uint32_t flags)> value) {
  Unlist(module, input);
  if (!std::exchange(module.GlobalOf(input).may_be_used, false)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId id) {
    const ir::Inst inst = module[id];
    if ((inst.op != ir::Op::Load && !ir::IsStep(inst.op)) || module.Root(inst.first()) != input) return id;
    if (inst.op != ir::Op::Load) return ir::ValueId{};
    return FollowSteps(b, inst.first(), value(b, inst.imm));
  });
}

PrivateTwins::PrivateTwins(ir::Builder& b, std::span<const ir::ValueId> variables)
    : module_(b.module()), entries_(module_.globals.size() + variables.size()), originals_(entries_.size()) {
  for (const ir::ValueId variable : variables) {
    if (Of(variable)) continue;
    b.SetSource(module_[variable].source);
    const ir::ValueId twin = b.AddGlobal(ir::Space::kPrivate, b.TypeOf(variable), module_[variable].name);
    entries_[KeyOf(variable)].twin = twin;
    originals_[KeyOf(twin)] = KeyOf(variable);
  }
  for (const ir::FunctionId function : module_.CalleesFirst()) {
    ir::ForEachInst(module_, module_.functions[function].body, [&](ir::ValueId value) { Redirect(module_[value]); });
  }
}

ir::GlobalId PrivateTwins::KeyOf(ir::ValueId value) const {
  const ir::Inst& inst = module_[value];
  return ir::GlobalId{inst.op == ir::Op::Global && inst.imm < entries_.size() ? inst.imm : 0};
}

// Only the first operand of these instructions can point into an input or an output.
void PrivateTwins::Redirect(ir::Inst& inst) {
  if (inst.op != ir::Op::Load && inst.op != ir::Op::Store && !ir::IsStep(inst.op)) return;
  if (const ir::ValueId twin = Of(inst.first())) inst.slots[0] = twin;
  const ir::GlobalId original = originals_[KeyOf(module_.Root(inst.first()))];
  if (!original) return;
  if (ir::IsStep(inst.op)) inst.space = ir::Space::kPrivate;
  if (inst.op == ir::Op::Load) entries_[original].load_flags |= std::exchange(inst.imm, 0);
}

}  // namespace tincture::lower
