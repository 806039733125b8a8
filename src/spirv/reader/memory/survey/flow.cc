// Implements spirv/reader/memory/survey/flow.h.
#include "spirv/reader/memory/survey/flow.h"

#include <algorithm>

namespace tincture::spirv {
namespace {

bool IsUntypedChain(uint32_t op) {
  return op == kOpUntypedAccessChain || op == kOpUntypedInBoundsAccessChain || op == kOpUntypedPtrAccessChain ||
         op == kOpUntypedInBoundsPtrAccessChain;
}

bool MovesBase(uint32_t op) {
  return op == SpvOpPtrAccessChain || op == SpvOpInBoundsPtrAccessChain || op == kOpUntypedPtrAccessChain ||
         op == kOpUntypedInBoundsPtrAccessChain;
}

}  // namespace

bool IsChain(uint32_t opcode) {
  return opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain || MovesBase(opcode) ||
         IsUntypedChain(opcode);
}

Chain::Chain(Instruction inst) {
  uint32_t word = 3;
  if (IsUntypedChain(inst.op())) base_type = inst[word++];
  base = inst[word++];
  if (MovesBase(inst.op())) element = inst[word++];
  indices = inst.From(word);
}

void PointerFlow::Keep(uint32_t pointer) {
  uint32_t& first = first_kept_[binary_.TypeOf(pointer)];
  kept_.push_back({pointer, first});
  first = static_cast<uint32_t>(kept_.size());
}

void PointerFlow::PushSources(uint32_t id, IdStack& sources) {
  const Def& def = binary_[id];
  const Instruction inst = binary_.At(def.offset);
  switch (def.op) {
    case SpvOpLoad:
    case SpvOpCompositeExtract: return sources.push_back(binary_.IsPointer(def.type) ? def.type : inst[3]);
    case SpvOpFunctionCall: return sources.push_back(def.type);
    case SpvOpSampledImage: sources.push_back(inst[4]); [[fallthrough]];
    case SpvOpBitcast:
    case SpvOpCopyObject:
    case SpvOpImage:
    case SpvOpImageTexelPointer: return sources.push_back(inst[3]);
    case SpvOpSelect: sources.push_back(inst[4]); return sources.push_back(inst[5]);
    case SpvOpPhi:
      for (uint32_t i = 3; i < inst.size(); i += 2) sources.push_back(inst[i]);
      return;
    case SpvOpFunctionParameter: return PushArguments(def.ordinal, sources);
    case SpvOpTypePointer:
    case kOpTypeUntypedPointer:
      for (uint32_t at = first_kept_.Find(id); at != 0; at = kept_[at - 1].next)
        sources.push_back(kept_[at - 1].pointer);
      return;
    default:
      if (IsChain(def.op)) sources.push_back(Chain(inst).base);
  }
}

void PointerFlow::PushArguments(uint32_t param, IdStack& sources) {
  if (first_call_.empty()) {
    first_call_.resize(binary_.functions.size());
    next_call_.resize(binary_.calls.size() + 1);
    for (uint32_t i = 0; i < binary_.calls.size(); ++i) {
      const Instruction call = binary_.At(binary_.calls[i].offset);
      const Def& callee = binary_[call[3]];
      if (callee.op != SpvOpFunction || call.size() != 4 + binary_.functions[callee.ordinal].param_count) continue;
      next_call_[i + 1] = std::exchange(first_call_[callee.ordinal], i + 1);
    }
  }
  const auto owner = std::ranges::upper_bound(binary_.functions, param, {}, &FunctionDef::first_param) - 1;
  for (uint32_t at = first_call_[binary_[owner->id].ordinal]; at != 0; at = next_call_[at]) {
    sources.push_back(binary_.At(binary_.calls[at - 1].offset)[4 + param - owner->first_param]);
  }
}

}  // namespace tincture::spirv
