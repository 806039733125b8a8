// Tells where a pointer, texture or sampler may come from, one step at a time. A pointer that is stored, returned or
// put in a composite is said to be kept. Whatever takes one out again may get any that is kept of its type, so the
// type's id stands for all of those.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SURVEY_FLOW_H_
#define TINCTURE_SPIRV_READER_MEMORY_SURVEY_FLOW_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_map.h"
#include "spirv/binary/binary.h"

namespace tincture::spirv {

using IdStack = absl::InlinedVector<uint32_t, 16>;

// The operands of any of the access chain instructions.
struct Chain {
  explicit Chain(Instruction inst);

  uint32_t base_type = 0;  // Only an untyped one has it.
  uint32_t base = 0;
  uint32_t element = 0;  // Only one that moves its base has it.
  std::span<const uint32_t> indices;
};
bool IsChain(uint32_t opcode);

class PointerFlow {
 public:
  explicit PointerFlow(const Binary& binary) : binary_(binary) {}

  void Keep(uint32_t pointer);
  void PushSources(uint32_t id, IdStack& sources);

 private:
  struct Kept {
    uint32_t pointer;
    uint32_t next;
  };

  void PushArguments(uint32_t param, IdStack& sources);

  const Binary& binary_;
  // Linked lists, whose positions count from 1.
  NumberMap first_kept_;  // By type.
  std::vector<Kept> kept_;
  std::vector<uint32_t> first_call_;  // By function.
  std::vector<uint32_t> next_call_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SURVEY_FLOW_H_
