// The IR has no forward jump: an arm can only run to its end. Where other code lies between that end and the block
// that the arm branches to, the block gets a flag, which makes control skip that code. This class keeps those flags.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_SKIPS_H_
#define TINCTURE_SPIRV_READER_FUNCTION_SKIPS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/builder.h"
#include "spirv/cfg/cfg.h"

namespace tincture::spirv {

class Skips {
 public:
  // How things stood when a construct began.
  struct Mark {
    size_t first_pending;
    uint32_t open_ends;
  };

  explicit Skips(ir::Builder& builder) : b(builder), targets_(b.module().pool), pending_(b.module().pool) {}
  void BeginFunction(const Cfg& cfg);

  Mark mark() const { return {pending_.size(), open_ends_}; }
  // The blocks whose flag may be set, of those that were first flagged since the mark.
  std::span<const NodeId> PendingSince(Mark mark) const { return std::span(pending_).subspan(mark.first_pending); }
  size_t pending_count() const { return pending_.size(); }
  uint32_t arrivals(NodeId node) const { return targets_[node].arrivals; }

  // A path runs to the end of its arm: to no block, to the block that comes next, or to one further on.
  void End() { ++open_ends_; }
  void Arrive(NodeId to);
  void SkipTo(NodeId to, std::string_view flag_name);
  // The paths that ended since the mark have been taken up, but for `left`.
  void TakeUp(Mark mark, uint32_t left = 0) { open_ends_ = mark.open_ends + left; }

  // For a pending block that is emitted next. Gives the test that it must run under, or "none" if every path that
  // ended since the mark leads to it.
  ir::ValueId BeginJoin(NodeId join, Mark mark);
  // Emits the store that lowers a block's flag, for the next time round a loop.
  void Lower(NodeId node);
  // Control has come to this block: if it is pending, lowers its flag.
  void Settle(NodeId node, Mark mark);
  // Whether control is on its way to a block that is pending since the mark.
  ir::ValueId IsSkipping(Mark mark);

 private:
  struct Target {
    uint32_t arrivals = 0;
    ir::ValueId flag;
  };

  bool Remove(NodeId node, Mark mark);

  ir::Builder& b;
  Table<NodeId, Target> targets_;
  PoolVector<NodeId> pending_;
  uint32_t open_ends_ = 0;  // Paths that have run to the end of an arm, and have not yet been taken up.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_SKIPS_H_
