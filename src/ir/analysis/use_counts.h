// What the entry points need of a module, and how often each value is used by it. It takes one backward sweep.
#ifndef TINCTURE_IR_ANALYSIS_USE_COUNTS_H_
#define TINCTURE_IR_ANALYSIS_USE_COUNTS_H_

#include <cstdint>
#include <span>

#include "base/table_storage.h"
#include "ir/analysis/effects.h"
#include "ir/module.h"

namespace tincture::ir {

// Values that are in no block.
constexpr bool IsLeaf(Op op) { return op <= Op::Local; }

// An instruction is needed if it has a side effect or a needed user, and only needed users count. A pointer is no value
// of its own: each use of one counts for its base and its index too, up to kManyUses. The host counts as a user of
// each override that has a specialization id. Ask nothing about what was added to the module later.
class UseCounts {
 public:
  static constexpr uint32_t kManyUses = 16;

  explicit UseCounts(const Module& module);

  uint32_t operator[](ValueId value) const { return counts_[value]; }
  bool IsNeeded(ValueId value) const { return counts_[value] != 0 || HasSideEffect(module_[value]); }
  // The entry points' functions and those that are called, each after all that it calls.
  const FunctionList& functions() const { return functions_; }
  // The leaves that are used, each constant after its parts.
  std::span<const ValueId> leaves() const { return {leaves_.data(), leaves_.size()}; }
  // Whether an input or output is used anywhere but in the functions of entry points that list it.
  bool Escapes(ValueId global) const { return counts_[global] != own_uses_[GlobalId{module_[global].imm}]; }

 private:
  void Use(ValueId value, uint32_t count = 1) {
    const bool is_first = counts_[value] == 0;
    counts_[value] += count;
    if (is_first && IsLeaf(module_[value].op)) MeetLeaf(value);
  }
  void MeetLeaf(ValueId leaf);
  void UseParts(ValueId leaf);
  void UseInitializer(ValueId value);
  void CountEntryPoint(const EntryPoint& entry_point);
  void CountBlock(BlockId block);
  void CountInside(const Inst& inst);

  const Module& module_;
  Table<ValueId, uint32_t> counts_;
  Table<GlobalId, uint32_t> own_uses_;
  Table<FunctionId, bool> is_called_;
  FunctionList functions_;
  TableStorage<ValueId> leaves_{module_.pool};
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_USE_COUNTS_H_
