// A survey of how each resource is used, through access chains, copies and calls. It covers every function, so that a
// variable is declared alike whichever entry point is translated.
#ifndef TINCTURE_SPIRV_READER_MEMORY_VARIABLE_USES_H_
#define TINCTURE_SPIRV_READER_MEMORY_VARIABLE_USES_H_

#include <cstdint>

#include "spirv/binary/id_table.h"

namespace tincture::spirv {

enum Usage : uint16_t {
  kWritten = 1,     // A buffer or a storage image.
  kAtomic = 2,      // Something in it is the target of an atomic.
  kImageRead = 4,   // By OpImageRead.
  kCompared = 8,    // A texture or sampler, in a Dref instruction.
  kSampled = 16,    // A texture or sampler, in any other sampling or gathering instruction.
  kInWords = 2048,  // It must be laid out as an array of words.
};

class VariableUses {
 public:
  explicit VariableUses(const Binary& binary);

  // Usage bits.
  uint16_t& operator[](uint32_t id) { return usage_[id]; }
  uint16_t operator[](uint32_t id) const { return usage_[id]; }

 private:
  IdTable<uint16_t> usage_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_VARIABLE_USES_H_
