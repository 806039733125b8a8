// Drops the built-in outputs that WebGPU lacks: the point size, cull distances, the layer, the viewport and the
// shading rate. It refuses a stencil value.
// Before: a stage may have them.
// After:  each is a private variable, so the shader can still read it back. That is exact where it is only ever given
//         the value that WebGPU goes by.
#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "ir/rewrite.h"
#include "lower/interface/passes.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

struct MissingOutput {
  ir::Builtin builtin;
  std::optional<uint32_t> harmless_bits;
  Approximation approximation;
  std::string_view feature;
};

constexpr auto kMissingOutputs = std::to_array<MissingOutput>({
    {ir::Builtin::kPointSize, std::bit_cast<uint32_t>(1.0F), Approximation::kPointSize, "point size other than 1"},
    {ir::Builtin::kCullDistances, std::nullopt, Approximation::kCullDistance, "cull distances"},
    {ir::Builtin::kLayer, 0, Approximation::kLayer, "layered rendering"},
    {ir::Builtin::kViewportIndex, 0, Approximation::kLayer, "viewport arrays"},
    {ir::Builtin::kPrimitiveShadingRate, 0, Approximation::kShadingRate, "variable shading rates"},
});

const MissingOutput* FindMissingOutput(ir::Builtin builtin) {
  const auto found = std::ranges::find(kMissingOutputs, builtin, &MissingOutput::builtin);
  return found == kMissingOutputs.end() ? nullptr : &*found;
}

void JudgeStoreToOutput(const ir::Module& module, const ir::Inst& store, Diagnostics& diagnostics) {
  const ir::ValueId output = module.Root(store.first());
  const MissingOutput* missing = FindMissingOutput(module.GlobalOf(output).io.builtin);
  if (module.GlobalOf(output).io.builtin == ir::Builtin::kStencilRef) {
    diagnostics.Unsupported(store.source, {"WebGPU has no stencil export", NameInBrackets(module, output)});
  }
  const ir::Inst& stored = module[store.second()];
  if (missing == nullptr || (stored.op == ir::Op::Constant && stored.imm == missing->harmless_bits)) return;
  const bool is_size = missing->builtin == ir::Builtin::kPointSize;
  diagnostics.Approximate(
      missing->approximation, store.source,
      {"WebGPU has no ", missing->feature, is_size ? "" : NameInBrackets(module, output)},
      {is_size && module.MayHave(ir::Feature::kLinked) ? "--points-as-quads gives it exactly" : ""});
}

}  // namespace

void DropMissingOutputs(ir::Module& module, Diagnostics& diagnostics) {
  const auto is_missing = [](ir::Builtin builtin) { return Info(builtin).in_webgpu == ir::kNowhere; };
  const ir::ValueList outputs = ListedBuiltins(module, ir::Space::kOutput, is_missing);
  if (outputs.empty()) return;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      const ir::Inst& inst = module[value];
      if (inst.op != ir::Op::Store || module[inst.first()].space != ir::Space::kOutput) return;
      JudgeStoreToOutput(module, inst, diagnostics);
    });
  }
  ir::Builder b(module);
  const PrivateTwins twins(b, outputs);
  for (const ir::ValueId output : outputs) Unlist(module, output);
}

}  // namespace tincture::lower
