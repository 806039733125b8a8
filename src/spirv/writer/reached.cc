// Implements spirv/writer/reached.h.
#include "spirv/writer/reached.h"

#include <utility>

namespace tincture::spirv::writer {

using ir::Op;

Usage::Usage(const ir::Module& module, const Limits& limits, Diagnostics& diagnostics)
    : module_(module),
      limits_(limits),
      diagnostics_(diagnostics),
      marks_(module.insts.size()),
      functions_(module.functions.size()) {
  for (const ir::EntryPoint& entry : module.entry_points) {
    FunctionUsage& usage = functions_[entry.function];
    usage.is_called = usage.is_entry = true;
    usage.in_fragments = entry.stage == ir::Stage::kFragment;
  }
  uses_.reserve(module.globals.size() + module.functions.size());
  const ir::FunctionList candidates = module.CalleesFirst();
  order_.reserve(candidates.size());
  for (size_t i = candidates.size(); i-- > 0;) {
    function_ = candidates[i];
    if (!functions_[function_].is_called) continue;
    order_.push_back(function_);
    ++stamp_;
    functions_[function_].first_use = static_cast<uint32_t>(uses_.size());
    Sweep(module.functions[function_].body, functions_[function_].is_entry);
    functions_[function_].end_use = static_cast<uint32_t>(uses_.size());
  }
  if (module.entry_points.size() < 2) return;
  for (size_t i = order_.size(); i-- > 0;) AbsorbCallees(functions_[order_[i]]);
}

// Lists a flat callee's globals in place of the call, so that a call tree over few globals is not walked for each
// entry point.
void Usage::AbsorbCallees(FunctionUsage& usage) {
  constexpr uint32_t kMaxFlatUses = 64;
  const auto first = static_cast<uint32_t>(uses_.size());
  const auto add_global = [&](ir::ValueId global) {
    if (std::exchange(marks_[global], stamp_) != stamp_) uses_.push_back(global);
  };
  ++stamp_;
  bool calls = false;
  for (uint32_t i = usage.first_use; i < usage.end_use; ++i) {
    const ir::ValueId use = uses_[i];
    if (module_[use].op == Op::Global) {
      add_global(use);
    } else if (const FunctionUsage& callee = functions_[ir::FunctionId{module_[use].imm}]; callee.is_flat) {
      for (uint32_t j = callee.first_use; j < callee.end_use; ++j) add_global(uses_[j]);
    } else {
      uses_.push_back(use);
      calls = true;
    }
  }
  usage.first_use = first;
  usage.end_use = static_cast<uint32_t>(uses_.size());
  usage.is_flat = !calls && usage.end_use - first <= kMaxFlatUses;
}

void Usage::Sweep(ir::BlockId block, bool ends_invocation) {
  const std::span<const ir::ValueId> insts = module_.Insts(block);
  for (size_t i = insts.size(); i-- > 0;) {
    const ir::Inst& inst = module_[insts[i]];
    const bool is_volatile = inst.op == Op::Load && (inst.imm & ir::kVolatile) != 0;
    if (!IsLive(insts[i]) && Info(inst.op).effect <= ir::Effect::Subgroup && !is_volatile) continue;
    Mark(insts[i]);

    if (inst.op == Op::Loop) {
      Sweep(module_.SecondBlock(inst), false);
      Sweep(ir::Module::FirstBlock(inst), false);
    } else if (HasBlocks(inst.op)) {
      for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        Sweep(inner, ends_invocation);
      }
    }
    outlives_discard_ |= inst.op == Op::Discard && !ends_invocation;
    ends_invocation = inst.op == Op::Return && functions_[function_].is_entry;
  }
}

void Usage::Mark(ir::ValueId value) {
  const ir::Inst& inst = module_[value];
  marks_[value] = stamp_;
  for (const ir::ValueId arg : module_.Args(inst)) {
    if (std::exchange(marks_[arg], stamp_) != stamp_ && module_[arg].op == Op::Global) uses_.push_back(arg);
  }
  if (inst.op != Op::Call) return;
  FunctionUsage& callee = functions_[ir::FunctionId{inst.imm}];
  callee.is_called = true;
  callee.in_fragments |= functions_[function_].in_fragments;
  if (std::exchange(callee.last_search, stamp_) != stamp_) uses_.push_back(value);
}

std::vector<ir::ValueId> Usage::GlobalsOf(ir::FunctionId entry) {
  std::vector<ir::ValueId> globals;
  if (diagnostics_.stopped()) return globals;
  globals.reserve(16);
  ++stamp_;
  std::vector<ir::FunctionId> pending = {entry};
  while (!pending.empty()) {
    const FunctionUsage& usage = functions_[pending.back()];
    pending.pop_back();
    search_steps_ += usage.end_use - usage.first_use;
    for (uint32_t i = usage.first_use; i < usage.end_use; ++i) {
      const ir::Inst& use = module_[uses_[i]];
      if (use.op == Op::Global) {
        if (std::exchange(marks_[uses_[i]], stamp_) != stamp_) globals.push_back(uses_[i]);
      } else if (std::exchange(functions_[ir::FunctionId{use.imm}].last_search, stamp_) != stamp_) {
        pending.push_back(ir::FunctionId{use.imm});
      }
    }
  }
  // Many entry points over many shared functions cost their product.
  if (search_steps_ > limits_.max_instructions) {
    diagnostics_.OverLimit(0, "the code that entry points reach, counted for each", "max_instructions",
                           limits_.max_instructions);
  }
  return globals;
}

}  // namespace tincture::spirv::writer
