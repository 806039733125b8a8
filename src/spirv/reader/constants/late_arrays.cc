// Implements spirv/reader/constants/late_arrays.h.
#include "spirv/reader/constants/late_arrays.h"

#include <algorithm>
#include <utility>

#include "spirv/binary/id_table.h"

namespace tincture::spirv {

std::vector<uint32_t> FindArraysSizedEarly(const Binary& binary) {
  std::vector<uint32_t> early;
  if (binary.late_arrays.empty()) return early;
  IdTable<uint8_t> is_early(binary);
  const auto mark = [&](uint32_t type) {
    for (; binary[type].op == SpvOpTypeArray && std::exchange(is_early[type], 1) == 0; type = binary.Inst(type)[2]) {
      if (binary[binary.Inst(type)[3]].op != SpvOpConstant) early.push_back(type);
    }
  };
  for (uint32_t at = kHeaderWords; at < binary.words.size(); at += binary.At(at).size()) {
    const Instruction inst = binary.At(at);
    if (Describe(inst.op()).defines == Defines::Typed) mark(inst[1]);
    if (inst.op() == SpvOpTypeRuntimeArray) mark(inst[2]);
    if (inst.op() == SpvOpTypeStruct) std::ranges::for_each(inst.From(2), mark);
    if (inst.op() == SpvOpTypePointer && inst[2] != SpvStorageClassWorkgroup) mark(inst[3]);
    if (inst.op() == SpvOpCopyMemory) mark(binary.Pointee(binary.TypeOf(inst[1])));
  }
  std::ranges::sort(early);
  return early;
}

std::vector<uint32_t> FindArraysOfLocations(const Binary& binary) {
  std::vector<uint32_t> found;
  if (binary.late_arrays.empty()) return found;
  std::vector<uint32_t> pending;
  for (const uint32_t variable : binary.variables) {
    const uint32_t storage = binary.Inst(variable)[3];
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput)
      pending.push_back(binary.HeldType(variable));
  }
  for (IdTable<uint8_t> is_seen(binary); !pending.empty();) {
    const uint32_t id = pending.back();
    pending.pop_back();
    const Instruction type = binary.Inst(id);
    if ((type.op() != SpvOpTypeStruct && type.op() != SpvOpTypeArray) || std::exchange(is_seen[id], 1) != 0) continue;
    if (type.op() == SpvOpTypeArray && binary[type[3]].op != SpvOpConstant) found.push_back(id);
    pending.insert(pending.end(), type.From(2).begin(), type.From(2).end());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<uint32_t> FindListedLengths(const Binary& binary) {
  std::vector<uint32_t> listed;
  if (binary.late_arrays.empty()) return listed;
  for (uint32_t at = kHeaderWords; at < binary.words.size(); at += binary.At(at).size()) {
    const Instruction inst = binary.At(at);
    const bool lists = inst.op() == SpvOpConstantComposite || inst.op() == SpvOpSpecConstantComposite ||
                       inst.op() == SpvOpCompositeConstruct;
    if (lists && binary[inst[1]].op == SpvOpTypeArray) listed.push_back(binary.Inst(inst[1])[3]);
  }
  return listed;
}

}  // namespace tincture::spirv
