// Which entry points use which resources and workgroup variables, through any calls. Few modules need to know, so it is
// found on demand.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_ENTRY_USES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_ENTRY_USES_H_

#include <cstdint>
#include <vector>

#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// Whether an id is a variable that the host binds or pushes.
bool IsResource(const Binary& binary, uint32_t id);

class EntryUses {
 public:
  explicit EntryUses(Context& context) : r(context) {}

  // Positions in Binary::entry_points, ascending.
  const std::vector<uint32_t>& Of(uint32_t variable);
  // True also for a variable of another kind.
  bool MayBeUsedBy(uint32_t variable, uint32_t entry_point);

 private:
  void Scan();

  Context& r;
  std::vector<std::vector<uint32_t>> users_;  // By Def::ordinal.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_ENTRY_USES_H_
