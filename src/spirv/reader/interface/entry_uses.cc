// Implements spirv/reader/interface/entry_uses.h with a walk of the call graph from each entry point.
#include "spirv/reader/interface/entry_uses.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "spirv/reader/interface/resources.h"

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
    case SpvOpImageTexelPointer: return some(3, 1);
    case SpvOpStore:
    case SpvOpCopyMemory: return some(1, 2);
    case SpvOpReturnValue: return some(1, 1);
    case SpvOpFunctionCall:
    case SpvOpSelect:
    case SpvOpPhi: return inst.From(3);
    default: return {};
  }
}

void Scan(Reader& r) {
  const Binary& binary = r.binary;
  std::vector<SortKey>& uses = r.resources.entry_uses;
  NumberMap last_user;
  std::vector<uint32_t> pending;
  // Entry points can share code, so the input alone does not bound the work.
  uint64_t budget = uint64_t{r.limits.max_instructions} + binary.words.size();
  for (uint32_t entry = 0; entry < binary.entry_points.size(); ++entry) {
    const auto note = [&](uint32_t id) {
      const bool is_function = binary[id].op == SpvOpFunction;
      if (!is_function && !IsResource(r, id)) return;
      if (std::exchange(last_user[id], entry + 1) == entry + 1) return;
      uses.emplace_back(id, entry);
      if (is_function) pending.push_back(binary[id].ordinal);
    };
    note(binary.At(binary.entry_points[entry])[2]);
    while (!pending.empty()) {
      const FunctionDef& function = binary.functions[pending.back()];
      pending.pop_back();
      if (function.block_count == 0) continue;
      const uint32_t first = binary.blocks[function.first_block].first;
      const uint32_t last = binary.blocks[function.first_block + function.block_count - 1].terminator;
      if (last - first >= budget) {
        r.diagnostics.OverLimit(0, "the code of all entry points", "max_instructions", r.limits.max_instructions);
        return;
      }
      budget -= last - first + 1;
      for (uint32_t at = first; at <= last; at += binary.At(at).size()) {
        for (const uint32_t id : Mentions(binary.At(at))) note(id);
      }
    }
  }
}

}  // namespace

std::span<const SortKey> EntryPointsUsing(Reader& r, uint32_t id) {
  std::vector<SortKey>& uses = r.resources.entry_uses;
  if (uses.empty()) {
    uses.emplace_back(0, 0);  // Marks the scan as made.
    Scan(r);
    std::sort(uses.begin(), uses.end());
  }
  const auto first = std::lower_bound(uses.begin() + 1, uses.end(), SortKey{id, 0});
  return {first, std::lower_bound(first, uses.end(), SortKey{uint64_t{id} + 1, 0})};
}

bool IsTranslated(const Reader& r, uint64_t entry_point) {
  const std::string& wanted = r.options.entry_point;
  return wanted.empty() || r.binary.At(r.binary.entry_points[static_cast<size_t>(entry_point)]).String(3) == wanted;
}

Stages StagesUsing(Reader& r, uint32_t id) {
  Stages stages;
  for (const SortKey& user : EntryPointsUsing(r, id)) {
    if (!IsTranslated(r, user.second)) continue;
    const Instruction entry = r.binary.At(r.binary.entry_points[static_cast<size_t>(user.second)]);
    (entry[1] == SpvExecutionModelFragment ? stages.fragment : stages.others) = true;
  }
  return stages;
}

}  // namespace tincture::spirv
