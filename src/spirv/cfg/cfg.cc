// Builds a Cfg in one sweep over the structured order. When the sweep comes to a block, every edge into it has been
// seen, so its construct is known; the block then opens the construct that it heads, and classifies its own edges.
#include "spirv/cfg/cfg.h"

#include <algorithm>
#include <utility>

#include "spirv/cfg/branches.h"
#include "spirv/cfg/order.h"

namespace tincture::spirv {

class CfgBuilder {
 public:
  CfgBuilder(Cfg& cfg, const Branches& branches, const Limits& limits, Diagnostics& diagnostics)
      : nodes_(cfg.nodes_),
        constructs_(cfg.constructs_),
        edges_(cfg.edges_),
        branches_(branches),
        limits_(limits),
        diagnostics_(diagnostics),
        progress_(branches.pool(), branches.block_count() + 1) {}

  // Leaves in `order` the blocks that control reaches. Returns false after an error.
  bool Run(TableStorage<NodeId>& order) {
    Begin(Construct::kFunction, Cfg::kEntry);
    size_t kept = 0;
    for (const NodeId node : order) {
      if (has_failed_) break;
      progress_[node].is_passed = true;
      if (node != Cfg::kEntry && nodes_[node].predecessors == 0) continue;
      order[kept++] = from_ = node;
      Visit();
    }
    order.resize(kept);
    return !has_failed_;
  }

 private:
  struct Progress {
    bool is_passed = false;
    bool is_fallen_into = false;
    NodeId last_predecessor;
  };

  void Visit() {
    const Instruction merge = branches_.Merge(from_);
    const uint32_t op = branches_.Terminator(from_).op();
    if (merge.op() == SpvOpLoopMerge) {
      OpenLoop(merge);
    } else if (merge.op() == SpvOpSelectionMerge && (op == SpvOpBranchConditional || op == SpvOpSwitch)) {
      Open(op == SpvOpSwitch ? Construct::kSwitch : Construct::kSelection, Find(merge[1]));
    }
    if (op == SpvOpSwitch && merge.op() != SpvOpSelectionMerge) return Fail({"an OpSwitch has no OpSelectionMerge"});
    nodes_[from_].first_edge = static_cast<uint32_t>(edges_.size());
    branches_.ForEachLabel(from_, [&](uint32_t label) { AddEdge(Find(label)); });
    nodes_[from_].edge_count = static_cast<uint32_t>(edges_.size()) - nodes_[from_].first_edge;
  }

  // Adds a construct at `header`, inside the one that holds that block so far.
  ConstructId Begin(Construct::Kind kind, NodeId header) {
    const ConstructId id{constructs_.size()};
    const Construct& outer = constructs_[nodes_[header].construct];
    constructs_.Add({.kind = kind,
                     .header = header,
                     .parent = nodes_[header].construct,
                     .depth = outer.depth + 1,
                     .loop = kind == Construct::kLoop ? id : outer.loop,
                     .breakable = kind == Construct::kLoop || kind == Construct::kSwitch ? id : outer.breakable,
                     .region = kind == Construct::kSelection ? outer.region : id,
                     .exit = {},
                     .continue_target = {}});
    return nodes_[header].construct = id;
  }

  ConstructId Open(Construct::Kind kind, NodeId merge) {
    const ConstructId outer = nodes_[from_].construct;
    const Edge exit = {merge, Classify(outer, merge)};
    const ConstructId id = Begin(kind, from_);
    constructs_[id].exit = exit;
    if (exit.kind == EdgeKind::kForward) {
      Claim(merge, outer);
      nodes_[merge].merge_of = id;
    } else if (exit.kind == EdgeKind::kBack || (exit.kind == EdgeKind::kIfBreak && kind == Construct::kSelection)) {
      Fail({"block %", Label(merge), " is the merge block of a construct that it does not follow"});
    }
    return id;
  }

  void OpenLoop(Instruction merge) {
    const ConstructId loop = Open(Construct::kLoop, Find(merge[1]));
    const NodeId target = constructs_[loop].continue_target = Find(merge[2]);
    if (target == from_) return;
    Claim(target, loop);
    Begin(Construct::kContinuing, target);
  }

  // For a block that only its own construct may lead to.
  void Claim(NodeId node, ConstructId construct) {
    if (nodes_[node].construct || progress_[node].is_passed) RefuseBranchTo(node);
    nodes_[node].construct = construct;
  }

  EdgeKind Classify(ConstructId from, NodeId to) const {
    const Construct& here = constructs_[from];
    const Construct& loop = constructs_[here.loop];
    if (to == loop.header) return EdgeKind::kBack;
    if (to == loop.continue_target) return EdgeKind::kContinue;
    if (to == loop.exit.to) return EdgeKind::kLoopBreak;
    if (to == constructs_[here.breakable].exit.to) return EdgeKind::kSwitchBreak;
    const Construct& there = constructs_[nodes_[to].construct];
    const bool is_in_case = constructs_[here.region].kind == Construct::kCase;
    if (is_in_case && there.kind == Construct::kCase && there.header == to && there.parent == here.breakable) {
      return EdgeKind::kFallthrough;
    }
    const Construct& merged = constructs_[nodes_[to].merge_of];
    return merged.kind == Construct::kSelection && merged.region == here.region ? EdgeKind::kIfBreak
                                                                                : EdgeKind::kForward;
  }

  void AddEdge(NodeId to) {
    if (has_failed_) return;
    const ConstructId from = nodes_[from_].construct;
    const Edge edge = {to, Classify(from, to)};
    edges_.push_back(edge);
    if (edge.kind == EdgeKind::kBack) return CheckBackEdge(from, to);
    if (progress_[to].is_passed) return RefuseBranchTo(to);
    if (std::exchange(progress_[to].last_predecessor, from_) == from_) return;
    ++nodes_[to].predecessors;
    if (edge.kind != EdgeKind::kForward) return Leave(from, edge);
    if (constructs_[from].kind == Construct::kSwitch) {
      Claim(to, from);
      Begin(Construct::kCase, to);
    } else {
      Enter(from, to);
    }
  }

  void CheckBackEdge(ConstructId from, NodeId header) {
    const Construct& here = constructs_[from];
    const bool is_own_continuing = constructs_[here.loop].continue_target == header;
    if (!is_own_continuing && here.kind != Construct::kContinuing) RefuseBranchTo(header);
  }

  // A block that several arms reach ahead of their merge block belongs to the construct that holds them all.
  void Enter(ConstructId from, NodeId to) {
    const ConstructId so_far = nodes_[to].construct;
    const Construct& there = constructs_[so_far];
    if (so_far && (nodes_[to].merge_of || there.header == to || there.region != constructs_[from].region)) {
      return RefuseBranchTo(to);
    }
    nodes_[to].construct = so_far ? CommonAncestor(so_far, from) : from;
  }

  // Notes what the edge means for the constructs that it leaves. A break goes on by the exit of its construct.
  void Leave(ConstructId from, Edge edge) {
    while (edge.kind == EdgeKind::kLoopBreak || edge.kind == EdgeKind::kSwitchBreak) {
      const ConstructId left = edge.kind == EdgeKind::kLoopBreak ? constructs_[from].loop : constructs_[from].breakable;
      ConstructId inner = constructs_[from].breakable;
      while (inner != left && !std::exchange(constructs_[inner].breaks_loop, true)) {
        inner = constructs_[constructs_[inner].parent].breakable;
      }
      if (std::exchange(constructs_[left].is_broken, true)) return;
      from = constructs_[left].parent;
      edge = constructs_[left].exit;
    }
    if (edge.kind == EdgeKind::kFallthrough) FallThrough(constructs_[constructs_[from].region].header, edge.to);
    const ConstructId merged = nodes_[edge.to].merge_of;
    if (edge.kind == EdgeKind::kIfBreak && CommonAncestor(from, merged) != merged) RefuseBranchTo(edge.to);
  }

  void FallThrough(NodeId first_of_case, NodeId to) {
    const NodeId earlier = std::exchange(nodes_[first_of_case].falls_to, to);
    if (earlier == to) return;
    if (earlier) Fail({"a case falls through to two others"});
    if (std::exchange(progress_[to].is_fallen_into, true)) Fail({"two cases fall through to the same one"});
  }

  ConstructId CommonAncestor(ConstructId one, ConstructId other) {
    for (uint64_t steps = 0; one != other; ++steps) {
      if (steps > uint64_t{2} * limits_.max_nesting_depth) {
        diagnostics_.OverLimit(branches_.Block(from_).terminator, "the nesting of control flow", "max_nesting_depth",
                               limits_.max_nesting_depth);
        has_failed_ = true;
        break;
      }
      if (constructs_[one].depth < constructs_[other].depth) std::swap(one, other);
      one = constructs_[one].parent;
    }
    return one;
  }

  // After an error it gives the current block, so that the tables' blank entries stay blank.
  NodeId Find(uint32_t label) {
    const NodeId node = branches_.NodeOf(label);
    if (!node) Fail({"%", label, " is not a block of this function"});
    return node ? node : from_;
  }

  uint32_t Label(NodeId node) const { return branches_.Block(node).label; }
  void RefuseBranchTo(NodeId node) { Fail({"the branches to block %", Label(node), " are not structured"}); }
  void Fail(Pieces message) {
    diagnostics_.Invalid(branches_.Block(from_).terminator, message);
    has_failed_ = true;
  }

  Table<NodeId, Node>& nodes_;
  Table<ConstructId, Construct>& constructs_;
  TableStorage<Edge>& edges_;
  const Branches& branches_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  Table<NodeId, Progress> progress_;
  NodeId from_;  // The block being visited.
  bool has_failed_ = false;
};

bool Cfg::Build(const Binary& binary, const FunctionDef& function, const Limits& limits, Diagnostics& diagnostics) {
  if (function.block_count == 0) {
    diagnostics.Unsupported(binary[function.id].offset,
                            {"function ", binary.Quote(function.id), " has no body; link the module first"});
    return false;
  }
  blocks_ = std::span(binary.blocks).subspan(function.first_block, function.block_count);
  nodes_.Reset(blocks_.size() + 1);
  constructs_.Reset(1, 2 + (blocks_.size() / 2));
  edges_.clear();
  edges_.reserve(2 * (blocks_.size() - 1));
  const Branches branches(binary, function);
  FindStructuredOrder(branches, order_);
  return CfgBuilder(*this, branches, limits, diagnostics).Run(order_);
}

}  // namespace tincture::spirv
