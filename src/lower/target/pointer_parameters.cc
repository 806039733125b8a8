// Writes a function once, where the target lets it take a pointer to a variable of module scope.
// Before: a function or helper has a copy for each such variable that it works on, as base WGSL demands.
// After:  copies that differ in nothing else are one function, which takes those variables as parameters, if that is
//         shorter. WGSL's rule on aliases holds: nothing that the function calls names a variable that it is passed.
//         The module has kPointerParameters if any were joined, and kPointerParts if the writer may spell a part of
//         what a parameter points to with no `*`. No pass that changes the module may follow.
#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/device.h"
#include "ir/analysis/likeness.h"
#include "ir/rewrite.h"
#include "ir/verify/verify.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::FunctionId;
using ir::Op;
using ir::Space;
using ir::ValueId;

class CopyJoiner {
 public:
  explicit CopyJoiner(ir::Module& module) : module_(module), copies_(module.functions.size()) {}

  // Copies have the same height in the call graph, and look alike only once what they call is joined.
  void Run() {
    std::vector<std::vector<FunctionId>> by_height;
    for (const FunctionId id : module_.CalleesFirst()) {
      Copy& copy = copies_[id];
      ForEachCall(id, [&](const ir::Inst& call) {
        Copy& callee = copies_[FunctionId{call.imm}];
        copy.height = std::max(copy.height, callee.height + 1);
        ++callee.calls;
      });
      by_height.resize(std::max<size_t>(by_height.size(), copy.height + 1));
      by_height[copy.height].push_back(id);
    }
    for (const std::vector<FunctionId>& functions : by_height) {
      StringMap seen;
      for (const FunctionId id : functions) {
        RedirectCalls(id);
        copies_[Describe(id).FirstOf(seen, id)].alike.push_back(id);
      }
      for (const FunctionId id : functions) Join(copies_[id].alike);
    }
  }

 private:
  // A set of variables, some of which share a bit.
  using Variables = uint64_t;

  struct Copy {
    uint32_t height = 0;
    uint32_t calls = 0;             // To it.
    Variables named = 0;            // By it or what it calls, and not passed in.
    std::vector<ValueId> passable;  // In order of first use.
    std::vector<FunctionId> alike;  // For the first of several: all of them.
    FunctionId joined;              // What to call in its place,
    std::vector<ValueId> passed;    // with these further arguments.
  };

  Variables BitOf(ValueId global) const { return Variables{1} << (module_[global].imm % 64); }

  template <class Visit>
  void ForEachCall(FunctionId caller, Visit visit) {
    ir::ForEachInst(module_, module_.functions[caller].body, [&](ValueId value) {
      if (module_[value].op == Op::Call) visit(module_[value]);
    });
  }

  void RedirectCalls(FunctionId caller) {
    module_.functions[caller].callees.clear();
    ForEachCall(caller, [&](ir::Inst& call) {
      if (const Copy& callee = copies_[FunctionId{call.imm}]; callee.joined) {
        ir::ValueList args = ir::CopyOf(module_.Args(call));
        args.insert(args.end(), callee.passed.begin(), callee.passed.end());
        module_.SetArgs(call, args);
        call.imm = callee.joined.index;
      }
      module_.functions[caller].callees.push_back(FunctionId{call.imm});
      copies_[caller].named |= copies_[FunctionId{call.imm}].named;
    });
  }

  bool IsPassable(const ir::Inst& inst) const {
    return inst.op == Op::Global && inst.space >= Space::kPrivate && inst.space <= Space::kStorage &&
           !module_.types[inst.type].length;
  }

  // It also fills Copy::passable.
  ir::Likeness Describe(FunctionId id) {
    Copy& copy = copies_[id];
    ir::Likeness likeness(module_);
    if (copy.calls == 0) likeness.Add(id.index);
    NumberMap positions;
    likeness.AddFunction(module_.functions[id], [&](ValueId outer) {
      const ir::Inst& inst = module_[outer];
      likeness.Add(inst.op, inst.space, inst.type.index);
      if (IsPassable(inst) && (copy.named & BitOf(outer)) == 0) {
        uint32_t& position = positions[outer.index];
        if (position == 0) copy.passable.push_back(outer);
        if (position == 0) position = static_cast<uint32_t>(copy.passable.size());
        likeness.Add(0, position, module_.GlobalOf(outer).access);
      } else if (inst.op == Op::Constant || inst.op == Op::Zero) {
        likeness.Add(inst.imm);
      } else if (inst.op == Op::Composite && ir::IsVector(inst.type)) {
        for (const ValueId lane : module_.Args(inst)) likeness.Add(module_[lane].op, module_[lane].imm);
      } else {
        likeness.Add(outer.index);
      }
    });
    return likeness;
  }

  // By a rough count of tokens.
  bool IsShorterJoined(std::span<const FunctionId> alike, size_t new_params) const {
    constexpr size_t kPerInstruction = 2, kPerFunction = 8, kPerParameter = 12, kPerArgument = 3;
    const ir::Function& function = module_.functions[alike[0]];
    size_t size = kPerFunction, calls = 0;
    ir::ForEachInst(module_, function.body, [&](ValueId) { size += kPerInstruction; });
    for (const FunctionId id : alike) calls += copies_[id].calls;
    return function.params.size() + new_params <= ir::kMaxParams &&
           (alike.size() - 1) * size > new_params * (kPerParameter + (calls * kPerArgument));
  }

  void Join(std::span<const FunctionId> alike) {
    if (alike.empty()) return;
    const std::vector<ValueId>& first = copies_[alike[0]].passable;
    std::vector<size_t> differing;
    for (size_t i = 0; i < first.size(); ++i) {
      const auto differs = [&](FunctionId id) { return copies_[id].passable[i] != first[i]; };
      if (std::ranges::any_of(alike, differs)) differing.push_back(i);
    }
    if (!IsShorterJoined(alike, differing.size())) differing.clear();
    for (const FunctionId id : alike) {
      Copy& copy = copies_[id];
      if (!differing.empty()) copy.joined = alike[0];
      for (size_t i = 0; i < first.size(); ++i) {
        if (std::ranges::binary_search(differing, i)) {
          copy.passed.push_back(copy.passable[i]);
        } else {
          copy.named |= BitOf(copy.passable[i]);
        }
      }
    }
    if (!differing.empty()) TakeAsParameters(alike[0]);
  }

  void TakeAsParameters(FunctionId id) {
    module_.contents.Add(ir::Feature::kPointerParameters);
    ir::Builder b(module_);
    b.SetFunction(id);
    NumberMap params;
    for (const ValueId global : copies_[id].passed) {
      const Space space = module_[global].space;
      const ValueId param = b.Param(module_.TypeOf(global), module_.AddName("memory"), space);
      if (space == Space::kStorage) module_[param].imm = static_cast<uint32_t>(module_.GlobalOf(global).access);
      params[global.index] = param.index;
    }
    ir::ForEachInst(module_, module_.functions[id].body, [&](ValueId value) {
      module_.ForEachSlot(module_[value], [&](ValueId& arg) {
        if (const ValueId param{params.Find(arg.index)}) arg = param;
      });
    });
  }

  ir::Module& module_;
  Table<FunctionId, Copy> copies_;
};

bool PassesPointerToParts(const ir::Module& module) {
  return std::ranges::any_of(module.CalleesFirst(), [&](FunctionId id) {
    return std::ranges::any_of(module.functions[id].params, [&](ValueId param) {
      return IsPointer(module[param].space) && !ir::IsScalar(module.TypeOf(param));
    });
  });
}

}  // namespace

void UsePointerParameters(ir::Module& module, const Options& options) {
  const Device device(options.target);
  if (device.Has(LanguageFeature::kPointerParameters)) CopyJoiner(module).Run();
  if (device.Has(LanguageFeature::kPointerCompositeAccess) && PassesPointerToParts(module)) {
    module.contents.Add(ir::Feature::kPointerParts);
  }
}

}  // namespace tincture::lower
