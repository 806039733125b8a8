// Implements spirv/reader/function/skips.h.
#include "spirv/reader/function/skips.h"

#include <algorithm>

namespace tincture::spirv {

void Skips::BeginFunction(const Cfg& cfg) {
  targets_.Reset(cfg.node_count());
  pending_.clear();
}

void Skips::Arrive(NodeId to) {
  ++targets_[to].arrivals;
  End();
}

void Skips::SkipTo(NodeId to, std::string_view flag_name) {
  Arrive(to);
  ir::ValueId& flag = targets_[to].flag;
  if (!flag) {
    flag = b.Local(ir::kBool, flag_name);
    pending_.push_back(to);
  }
  b.Store(flag, b.Bool(true));
}

bool Skips::Remove(NodeId node, Mark mark) {
  const auto found = std::find(pending_.begin() + static_cast<ptrdiff_t>(mark.first_pending), pending_.end(), node);
  if (found == pending_.end()) return false;
  pending_.erase(found);
  return true;
}

ir::ValueId Skips::BeginJoin(NodeId join, Mark mark) {
  Remove(join, mark);
  open_ends_ -= targets_[join].arrivals;
  const bool is_only_way = open_ends_ == mark.open_ends && PendingSince(mark).empty();
  return is_only_way ? ir::ValueId{} : b.Load(targets_[join].flag);
}

void Skips::Lower(NodeId node) { b.Store(targets_[node].flag, b.Bool(false)); }

void Skips::Settle(NodeId node, Mark mark) {
  if (Remove(node, mark)) Lower(node);
}

ir::ValueId Skips::IsSkipping(Mark mark) {
  ir::ValueId any;
  for (const NodeId node : PendingSince(mark)) {
    const ir::ValueId flag = b.Load(targets_[node].flag);
    any = any ? b.Emit(ir::Op::Or, {any, flag}) : flag;
  }
  return any;
}

}  // namespace tincture::spirv
