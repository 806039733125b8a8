// Implements spirv/cfg/cfg.h.
#include "spirv/cfg/cfg.h"

#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kLeaving = 1U << 31;
constexpr uint32_t kWidestSearchedPhi = 35;

}  // namespace

uint32_t Cfg::RefuseLabel(uint32_t label) const {
  r.errors.Invalid({"%", label, " is not a block of this function"});
  return 0;
}

void Cfg::Analyse(const FunctionDef& function) {
  first_ = function.first_block;
  nodes_.clear();
  nodes_.resize(function.block_count);
  if (function.block_count == 1) return;
  stack_.push_back(first_);
  while (!stack_.empty()) {
    const uint32_t block = stack_.back() & ~kLeaving;
    Node& node = nodes_[block - first_];
    if (node.seen) {
      if ((stack_.back() & kLeaving) != 0) node.on_path = false;
      stack_.pop_back();
      continue;
    }
    node.seen = node.on_path = true;
    stack_.back() |= kLeaving;
    r.b.SetSource(r.binary.blocks[block].terminator);
    const Instruction branch = r.binary.At(r.binary.blocks[block].terminator);
    if (branch.op() == SpvOpBranch) CountEdge(block, branch[1]);
    if (branch.op() == SpvOpBranchConditional || branch.op() == SpvOpSwitch) CountEdge(block, branch[2]);
    if (branch.op() == SpvOpBranchConditional) CountEdge(block, branch[3]);
    if (branch.op() != SpvOpSwitch) continue;
    const uint32_t words = SelectorWords(r, branch);
    for (uint32_t i = 3; i < branch.size(); i += words + 1) CountEdge(block, branch[i + words]);
  }
}

void Cfg::CountEdge(uint32_t from, uint32_t label) {
  const uint32_t to = BlockOf(label);
  if (to == 0) return;
  Node& node = nodes_[to - first_];
  if (node.on_path || node.last_predecessor == from) return;
  node.last_predecessor = from;
  ++node.predecessors;
  if (!node.seen) stack_.push_back(to);
}

uint32_t Cfg::Incoming(Instruction phi, uint32_t from_label) {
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
void Cfg::AddPointerAlternative(Instruction phi, uint32_t pointer) {
  const PlaceId alternative = PlaceOf(r, pointer);
  Place choice = {PlaceKind::kTagged, 0, alternative, alternative, {}};
  if (const PlaceId earlier = DefinedPlace(r, phi[2])) {
    choice.other = earlier;
    choice.operand = r.places[choice.other].operand;
    ++choice.operand.id;
    // The first edge is what is left when no tag matches.
    if (choice.operand.id == 1) choice.other = r.places[choice.other].base;
  } else {
    choice.operand.value = r.b.Local(ir::kU32, "pointer_choice");
  }
  r.b.Store(choice.operand.value, r.b.U32(choice.operand.id));
  DefinePlace(r, phi[2], AddPlace(r, choice));
}

void Cfg::StoreEachPhi(uint32_t from_label, const BasicBlock& to) {
  ir::ValueList stores;
  for (uint32_t at = to.first; at < to.terminator; at += r.binary.At(at).size()) {
    const Instruction phi = r.binary.At(at);
    if (phi.op() == SpvOpLine || phi.op() == SpvOpNoLine || phi.op() == SpvOpExtInst) continue;
    if (phi.op() != SpvOpPhi || r.errors.Exhausted()) break;
    r.b.SetSource(at);
    const uint32_t source = Incoming(phi, from_label);
    if (source == 0) r.errors.Invalid({"a phi has no value for the branch from %", from_label});
    if (source == phi[2]) continue;
    const bool is_undefined = r.binary[source].op == SpvOpUndef;
    if (!r.types.HasValues(phi[1]) && IsPlaceType(r, phi[1])) {
      if (r.binary.At(to.merge).op() == SpvOpLoopMerge)
        r.errors.Unsupported({"pointers that change as a loop repeats"});
      if (!is_undefined && r.binary[source].op != SpvOpConstantNull) AddPointerAlternative(phi, source);
      continue;
    }
    if (!r.values.Defined(phi[2])) r.values.Define(phi[2], r.b.Local(r.types.Of(phi[1]), r.binary.Name(phi[2])));
    if (is_undefined) continue;
    const ValueId value = r.values.Of(source);
    stores.push_back(r.values.Defined(phi[2]));
    stores.push_back(value);
  }
  for (size_t i = 0; i < stores.size(); i += 2) r.b.Store(stores[i], stores[i + 1]);
}

}  // namespace tincture::spirv
