// Which of the numbers under 32 bits each type is or holds. A Vulkan device may store each kind, yet not compute with
// it.
#ifndef TINCTURE_IR_NARROW_KINDS_H_
#define TINCTURE_IR_NARROW_KINDS_H_

#include <cstdint>
#include <vector>

#include "ir/module.h"

namespace tincture::ir {

using NarrowKinds = uint32_t;
inline constexpr NarrowKinds kNarrowInt8 = 1, kNarrowInt16 = 2, kNarrowFloat16 = 4;

// Of a scalar, vector or matrix.
constexpr NarrowKinds NarrowKindOf(TypeId type) {
  if (IsNarrowInteger(type)) return BitWidth(type) == 8 ? kNarrowInt8 : kNarrowInt16;
  return ScalarOf(type) == kF16 ? kNarrowFloat16 : 0;
}

// For the types that the module has when it is made.
class NarrowKindTable {
 public:
  explicit NarrowKindTable(const Module& module);

  NarrowKinds operator[](TypeId type) const { return kinds_.empty() ? 0 : kinds_[type.index]; }

 private:
  std::vector<NarrowKinds> kinds_;  // Empty if the module has none.
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_NARROW_KINDS_H_
