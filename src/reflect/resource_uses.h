// What each entry point statically uses, in WebGPU's sense.
#ifndef TINCTURE_REFLECT_RESOURCE_USES_H_
#define TINCTURE_REFLECT_RESOURCE_USES_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/hash_map.h"
#include "ir/analysis/reach.h"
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
  UsageFinder(const ir::Module& module, uint64_t budget);

  // Outputs count as used, and so does whatever a used size follows from.
  Usage Find(const ir::EntryPoint& entry_point);
  // Whether the last Find, or any, gave this value.
  bool LastFound(ir::ValueId value) const { return value_visits_[value] == visit_; }
  bool EverFound(ir::ValueId value) const { return value_visits_[value] != 0; }

  // Whether any entry point needs these.
  bool uses_f16() const { return (type_flags_ & ir::kHasF16) != 0; }
  bool uses_subgroups() const { return uses_subgroups_; }

  void Spend(size_t steps) { spent_ += steps; }
  bool exhausted() const { return spent_ + values_.steps() + global_pairs_.steps() > budget_; }

 private:
  using PairId = Id<struct PairTag>;

  void Scan(ir::FunctionId function, const ir::Inst& inst);
  void ScanCall(ir::FunctionId function, const ir::Inst& call);
  void AddPair(ir::FunctionId function, SampledPair pair);
  void AddValue(ir::ValueId value, Usage& usage);
  void AddSizeSources(Usage& usage);

  const ir::Module& module_;
  ir::Reach<ir::ValueId> values_;
  ir::Reach<PairId> global_pairs_;
  Table<PairId, SampledPair> pairs_;
  NumberMap pair_ids_;
  Table<ir::FunctionId, std::vector<SampledPair>> open_pairs_;  // Those with a Param, which each call completes.
  uint32_t visit_ = 0;                                          // Marks what is in the list that is being filled.
  Table<ir::ValueId, uint32_t> value_visits_;
  uint64_t budget_;
  uint64_t spent_ = 0;
  uint16_t type_flags_ = 0;
  bool uses_subgroups_ = false;
};

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_RESOURCE_USES_H_
