// In the IR, entry points may share an input or output, or use one that they do not list. In SPIR-V they may not:
// the decorations depend on the stage. So in a module of several entry points the IR's variable becomes private,
// and each entry point copies it from or to one of its own. A sample mask is always copied, to change its type.
#include <algorithm>
#include <utility>

#include "spirv/writer/harden.h"

namespace tincture::spirv::writer {
namespace {

using ir::Space;
using ir::ValueId;

bool IsSampleMask(const ir::Module& module, ValueId global) {
  return module.GlobalOf(global).io.builtin == ir::Builtin::kSampleMask;
}

bool NeedsCopy(const ir::Module& module, ValueId global) {
  return module.entry_points.size() > 1 || IsSampleMask(module, global);
}

// Puts a new variable in the place of `listed`, and copies between the two.
void Replace(ir::Builder& b, ValueId& listed) {
  ir::Module& module = b.module();
  if (!NeedsCopy(module, listed)) return;
  const ValueId shared = listed;
  const ir::Inst inst = module[shared];
  const bool is_mask = IsSampleMask(module, shared);
  listed = b.AddGlobal(inst.space, is_mask ? module.types.Array(inst.type, 1) : inst.type, inst.name);
  module.GlobalOf(listed).io = module.GlobalOf(shared).io;
  const ValueId own = is_mask ? b.Part(listed, 0) : listed;
  if (inst.space == Space::kInput) {
    b.Store(shared, b.Load(own));
  } else {
    b.Store(own, b.Load(shared));
  }
}

}  // namespace

ir::FunctionId BeginWrapper(ir::Builder& b, ir::EntryPoint& entry) {
  const ir::FunctionId inner = std::exchange(entry.function, b.AddFunction(entry.name, {}));
  b.SetFunction(entry.function);
  b.Open();
  return inner;
}

void EndWrapper(ir::Builder& b) {
  const ir::BlockId body = b.Close();
  b.module().functions[b.function()].body = body;
}

void SeparateIo(ir::Builder& b, ir::EntryPoint& entry, const std::vector<ValueId>& globals) {
  const ir::Module& module = b.module();
  std::vector<uint32_t> used;
  used.reserve(globals.size());
  for (const ValueId global : globals) used.push_back(global.index);
  std::sort(used.begin(), used.end());
  std::erase_if(entry.inputs,
                [&](ValueId input) { return !std::binary_search(used.begin(), used.end(), input.index); });

  const auto needs_copy = [&](ValueId global) { return NeedsCopy(module, global); };
  if (std::none_of(entry.inputs.begin(), entry.inputs.end(), needs_copy) &&
      std::none_of(entry.outputs.begin(), entry.outputs.end(), needs_copy)) {
    return;
  }
  const ir::FunctionId inner = BeginWrapper(b, entry);
  for (ValueId& input : entry.inputs) Replace(b, input);
  b.Call(inner, {});
  for (ValueId& output : entry.outputs) Replace(b, output);
  EndWrapper(b);
}

void MakeUnlistedIoPrivate(ir::Module& module) {
  for (const ir::Global& global : module.globals) {
    Space& space = module[global.value].space;
    if (space == Space::kInput || space == Space::kOutput) space = Space::kPrivate;
  }
  for (const ir::EntryPoint& entry : module.entry_points) {
    for (const ValueId input : entry.inputs) module[input].space = Space::kInput;
    for (const ValueId output : entry.outputs) module[output].space = Space::kOutput;
  }
}

}  // namespace tincture::spirv::writer
