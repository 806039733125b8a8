// Bounds on integers of up to 32 bits, and which loops surely end, so that a check that cannot fail is left out.
//
// Bounds come from constants, arithmetic, the conditions that lead to an instruction, local invocation ids, and loop
// counters. A counter is a variable that its loop tests first and steps once in every iteration, without overflow.
#ifndef TINCTURE_IR_ANALYSIS_RANGES_H_
#define TINCTURE_IR_ANALYSIS_RANGES_H_

#include <cstdint>

#include "ir/module.h"

namespace tincture::ir {

// Of the value as its type reads it, in every lane. Both ends are included.
struct Range {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;

  bool IsWithin(int64_t first, int64_t last) const { return low >= first && high <= last; }
  bool Holds(int64_t value) const { return low <= value && value <= high; }
};

// Ask nothing about what was added to the module later.
class Ranges {
 public:
  explicit Ranges(const Module& module);

  // As the instruction sees it: the index of an Index, a divisor, a shift count, a lane.
  Range OfLastOperand(ValueId user) const { return last_operands_[user]; }
  bool Ends(ValueId loop) const { return ends_[loop]; }

 private:
  friend class RangeFinder;

  Table<ValueId, Range> last_operands_;
  Table<ValueId, bool> ends_;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_RANGES_H_
