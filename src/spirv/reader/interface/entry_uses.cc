// Implements spirv/reader/interface/entry_uses.h with a walk of the call graph from each entry point.
#include "spirv/reader/interface/entry_uses.h"

#include <algorithm>
#include <span>
#include <utility>

namespace tincture::spirv {
namespace {

// The operands that may name a variable or a function.
std::span<const uint32_t> Mentions(Instruction inst) {
  const auto some = [&](uint32_t first, size_t count) {
    return inst.From(first).first(std::min(count, inst.From(first).size()));
  };
  switch (inst.op()) {
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
    case SpvOpArrayLength:
    case SpvOpCopyObject:
    case SpvOpBitcast:
    case SpvOpCompositeInsert:
    case kOpCompositeConstructReplicate:
    case SpvOpImageTexelPointer: return some(3, 1);
    case SpvOpVariable:
    case kOpUntypedAccessChain:
    case kOpUntypedInBoundsAccessChain:
    case kOpUntypedPtrAccessChain:
    case kOpUntypedInBoundsPtrAccessChain:
    case kOpUntypedArrayLength: return some(4, 1);
    case SpvOpCopyMemorySized:
    case SpvOpStore:
    case SpvOpCopyMemory: return some(1, 2);
    case SpvOpAtomicStore:
    case SpvOpReturnValue: return some(1, 1);
    case SpvOpFunctionCall:
    case SpvOpCompositeConstruct:
    case SpvOpSelect:
    case SpvOpPhi: return inst.From(3);
    default: return some(3, Describe(inst.op()).group == Group::Atomic ? 1 : 0);
  }
}

bool IsTracked(const Binary& binary, uint32_t id) {
  return IsResource(binary, id) || (binary[id].op == SpvOpVariable && binary[id].offset < binary.first_function &&
                                    binary.Inst(id)[3] == SpvStorageClassWorkgroup);
}

}  // namespace

bool IsResource(const Binary& binary, uint32_t id) {
  if (binary[id].op != SpvOpVariable || binary[id].offset >= binary.first_function) return false;
  const uint32_t storage = binary.Inst(id)[3];
  return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
         storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant;
}

const std::vector<uint32_t>& EntryUses::Of(uint32_t variable) {
  if (users_.empty()) Scan();
  return users_[r.binary[variable].ordinal];
}

bool EntryUses::MayBeUsedBy(uint32_t variable, uint32_t entry_point) {
  return !IsTracked(r.binary, variable) || std::ranges::binary_search(Of(variable), entry_point);
}

void EntryUses::Scan() {
  const Binary& binary = r.binary;
  users_.resize(binary.variables.size());
  std::vector<uint32_t> last_caller(binary.functions.size());  // From 1.
  std::vector<uint32_t> pending;
  // Entry points can share code, so the input alone does not bound the work.
  uint64_t budget = uint64_t{r.limits.max_instructions} + binary.words.size();
  for (uint32_t entry = 0; entry < binary.entry_points.size(); ++entry) {
    const auto note = [&](uint32_t id) {
      // A private variable may start as a pointer to another.
      if (binary.Inst(id).op() == SpvOpVariable && binary.Inst(id)[3] == SpvStorageClassPrivate)
        id = binary.Inst(id)[4];
      const uint32_t ordinal = binary[id].ordinal;
      if (binary[id].op == SpvOpFunction) {
        if (std::exchange(last_caller[ordinal], entry + 1) != entry + 1) pending.push_back(ordinal);
      } else if (IsTracked(binary, id) && (users_[ordinal].empty() || users_[ordinal].back() != entry)) {
        users_[ordinal].push_back(entry);
      }
    };
    note(binary.At(binary.entry_points[entry])[2]);
    while (!pending.empty()) {
      const FunctionDef& function = binary.functions[pending.back()];
      pending.pop_back();
      if (function.block_count == 0) continue;
      const uint32_t first = binary.blocks[function.first_block].first;
      const uint32_t last = binary.blocks[function.first_block + function.block_count - 1].terminator;
      if (last - first >= budget) {
        return r.errors.OverLimit("the code of all entry points", "max_instructions", r.limits.max_instructions);
      }
      budget -= last - first + 1;
      for (uint32_t at = first; at <= last; at += binary.At(at).size()) {
        for (const uint32_t id : Mentions(binary.At(at))) note(id);
      }
    }
  }
}

}  // namespace tincture::spirv
