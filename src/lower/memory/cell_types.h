// Records which parts of shared variables must be cells, and works out the variables' new types. A cell is a scalar
// that can be written by itself, and that atomics can reach if they need to.
#ifndef TINCTURE_LOWER_MEMORY_CELL_TYPES_H_
#define TINCTURE_LOWER_MEMORY_CELL_TYPES_H_

#include <cstdint>

#include "base/hash_map.h"
#include "ir/module.h"

namespace tincture::lower {

class CellTypes {
 public:
  // What is asked of a part of a variable. All elements of an array and lanes of a vector are one part.
  struct Demand {
    bool atomic = false;  // Of every scalar in it.
    bool wide = false;    // It is a u64 that 64-bit atomics reach.
    bool compares_signed = false;
    bool compares_unsigned = false;
    uint8_t stored_lanes = 0;  // A bit for each lane that is stored alone.
  };

  // With `declares_atomics`, an atomic cell is an atomic<T>. Without, it is any 32-bit integer.
  CellTypes(ir::Module& module, bool declares_atomics) : module_(module), declares_atomics_(declares_atomics) {}

  // Lasts until the next call.
  Demand& DemandAt(ir::ValueId pointer) { return parts_[PartAt(pointer)]; }
  // In a buffer, every byte stays where it was. That leaves no room to make a half atomic, so it stays as it is.
  ir::TypeId TypeOf(ir::ValueId global);

 private:
  using PartId = Id<struct PartTag>;

  PartId PartAt(ir::ValueId pointer);
  PartId Child(uint64_t key);
  ir::TypeId Retype(ir::TypeId type, PartId part, bool atomic, bool is_element);
  ir::TypeId RetypeStruct(ir::TypeId type, PartId part, bool atomic);
  ir::TypeId Cell(ir::TypeId scalar, const Demand& demand) const;

  ir::Module& module_;
  bool declares_atomics_;
  bool in_buffer_ = false;
  Table<PartId, Demand> parts_;
  NumberMap children_;        // By part and member. A variable is the member of "none" that its value names.
  NumberMap atomic_structs_;  // By struct and `in_buffer_`, the type in which all is atomic.
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_MEMORY_CELL_TYPES_H_
