// Implements ir/entry_edits.h.
#include "ir/entry_edits.h"

#include "ir/analysis/effects.h"
#include "ir/rewrite.h"

namespace tincture::ir {
namespace {

void EnterFunctionOf(Builder& b, const EntryPoint& entry_point) {
  b.SetFunction(entry_point.function);
  b.SetSource(b.module().functions[entry_point.function].source);
}

}  // namespace

ValueId AddBuiltin(Builder& b, Builtin builtin, Space space) {
  const ValueId variable = b.AddGlobal(space, Info(builtin).type, b.module().AddName(Info(builtin).name));
  b.module().GlobalOf(variable).io.builtin = builtin;
  return variable;
}

ValueId BuiltinInput(Builder& b, Builtin builtin) {
  Module& module = b.module();
  ValueId input;
  for (const EntryPoint& entry_point : module.entry_points) {
    if (!input) input = FindBuiltin(module, entry_point.inputs, builtin);
  }
  if (!input) input = AddBuiltin(b, builtin, Space::kInput);
  module.GlobalOf(input).may_be_used = true;
  const Sites sites = module.MayHave(Feature::kNativeInterface) ? Info(builtin).in_vulkan : Info(builtin).in_webgpu;
  for (EntryPoint& entry_point : module.entry_points) {
    const bool has_it = (sites & SiteOf(entry_point.stage, Space::kInput)) != 0;
    if (has_it && !FindBuiltin(module, entry_point.inputs, builtin)) entry_point.inputs.push_back(input);
  }
  return input;
}

void AtEntry(Builder& b, const EntryPoint& entry_point, absl::FunctionRef<void()> emit) {
  EnterFunctionOf(b, entry_point);
  const BlockId body = b.module().functions[entry_point.function].body;
  b.Reopen(body);
  emit();
  for (const ValueId value : b.module().Insts(body)) b.Keep(value);
  b.Close();
}

void AtExits(Builder& b, const EntryPoint& entry_point, absl::FunctionRef<void()> emit) {
  Module& module = b.module();
  const BlockId body = module.functions[entry_point.function].body;
  absl::InlinedVector<BlockId, 4> ends;
  ForEachInst(module, body, [&](ValueId value) {
    if (module[value].op == Op::Return) ends.push_back(module[value].block);
  });
  if ((ExitsOf(module, body) & kCompletes) != 0) ends.push_back(body);
  EnterFunctionOf(b, entry_point);
  // Beyond a few copies, the ends share a function.
  constexpr size_t kMaxCopies = 4;
  FunctionId shared;
  if (ends.size() > kMaxCopies) {
    shared = b.Helper("finish_outputs", module.functions.size(), [&] {
      emit();
      return ValueId{};
    });
  }
  for (const BlockId block : ends) {
    b.Reopen(block);
    ValueId exit;
    for (const ValueId value : module.Insts(block)) {
      if (module[value].op == Op::Return) {
        exit = value;
      } else {
        b.Keep(value);
      }
    }
    if (shared) {
      b.Call(shared, {});
    } else {
      emit();
    }
    if (exit) b.Keep(exit);
    b.Close();
  }
}

}  // namespace tincture::ir
