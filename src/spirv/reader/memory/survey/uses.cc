// Carries each use of a pointer or handle back to the variables that it may come from. An id passes a bit on only
// when it first gets it, so the work is linear.
#include "spirv/reader/memory/survey/uses.h"

namespace tincture::spirv {

VariableUses::VariableUses(const Binary& binary, bool keeps_memory)
    : binary_(binary), keeps_memory_(keeps_memory), flow_(binary), usage_(binary) {
  if (MayHaveVariablePointers()) SurveyPointers();
  for (const uint32_t offset : binary.uses) Use(binary.At(offset));
}

void VariableUses::Use(Instruction inst) {
  switch (inst.op()) {
    case SpvOpStore:
    case SpvOpCopyMemory:
    case SpvOpImageWrite: return Mark(inst[1], kWritten);
    case SpvOpExtInst: return Mark(inst[6], kWritten);
    case SpvOpAtomicStore: return UseInAtomic(inst[1], binary_.TypeOf(inst[4]));
    case SpvOpImageRead:
    case SpvOpImageSparseRead: return Mark(inst[3], kImageRead);
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjExplicitLod:
    case SpvOpImageSparseSampleExplicitLod:
    case SpvOpImageGather:
    case SpvOpImageSparseGather: return Mark(inst[3], kSampled);
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod:
    case SpvOpImageDrefGather:
    case SpvOpImageSparseDrefGather: return Mark(inst[3], kCompared);
    default:
      if (Describe(inst.op()).group == Group::Atomic) UseInAtomic(inst[3], inst[1]);
  }
}

// In a buffer, an atomic on less than a word must be able to reach the whole word.
void VariableUses::UseInAtomic(uint32_t pointer, uint32_t type) {
  const bool needs_words = !keeps_memory_ && binary_.NumericType(type).bits < 32 &&
                           binary_.StorageClassOf(binary_.TypeOf(pointer)) != SpvStorageClassWorkgroup;
  Mark(pointer,
       kWritten | kAtomic | (needs_words ? kInWords : 0) | (binary_.NumericType(type).bits == 64 ? kWideAtomic : 0));
}

void VariableUses::Mark(uint32_t id, uint16_t bits) {
  for (IdStack pending = {id}; !pending.empty();) {
    id = pending.back();
    pending.pop_back();
    if (binary_[id].offset == 0 || (usage_[id] & bits) == bits) continue;
    usage_[id] |= bits;
    flow_.PushSources(id, pending);
  }
}

}  // namespace tincture::spirv
