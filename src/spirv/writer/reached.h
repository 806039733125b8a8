// Finds what the entry points really use, in one backward sweep.
#ifndef TINCTURE_SPIRV_WRITER_REACHED_H_
#define TINCTURE_SPIRV_WRITER_REACHED_H_

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::spirv::writer {

// It describes the module as it was: ask nothing about values or functions that were added later.
class Usage {
 public:
  Usage(const ir::Module& module, const Limits& limits, Diagnostics& diagnostics);

  // Those that are called, each before all that it calls.
  const std::vector<ir::FunctionId>& functions() const { return order_; }
  // Whether an instruction has an effect, or leads to one that has.
  bool IsLive(ir::ValueId value) const { return marks_[value] != 0; }
  bool RunsInFragments(ir::FunctionId function) const { return functions_[function].in_fragments; }
  // Whether an invocation may run on after a Discard. It does not if its entry point returns at once.
  bool outlives_discard() const { return outlives_discard_; }
  // The globals that an entry point's function names, itself or through calls, each once.
  std::vector<ir::ValueId> GlobalsOf(ir::FunctionId entry);

 private:
  struct FunctionUsage {
    uint32_t first_use = 0;
    uint32_t end_use = 0;
    uint32_t last_search = 0;
    bool is_called = false;
    bool is_entry = false;
    bool is_flat = false;  // Its uses are a few Globals, and no Calls.
    bool in_fragments = false;
  };

  // `ends_invocation` says that nothing runs after the end of the block.
  void Sweep(ir::BlockId block, bool ends_invocation);
  void Mark(ir::ValueId value);
  void AbsorbCallees(FunctionUsage& usage);

  const ir::Module& module_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  std::vector<ir::FunctionId> order_;
  // Zero if dead. For a global, the last function or search that met it.
  Table<ir::ValueId, uint32_t> marks_;
  Table<ir::FunctionId, FunctionUsage> functions_;
  std::vector<ir::ValueId> uses_;  // Each function's Calls, and the Globals that it names.
  ir::FunctionId function_;
  uint32_t stamp_ = 0;
  uint64_t search_steps_ = 0;
  bool outlives_discard_ = false;
};

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_REACHED_H_
