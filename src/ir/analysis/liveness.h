// Which variables of a function are live: some path leads to a read without passing a store of the whole.
// Every rewrite that needs to know whether a variable's value can still be seen asks this, and nothing else.
//
// It follows a function's Locals and pointer Params backwards over the structured control flow, with every jump and
// back edge. It keeps no set for each instruction: the caller walks backwards, and asks as it goes. Each loop is
// summarised first, so an instruction is seen at most twice however deeply loops nest.
#ifndef TINCTURE_IR_ANALYSIS_LIVENESS_H_
#define TINCTURE_IR_ANALYSIS_LIVENESS_H_

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "ir/module.h"

namespace tincture::ir {

class Liveness {
 public:
  // A variable has a slot within its function. Slot zero is always live. It stands for all that is not followed: other
  // memory, and the variables that a function has too many.
  using Slot = uint8_t;
  static constexpr size_t kSlots = 128;
  using Set = std::bitset<kSlots>;

  // The module may lose instructions meanwhile, and gain any but variables and loops.
  explicit Liveness(const Module& module) : module_(module), slots_(module.pool, module.insts.size()) {}

  // Starts at the end of a function, where its pointer parameters are live.
  void Begin(FunctionId function);
  // Moves to before an instruction that has no blocks. One that the caller removes, or that is pure, need not be shown.
  // Whatever it does not know is taken to read the variables that it has pointers to.
  void StepOver(const Inst& inst) {
    if (inst.op == Op::Load) return Read(inst.first());
    if (inst.op == Op::Store) return Kill(inst.first());
    StepOverOther(inst);
  }
  // Moves to before an If, Switch or Loop. `walk` must step through the block that it is given, from its end.
  void StepThrough(const Inst& inst, absl::FunctionRef<void(BlockId)> walk);
  // At the start of a function. Calls that are met later then know which arguments it overwrites unread.
  void End();

  Slot SlotOf(ValueId root) const { return root.index < slots_.size() ? slots_[root] : 0; }
  // One more than the function's last slot.
  size_t slot_count() const { return slot_count_; }
  const Set& live() const { return state_.live; }
  bool IsLive(ValueId root) const { return state_.live[SlotOf(root)]; }

  // The variables that a round of a loop may read before it writes them. This needs Begin, but no walk. The first
  // question about a loop settles the answers for the loops in it, which may then be edited.
  const Set& ReadBeforeWritten(const Inst& loop) { return SummaryOf(loop).live; }

 private:
  // At some point of the walk.
  struct State {
    Set live;
    Set reaches_exit;  // While a loop is summarised: those that may get from here to its end unwritten.
  };
  // The states where jumps lead.
  struct Targets {
    const State* after_break = nullptr;
    const State* after_continue = nullptr;
  };

  void Follow(ValueId variable);
  void Read(ValueId pointer) {
    if (module_[pointer].space == Space::kFunction) state_.live[SlotOf(module_.Root(pointer))] = true;
  }
  // A store to a part leaves the rest as it was, so a pointer to a part has no slot.
  void Kill(ValueId pointer) {
    const Slot slot = SlotOf(pointer);
    if (slot == 0) return;
    state_.live[slot] = false;
    state_.reaches_exit[slot] = false;
  }
  void StepOverOther(const Inst& inst);
  void Join(const State& other);
  void StepOverCall(const Inst& call);
  void StepThroughBranch(const Inst& branch, absl::FunctionRef<void(BlockId)> walk);
  void WalkRound(const Inst& loop, const State& after, const State& next_round, absl::FunctionRef<void(BlockId)> walk);
  State BeforeLoop(const Inst& loop);
  const State& SummaryOf(const Inst& loop);
  void Summarize(BlockId block);

  const Module& module_;
  Table<ValueId, Slot> slots_;
  // By the index of a function: the parameters that are dead at its start.
  TableStorage<Set> overwritten_{module_.pool};
  FunctionId function_;
  size_t slot_count_ = 0;
  State state_;
  State at_return_;
  Targets targets_;
  TableStorage<State> summaries_{module_.pool};  // The state at the head of each loop, with nothing live after it.
  TableStorage<uint32_t> summary_numbers_{module_.pool};  // By the index of a loop's body. Zero for none yet.
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_LIVENESS_H_
