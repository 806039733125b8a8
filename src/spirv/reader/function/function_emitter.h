// Emits the body of a function by walking the constructs of its Cfg. Each edge becomes a jump, the end of an arm, or
// the next thing to emit. The walk recurses once for each level that the IR nests, which Limits caps, and loops along
// sequences. function_emitter.cc has the walk and the jumps; selections.cc, loops.cc and switches.cc the constructs.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_FUNCTION_EMITTER_H_
#define TINCTURE_SPIRV_READER_FUNCTION_FUNCTION_EMITTER_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "spirv/cfg/cfg.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/function/calls.h"
#include "spirv/reader/function/instructions.h"
#include "spirv/reader/function/phis.h"
#include "spirv/reader/function/skips.h"

namespace tincture::spirv {

class FunctionEmitter {
 public:
  FunctionEmitter(Context& context, Instructions& instructions, Calls& calls, Phis& phis)
      : r(context), b(context.b), instructions_(instructions), calls_(calls), phis_(phis), skips_(context.b) {}

  // Emits the entry point's function, and every function that it needs and that has not been emitted.
  // `prologue` runs at the start of its body.
  void EmitEntryPoint(uint32_t function, ir::FunctionId target, absl::FunctionRef<void()> prologue);
  // Later entry points get functions of their own.
  void ForgetFunctions() { calls_.ForgetInstances(); }

 private:
  // Where control goes after something has been emitted.
  struct Flow {
    NodeId next;             // The block to emit next, if any.
    bool completes = false;  // Otherwise, whether it can reach the end of the open IR block.
  };
  static constexpr Flow kEndsArm = {{}, true};

  // A conditional branch whose If has been emitted.
  struct Arms {
    bool completes = false;
    Edge rest;  // If the first arm cannot complete, the second needs no else: its edge, still to be taken.
  };

  struct ConstructState {
    bool is_open = false;    // A selection whose merge block is to follow its If.
    ValueId first_continue;  // Of a loop: the first value made after a Continue.
    ValueId exit_flag;       // Of a loop: set by a break from inside a switch.
  };

  void EmitFunction(const Instance& instance, absl::FunctionRef<void()> prologue);
  // Emits blocks until the flow ends, and returns whether it completes.
  bool Finish(Flow flow);
  // The same for all of a function, a loop's body or continuing construct, or a case, which no join may leave.
  bool FinishRegion(Flow flow, Skips::Mark start) { return EmitJoins(start, Finish(flow)); }
  Flow EmitBlock(NodeId node);
  Flow EmitExit(Instruction terminator);
  // The edge's kind, given how the constructs around it have been emitted.
  EdgeKind KindOf(Edge edge) const;
  bool IsJump(Edge edge) const { return KindOf(edge) >= EdgeKind::kContinue; }
  bool IsJoin(Edge edge) const { return KindOf(edge) == EdgeKind::kForward && cfg_[edge.to].predecessors > 1; }
  // Take stores the edge's phis and then follows it.
  Flow Take(NodeId from, Edge edge);
  Flow Follow(Edge edge);
  Flow EndArm(NodeId to, bool comes_next, std::string_view flag_name);
  // After a loop or a switch.
  Flow LeaveBreakable(ConstructId construct, Skips::Mark start, bool completes);
  bool DropTrailing(Op jump);
  ValueId Condition(NodeId node) { return r.values.Of(r.binary.At(cfg_.Block(node).terminator)[1]); }
  void AtTerminator(NodeId node) { b.SetSource(cfg_.Block(node).terminator); }

  Flow EmitSelection(NodeId header, ConstructId selection);
  Flow EmitUnmergedBranch(NodeId from);
  Arms EmitArms(NodeId from);
  bool FinishArms(NodeId from, Arms arms, Skips::Mark start);
  bool EmitJoins(Skips::Mark start, bool completes);
  Flow LeaveSelection(NodeId merge, Skips::Mark start, bool completes);
  bool EndsArmPlainly(Edge edge) const;
  bool ExitsAtOnce(Edge edge) const;

  Flow EmitLoop(ConstructId loop);
  Flow EmitBackEdge(NodeId from, ValueId repeat, Edge other);
  void ContinueLoop();
  void BreakLoop();

  Flow EmitSwitch(NodeId header, ConstructId construct);
  void PassOnLoopBreak();

  Context& r;
  ir::Builder& b;
  Instructions& instructions_;
  Calls& calls_;
  Phis& phis_;
  Skips skips_;
  uint64_t words_read_ = 0;

  // For the function being emitted.
  Cfg cfg_{r.module.pool};
  Table<ConstructId, ConstructState> states_{r.module.pool};
  ConstructId open_;  // The innermost selection, switch or loop that is being emitted.
  uint32_t depth_ = 0;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_FUNCTION_EMITTER_H_
