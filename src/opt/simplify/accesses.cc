// Implements opt/simplify/accesses.h.
#include "opt/simplify/accesses.h"

#include <algorithm>
#include <utility>

#include "ir/analysis/effects.h"
#include "opt/simplify/fold.h"
#include "opt/temporaries.h"

namespace tincture::opt {

// A pointer parameter that is now passed by value lives on as a local.
void AccessEditor::BeginFunction(Function& function) {
  for (ValueId& param : function.params) {
    if (!VariableOf(param).by_value) continue;
    Inst incoming = module_[param];
    incoming.space = Space::kValue;
    const ValueId local = std::exchange(param, module_.insts.Add(incoming));
    module_[local].op = Op::Local;
    function.locals.push_back(local);
    VariableOf(local).contents = param;
    b_.SetSource(incoming.source);
    if (VariableOf(local).fate == Fate::kKept) b_.Store(local, param);
  }
}

void AccessEditor::EndFunction(Function& function) {
  const auto gone =
      std::ranges::remove_if(function.locals, [&](ValueId local) { return VariableOf(local).fate != Fate::kKept; });
  function.locals.erase(gone.begin(), gone.end());
}

ValueId AccessEditor::Contents(Variable& variable) {
  const Inst& inst = module_[variable.pointer];
  if (!variable.contents && inst.op == Op::Global) variable.contents = module_.GlobalOf(variable.pointer).initializer;
  if (!variable.contents) variable.contents = b_.Zero(inst.type);
  return variable.contents;
}

// A name for what a temporary holds, such as a phi or an `out` argument, reads better on the temporary.
bool AccessEditor::NameSource(const Inst& load, ir::NameId name) {
  if (load.op != Op::Load || module_[load.first()].op != Op::Local || !IsTemporary(module_, load.first())) return false;
  module_[load.first()].name = name;
  return true;
}

void AccessEditor::LendName(Variable& variable) {
  Inst inst = module_[Contents(variable)];
  variable.lends_name = false;
  if (inst.name || inst.op == Op::Zero || inst.op == Op::Override) return;
  inst.name = module_[variable.pointer].name;
  if (NameSource(inst, inst.name)) return;
  // Others may share a constant.
  if (IsConstant(inst.op)) variable.contents = module_.insts.Add(inst);
  module_[variable.contents].name = inst.name;
}

// These two follow a pointer, so they go only as deep as types nest.
ValueId AccessEditor::ReadPath(ValueId whole, ValueId pointer) {
  const Inst step = module_[pointer];
  if (!IsStep(step.op)) return whole;
  const ValueId base = ReadPath(whole, step.first());
  const uint32_t part = ConstantPart(module_, step);
  return part != ir::kUnknownPart ? Extract(b_, base, part) : b_.Emit(Op::Index, step.type, {base, step.second()});
}

ValueId AccessEditor::WritePath(ValueId whole, ValueId pointer, ValueId value) {
  while (IsStep(module_[pointer].op)) {
    const uint32_t part = ConstantPart(module_, module_[pointer]);
    pointer = module_.Arg(pointer, 0);
    value = Insert(b_, ReadPath(whole, pointer), part, value);
  }
  return value;
}

ValueId AccessEditor::ReadVariable(Variable& variable, ValueId pointer) {
  if (variable.lends_name) LendName(variable);
  if (pointer == variable.pointer && variable.contents) return variable.contents;
  return ReadPath(Contents(variable), pointer);
}

// A pointer into a variable that goes is listed no more, but its loads and stores can still follow it.
ValueId AccessEditor::EditStep(ValueId pointer) {
  return VariableOf(module_.Root(pointer)).fate == Fate::kKept ? pointer : ValueId{};
}

ValueId AccessEditor::EditLoad(ValueId load) {
  Inst& inst = module_[load];
  const ValueId pointer = inst.first();
  const ValueId root = module_.Root(pointer);
  if (Variable& variable = VariableOf(root); variable.fate == Fate::kValue) return ReadVariable(variable, pointer);
  if (inst.name && NameSource(inst, inst.name)) inst.name = {};
  lanes_.BeforeLoad(root);
  return load;
}

ValueId AccessEditor::EditStore(ValueId store) {
  const ValueId pointer = module_[store].first();
  const ValueId value = module_[store].second();
  const ValueId root = module_.Root(pointer);
  Variable& variable = VariableOf(root);
  if (variable.fate == Fate::kKept) {
    Inst& stored = module_[value];
    // Slang names each new value of a variable after it.
    if (stored.name && stored.block && module_.Text(stored.name) == module_.Text(module_[root].name)) stored.name = {};
    const auto is_whole = [&](const Inst& each) { return each.space == Space::kFunction && !IsStep(each.op); };
    if (stored.op == Op::Load && is_whole(module_[pointer]) && is_whole(module_[stored.first()])) {
      has_copies_ |= IsTemporary(module_, pointer) || IsTemporary(module_, stored.first());
    }
    lanes_.BeforeStore(store);
    return store;
  }
  if (variable.fate == Fate::kUnread) return {};
  if (variables_.StartsAfresh(store)) variable.contents = b_.Zero(module_.TypeOf(variable.pointer));
  variable.contents = pointer == variable.pointer ? value : WritePath(Contents(variable), pointer, value);
  return {};
}

ValueId AccessEditor::EditCall(ValueId call) {
  lanes_.Flush();
  const Inst inst = module_[call];
  for (uint32_t i = 0; i < inst.arg_count; ++i) {
    const ValueId arg = module_.Arg(inst, i);
    const ValueId param = module_.functions[FunctionId{inst.imm}].params[i];
    if (!IsPointer(module_[arg].space) || IsPointer(module_[param].space)) continue;
    Variable& variable = VariableOf(arg);
    const ValueId value = variable.fate == Fate::kValue ? ReadVariable(variable, arg) : b_.Load(arg);
    module_.Args(module_[call])[i] = value;
  }
  return call;
}

}  // namespace tincture::opt
