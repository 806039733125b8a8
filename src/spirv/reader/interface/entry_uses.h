// Which entry points statically use a resource or a function. The scan is made on the first question, which only a
// module with shared bindings or several stages has to ask.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_ENTRY_USES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_ENTRY_USES_H_

#include <cstdint>
#include <span>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// The second of each pair is an index in Binary::entry_points. Those that Options::entry_point leaves out count too.
std::span<const SortKey> EntryPointsUsing(Reader& r, uint32_t id);
// Whether Options::entry_point takes this one.
bool IsTranslated(const Reader& r, uint64_t entry_point);

// Of the entry points that are translated.
struct Stages {
  bool fragment = false;
  bool others = false;
};
Stages StagesUsing(Reader& r, uint32_t id);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_ENTRY_USES_H_
