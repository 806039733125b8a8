// What each entry point statically uses, in WebGPU's sense.
#ifndef TINCTURE_REFLECT_RESOURCE_USES_H_
#define TINCTURE_REFLECT_RESOURCE_USES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash_map.h"
#include "ir/module.h"

namespace tincture::reflect {

// A texture and a sampler that meet in one call. Within a function, either may be a Param.
struct SampledPair {
  ir::ValueId texture;
  ir::ValueId sampler;
};

struct Usage {
  std::vector<ir::ValueId> values;  // Globals and Overrides, each once.
  std::vector<SampledPair> pairs;
};

// Many entry points can share much code, so the answers can be far larger than the module. Work is counted, and
// once it passes `budget` steps the answers are incomplete.
class UsageFinder {
 public:
  UsageFinder(const ir::Module& module, uint64_t budget, bool finds_features);

  // Outputs count as used, and so does whatever a used size follows from.
  Usage Find(const ir::EntryPoint& entry_point);
  // Whether the last Find, or any, gave this value.
  bool LastFound(ir::ValueId value) const { return value_visits_[value] == visit_; }
  bool EverFound(ir::ValueId value) const { return value_visits_[value] > last_summary_visit_; }

  // Whether any entry point needs these. They are known only with `finds_features`.
  bool uses_f16() const { return (type_flags_ & ir::kHasF16) != 0; }
  bool uses_subgroups() const { return uses_subgroups_; }

  void Spend(size_t steps) { spent_ += steps; }
  bool exhausted() const { return spent_ > budget_; }

 private:
  struct Summary {
    Usage usage;  // Of all but `callees`, and the pairs that its arguments make in those.
    std::vector<ir::FunctionId> callees;
    uint32_t visit = 0;
  };

  void Summarize(ir::FunctionId function);
  void AbsorbCallees(Summary& summary);
  void Scan(const ir::Inst& inst, Summary& summary);
  void ScanCall(const ir::Inst& call, Summary& summary);
  void AddValue(ir::ValueId value, Usage& usage);
  void AddPair(SampledPair pair, Usage& usage);
  void AddSizeSources(Usage& usage);

  const ir::Module& module_;
  Table<ir::FunctionId, Summary> summaries_;
  // What is in the list that is being filled is marked with `visit_`.
  uint32_t visit_ = 0;
  uint32_t last_summary_visit_ = 0;
  Table<ir::ValueId, uint32_t> value_visits_;
  NumberMap pair_visits_;
  uint64_t budget_;
  bool finds_features_;
  uint64_t spent_ = 0;
  uint16_t type_flags_ = 0;
  bool uses_subgroups_ = false;
};

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_RESOURCE_USES_H_
