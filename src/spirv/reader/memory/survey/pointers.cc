// The part of the survey that only a module with variable or untyped pointers needs: which variables must be words.
#include <algorithm>
#include <utility>

#include "spirv/reader/memory/survey/uses.h"

namespace tincture::spirv {

bool VariableUses::MayHaveVariablePointers() const {
  constexpr uint32_t kUntypedPointers = 4473;  // It also allows OpCopyMemorySized.
  for (uint32_t at = kHeaderWords; at < binary_.words.size() && binary_.At(at).op() == SpvOpCapability;
       at += binary_.At(at).size()) {
    const uint32_t capability = binary_.At(at)[1];
    if (capability == SpvCapabilityVariablePointers || capability == SpvCapabilityVariablePointersStorageBuffer ||
        capability == kUntypedPointers) {
      return true;
    }
  }
  return binary_.has_untyped_pointers;
}

void VariableUses::SurveyPointers() {
  const auto for_each_instruction = [&](auto visit) {
    for (const BasicBlock& block : binary_.blocks) {
      for (uint32_t at = block.first; at != 0 && at <= block.terminator; at += binary_.At(at).size()) {
        visit(block, binary_.At(at));
      }
    }
  };
  // All that is kept must be known before any bit is passed on.
  IdStack kept;
  for_each_instruction([&](const BasicBlock&, Instruction inst) { FindKept(inst, kept); });
  for (const uint32_t variable : binary_.variables) {
    FindKept(binary_.Inst(variable), kept);
    if (binary_.Inst(variable).op() == kOpUntypedVariable) usage_[variable] |= kInWords;
  }
  for (const uint32_t pointer : kept) flow_.Keep(pointer);
  for (const uint32_t pointer : kept) Mark(pointer, kInWords | kAsValue);
  for_each_instruction([&](const BasicBlock& block, Instruction inst) { SurveyPointerUse(block, inst); });
}

void VariableUses::FindKept(Instruction inst, IdStack& kept) const {
  std::span<const uint32_t> operands;
  switch (inst.op()) {
    case SpvOpReturnValue: operands = inst.From(1); break;
    case SpvOpStore: operands = inst.From(2); break;
    case SpvOpVariable: operands = inst.From(4); break;
    case SpvOpCompositeInsert:
    case SpvOpCompositeConstruct:
    case kOpCompositeConstructReplicate: operands = inst.From(3); break;
    default: return;
  }
  for (const uint32_t id : operands) {
    if (binary_.IsPointer(binary_.TypeOf(id))) kept.push_back(id);
    if (inst.op() != SpvOpCompositeConstruct) return;
  }
}

void VariableUses::SurveyPointerUse(const BasicBlock& block, Instruction inst) {
  switch (inst.op()) {
    case SpvOpPhi:
      if (binary_.IsPointer(inst[1]) && binary_.At(block.merge).op() == SpvOpLoopMerge)
        Mark(inst[2], kInWords | kAsValue);
      return;
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff: Mark(inst[3], kInWords | kAsValue); return Mark(inst[4], kInWords | kAsValue);
    case SpvOpCopyMemorySized: Mark(inst[1], kInWords | kWritten); return Mark(inst[2], kInWords);
    case SpvOpBitcast:
      if (binary_.IsPointer(inst[1])) Mark(inst[3], kInWords);
      return;
    default: break;
  }
  if (!IsChain(inst.op())) return;
  const Chain chain(inst);
  if (chain.base_type != 0) Mark(chain.base, kInWords);
  const bool stays = binary_[chain.element].op == SpvOpConstant && binary_.Inst(chain.element)[3] == 0;
  if (chain.element != 0 && !stays) SurveyDisplaced(chain.base);
}

// A pointer to an element of an array can be moved by adding to its index. Any other must be an offset in words.
void VariableUses::SurveyDisplaced(uint32_t pointer) {
  for (IdStack pending = {pointer}; !pending.empty();) {
    const uint32_t id = pending.back();
    pending.pop_back();
    const Instruction inst = binary_.Inst(id);
    if (binary_[id].offset == 0 || (usage_[id] & kDisplaced) != 0) continue;
    usage_[id] |= kDisplaced;
    const bool is_same_element = inst.op() == SpvOpFunctionParameter || inst.op() == SpvOpCopyObject ||
                                 (IsChain(inst.op()) && Chain(inst).indices.empty());
    if (is_same_element) {
      flow_.PushSources(id, pending);
    } else if (!IsChain(inst.op()) || !IsElement(inst)) {
      Mark(id, kInWords);
    }
  }
}

// Whether a chain ends in an array whose stride is that of its result.
bool VariableUses::IsElement(Instruction inst) const {
  const Chain chain(inst);
  uint32_t type = binary_.Pointee(binary_.TypeOf(chain.base));
  for (const uint32_t index : chain.indices.first(chain.indices.size() - 1)) {
    const uint32_t member = binary_[type].op == SpvOpTypeStruct ? binary_.Inst(index)[3] : 0;
    type = member < binary_.Inst(type).size() ? binary_.Inst(type)[2 + member] : 0;
  }
  if (binary_[type].op != SpvOpTypeArray && binary_[type].op != SpvOpTypeRuntimeArray) return false;
  const std::optional<uint32_t> array_stride = binary_.Decoration(type, SpvDecorationArrayStride);
  const std::optional<uint32_t> pointer_stride = binary_.Decoration(inst[1], SpvDecorationArrayStride);
  return !array_stride || !pointer_stride || array_stride == pointer_stride;
}

std::optional<IdStack> VariableUses::VariablesUnder(uint32_t pointer) {
  // Many searches over much shared code cost their product.
  constexpr uint64_t kMaxSteps = 1U << 24;
  IdStack variables;
  ++searches_;
  for (IdStack pending = {pointer}; !pending.empty();) {
    const uint32_t id = pending.back();
    pending.pop_back();
    if (++search_steps_ > kMaxSteps) return std::nullopt;
    if (std::exchange(last_search_[id], searches_) == searches_) continue;
    if (binary_[id].op == SpvOpVariable && binary_[id].offset < binary_.first_function) variables.push_back(id);
    flow_.PushSources(id, pending);
  }
  std::ranges::sort(variables);
  return variables;
}

}  // namespace tincture::spirv
