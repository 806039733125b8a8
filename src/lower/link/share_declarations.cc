// Makes one of the declarations that both stages of a linked module have, after all lowering.
//
// Before: each stage has its own structs, constants, resources, private variables and functions.
// After:  those that are alike in name and in every part are one.
#include <algorithm>
#include <vector>

#include "ir/analysis/likeness.h"
#include "ir/analysis/reach.h"
#include "ir/rewrite.h"
#include "lower/link/passes.h"
#include "lower/link/survivors.h"

namespace tincture::lower {
namespace {

using ir::Likeness;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::ValueId;

class DeclarationSharer {
 public:
  explicit DeclarationSharer(ir::Module& module) : module_(module), survivors_(module) {}

  void ShareAll() {
    ShareTypes();
    ShareConstants();
    ShareVariables();
    survivors_.ReplaceUses();
    ShareFunctions();
  }

 private:
  void ShareTypes() {
    ir::Types& types = module_.types;
    Table<TypeId, TypeId> shared(types.size());
    StringMap seen;
    for (TypeId id{1}; id.index < shared.size(); ++id.index) {
      const ir::Type type = types[id];
      shared[id] = id;
      if (type.kind == ir::TypeKind::kArray && !type.length) shared[id] = types.Array(shared[type.element], type.count);
      if (type.kind != ir::TypeKind::kStruct || (type.flags & ir::kUnnameable) != 0) continue;
      std::vector<ir::Member> members(types.Members(id).begin(), types.Members(id).end());
      Likeness likeness(module_);
      likeness.AddName(type.name);
      likeness.Add(type.size);
      bool has_changed = false;
      for (ir::Member& member : members) {
        has_changed |= shared[member.type] != member.type;
        member.type = shared[member.type];
        likeness.AddName(member.name);
        likeness.Add(member.type.index, member.offset);
      }
      if (const TypeId first = likeness.FirstOf(seen, id); first != id) {
        shared[id] = shared[first];
      } else if (has_changed) {
        shared[id] = types.LaidOutStruct(type.name, members, type.size);
      }
    }
    for (ir::Inst& inst : module_.insts) inst.type = shared[inst.type];
    for (ir::Function& function : module_.functions) function.result = shared[function.result];
  }

  // Parts come before what is made of them, nearly always. Where one does not, two stay apart, which is harmless.
  void ShareConstants() {
    StringMap seen;
    for (ValueId id{1}; id.index < module_.insts.size(); ++id.index) {
      const ir::Inst& inst = module_[id];
      if (!ir::IsConstant(inst.op)) continue;
      Likeness likeness(module_);
      likeness.Add(inst.op, inst.type.index, inst.imm);
      for (const ValueId part : module_.Args(inst)) likeness.Add(EqualOf(part).index);
      const ValueId first = likeness.FirstOf(seen, id);
      equal_constants_[id.index] = first.index;
      // Only a table is worth a declaration.
      if (module_.types[inst.type].kind == ir::TypeKind::kArray) survivors_.Note(id, first);
    }
  }

  ValueId EqualOf(ValueId value) const {
    return ir::IsConstant(module_[value].op) && equal_constants_.Find(value.index) != 0
               ? ValueId{equal_constants_.Find(value.index)}
               : value;
  }

  void ShareVariables() {
    ir::Reach<ValueId> reach = ir::FindNamedValues(module_);
    Table<ValueId, ir::Stages> users(module_.insts.size());
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      for (const ValueId value : reach.From(entry_point.function)) users[value] |= ir::StageBit(entry_point.stage);
    }
    for (ir::Global& global : module_.globals) {
      const ir::Inst& variable = module_[global.value];
      if (users[global.value] == 0) continue;
      if (global.origin.role != ir::Role::kNone) ShareResource(global);
      if (variable.space != Space::kPrivate) continue;
      Likeness likeness(module_);
      likeness.Add(variable.space, variable.type.index, EqualOf(global.initializer).index);
      likeness.AddName(variable.name);
      // Each stage has its own instance, but two variables of one stage must stay two.
      const ValueId first = likeness.FirstOf(seen_variables_, global.value);
      if ((users[first] & users[global.value]) != 0) continue;
      users[first] |= users[global.value];
      survivors_.Retire(global, first);
    }
  }

  void ShareResource(ir::Global& global) {
    const ValueId first =
        LikenessOfResource(module_, global, module_.TypeOf(global.value)).FirstOf(seen_variables_, global.value);
    if (first != global.value) survivors_.Retire(global, first);
  }

  void ShareFunctions() {
    Table<ir::FunctionId, ir::FunctionId> shared(module_.functions.size());
    StringMap seen;
    for (const ir::FunctionId id : module_.CalleesFirst()) {
      ir::Function& function = module_.functions[id];
      for (ir::FunctionId& callee : function.callees) callee = shared[callee];
      ir::ForEachInst(module_, function.body, [&](ValueId value) {
        if (module_[value].op == Op::Call) module_[value].imm = shared[ir::FunctionId{module_[value].imm}].index;
      });
      Likeness likeness(module_);
      likeness.AddFunction(function, [&](ValueId outer) { likeness.Add(EqualOf(outer).index); });
      const bool is_entry = std::ranges::count(module_.entry_points, id, &ir::EntryPoint::function) != 0;
      shared[id] = is_entry ? id : likeness.FirstOf(seen, id);
    }
  }

  ir::Module& module_;
  Survivors survivors_;
  NumberMap equal_constants_;  // By constant: the first with its value.
  StringMap seen_variables_;
};

}  // namespace

void ShareDeclarations(ir::Module& module) {
  if (HasTwoStages(module)) DeclarationSharer(module).ShareAll();
}

}  // namespace tincture::lower
