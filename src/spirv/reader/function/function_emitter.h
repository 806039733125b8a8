// Emits the bodies of functions by walking their structured control flow. Each branch is classified by what its
// target is to the constructs around it, and becomes a jump, the end of an arm, or the next thing to emit.
// The walk recurses once for each level of nesting, and loops along sequences.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_FUNCTION_EMITTER_H_
#define TINCTURE_SPIRV_READER_FUNCTION_FUNCTION_EMITTER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "spirv/cfg/cfg.h"
#include "spirv/reader/function/calls.h"
#include "spirv/reader/memory/synchronization.h"
#include "spirv/reader/reader.h"

namespace tincture::spirv {

class FunctionEmitter {
 public:
  explicit FunctionEmitter(Reader& reader) : r(reader), b(reader.b), cfg_(reader) {}

  // Emits the entry point's function, and every function that it needs and that has not been emitted.
  // `prologue` runs at the start of its body, which ends in a Return if it can end.
  void EmitEntryPoint(uint32_t function, ir::FunctionId target, absl::FunctionRef<void()> prologue);

 private:
  enum class Edge : uint8_t {
    kNext,         // The target is emitted right here.
    kMerge,        // To the merge block of a selection: the arm ends.
    kJoin,         // To a block that several arms reach before the merge: it follows them, under a flag.
    kFallthrough,  // To another case.
    kBack,
    kContinue,
    kLoopBreak,
    kSwitchBreak,
  };

  struct Construct {
    enum Kind : uint8_t { kSelection, kSwitch, kLoop };
    Kind kind = kSelection;
    bool merge_reached = false;
    bool leaves_loop = false;    // A switch that has a kLoopBreak inside.
    bool in_continuing = false;  // Of a loop, as are the fields up to `exit_flag`.
    bool may_be_killed = false;  // Its continuing block calls a function that kills.
    uint32_t header = 0;
    uint32_t continue_target = 0;
    uint32_t first_continue = 0;  // The first value made after a Continue.
    ValueId exit_flag;            // Set by a kLoopBreak inside a switch.
    uint32_t merge = 0;
    uint32_t falls_to = 0;  // Of a switch: where the case being emitted falls through to.
    Construct* parent = nullptr;
    Construct* loop = nullptr;       // The innermost, perhaps itself.
    Construct* breakable = nullptr;  // The innermost loop or switch, perhaps itself.
  };

  struct BlockState {
    const Construct* merge_of = nullptr;  // While that selection is open.
    const Construct* case_of = nullptr;   // While that switch is open.
    uint32_t arrivals = 0;
    ValueId flag;  // True while control is on its way here past other code.
    bool emitted = false;
  };

  // Where control goes after something has been emitted.
  struct Flow {
    uint32_t next = 0;       // The block to emit next, if any.
    bool completes = false;  // Otherwise, whether it can reach the end of the open IR block.
  };

  // A conditional branch whose If has been emitted.
  struct Arms {
    bool completes = false;
    uint32_t rest = 0;  // If the first arm cannot complete, the second needs no else: its target, still to be taken.
  };

  struct Case {
    uint32_t target = 0;
    uint32_t first_selector = 0;
    uint32_t selector_count = 0;
    bool is_default = false;
    bool fallen_into = false;
    uint32_t falls_to = 0;
    ir::BlockId body;
  };

  // function_emitter.cc: functions and straight-line code.
  void EmitFunction(const Instance& instance, absl::FunctionRef<void()> prologue);
  void EmitInstructions(const BasicBlock& block);
  void EmitInstruction(Instruction inst);
  void RefuseInstruction(Instruction inst);
  ValueId EmitExtended(Instruction inst);
  ValueId EmitCall(Instruction inst);
  Flow EmitExit(Instruction terminator);
  void ReturnAnything();
  void ReturnIfKilled();
  ValueId KilledFlag();
  bool MayLoopLater() const;

  // control_flow.cc: branches, selections and loops.
  BlockState& State(uint32_t block) { return states_[block - first_block_]; }
  bool DropTrailing(Op jump);
  void Enter(Construct& construct);
  bool Finish(Flow flow);
  Flow EmitBlock(uint32_t block);
  Flow EmitLoop(uint32_t header);
  ir::BlockId EmitContinuing(Construct& loop);
  Edge Classify(uint32_t to);
  static bool IsJump(Edge edge) { return edge >= Edge::kContinue; }
  bool EndsArmPlainly(uint32_t to);
  bool ExitsAtOnce(uint32_t to);
  Flow Take(uint32_t from, uint32_t to);
  Flow Follow(uint32_t to, Edge edge);
  Flow LeaveBreakable(const Construct& construct, uint32_t ends_before, bool completes);
  Flow Arrive(uint32_t to, Edge edge);
  void BreakLoop();
  Flow EmitUnmergedBranch(uint32_t from, Instruction branch);
  Flow EmitBackEdge(uint32_t from, ValueId repeat, uint32_t other);
  Flow EmitSelection(uint32_t from, Instruction branch, uint32_t merge);
  Arms EmitArms(uint32_t from, Instruction branch);
  bool FinishArms(uint32_t from, Arms arms);
  bool EmitJoins(size_t first_pending, uint32_t ends_before, bool completes);
  Flow LeaveSelection(const Construct& selection, size_t first_pending, bool completes);
  void ClearPending(uint32_t block, size_t first_pending);

  // switch.cc
  Flow EmitSwitch(uint32_t header, Instruction inst, uint32_t merge);
  ValueId ListCases(Instruction inst, std::vector<Case>& cases, std::vector<uint32_t>& selectors);
  bool EmitCase(uint32_t header, Case& entry);
  void AssembleSwitch(ValueId selector, std::vector<Case>& cases, const std::vector<uint32_t>& selectors);
  ir::BlockId ChainCases(ValueId selector, std::span<const Case* const> chain, const std::vector<uint32_t>& selectors);

  Reader& r;
  ir::Builder& b;
  Cfg cfg_;
  Calls calls_;
  Barriers barriers_;

  // For the function being emitted.
  bool is_entry_point_ = false;
  uint32_t first_block_ = 0;
  uint32_t loops_and_calls_left_ = 0;
  uint32_t depth_ = 0;
  uint32_t open_ends_ = 0;  // Paths that have run to the end of an arm, and have not yet been taken up.
  uint64_t words_read_ = 0;
  Construct* construct_ = nullptr;
  std::vector<BlockState> states_;
  std::vector<uint32_t> pending_;  // Blocks whose flag may be set.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_FUNCTION_EMITTER_H_
