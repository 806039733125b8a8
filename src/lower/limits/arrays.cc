// Refuses arrays that are too long for WGSL.
// Before: the module verifies.
// After:  outside storage buffers no array has over 65,535 elements and no type takes 512 MiB, and no value lists over
// 32,767.
#include <algorithm>
#include <utility>

#include "ir/analysis/use_counts.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/limits/passes.h"

namespace tincture::lower {
namespace {

constexpr uint32_t kMaxElementsOutsideStorage = 65535;
constexpr uint32_t kMaxListedElements = 32767;  // What shipping WGSL compilers accept.
// Lowering can make a type four times as large, and the IR has none of 2 GiB.
constexpr uint32_t kTooLargeOutsideStorage = 1U << 29;

// It reports only the first, since one long array is the type of many values.
class ArrayChecker {
 public:
  ArrayChecker(const ir::Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics), is_long_(module.types.size()), is_seen_(module.insts.size()) {
    for (ir::TypeId id{1}; id.index < module.types.size(); ++id.index) {
      const ir::Type& type = module.types[id];
      is_long_[id] =
          type.count > kMaxElementsOutsideStorage || type.size >= kTooLargeOutsideStorage || is_long_[type.element] ||
          std::ranges::any_of(module.types.Members(id), [&](ir::Member part) { return is_long_[part.type]; });
    }
  }

  void CheckFunction(const ir::Function& function) {
    CheckType(function.result, function.source);
    for (const ir::ValueId param : function.params) Check(param);
    for (const ir::ValueId local : function.locals) Check(local);
    ForEachInst(module_, function.body, [&](ir::ValueId value) { Check(value); });
  }

 private:
  void CheckType(ir::TypeId type, uint32_t source) {
    if (!is_long_[type] || std::exchange(has_refused_, true)) return;
    if (module_.types[type].size >= kTooLargeOutsideStorage) {
      return diagnostics_.Unsupported(
          source, {TypeText(module_, type), " takes 512 MiB or more, which only a storage buffer can"});
    }
    diagnostics_.Unsupported(source, {"outside storage buffers, a WGSL array has at most ", kMaxElementsOutsideStorage,
                                      " elements; ", TypeText(module_, type), " has more"});
  }

  // Operands that are in a block have been seen, so it recurses only as deep as constants nest.
  void Check(ir::ValueId value) {
    if (!value || std::exchange(is_seen_[value], true)) return;
    const ir::Inst& inst = module_[value];
    for (const ir::ValueId arg : module_.Args(inst)) Check(arg);
    if (inst.arg_count > kMaxListedElements && !std::exchange(has_refused_, true)) {
      diagnostics_.Unsupported(inst.source, {"a WGSL array value lists at most ", kMaxListedElements, " elements"});
    }
    if (inst.space == ir::Space::kStorage) return;
    if (inst.op != ir::Op::Global) {
      // A load from a storage buffer does not spell its type.
      if (ir::IsLeaf(inst.op) || inst.op == ir::Op::Construct) CheckType(inst.type, inst.source);
      return;
    }
    CheckType(module_.ResourceTypeOf(value), inst.source);
    Check(module_.GlobalOf(value).initializer);
  }

  const ir::Module& module_;
  Diagnostics& diagnostics_;
  Table<ir::TypeId, bool> is_long_;
  Table<ir::ValueId, bool> is_seen_;
  bool has_refused_ = false;
};

}  // namespace

void CheckArrayLimits(const ir::Module& module, Diagnostics& diagnostics) {
  ir::TypeId type{ir::kComparisonSampler.index};
  const auto is_small = [](const ir::Type& each) {
    return each.count <= kMaxListedElements && each.size < kTooLargeOutsideStorage;
  };
  while (type.index < module.types.size() && is_small(module.types[type])) ++type.index;
  if (type.index == module.types.size()) return;
  ArrayChecker checker(module, diagnostics);
  for (const ir::FunctionId function : module.CalleesFirst()) checker.CheckFunction(module.functions[function]);
}

}  // namespace tincture::lower
