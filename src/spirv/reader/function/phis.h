// A phi is a variable: each edge into its block stores it, and each use loads it.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_PHIS_H_
#define TINCTURE_SPIRV_READER_FUNCTION_PHIS_H_

#include <cstdint>

#include "base/hash_map.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/places.h"

namespace tincture::spirv {

class Phis {
 public:
  Phis(Context& context, Places& places) : r(context), places_(places) {}

  // Sets the phis of `to`, all at once, to their values for the edge from `from`.
  void Store(const BasicBlock& from, const BasicBlock& to) {
    if (to.has_phi) StoreEach(from, to);
  }

 private:
  void StoreEach(const BasicBlock& from, const BasicBlock& to);
  uint32_t Incoming(Instruction phi, uint32_t from_label);
  void AddPointerAlternative(Instruction phi, uint32_t pointer);

  Context& r;
  Places& places_;
  NumberMap wide_phis_{r.module.pool};  // PairKey(phi, parent label) -> value, for phis too wide to search.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_PHIS_H_
