// The call graph, and what each function reaches through it.
#ifndef TINCTURE_IR_ANALYSIS_REACH_H_
#define TINCTURE_IR_ANALYSIS_REACH_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

// Gathers items over calls. An item is any dense id. FindNamedValues fills one with variables and overrides; a caller
// that sweeps the functions anyway, or wants other items, fills its own.
template <class Item>
class Reach {
 public:
  explicit Reach(const Module& module)
      : functions_(module.pool, module.functions.size()), has_many_roots_(module.entry_points.size() > 1) {}

  // Describe each function once, after all that it calls, as Module::CalleesFirst has them. Repeats do no harm.
  void BeginFunction(FunctionId function) {
    open_ = function;
    ++stamp_;
    functions_[function].first = functions_[function].end = static_cast<uint32_t>(edges_.size());
  }
  void Add(Item item) {
    if (IsNew(item)) AddEdge({{}, item});
  }
  void AddCall(FunctionId callee) {
    Node& node = functions_[callee];
    if (node.first == node.end || std::exchange(node.stamp, stamp_) == stamp_) return;
    // Taking in a callee with few items spares walking a call tree again for each entry point.
    if (has_many_roots_ && !node.has_calls && node.end - node.first <= kMaxTakenIn) {
      for (uint32_t i = node.first; i < node.end; ++i) Add(edges_[i].item);
    } else {
      functions_[open_].has_calls = true;
      AddEdge({callee, {}});
    }
  }

  // The items of a function and of all that it calls, each once. Ask only after the last function is described.
  std::vector<Item> From(FunctionId root) {
    ++stamp_;
    std::vector<Item> items;
    items.reserve(functions_[root].end - functions_[root].first);
    for (FunctionList pending = {root}; !pending.empty();) {
      const Node node = functions_[pending.back()];
      pending.pop_back();
      steps_ += node.end - node.first;
      for (uint32_t i = node.first; i < node.end; ++i) {
        const auto [callee, item] = edges_[i];
        if (callee && std::exchange(functions_[callee].stamp, stamp_) != stamp_) pending.push_back(callee);
        if (!callee && IsNew(item)) items.push_back(item);
      }
    }
    return items;
  }

  // The work of all searches so far. Many entry points over much shared code cost their product, so a caller that
  // searches from each must set a bound.
  uint64_t steps() const { return steps_; }

 private:
  static constexpr uint32_t kMaxTakenIn = 64;

  struct Node {
    uint32_t first = 0;  // In `edges_`.
    uint32_t end = 0;
    uint32_t stamp = 0;
    bool has_calls = false;
  };
  // One or the other.
  struct Edge {
    FunctionId callee;
    Item item;
  };

  bool IsNew(Item item) {
    if (item.index >= item_stamps_.size()) item_stamps_.resize(2 * (size_t{item.index} + 1));
    return std::exchange(item_stamps_[item.index], stamp_) != stamp_;
  }
  void AddEdge(Edge edge) {
    edges_.push_back(edge);
    ++functions_[open_].end;
  }

  Table<FunctionId, Node> functions_;
  absl::InlinedVector<Edge, 32> edges_;
  absl::InlinedVector<uint32_t, 64> item_stamps_;
  FunctionId open_;
  uint32_t stamp_ = 0;  // Of the function being described, or of the search.
  uint64_t steps_ = 0;
  bool has_many_roots_;
};

// The Globals and Overrides that instructions name. It takes one sweep.
Reach<ValueId> FindNamedValues(const Module& module);

// Gives `visit` those that each entry point reaches, and refuses the module once that takes too many steps. What
// `visit` adds to the module is not seen.
void ForEachEntryPointReach(const Module& module, uint32_t max_instructions, Diagnostics& diagnostics,
                            absl::FunctionRef<void(const EntryPoint&, std::vector<ValueId>)> visit);

// The functions that hold an instruction which passes `test`, themselves or through calls. It takes one sweep.
Table<FunctionId, bool> FindFunctionsWith(const Module& module, absl::FunctionRef<bool(const Inst&)> test);

// A set of stages.
using Stages = uint8_t;
constexpr Stages StageBit(Stage stage) { return static_cast<Stages>(1U << static_cast<int>(stage)); }
// The stages in which each function may run. It reads Function::callees, and no instruction.
Table<FunctionId, Stages> FindStages(const Module& module);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_REACH_H_
