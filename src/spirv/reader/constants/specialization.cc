// Implements spirv/reader/constants/specialization.h.
#include "spirv/reader/constants/specialization.h"

#include <algorithm>
#include <utility>

#include "ir/evaluate.h"
#include "ir/packing.h"
#include "ir/specialization.h"
#include "spirv/reader/constants/late_arrays.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxGraphSteps = 1U << 22;

bool IsWordOrBool(ir::TypeId type) { return type == ir::kBool || ir::IsInteger32(type); }

}  // namespace

Specialization::Specialization(const Binary& binary, std::span<const OverrideValue> given, ir::Builder& builder,
                               Diagnostics& diagnostics)
    : binary_(binary), b(builder), diagnostics_(diagnostics), graph_(binary, kMaxGraphSteps), states_(graph_.size()) {
  const bool keeps_memory = KeepsMemory(b.module());
  early_arrays_ = keeps_memory ? FindArraysOfLocations(binary) : FindArraysSizedEarly(binary);
  if (graph_.exhausted()) {
    diagnostics.Unsupported(0, {"the specialization constants take more than ", kMaxGraphSteps, " steps to work out"});
    return;
  }
  if (keeps_memory) {
    for (const uint32_t length : FindListedLengths(binary)) {
      if (const TermId term = graph_.Lane(length, 0)) states_[term].is_listed = true;
    }
  }
  ReadLeaves();
  TakeGiven(given);
  for (TermId term{1}; term.index < graph_.size(); ++term.index) Compute(term);
  for (const uint32_t type : early_arrays_) RelyOn(graph_.Lane(binary.Inst(type)[3], 0), "the length of an array");
  for (TermId term{1}; term.index < graph_.size(); ++term.index) Compute(term);
  MarkSizes();
  for (TermId term{1}; term.index < graph_.size(); ++term.index) Declare(term);
}

template <class Visit>
void Specialization::ForEachSharer(TermId leaf, Visit visit) const {
  TermId sharer = leaf;
  do {
    visit(sharer);
    sharer = states_[sharer].next_sharer;
  } while (sharer != leaf);
}

void Specialization::ReadLeaves() {
  NumberMap last_with_id;
  for (TermId term{1}; term.index < graph_.size(); ++term.index) {
    const SpecTerm& leaf = graph_[term];
    if (leaf.op != ir::Op::Override && leaf.op != ir::Op::Constant) continue;
    State& state = states_[term];
    state.bits = LiteralBits(binary_, leaf.id);
    if (leaf.op == ir::Op::Override) state.spec_id = binary_.Decoration(leaf.id, SpvDecorationSpecId);
    state.is_fixed = !state.spec_id;
    state.next_sharer = term;
    if (!state.spec_id) continue;
    const TermId last{std::exchange(last_with_id[PairKey(1, *state.spec_id)], term.index)};
    if (last) std::swap(state.next_sharer, states_[last].next_sharer);
  }
}

// A value that is given by one constant's name goes to all that share its id. Of several, the last counts.
void Specialization::TakeGiven(std::span<const OverrideValue> given) {
  for (TermId leaf{1}; leaf.index < graph_.size() && !given.empty(); ++leaf.index) {
    if (!states_[leaf].spec_id || states_[leaf].is_given) continue;
    const OverrideValue* last = nullptr;
    for (const OverrideValue& each : given) {
      if (ir::KeyMeans(each.key, binary_.Name(graph_[leaf].id), *states_[leaf].spec_id)) last = &each;
    }
    if (last == nullptr) continue;
    ForEachSharer(leaf, [&](TermId sharer) {
      const std::optional<uint64_t> bits = ir::BitsOfNumber(last->value, graph_[sharer].type);
      if (!bits) {
        diagnostics_.BadOption(0, {"the value given for ", binary_.Quote(graph_[sharer].id), " does not fit its type"});
      }
      State& state = states_[sharer];
      state.bits = bits.value_or(0);
      state.is_given = state.is_fixed = state.is_relied_on = true;
      ListFixed(sharer, "");
    });
  }
}

void Specialization::Compute(TermId term) {
  const SpecTerm& node = graph_[term];
  State& state = states_[term];
  state.fits_override = IsWordOrBool(node.type);
  if (!node.operands[0]) return;
  absl::InlinedVector<ir::KnownScalar, 3> operands;
  bool are_known = true;
  bool all_fit = true;
  state.is_fixed = true;
  for (const TermId operand : node.operands) {
    if (!operand) break;
    operands.push_back({graph_[operand].type, states_[operand].bits.value_or(0)});
    are_known &= states_[operand].bits.has_value();
    all_fit &= states_[operand].fits_override;
    state.is_fixed &= states_[operand].is_fixed;
  }
  if (are_known) state.bits = ir::Evaluate(node.op, node.type, operands);
  state.fits_override &= state.bits && (all_fit || state.is_fixed);
}

void Specialization::RelyOn(TermId term, std::string_view purpose) {
  for (std::vector<TermId> pending = {term}; !pending.empty();) {
    const TermId next = pending.back();
    pending.pop_back();
    if (!next || states_[next].is_relied_on) continue;
    pending.insert(pending.end(), graph_[next].operands.begin(), graph_[next].operands.end());
    states_[next].is_relied_on = true;
    if (!states_[next].spec_id) continue;
    ForEachSharer(next, [&](TermId sharer) {
      State& state = states_[sharer];
      state.is_relied_on = true;
      // Code may use the override already, so a pass makes it a constant.
      if (state.value) b.module().overrides[ir::OverrideId{b.module()[state.value].imm}].is_fixed = true;
      state.is_fixed = !state.value;
      ListFixed(sharer, sharer == next ? purpose : "");
    });
  }
}

// With a purpose it also warns.
void Specialization::ListFixed(TermId leaf, std::string_view purpose) {
  const SpecTerm& term = graph_[leaf];
  const State& state = states_[leaf];
  const uint32_t spec_id = state.spec_id.value_or(0);
  b.module().frozen_constants.push_back({b.module().AddName(binary_.Name(term.id)), spec_id,
                                         ir::NumberOfBits(state.bits.value_or(0), term.type), state.is_given,
                                         term.type});
  if (purpose.empty()) return;
  diagnostics_.HostDuty(binary_[term.id].offset,
                        {"specialization constant ", binary_.Quote(term.id), " (id ", spec_id,
                         ") is fixed at its default and cannot be overridden: it gives ", purpose},
                        {"give another value with --overrides ", spec_id, "=VALUE"});
}

void Specialization::RefuseSize(TermId term, std::string_view what) {
  if (std::exchange(has_refused_size_, true)) return;
  constexpr size_t kLongestList = 400;
  Table<TermId, bool> is_needed(term.index + 1);
  is_needed[term] = true;
  std::string names;
  std::string values;
  for (; term && names.size() < kLongestList; --term.index) {
    if (!is_needed[term]) continue;
    for (const TermId operand : graph_[term].operands) is_needed[operand] = true;
    const std::optional<uint32_t> spec_id = states_[term].spec_id;
    if (!spec_id) continue;
    names = StrCat({binary_.Quote(graph_[term].id), " (id ", *spec_id, names.empty() ? ")" : "), ", names});
    values = StrCat({*spec_id, "=VALUE", values.empty() ? "" : ",", values});
  }
  if (names.empty()) return diagnostics_.Invalid(b.source(), {what, " is out of range"});
  diagnostics_.BadOption(b.source(),
                         {what, " is zero or out of range; it follows from specialization constant ", names},
                         {"give a value with --overrides ", values});
}

void Specialization::MarkSize(TermId term) {
  if (!term) return;
  if (states_[term].fits_override) {
    states_[term].is_size = true;
  } else {
    RelyOn(term, "a size by arithmetic that is not of 32 bits");
  }
}

void Specialization::MarkSizes() {
  for (const uint32_t type : binary_.late_arrays) MarkSize(graph_.Lane(binary_.Inst(type)[3], 0));
  for (uint32_t axis = 0; axis < 3; ++axis) MarkSize(graph_.Lane(binary_.workgroup_size, axis));
  for (const uint32_t offset : binary_.execution_modes) {
    const Instruction mode = binary_.At(offset);
    if (mode[2] != SpvExecutionModeLocalSizeId) continue;
    for (const uint32_t id : mode.From(3)) MarkSize(graph_.Lane(id, 0));
  }
  for (TermId term{graph_.size() - 1}; term; --term.index) {
    for (const TermId operand : graph_[term].operands) states_[operand].is_size |= states_[term].is_size;
  }
}

void Specialization::Declare(TermId term) {
  Compute(term);
  const SpecTerm& node = graph_[term];
  State& state = states_[term];
  if (state.is_fixed) return;
  b.SetSource(binary_[node.id].offset);
  if (node.op == ir::Op::Override) return DeclareLeaf(term);
  if (!state.is_size || !node.is_result) return;
  const std::string_view name = binary_.Name(node.id);
  const ir::ValueId expression = Expression(term);
  const bool is_another = b.module()[expression].op == ir::Op::Override;
  state.value =
      is_another ? expression : b.AddOverride(node.type, b.module().AddName(name.empty() ? "size" : name), expression);
}

// Constants that agree in id, type and default cannot be told apart, so they are one override.
void Specialization::DeclareLeaf(TermId leaf) {
  ir::Module& module = b.module();
  const SpecTerm& term = graph_[leaf];
  State& state = states_[leaf];
  uint32_t& first = declared_[PairKey(1, state.spec_id.value_or(0))];
  const TermId twin{first};
  if (twin && graph_[twin].type == term.type && states_[twin].bits == state.bits) {
    state.value = b.Named(states_[twin].value, binary_.Name(term.id));
    return;
  }
  if (!twin) first = leaf.index;
  const ir::ValueId initializer = b.Constant(term.type, state.bits.value_or(0));
  state.value = b.AddOverride(term.type, module.AddName(binary_.Name(term.id)), initializer);
  module.overrides[ir::OverrideId{module[state.value].imm}].spec_id = state.spec_id;
}

// It recurses only through the few steps of one operation, since the results of the others are declared.
ir::ValueId Specialization::Expression(TermId term) {
  const SpecTerm& node = graph_[term];
  if (states_[term].value) return states_[term].value;
  if (states_[term].is_fixed) return b.Constant(node.type, states_[term].bits.value_or(0));
  absl::InlinedVector<ir::ValueId, 3> operands;
  for (const TermId operand : node.operands) {
    if (operand) operands.push_back(Expression(operand));
  }
  return node.op == ir::Op::Convert ? b.Convert(operands[0], node.type) : b.Emit(node.op, node.type, operands);
}

bool Specialization::IsListed(uint32_t array_type) const {
  return states_[graph_.Lane(binary_.Inst(array_type)[3], 0)].is_listed;
}

ir::ValueId Specialization::LateLength(uint32_t array_type) const {
  if (std::ranges::binary_search(early_arrays_, array_type) || IsListed(array_type)) return {};
  const State& length = states_[graph_.Lane(binary_.Inst(array_type)[3], 0)];
  return length.is_size ? length.value : ir::ValueId{};
}

}  // namespace tincture::spirv
