// Reads the entry points, and so all that they reach.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_ENTRY_POINTS_H_
#define TINCTURE_SPIRV_READER_INTERFACE_ENTRY_POINTS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/function/function_emitter.h"
#include "spirv/reader/interface/builtins.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

class EntryPoints {
 public:
  EntryPoints(Context& context, Constants& constants, Memory& memory, Builtins& builtins, FunctionEmitter& emitter);

  // Adds those with this name to the module, or all if it is empty.
  void Read(std::string_view wanted);

 private:
  void ReadOne(uint32_t offset);
  void ReportNone(std::string_view wanted);

  Context& r;
  Constants& constants_;
  Memory& memory_;
  Builtins& builtins_;
  FunctionEmitter& emitter_;
  std::vector<uint32_t> initialized_late_;  // Private variables.
  uint64_t listed_ = 0;                     // Inputs and outputs, over all entry points.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_ENTRY_POINTS_H_
