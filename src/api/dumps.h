// What the command prints for debugging. Each gives what it has when an error stops it, and leaves reporting the
// error to the translation itself.
#ifndef TINCTURE_API_DUMPS_H_
#define TINCTURE_API_DUMPS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tincture/options.h"

namespace tincture {

// The structured control-flow graph of each function.
std::string DumpCfg(std::span<const uint32_t> spirv, const Options& options);

// The IR after the pass of this name, or for "all" as it was read and after each pass that changes it.
std::string DumpIrAfter(std::string_view pass_name, std::span<const uint32_t> spirv, const Options& options);

// The IR of a link, as it was read and as for DumpIrAfter(). `second` may be empty.
std::string DumpLinkedIr(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options);
std::string DumpLinkedIrAfter(std::string_view pass_name, std::span<const uint32_t> first,
                              std::span<const uint32_t> second, const Options& options);

}  // namespace tincture

#endif  // TINCTURE_API_DUMPS_H_
