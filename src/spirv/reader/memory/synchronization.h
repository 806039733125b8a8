// Atomics and barriers.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_
#define TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// An instruction of Group::Atomic. Returns its result, if it has one.
ValueId EmitAtomic(Reader& r, Instruction inst);

// WGSL has no barrier that only orders memory, so the control barriers that follow one take over its semantics.
class Barriers {
 public:
  // An instruction of Group::Barrier.
  void Emit(Reader& r, Instruction inst);

 private:
  uint32_t FenceBits(Reader& r, uint32_t semantics);

  uint32_t pending_ = 0;   // The semantics of memory barriers since the last control barrier.
  uint32_t relevant_ = 0;  // The kFence bits of the kinds of memory that the module writes, once known.
  bool has_texel_buffers_ = false;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SYNCHRONIZATION_H_
