// A survey of how each resource is used, through access chains, copies and calls. It covers every function, so that a
// variable is declared alike whichever entry point is translated.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SURVEY_USES_H_
#define TINCTURE_SPIRV_READER_MEMORY_SURVEY_USES_H_

#include <cstdint>
#include <optional>

#include "spirv/binary/id_table.h"
#include "spirv/reader/memory/survey/flow.h"

namespace tincture::spirv {

enum Usage : uint16_t {
  kWritten = 1,       // A buffer or a storage image.
  kAtomic = 2,        // Something in it is the target of an atomic.
  kImageRead = 4,     // By OpImageRead.
  kCompared = 8,      // A texture or sampler, in a Dref instruction.
  kSampled = 16,      // A texture or sampler, in any other sampling or gathering instruction.
  kInWords = 32,      // It must be laid out as an array of words.
  kAsValue = 64,      // A pointer whose value may be needed.
  kDisplaced = 128,   // A pointer that may be the base of an OpPtrAccessChain.
  kWideAtomic = 256,  // The target of an atomic on 64 bits is in it.
};

class VariableUses {
 public:
  VariableUses(const Binary& binary, bool keeps_memory);

  // Usage bits.
  uint16_t operator[](uint32_t id) const { return usage_[id]; }
  // The module-scope variables that a pointer may point into. Nothing once too much has been searched.
  std::optional<IdStack> VariablesUnder(uint32_t pointer);

 private:
  void Use(Instruction inst);
  void UseInAtomic(uint32_t pointer, uint32_t type);
  void Mark(uint32_t id, uint16_t bits);

  // pointers.cc
  bool MayHaveVariablePointers() const;
  void SurveyPointers();
  void FindKept(Instruction inst, IdStack& kept) const;
  void SurveyPointerUse(const BasicBlock& block, Instruction inst);
  void SurveyDisplaced(uint32_t pointer);
  bool IsElement(Instruction inst) const;

  const Binary& binary_;
  bool keeps_memory_;
  PointerFlow flow_;
  IdTable<uint16_t> usage_;
  NumberMap last_search_;  // By id.
  uint32_t searches_ = 0;
  uint64_t search_steps_ = 0;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SURVEY_USES_H_
