// Finds the buffers that are views of one memory, because one entry point uses several of them on one binding.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_BUFFER_ALIASES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_BUFFER_ALIASES_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "spirv/reader/interface/entry_uses.h"

namespace tincture::spirv {

class BufferAliases {
 public:
  // Only the entry points with this name count, or all if it is empty. There are none until it is called.
  void Find(const Binary& binary, EntryUses& entry_uses, std::string_view entry_point);

  // With the buffer itself. If any is an array, the first is. Empty if it is alone.
  std::span<const uint32_t> Of(uint32_t variable) const {
    const uint32_t group = groups_.empty() ? 0 : group_of_.Find(variable);
    return group == 0 ? std::span<const uint32_t>() : groups_[group - 1];
  }

 private:
  std::vector<std::vector<uint32_t>> groups_;
  NumberMap group_of_;  // By variable, from 1.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_BUFFER_ALIASES_H_
