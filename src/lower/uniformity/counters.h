// Finds the loops in masked code whose turns every invocation can count, even one that is not in the loop. Such a loop
// needs no vote on whether it goes on.
//
// It has a counter: a variable that is set just before the loop and stepped exactly once in each turn. The loop's
// only exit is a test at its head. The start, the step and the test are integer arithmetic on the counter, on those of
// the loops around it, and on what is the same for the whole workgroup at any time.
//
// It runs only if some invocation enters it, since its bound may mean nothing otherwise. That needs no vote either if
// the way to it passes only tests like `global_id.x < count`, which the workgroup's first invocation is the last to
// fail.
#ifndef TINCTURE_LOWER_UNIFORMITY_COUNTERS_H_
#define TINCTURE_LOWER_UNIFORMITY_COUNTERS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lower/uniformity/repairs.h"

namespace tincture::lower {

// What an invocation has found on its way to a statement. Without a condition, it may be anything.
struct Guard {
  ValueId condition;
  bool holds = false;
};

// A stack of loops, each inside the one before. For each it keeps a copy of the counter, which all invocations step.
class SharedCounters {
 public:
  SharedCounters(Builder& builder, const UniformityAnalysis& analysis)
      : module_(builder.module()), b_(builder), analysis_(analysis) {}

  // Pushes the loop if it is counted. `before` are the statements that precede it in its block. Emits nothing.
  bool Enter(ValueId loop, std::span<const ValueId> before);
  void Leave() { loops_.pop_back(); }

  // These are about the innermost loop. Its test is the statement at this position of its body, after no effect.
  uint32_t test_position() const { return loops_.back().test_position; }
  // Whether any invocation passes all of them, or "none" if only a vote can tell.
  ValueId EmitAnyPasses(std::span<const Guard> guards);
  void EmitStart();
  void EmitTest();
  void EmitStep();

 private:
  struct CountedLoop {
    ValueId loop;
    uint32_t test_position = 0;
    ValueId test;  // An If that only breaks.
    ValueId counter;
    ValueId copy;
    ValueId start;
    ValueId next;
    bool has_continued = false;  // Before the statement that Survey is at.
    std::vector<ValueId> loads;  // Of the counter, as it is at the start of a turn.
  };

  bool FindTest(CountedLoop& counted) const;
  bool Survey(CountedLoop& counted, BlockId block, bool in_switch, bool in_loop) const;
  const CountedLoop* LoopThatLoads(ValueId load) const;
  bool IsShared(ValueId value);
  bool IsSharedLoad(ValueId load);
  const ir::EntryPoint* EntryPointHere() const;
  std::optional<uint32_t> AxisOfGlobalId(ValueId value) const;
  bool FavorsFirst(ValueId condition, bool holds);
  ValueId Recompute(ValueId value);

  Module& module_;
  Builder& b_;
  const UniformityAnalysis& analysis_;
  std::vector<CountedLoop> loops_;
  uint32_t steps_left_ = 0;  // Of IsShared.
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_UNIFORMITY_COUNTERS_H_
