// Makes one of the declarations that both stages of a linked module have.
//
// ShareHandles, ahead of the lowering of resources, so that what either stage does with one decides its form:
// Before: each stage has its own textures and samplers.
// After:  those of one binding and type are one, which an option may call by either name. Storage images stay apart,
//         since a vertex stage may not write, and so do those that options move to different places.
//
// ShareDeclarations, after all lowering:
// Before: each stage has its own structs, constants, resources, private variables and functions.
// After:  those that are alike in name and in every part are one.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ir/analysis/reach.h"
#include "lower/link/passes.h"
#include "lower/resources/choices.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::ValueId;

// All that decides whether two things are alike.
class Likeness {
 public:
  explicit Likeness(const ir::Module& module) : module_(module) {}

  template <class... Words>
  void Add(Words... words) {
    (AppendKey(key_, static_cast<uint32_t>(words)), ...);
  }
  void AddName(ir::NameId name) {
    Add(module_.Text(name).size());
    key_ += module_.Text(name);
  }
  // The first that was alike, which may be this one.
  template <class Key>
  Key FirstOf(StringMap& seen, Key id) const {
    uint32_t& first = seen[key_];
    if (first == 0) first = id.index;
    return Key{first};
  }

 private:
  const ir::Module& module_;
  std::string key_;
};

class DeclarationSharer {
 public:
  explicit DeclarationSharer(ir::Module& module) : module_(module), survivors_(module.insts.size()) {}

  void ShareHandles(const ResourceChoices& choices) {
    for (ir::Global& global : module_.globals) {
      if (module_[global.value].space != Space::kHandle || IsStorageImage(module_.TypeOf(global.value))) continue;
      Likeness likeness = LikenessOf(global, WithoutDepthClaim(global));
      const Choices chosen = choices.For(global.value);
      for (const std::optional<Slot>& to : {chosen.move_to, chosen.sampler_to, chosen.part_to}) {
        likeness.Add(to.has_value(), to.value_or(Slot{}).group, to.value_or(Slot{}).binding);
      }
      const ValueId first = likeness.FirstOf(seen_variables_, global.value);
      if (first == global.value) continue;
      // A handle has no block, so that name is free to be its second one.
      module_.GlobalOf(first).origin.block_name = global.origin.name;
      Retire(global, first);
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

  bool IsStorageImage(TypeId type) const {
    while (module_.types[type].kind == ir::TypeKind::kArray) type = module_.types[type].element;
    return module_.types[type].texture.is_storage();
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
    global.origin = {};
  }

  void ShareFunctions() {
    Table<ir::FunctionId, ir::FunctionId> shared(module_.functions.size());
    numbers_.resize(module_.insts.size());
    StringMap seen;
    for (const ir::FunctionId id : module_.CalleesFirst()) {
      ir::Function& function = module_.functions[id];
      for (ir::FunctionId& callee : function.callees) callee = shared[callee];
      Likeness likeness(module_);
      likeness.AddName(function.name);
      likeness.Add(function.result.index, function.params.size(), function.locals.size());
      next_number_ = 0;
      for (const ValueId param : function.params) AddInst(param, shared, likeness);
      for (const ValueId local : function.locals) AddInst(local, shared, likeness);
      AddBlock(function.body, shared, likeness);
      const bool is_entry = std::ranges::count(module_.entry_points, id, &ir::EntryPoint::function) != 0;
      shared[id] = is_entry ? id : likeness.FirstOf(seen, id);
    }
  }

  void AddBlock(ir::BlockId block, const Table<ir::FunctionId, ir::FunctionId>& shared, Likeness& likeness) {
    likeness.Add(module_.blocks[block].count, module_.blocks[block].is_default, module_.Selectors(block).size());
    for (const uint32_t selector : module_.Selectors(block)) likeness.Add(selector);
    for (const ValueId value : module_.Insts(block)) AddInst(value, shared, likeness);
  }

  // It also points a call at the callee's survivor.
  void AddInst(ValueId value, const Table<ir::FunctionId, ir::FunctionId>& shared, Likeness& likeness) {
    ir::Inst& inst = module_[value];
    numbers_[value] = ++next_number_;
    if (inst.op == Op::Call) inst.imm = shared[ir::FunctionId{inst.imm}].index;
    likeness.Add(inst.op, inst.space, inst.type.index, inst.arg_count, ir::HasBlocks(inst.op) ? 0 : inst.imm);
    for (const ValueId arg : module_.Args(inst))
      likeness.Add(numbers_[arg], numbers_[arg] == 0 ? EqualOf(arg).index : 0);
    if (!ir::HasBlocks(inst.op)) return;
    for (ir::BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
      likeness.Add(1);
      AddBlock(block, shared, likeness);
    }
    likeness.Add(0);
  }

  ir::Module& module_;
  Table<ValueId, ValueId> survivors_;
  NumberMap equal_constants_;  // By constant: the first with its value.
  StringMap seen_variables_;
  Table<ValueId, uint32_t> numbers_;  // Of a function's own values, in order of definition.
  uint32_t next_number_ = 0;
};

bool HasTwoStages(const ir::Module& module) {
  return module.MayHave(ir::Feature::kLinked) && module.entry_points.size() == 2;
}

}  // namespace

void ShareHandles(ir::Module& module, const Options& options) {
  if (HasTwoStages(module)) DeclarationSharer(module).ShareHandles(ResourceChoices(module, options));
}

void ShareDeclarations(ir::Module& module) {
  if (HasTwoStages(module)) DeclarationSharer(module).ShareAll();
}

}  // namespace tincture::lower
