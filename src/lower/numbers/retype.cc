// Implements lower/numbers/retype.h.
#include "lower/numbers/retype.h"

#include <algorithm>
#include <vector>

#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

TypeId RetypeStruct(Types& types, TypeId type, const Table<TypeId, TypeId>& new_types) {
  const ir::Type old = types[type];
  std::vector<ir::Member> members(types.Members(type).begin(), types.Members(type).end());
  bool changes = false;
  bool moves = false;
  for (ir::Member& member : members) {
    const TypeId now = new_types[member.type];
    changes |= now != member.type;
    moves |= types[now].size != types[member.type].size || types[now].align != types[member.type].align;
    member.type = now;
  }
  if (!changes) return type;
  return moves ? types.Struct(old.name, members) : types.LaidOutStruct(old.name, members, old.size);
}

// A type's parts come before it.
Table<TypeId, TypeId> FindNewTypes(Types& types, const Retyping& retyping) {
  Table<TypeId, TypeId> new_types(types.size());
  for (TypeId type{1}; type.index < new_types.size(); ++type.index) {
    const ir::Type old = types[type];
    if ((old.flags & retyping.flags) == 0) {
      new_types[type] = type;
    } else if (old.kind == ir::TypeKind::kStruct) {
      new_types[type] = RetypeStruct(types, type, new_types);
    } else if (old.kind == ir::TypeKind::kArray) {
      const TypeId element = new_types[old.element];
      new_types[type] = old.length ? types.OverrideArray(element, old.length) : types.Array(element, old.count);
    } else {
      new_types[type] = type.index < ir::kAtomicI32.index ? retyping.new_type(types, type) : type;
    }
  }
  return new_types;
}

}  // namespace

TypeId WithSingles(Types& types, TypeId type) {
  return IsMatrix(type) ? MatrixOf(WithScalar(types[type].element, kF32), types[type].count) : WithScalar(type, kF32);
}

void Retype(Module& module, const Retyping& retyping, Replace replace) {
  struct OldTypes {
    TypeId result;
    TypeId operand;
  };
  const Table<TypeId, TypeId> new_types = FindNewTypes(module.types, retyping);
  for (ir::Function& function : module.functions) function.result = new_types[function.result];
  if (std::ranges::all_of(module.insts, [&](const Inst& inst) { return new_types[inst.type] == inst.type; })) return;
  Table<ValueId, OldTypes> old(module.pool, 1, module.insts.size());
  for (const Inst& inst : module.insts) {
    old.Add({inst.type, inst.arg_count == 0 ? TypeId{} : module.TypeOf(module.Arg(inst, 0))});
  }
  for (Inst& inst : module.insts) {
    const TypeId type = new_types[inst.type];
    if (type == inst.type || (retyping.spares_buffers && IsBuffer(inst.space))) continue;
    if (retyping.spares_io && inst.space >= ir::Space::kInput) continue;
    if (retyping.mend_constant != nullptr && IsConstant(inst.op) && IsScalar(inst.type)) {
      retyping.mend_constant(module, inst);
    }
    inst.type = type;
    module.contents.Add(module.types[type]);
  }

  ReplaceOperations(module, [&](Builder& b, Operation operation) {
    const OldTypes was = old[operation.value];
    if (new_types[was.result] == was.result && new_types[was.operand] == was.operand) return operation.value;
    operation.type = was.result;
    operation.operand_type = was.operand;
    return replace(b, operation);
  });
}

}  // namespace tincture::lower
