// Implements lower/memory/cell_types.h.
#include "lower/memory/cell_types.h"

#include <bit>
#include <vector>

namespace tincture::lower {

CellTypes::PartId CellTypes::Child(uint64_t key) {
  uint32_t& child = children_[key];
  if (child == 0) child = parts_.Add().index;
  return PartId{child};
}

CellTypes::PartId CellTypes::PartAt(ir::ValueId pointer) {
  const ir::Inst& step = module_[pointer];
  if (!IsStep(step.op)) return Child(PairKey(0, pointer.index));
  const PartId whole = PartAt(step.first());
  const bool is_member = module_.types[module_.TypeOf(step.first())].kind == ir::TypeKind::kStruct;
  return is_member ? Child(PairKey(whole.index, step.imm)) : whole;
}

ir::TypeId CellTypes::TypeOf(ir::ValueId global) {
  in_buffer_ = module_[global].space == ir::Space::kStorage;
  return Retype(module_.TypeOf(global), PartId{children_.Find(PairKey(0, global.index))}, false, false);
}

ir::TypeId CellTypes::Cell(ir::TypeId scalar, const Demand& demand) const {
  const uint32_t size = module_.types[scalar].size;
  if (in_buffer_ && size < 4) return scalar;
  if (size == 8) return declares_atomics_ ? module_.types.Array(ir::kAtomicU32, 2) : scalar;
  if (!declares_atomics_) return scalar == ir::kI32 ? scalar : ir::kU32;
  const bool is_signed =
      demand.compares_signed == demand.compares_unsigned ? scalar == ir::kI32 : demand.compares_signed;
  return is_signed ? ir::kAtomicI32 : ir::kAtomicU32;
}

ir::TypeId CellTypes::Retype(ir::TypeId type, PartId part, bool atomic, bool is_element) {
  const Demand demand = parts_[part];
  atomic |= demand.atomic;
  if (!part && !atomic) return type;
  ir::Types& types = module_.types;
  const ir::Type info = types[type];
  switch (info.kind) {
    case ir::TypeKind::kScalar:
      if (demand.wide) return types.AtomicPair();
      return atomic ? Cell(type, demand) : type;
    case ir::TypeKind::kVector: {
      const ir::TypeId lane = Retype(info.element, part, atomic, false);
      // Stores to one and the same lane cannot undo each other's neighbours.
      if (lane == info.element && std::popcount(demand.stored_lanes) < 2) return type;
      const bool keeps_stride = in_buffer_ && is_element;
      return types.Array(lane, keeps_stride ? types.Stride(type) / types[info.element].size : info.count);
    }
    case ir::TypeKind::kMatrix:
    case ir::TypeKind::kArray: {
      const ir::TypeId element = Retype(info.element, part, atomic, true);
      if (element == info.element) return type;
      return info.length ? types.OverrideArray(element, info.length) : types.Array(element, info.count);
    }
    case ir::TypeKind::kStruct: return RetypeStruct(type, part, atomic);
    default: return type;
  }
}

ir::TypeId CellTypes::RetypeStruct(ir::TypeId type, PartId part, bool atomic) {
  const uint64_t key = PairKey(type.index, in_buffer_ ? 1 : 0);
  if (const ir::TypeId known{part ? 0 : atomic_structs_.Find(key)}) return known;
  ir::Types& types = module_.types;
  PoolVector<ir::Member> members(types.Members(type).begin(), types.Members(type).end(), module_.pool);
  bool changed = false;
  for (uint32_t i = 0; i < members.size(); ++i) {
    const PartId child{part ? children_.Find(PairKey(part.index, i)) : 0};
    const ir::TypeId member = Retype(members[i].type, child, atomic, false);
    changed |= member != members[i].type;
    members[i].type = member;
  }
  const ir::Type old = types[type];
  ir::TypeId result = type;
  if (changed && in_buffer_) {
    result = types.LaidOutStruct(old.name, members, (old.flags & ir::kHasRuntimeArray) != 0 ? 0 : old.size);
  } else if (changed) {
    result = types.Struct(old.name, members);
  }
  if (!part) atomic_structs_[key] = result.index;
  return result;
}

}  // namespace tincture::lower
