// The structured control-flow graph of one function: its blocks in structured order, each in its construct, and each
// edge classified by what its target is to the constructs around it. It knows no IR.
//
// After a successful Build:
// - Only blocks that control can reach are in the order, and every edge but a back edge leads later in it.
// - An edge leaves a loop, a continuing construct, a switch or a case only in the way that its kind names.
// - A case falls through to at most one other, and at most one falls into it.
#ifndef TINCTURE_SPIRV_CFG_CFG_H_
#define TINCTURE_SPIRV_CFG_CFG_H_

#include <cstdint>
#include <span>

#include "base/diagnostics.h"
#include "base/id.h"
#include "spirv/binary/binary.h"
#include "tincture/options.h"

namespace tincture::spirv {

using NodeId = Id<struct NodeTag>;  // Counts the function's blocks as the module lists them.
using ConstructId = Id<struct ConstructTag>;

enum class EdgeKind : uint8_t {
  kForward,      // To a block in the same construct, or to the start of an arm or a case.
  kIfBreak,      // To the merge block of a selection, which need not be the innermost.
  kFallthrough,  // To another case of the innermost switch.
  kBack,
  kContinue,
  kLoopBreak,
  kSwitchBreak,
};

struct Edge {
  NodeId to;
  EdgeKind kind = EdgeKind::kForward;
};

// A block.
struct Node {
  ConstructId construct;      // The innermost that holds it. A header is in the construct that it heads.
  ConstructId merge_of;       // The outermost construct whose merge block it is.
  NodeId falls_to;            // For the first block of a case.
  uint32_t predecessors = 0;  // Blocks that branch to it, other than by a back edge.
  uint32_t first_edge = 0;
  uint32_t edge_count = 0;
};

struct Construct {
  enum Kind : uint8_t { kFunction, kSelection, kSwitch, kCase, kLoop, kContinuing };

  Kind kind = kFunction;
  NodeId header;  // Its first block.
  ConstructId parent;
  uint32_t depth = 0;
  // These three are the innermost, perhaps the construct itself.
  ConstructId loop;
  ConstructId breakable;  // A loop or a switch.
  ConstructId region;     // Anything but a selection: no forward edge or if-break leaves it.

  // Of a selection, a switch or a loop: the step from its end to its merge block. It is a forward edge, unless an
  // optimiser has let the merge block be a target of the constructs around it too.
  Edge exit;
  // Of a loop. One whose header is its continue target is its own continuing construct.
  NodeId continue_target;
  bool is_broken = false;    // A loop or a switch that a break leaves.
  bool breaks_loop = false;  // A switch that a break of the loop around it passes through.
};

class Cfg {
 public:
  explicit Cfg(Pool* pool = nullptr) : order_(pool), nodes_(pool), constructs_(pool), edges_(pool) {}

  // Returns false after reporting why the function is not structured. It loops, however deep the input nests, and it
  // reuses the memory of an earlier Build.
  bool Build(const Binary& binary, const FunctionDef& function, const Limits& limits, Diagnostics& diagnostics);

  static constexpr NodeId kEntry{1};
  std::span<const NodeId> order() const { return {order_.data(), order_.size()}; }
  uint32_t node_count() const { return nodes_.size(); }
  uint32_t construct_count() const { return constructs_.size(); }

  const Node& operator[](NodeId node) const { return nodes_[node]; }
  const Construct& operator[](ConstructId construct) const { return constructs_[construct]; }
  const BasicBlock& Block(NodeId node) const { return blocks_[node.index - 1]; }
  // One for each label of the terminator, in its order.
  std::span<const Edge> Edges(NodeId node) const {
    return {edges_.data() + nodes_[node].first_edge, nodes_[node].edge_count};
  }
  // The selection, switch or loop whose header this is, if any.
  ConstructId Headed(NodeId node) const {
    const Construct& innermost = constructs_[nodes_[node].construct];
    return innermost.header == node && innermost.exit.to ? nodes_[node].construct : ConstructId{};
  }

 private:
  friend class CfgBuilder;

  std::span<const BasicBlock> blocks_;
  TableStorage<NodeId> order_;
  Table<NodeId, Node> nodes_;
  Table<ConstructId, Construct> constructs_;
  TableStorage<Edge> edges_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_CFG_CFG_H_
