// Follows the graph of ir/analysis/uniformity.h: forwards from what diverges, and backwards from the barriers.
#include <utility>
#include <vector>

#include "ir/analysis/uniformity.h"

namespace tincture::ir {

void UniformityAnalysis::Spread(const Site& source) {
  const auto reach = [&](Node node) {
    if (IsDivergent(node)) return;
    nodes_[node].cause = source.inst;
    work_.push_back(node);
  };
  reach(source.node);
  while (!work_.empty()) {
    const Node node = work_.back();
    work_.pop_back();
    for (EdgeId edge = nodes_[node].first_out; edge; edge = edges_[edge].next_out) reach(edges_[edge].to);
  }
}

void UniformityAnalysis::Solve(SharedLoads shared_loads) {
  for (const Site& site : sources_) Spread(site);
  for (const Site& site : uniform_input_loads_) {
    if (copied_inputs_[GlobalId{module_[module_.Root(module_.Arg(site.inst, 0))].imm}] != 0) Spread(site);
  }
  if (shared_loads == SharedLoads::kDivergent) {
    for (const Site& site : shared_loads_) Spread(site);
  }
  for (const Site& site : requirements_) {
    if (IsDivergent(site.node)) failures_.push_back({site.inst, site.function, nodes_[site.node].cause});
  }
}

std::vector<ValueId> UniformityAnalysis::LoadsThatBarriersNeed() const {
  Table<Node, uint8_t> needed(nodes_.size());
  std::vector<Node> work;
  const auto need = [&](Node node) {
    if (!IsDivergent(node) && std::exchange(needed[node], 1) == 0) work.push_back(node);
  };
  // Masked code keeps its barriers, and they run wherever the uniform control flow around that code leads. So
  // this goes by every statement where masked code can start, and not by the barriers alone.
  for (const Facts& facts : facts_) {
    if (facts.has_barrier || facts.jumps_over_barrier) need(facts.before);
  }
  while (!work.empty()) {
    const Node node = work.back();
    work.pop_back();
    for (EdgeId edge = nodes_[node].first_in; edge; edge = edges_[edge].next_in) need(edges_[edge].from);
  }
  std::vector<ValueId> loads;
  for (const Site& site : shared_loads_) {
    if (needed[site.node] != 0) loads.push_back(site.inst);
  }
  return loads;
}

}  // namespace tincture::ir
