// Implements spirv/reader/interface/buffer_aliases.h.
#include "spirv/reader/interface/buffer_aliases.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {

void BufferAliases::Find(const Binary& binary, EntryUses& entry_uses, std::string_view entry_point) {
  absl::InlinedVector<std::pair<uint64_t, uint32_t>, 16> buffers;  // Slot and variable.
  for (const uint32_t variable : binary.variables) {
    const uint32_t storage = binary.Inst(variable)[3];
    if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer) continue;
    const Slot slot = SlotOf(binary, variable);
    buffers.emplace_back(PairKey(slot.group, slot.binding), variable);
  }
  std::ranges::sort(buffers);
  std::vector<size_t> last_seen;  // By entry point, the end of the last binding on which it used a buffer.
  for (size_t first = 0, end = 0; first < buffers.size(); first = end) {
    while (end < buffers.size() && buffers[end].first == buffers[first].first) ++end;
    if (end - first == 1) continue;
    last_seen.resize(binary.entry_points.size());
    std::vector<uint32_t> used;
    bool are_used_together = false;
    for (size_t i = first; i < end; ++i) {
      const uint32_t variable = buffers[i].second;
      for (const uint32_t user : entry_uses.Of(variable)) {
        if (!entry_point.empty() && binary.At(binary.entry_points[user]).String(3) != entry_point) continue;
        are_used_together |= std::exchange(last_seen[user], end) == end;
        if (used.empty() || used.back() != variable) used.push_back(variable);
      }
    }
    if (!are_used_together) continue;
    const auto array = std::ranges::find_if(used, [&](uint32_t variable) { return IsBufferArray(binary, variable); });
    if (array != used.end()) std::iter_swap(used.begin(), array);
    groups_.push_back(std::move(used));
    for (const uint32_t variable : groups_.back()) group_of_[variable] = static_cast<uint32_t>(groups_.size());
  }
}

}  // namespace tincture::spirv
