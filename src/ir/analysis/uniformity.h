// WGSL's uniformity analysis, on the IR. It builds the specification's graph, in which an edge leads from a cause to
// what that makes divergent, for the whole module at once. Its cost is linear in the module's size.
//
// It finds all that WGSL finds. It finds more in three ways, none of which matters to a module whose barriers pass:
// - It follows only so many variables of a function from statement to statement. Each of the others is divergent
//   throughout if any store makes it so.
// - What a function with a barrier gives one caller depends on what every caller gives it.
// - A statement with a divergent jump is divergent inside if a barrier follows it, as MaskDivergentCode makes it.
#ifndef TINCTURE_IR_ANALYSIS_UNIFORMITY_H_
#define TINCTURE_IR_ANALYSIS_UNIFORMITY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ir/exits.h"
#include "ir/module.h"

namespace tincture::ir {

// Whether WGSL takes it to be uniform in a compute shader.
constexpr bool IsUniformBuiltin(Builtin builtin) {
  return builtin == Builtin::kWorkgroupId || builtin == Builtin::kNumWorkgroups || builtin == Builtin::kSubgroupSize ||
         builtin == Builtin::kNumSubgroups;
}

// Whether WGSL wants the second operand to be uniform too.
constexpr bool TakesUniformOffset(Op op) {
  return op == Op::SubgroupShuffleUp || op == Op::SubgroupShuffleDown || op == Op::SubgroupShuffleXor;
}

class UniformityAnalysis {
 public:
  enum class Precision : uint8_t {
    kQuick,  // Follows no variable from statement to statement.
    kFull,
  };
  enum class SharedLoads : uint8_t {
    kDivergent,
    // A load from workgroup or writable storage memory is as uniform as its address and its control flow. See
    // LoadsThatBarriersNeed.
    kBroadcast,
  };

  // A barrier, derivative or subgroup operation that may not be reached by all invocations together.
  struct Failure {
    ValueId operation;
    FunctionId function;
    ValueId cause;  // The instruction that gave a divergent value.
  };

  UniformityAnalysis(const Module& module, Precision precision, SharedLoads shared_loads);

  const PoolVector<Failure>& failures() const { return failures_; }
  // Under SharedLoads::kBroadcast, the loads that barriers rely on being uniform, once divergent code is masked.
  std::vector<ValueId> LoadsThatBarriersNeed() const;

  // These take what the module had when it was analysed. A barrier counts at any depth, and through calls.
  bool HasBarrier(ValueId statement) const { return facts_[statement].has_barrier; }
  bool HasBarrier(FunctionId function) const { return functions_[function].has_barrier; }
  bool IsUniform(ValueId value) const { return !IsDivergent(facts_[value].node); }
  bool StartsDivergent(FunctionId function) const { return IsDivergent(functions_[function].start); }
  // Of an If, Loop or Switch: the control flow where its blocks start, and after it.
  bool DivergesInside(ValueId statement) const { return IsDivergent(facts_[statement].node); }
  bool DivergesAfter(ValueId statement) const { return IsDivergent(facts_[statement].after); }

 private:
  using Node = Id<struct NodeTag>;  // "None" is always uniform.
  using EdgeId = Id<struct EdgeTag>;
  using Nodes = absl::InlinedVector<Node, 2>;  // The walk recurses with several of these in each frame.

  struct NodeInfo {
    EdgeId first_out;
    EdgeId first_in;
    ValueId cause;        // "None" for a uniform node.
    uint32_t inputs = 0;  // Which of its function's parameters reach it. See Summarize.
  };
  struct Edge {
    Node from;
    Node to;
    EdgeId next_out;
    EdgeId next_in;
  };
  struct Facts {
    Node node;    // Of its value, or a pointer's indices, or the control flow inside it.
    Node before;  // The control flow before it, and after it.
    Node after;
    uint32_t variable = 0;  // For a Local or a pointer Param, its index in `variables_`.
    bool has_barrier = false;
    bool jumps_over_barrier = false;  // It has a jump, and a barrier follows it in its block.
  };
  // After `start` come a node for each parameter, one for what each pointer parameter is left with, and the result's.
  struct FunctionNodes {
    Node start;
    uint32_t param_count = 0;
    bool has_barrier = false;

    Node Param(uint32_t index) const { return {start.index + 1 + index}; }
    Node Output(uint32_t index) const { return Param(param_count + index); }
    Node Result() const { return Output(param_count); }
  };
  // A node that stands for an instruction.
  struct Site {
    Node node;
    ValueId inst;
    FunctionId function;
  };
  // Where paths meet: the followed variables, joined over the paths so far.
  struct Meeting {
    Nodes variables;
    bool reached = false;
  };

  bool IsDivergent(Node node) const { return static_cast<bool>(nodes_[node].cause); }
  Node AddNode(Node from = {}, Node also_from = {});
  void AddEdge(Node from, Node to);
  Node Join(Node a, Node b);
  Node AddSite(PoolVector<Site>& list, ValueId inst, Node from = {}, Node also_from = {});

  std::span<const Node> Followed() const;
  void RestoreVariables(std::span<const Node> saved);
  void Arrive(Meeting& meeting);
  void Assign(ValueId variable, Node value, bool whole);

  void WalkFunction(FunctionId function);
  Exits WalkBlock(BlockId block);
  size_t WalkPlainRun(std::span<const ValueId> insts, size_t position);
  Exits WalkJump(const Inst& inst);
  Exits WalkBranch(ValueId statement);
  Exits WalkLoop(ValueId statement);
  Node WalkOperation(ValueId value);
  Node WalkCollective(ValueId value);
  Node WalkLoad(ValueId value);
  Node WalkInputLoad(ValueId value, ValueId input);
  Node WalkCall(ValueId value);
  Node CallOutput(ValueId call, Node output, Node last_args);
  void Summarize(Node start, std::span<const Site> sources, std::span<const Site> shared_loads);
  void Spread(const Site& source);
  void Solve(SharedLoads shared_loads);

  const Module& module_;
  Table<Node, NodeInfo> nodes_;
  Table<EdgeId, Edge> edges_;
  Table<ValueId, Facts> facts_;
  Table<FunctionId, FunctionNodes> functions_;
  Table<FunctionId, const EntryPoint*> entry_points_;
  PoolVector<Site> sources_{module_.pool};
  PoolVector<Site> shared_loads_{module_.pool};
  PoolVector<Site> uniform_input_loads_{module_.pool};
  Table<GlobalId, uint8_t> copied_inputs_;  // Those that the writer has to copy to private memory.
  PoolVector<Site> requirements_{module_.pool};
  PoolVector<Failure> failures_{module_.pool};
  uint32_t max_followed_ = 0;

  // The walk.
  FunctionId function_;
  Node flow_;
  PoolVector<Node> variables_{module_.pool};  // What each holds here. Only the first `followed_` ever change.
  uint32_t followed_ = 0;
  Meeting* break_ = nullptr;
  Meeting* continue_ = nullptr;
  Meeting return_;
  uint32_t barrier_count_ = 0;
  PoolVector<Node> work_{module_.pool};
  // Statements of the open blocks that have a jump, and no barrier after them yet.
  PoolVector<ValueId> jumping_{module_.pool};
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_UNIFORMITY_H_
