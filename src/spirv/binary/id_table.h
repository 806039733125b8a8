// A dense side table with an entry for each id of a module. Ids that the module never mentions share one entry, so
// write only to those of defined ids.
#ifndef TINCTURE_SPIRV_BINARY_ID_TABLE_H_
#define TINCTURE_SPIRV_BINARY_ID_TABLE_H_

#include <cstdint>
#include <span>

#include "spirv/binary/binary.h"

namespace tincture::spirv {

template <class T>
class IdTable {
 public:
  explicit IdTable(const Binary& binary) : slots_(binary.slots()), entries_(binary.pool, binary.slot_count()) {}

  // References stay good.
  T& operator[](uint32_t id) { return entries_[SlotIn(slots_, id)]; }
  const T& operator[](uint32_t id) const { return entries_[SlotIn(slots_, id)]; }

 private:
  std::span<const IdSlot> slots_;
  Table<IdSlot, T> entries_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_ID_TABLE_H_
