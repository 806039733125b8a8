// Completes each entry point's inputs and outputs, once it is known which built-ins its functions touch.
#include <algorithm>
#include <vector>

#include "ir/rewrite.h"
#include "spirv/reader/interface/io.h"

namespace tincture::spirv {
namespace {

using ir::Builtin;

ValueId FindOutput(const Reader& r, uint64_t used, Builtin builtin) {
  for (size_t i = 0; i < r.builtins.size(); ++i) {
    const ValueId global = r.builtins[i];
    const bool is_output = r.module[global].space == ir::Space::kOutput;
    if (((used >> i) & 1) != 0 && is_output && r.module.GlobalOf(global).io.builtin == builtin) return global;
  }
  return {};
}

bool IsAlwaysStored(const ir::Module& module, ir::BlockId body, ValueId output) {
  bool may_return = false;
  for (const ValueId value : module.Insts(body)) {
    const ir::Inst& inst = module[value];
    if (inst.op == Op::Store && module.Arg(inst, 0) == output) return !may_return;
    if (!ir::HasBlocks(inst.op)) continue;
    for (ir::BlockId block = ir::Module::FirstBlock(inst); block; block = module.blocks[block].next) {
      ir::ForEachInst(module, block, [&](ValueId inner) { may_return |= module[inner].op == Op::Return; });
    }
  }
  return false;
}

// A path that writes no depth would give 0.
void StartDepthAtPosition(Reader& r, ir::BlockId body, ValueId depth) {
  if (IsAlwaysStored(r.module, body, depth)) return;
  r.b.Reopen(body);
  r.b.Store(depth, r.b.Load(r.b.Part(r.BuiltinInput(Builtin::kPosition), 2)));
  for (const ValueId value : r.module.Insts(body)) r.b.Keep(value);
  r.b.Close();
}

// An entry point's function ends in a Return wherever it can end, until FinishIo drops the last one.
void FlipY(Reader& r, ir::FunctionId function, ValueId position) {
  ir::Rewriter(r.b).Run(function, [&](ir::Builder& b, ValueId value) {
    if (r.module[value].op == Op::Return) {
      const ValueId flipped = b.Emit(Op::Negate, {b.Load(b.Part(position, 1))});
      b.Store(b.Part(position, 1), flipped);
    }
    return value;
  });
}

void WarnOfPixelCentres(Reader& r, const ir::EntryPoint& entry) {
  const auto is_position = [&](ValueId input) { return r.module.GlobalOf(input).io.builtin == Builtin::kPosition; };
  const auto is_per_sample = [&](ValueId input) { return InputAccessFlags(r, input) != 0; };
  if (std::ranges::none_of(entry.inputs, is_per_sample) || std::ranges::none_of(entry.inputs, is_position)) return;
  r.diagnostics.LostHint(r.b.source(),
                         {"this shader runs per sample, where WebGPU may give the fragment's position at the ",
                          "centre of the pixel and not at the sample; its whole part is the same"});
}

void FinishEntryPoint(Reader& r, ir::EntryPoint& entry) {
  r.b.SetFunction(entry.function);
  r.b.SetSource(r.module.functions[entry.function].source);
  const ir::BlockId body = r.module.functions[entry.function].body;
  if (entry.stage == ir::Stage::kVertex) {
    const ValueId position = BuiltinOutput(r, Builtin::kPosition);
    if (r.options.flip_y) FlipY(r, entry.function, position);
  }
  if (const ValueId depth = FindOutput(r, r.builtins_used[entry.function], Builtin::kFragDepth)) {
    if (entry.stage == ir::Stage::kFragment) StartDepthAtPosition(r, body, depth);
  }
  const std::span<const ValueId> insts = r.module.Insts(body);
  if (!insts.empty() && r.module[insts.back()].op == Op::Return) --r.module.blocks[body].count;

  auto next_output = entry.outputs.begin();
  for (size_t i = 0; i < r.builtins.size(); ++i) {
    if (((r.builtins_used[entry.function] >> i) & 1) == 0) continue;
    if (r.module[r.builtins[i]].space == ir::Space::kInput) {
      entry.inputs.push_back(r.builtins[i]);
    } else {
      next_output = entry.outputs.insert(next_output, r.builtins[i]) + 1;
    }
  }
  if (entry.stage == ir::Stage::kFragment && r.options.format == Format::kWgsl) WarnOfPixelCentres(r, entry);
}

void RemoveStoresToDroppedOutputs(Reader& r, const ir::FunctionList& functions) {
  Table<ValueId, uint8_t> unread(r.module.insts.size());
  for (const ValueId variable : r.dropped_outputs) unread[variable] = 1;
  const auto target = [&](ValueId access) { return r.module.Root(r.module.Arg(access, 0)); };
  for (const ir::FunctionId function : functions) {
    ir::ForEachInst(r.module, r.module.functions[function].body, [&](ValueId value) {
      if (r.module[value].op == Op::Load) unread[target(value)] = 0;
    });
  }
  ir::Rewrite(r.module, [&](ir::Builder& /*builder*/, ValueId value) {
    return r.module[value].op == Op::Store && unread[target(value)] != 0 ? ValueId{} : value;
  });
}

}  // namespace

void FinishIo(Reader& r) {
  const ir::FunctionList functions = r.module.CalleesFirst();
  r.builtins_used.resize(r.module.functions.size());
  for (const ir::FunctionId function : functions) {
    for (const ir::FunctionId callee : r.module.functions[function].callees) {
      r.builtins_used[function] |= r.builtins_used[callee];
    }
  }
  for (ir::EntryPoint& entry : r.module.entry_points) FinishEntryPoint(r, entry);
  if (!r.dropped_outputs.empty()) RemoveStoresToDroppedOutputs(r, functions);
}

}  // namespace tincture::spirv
