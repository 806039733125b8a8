// Reads SPIR-V into the IR. It is safe on any words, but leaves the types of operands to ir::Verify.
#ifndef TINCTURE_SPIRV_READER_READ_H_
#define TINCTURE_SPIRV_READER_READ_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::spirv {

// The reader takes no option about the output or the device. They bear on it in one way: it lays buffers out by the
// rules of the module that it fills, and the caller picks those to suit the output. See ir/packing.h.
struct ReadOptions {
  ReadOptions() = default;
  explicit ReadOptions(const Options& options)
      : limits(options.limits),
        entry_point(options.entry_point),
        overrides(options.overrides),
        describes_buffers(options.reflect) {}

  Limits limits;
  std::string_view entry_point;  // Empty reads all of them.
  std::span<const OverrideValue> overrides;
  bool describes_buffers = false;  // Record their members as the host sees them.
};

// `words` are in the host's byte order. The module means nothing if `diagnostics` has failed.
ir::Module Read(std::span<const uint32_t> words, const ReadOptions& options, Diagnostics& diagnostics);
// The same, for linking. What the module holds already stays as it is. It must have no entry point and no helper.
void ReadInto(ir::Module& module, std::span<const uint32_t> words, const ReadOptions& options,
              Diagnostics& diagnostics);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_READ_H_
