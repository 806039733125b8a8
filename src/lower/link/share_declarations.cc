// Makes one of the declarations that both stages of a linked module have.
//
// ShareHandles, ahead of the lowering of resources, so that what either stage does with one decides its form:
// Before: each stage has its own textures and samplers.
// After:  those of one binding and type are one. Storage images stay apart, since a vertex stage may not write, and so
//         do those that options move to different places. An option may call the rest by either stage's name, even
//         where the types differ, as arrays of two lengths do.
//
// ShareSamplers, once arrays of resources are split:
// Before: where the stages give an array of samplers two lengths, each has its own elements.
// After:  they are one, so that a sampler which filters in one stage gets a twin for what it may not in the other.
//
// ShareDeclarations, after all lowering:
// Before: each stage has its own structs, constants, resources, private variables and functions.
// After:  those that are alike in name and in every part are one.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ir/analysis/likeness.h"
#include "ir/analysis/reach.h"
#include "ir/rewrite.h"
#include "lower/link/passes.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"

namespace tincture::lower {
namespace {

using ir::Likeness;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::ValueId;

class DeclarationSharer {
 public:
  explicit DeclarationSharer(ir::Module& module) : module_(module), survivors_(module.insts.size()) {}

  void ShareHandles(const ResourceChoices& choices, bool samplers_only) {
    StringMap seen_descriptors;
    for (ir::Global& global : module_.globals) {
      if (module_[global.value].space != Space::kHandle || ElementOf(global).texture.is_storage()) continue;
      if (samplers_only && !IsSampler(global.origin.role)) continue;
      Likeness variable = LikenessOf(global, WithoutDepthClaim(global));
      Likeness descriptor(module_);
      const ir::Texture shape = ElementOf(global).texture;
      descriptor.Add(global.origin.slot.group, global.origin.slot.binding, IsSampler(global.origin.role), shape.dim,
                     shape.arrayed);
      const Choices chosen = choices.For(global.value);
      for (const std::optional<Slot>& to : {chosen.move_to, chosen.sampler_to, chosen.part_to}) {
        for (Likeness* const likeness : {&variable, &descriptor}) {
          likeness->Add(to.has_value(), to.value_or(Slot{}).group, to.value_or(Slot{}).binding);
        }
      }
      const ValueId first = variable.FirstOf(seen_variables_, global.value);
      const ValueId namesake = descriptor.FirstOf(seen_descriptors, global.value);
      if (first != global.value || namesake != global.value) {
        // A handle has no block, so that name is free to be its second one.
        ir::Origin& other = module_.GlobalOf(first != global.value ? first : namesake).origin;
        other.block_name = global.origin.name;
        global.origin.block_name = other.name;
      }
      if (first != global.value) Retire(global, first);
    }
    ReplaceOperands();
  }

  void ShareAll() {
    ShareTypes();
    ShareConstants();
    ShareVariables();
    ReplaceOperands();
    ShareFunctions();
  }

 private:
  ValueId SurvivorOf(ValueId value) const { return survivors_[value] ? survivors_[value] : value; }

  void ReplaceOperands() {
    for (ir::Inst& inst : module_.insts) module_.ForEachSlot(inst, [&](ValueId& arg) { arg = SurvivorOf(arg); });
  }

  const ir::Type& ElementOf(const ir::Global& handle) const {
    TypeId type = module_.TypeOf(handle.value);
    while (module_.types[type].kind == ir::TypeKind::kArray) type = module_.types[type].element;
    return module_.types[type];
  }

  // One view serves a texture that one stage samples and the other compares with. In an array they may be two views.
  TypeId WithoutDepthClaim(const ir::Global& handle) {
    ir::Type type = module_.types[module_.TypeOf(handle.value)];
    if (!type.texture.depth || handle.is_resource_array) return module_.TypeOf(handle.value);
    type.texture.depth = false;
    return module_.types.TextureOf(type.texture, type.element);
  }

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
    for (ValueId id{1}; id.index < survivors_.size(); ++id.index) {
      const ir::Inst& inst = module_[id];
      if (!ir::IsConstant(inst.op)) continue;
      Likeness likeness(module_);
      likeness.Add(inst.op, inst.type.index, inst.imm);
      for (const ValueId part : module_.Args(inst)) likeness.Add(EqualOf(part).index);
      const ValueId first = likeness.FirstOf(seen, id);
      equal_constants_[id.index] = first.index;
      // Only a table is worth a declaration.
      if (module_.types[inst.type].kind == ir::TypeKind::kArray) survivors_[id] = first;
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
      Retire(global, first);
    }
  }

  Likeness LikenessOf(const ir::Global& global, TypeId type) const {
    const ir::Origin& origin = global.origin;
    Likeness likeness(module_);
    likeness.Add(module_[global.value].space, type.index, global.access, global.slot.group, global.slot.binding,
                 origin.role, origin.slot.group, origin.slot.binding, origin.element, origin.comparison_copy,
                 origin.nearest_copy, origin.hint);
    return likeness;
  }

  void ShareResource(ir::Global& global) {
    const ValueId first = LikenessOf(global, module_.TypeOf(global.value)).FirstOf(seen_variables_, global.value);
    if (first != global.value) Retire(global, first);
  }

  void Retire(ir::Global& global, ValueId survivor) {
    survivors_[global.value] = survivor;
    ir::Global& kept = module_.GlobalOf(survivor);
    kept.may_be_used |= std::exchange(global.may_be_used, false);
    kept.least_size = std::max(kept.least_size, global.least_size);
    kept.origin.uses |= global.origin.uses;
    kept.origin.users.insert(kept.origin.users.end(), global.origin.users.begin(), global.origin.users.end());
    global.origin = {};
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
  Table<ValueId, ValueId> survivors_;
  NumberMap equal_constants_;  // By constant: the first with its value.
  StringMap seen_variables_;
};

bool HasTwoStages(const ir::Module& module) {
  return module.MayHave(ir::Feature::kLinked) && module.entry_points.size() == 2;
}

}  // namespace

void ShareHandles(ir::Module& module, const Options& options) {
  if (HasTwoStages(module)) DeclarationSharer(module).ShareHandles(ResourceChoices(module, options), false);
}

void ShareSamplers(ir::Module& module, const Options& options) {
  const auto is_element = [](const ir::Global& global) {
    return IsSampler(global.origin.role) && global.origin.array_length != 0;
  };
  if (!HasTwoStages(module) || std::ranges::none_of(module.globals, is_element)) return;
  DeclarationSharer(module).ShareHandles(ResourceChoices(module, options), true);
}

void ShareDeclarations(ir::Module& module) {
  if (HasTwoStages(module)) DeclarationSharer(module).ShareAll();
}

}  // namespace tincture::lower
