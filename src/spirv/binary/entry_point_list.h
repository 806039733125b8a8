// Lists a module's entry points without decoding it.
#ifndef TINCTURE_SPIRV_BINARY_ENTRY_POINT_LIST_H_
#define TINCTURE_SPIRV_BINARY_ENTRY_POINT_LIST_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "spirv/binary/instruction.h"
#include "spirv/binary/opcodes.h"

namespace tincture::spirv {

struct ListedEntryPoint {
  uint32_t execution_model = 0;
  std::string_view name;  // In the words.
};

// Safe on any words, which are in the host's byte order. It stops at the first that is no instruction.
inline std::vector<ListedEntryPoint> ListEntryPoints(std::span<const uint32_t> words) {
  constexpr size_t kFirstInstruction = 5;
  std::vector<ListedEntryPoint> list;
  if (words.empty() || words[0] != SpvMagicNumber) return list;
  for (size_t offset = kFirstInstruction; offset < words.size();) {
    const Instruction inst(&words[offset]);
    if (inst.size() == 0 || inst.size() > words.size() - offset || inst.op() == SpvOpFunction) break;
    if (inst.op() == SpvOpEntryPoint) list.push_back({inst[1], inst.String(3)});
    offset += inst.size();
  }
  return list;
}

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_ENTRY_POINT_LIST_H_
