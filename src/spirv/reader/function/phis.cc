// Implements spirv/reader/function/phis.h.
#include "spirv/reader/function/phis.h"

#include <utility>

namespace tincture::spirv {
namespace {

constexpr uint32_t kWidestSearchedPhi = 35;

}  // namespace

uint32_t Phis::Incoming(Instruction phi, uint32_t from_label) {
  if (phi.size() <= kWidestSearchedPhi) {
    for (uint32_t i = 3; i < phi.size(); i += 2) {
      if (phi[i + 1] == from_label) return phi[i];
    }
    return 0;
  }
  if (std::exchange(wide_phis_[PairKey(phi[2], 0)], 1) == 0) {
    for (uint32_t i = 3; i + 1 < phi.size(); i += 2) wide_phis_[PairKey(phi[2], phi[i + 1])] = phi[i];
  }
  return wide_phis_.Find(PairKey(phi[2], from_label));
}

// Each edge adds an alternative to the phi's place, and stores its number in the tag.
void Phis::AddPointerAlternative(Instruction phi, uint32_t pointer) {
  const PlaceId alternative = places_.Of(pointer);
  Place choice = {PlaceKind::kTagged, false, 0, alternative, alternative, {}};
  if (const PlaceId earlier = places_.Defined(phi[2])) {
    choice.other = earlier;
    choice.operand = places_[choice.other].operand;
    ++choice.operand.id;
    // The first edge is what is left when no tag matches.
    if (choice.operand.id == 1) choice.other = places_[choice.other].base;
  } else {
    choice.operand.value = r.b.Local(ir::kU32, "pointer_choice");
  }
  r.b.Store(choice.operand.value, r.b.U32(choice.operand.id));
  places_.Define(phi[2], places_.Add(choice));
}

void Phis::StoreEach(const BasicBlock& from, const BasicBlock& to) {
  ir::ValueList stores;
  // The stores happen at the branch, which is also what has a line. One that the verifier will refuse is the phi's.
  uint32_t stored_at = from.terminator;
  for (uint32_t at = to.first; at < to.terminator; at += r.binary.At(at).size()) {
    const Instruction phi = r.binary.At(at);
    if (phi.op() == SpvOpLine || phi.op() == SpvOpNoLine || phi.op() == SpvOpExtInst) continue;
    if (phi.op() != SpvOpPhi || r.errors.Exhausted()) break;
    r.b.SetSource(at);
    const uint32_t source = Incoming(phi, from.label);
    if (source == 0) r.errors.Invalid({"a phi has no value for the branch from %", from.label});
    if (source == phi[2]) continue;
    const bool is_undefined = r.binary[source].op == SpvOpUndef;
    if (places_.IsResult(phi)) {
      if (r.binary.At(to.merge).op() == SpvOpLoopMerge)
        r.errors.Unsupported({"textures, samplers or plain pointers that change as a loop repeats"});
      if (!is_undefined && r.binary[source].op != SpvOpConstantNull) AddPointerAlternative(phi, source);
      continue;
    }
    if (!r.values.Defined(phi[2])) r.values.Define(phi[2], r.b.Local(r.types.Of(phi[1]), r.binary.Name(phi[2])));
    if (is_undefined) continue;
    const ValueId value = r.values.Of(source);
    stores.push_back(r.values.Defined(phi[2]));
    stores.push_back(value);
    if (r.binary.TypeOf(source) != phi[1]) stored_at = at;
  }
  r.b.SetSource(stored_at);
  for (size_t i = 0; i < stores.size(); i += 2) r.b.Store(stores[i], stores[i + 1]);
}

}  // namespace tincture::spirv
