// Implements lower/link/stage_editor.h.
#include "lower/link/stage_editor.h"

#include <algorithm>

#include "ir/entry_edits.h"
#include "lower/interface/variables.h"

namespace tincture::lower {

using ir::Space;
using ir::ValueId;

ir::EntryPoint* LinkedStage(ir::Module& module, ir::Stage stage) {
  if (!module.MayHave(ir::Feature::kLinked)) return nullptr;
  const auto found = std::ranges::find(module.entry_points, stage, &ir::EntryPoint::stage);
  return found == module.entry_points.end() ? nullptr : &*found;
}

ir::Interpolation InterpolationOf(const ir::Module& module, ValueId varying) {
  return ir::IsInteger(module.TypeOf(varying)) ? ir::Interpolation::kFlat : module.GlobalOf(varying).io.interpolation;
}

ValueId Resized(ir::Builder& b, ValueId value, uint32_t lanes) {
  const ir::TypeId scalar = ir::ScalarOf(b.TypeOf(value));
  const uint32_t old_lanes = ir::Lanes(b.TypeOf(value));
  if (lanes <= old_lanes) return b.Slice(value, 0, lanes);
  ir::ValueList parts = {value};
  for (uint32_t lane = old_lanes; lane < lanes; ++lane) parts.push_back(b.Number(scalar, lane == 3 ? 1 : 0));
  return b.Construct(ir::VectorOf(scalar, lanes), parts);
}

ValueId StageEditor::AddVariable(Space space, ir::TypeId type, ir::NameId name, const ir::Io& io) {
  const ValueId variable = b_.AddGlobal(space, type, name);
  module().GlobalOf(variable).io = io;
  return variable;
}

ValueId StageEditor::AddInput(ir::TypeId type, ir::NameId name, const ir::Io& io) {
  return entry_point_.inputs.emplace_back(AddVariable(Space::kInput, type, name, io));
}

ValueId StageEditor::AddOutput(ir::TypeId type, ir::NameId name, const ir::Io& io) {
  return entry_point_.outputs.emplace_back(AddVariable(Space::kOutput, type, name, io));
}

void StageEditor::MakePrivate(ValueId variable) {
  SetPrivate(module(), variable);
  has_new_privates_ = true;
}

ValueId StageEditor::TakeBuiltin(ir::Builtin builtin, Space space) {
  const ValueId variable = ir::FindBuiltin(module(), ListOf(space), builtin);
  if (variable) MakePrivate(variable);
  return variable;
}

ValueId StageEditor::NeedBuiltin(ir::Builtin builtin, Space space) {
  ValueId variable = ir::FindBuiltin(module(), ListOf(space), builtin);
  if (!variable) variable = ListOf(space).emplace_back(ir::AddBuiltin(b_, builtin, space));
  module().GlobalOf(variable).may_be_used = true;
  return variable;
}

ValueId StageEditor::Replace(ValueId variable, ir::TypeId type) {
  const ir::Inst old = module()[variable];
  const ir::Io io = module().GlobalOf(variable).io;
  b_.SetSource(old.source);
  const ValueId replacement = AddVariable(old.space, type, old.name, io);
  replacements_[variable.index] = replacement.index;
  MakePrivate(variable);
  return replacement;
}

ValueId StageEditor::ResizeOutput(ValueId output, uint32_t lanes) {
  const ValueId resized = Replace(output, ir::VectorOf(ir::ScalarOf(module().TypeOf(output)), lanes));
  AtExits([=](ir::Builder& b) { b.Store(resized, Resized(b, b.Load(output), lanes)); });
  return resized;
}

void StageEditor::Finish() {
  ir::Module& edited = module();
  if (has_new_privates_) {
    for (PoolVector<ValueId>* const list : {&entry_point_.inputs, &entry_point_.outputs}) {
      for (ValueId& variable : *list) {
        while (const uint32_t replacement = replacements_.Find(variable.index)) variable = {replacement};
      }
      std::erase_if(*list, [&](ValueId variable) { return edited[variable].space == Space::kPrivate; });
    }
    UpdatePointerSpaces(edited);
  }
  if (!at_entry_.empty()) {
    ir::AtEntry(b_, entry_point_,
                [&] { std::for_each(at_entry_.rbegin(), at_entry_.rend(), [&](Code& code) { code(b_); }); });
  }
  if (!at_exits_.empty()) {
    ir::AtExits(b_, entry_point_, [&] {
      for (const Code& code : at_exits_) code(b_);
    });
  }
}

}  // namespace tincture::lower
