// Gives each lookup a sampler of the kind that WebGPU wants for it.
// Before: an image may be combined with its sampler, and one sampler may serve any lookup.
// After:  no image is combined. A comparison has a comparison sampler. A sampler that filters some textures has a twin
//         for the depth, integer and unfilterable ones, which would otherwise keep it from filtering any.
#include <array>
#include <utility>

#include "ir/analysis/likeness.h"
#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

class SamplerSplitter {
 public:
  SamplerSplitter(ir::Module& module, Diagnostics& diagnostics)
      : module_(module), b_(module), diagnostics_(diagnostics), variables_(module.globals.size(), module.pool) {}

  void Run() {
    ir::ValueList lookups;
    for (const ir::FunctionId function : module_.CalleesFirst()) {
      ir::ForEachInst(module_, module_.functions[function].body, [&](ValueId value) {
        if (IsLookup(module_[value].op)) lookups.push_back(value);
      });
    }
    for (const ValueId lookup : lookups) {
      FirstAliasOf(module_.Arg(lookup, 1)).filters |=
          NeedOf(lookup) == kPlain && module_[lookup].op != Op::ImageQueryLevel;
    }
    for (const ValueId lookup : lookups) {
      const ValueId sampler = SamplerFor(module_.Arg(lookup, 1), NeedOf(lookup));
      module_.Args(module_[lookup])[1] = sampler;
    }
  }

 private:
  enum Kind : uint8_t { kPlain, kComparison, kNearest, kKindCount };

  struct Variable {
    bool filters = false;
    std::array<ValueId, kKindCount> samplers;
  };

  Variable& VariableOf(ValueId global) { return variables_[module_[global].imm]; }

  // The names of one descriptor will share a global, so one that filters makes all filter.
  Variable& FirstAliasOf(ValueId global) {
    const ir::Origin& origin = module_.GlobalOf(global).origin;
    if ((origin.uses & ir::kUseWithAlias) == 0) return VariableOf(global);
    ir::Likeness descriptor(module_);
    descriptor.Add(origin.slot.group, origin.slot.binding, origin.element);
    return VariableOf(descriptor.FirstOf(first_aliases_, global));
  }

  Kind NeedOf(ValueId lookup) const {
    const ir::ImageOperands operands = ImageOperandsOf(module_, module_[lookup]);
    if (operands.reference) return kComparison;
    // A query will need no sampler.
    return IsFilterable(module_, operands.image) || module_[lookup].op == Op::ImageQueryLevel ? kPlain : kNearest;
  }

  ValueId SamplerFor(ValueId global, Kind kind) {
    Variable& variable = VariableOf(global);
    if (kind == kNearest && !FirstAliasOf(global).filters) kind = kPlain;
    if (variable.samplers[kind]) return variable.samplers[kind];
    const bool is_half = module_.GlobalOf(global).origin.combined;
    const bool is_taken = is_half || variable.samplers != Variable().samplers;
    const ir::TypeId type = kind == kComparison ? ir::kComparisonSampler : ir::kPlainSampler;
    const ValueId sampler = is_taken ? CopyGlobal(b_, global, type) : global;
    module_[sampler].type = type;
    ir::Origin& origin = module_.GlobalOf(sampler).origin;
    if (is_half) origin.role = ir::Role::kCombinedSampler;
    origin.comparison_copy = kind == kComparison && (origin.uses & ir::kUseSample) != 0;
    origin.nearest_copy = kind == kNearest;
    NameAfterOrigin(module_, sampler);
    WarnOfTwin(origin, module_[sampler].source);
    return variable.samplers[kind] = sampler;
  }

  void WarnOfTwin(const ir::Origin& origin, uint32_t source) {
    if (!origin.comparison_copy && !origin.nearest_copy) return;
    diagnostics_.HostDuty(source,
                          {QuotedVariable(module_, origin),
                           origin.nearest_copy ? " samples both textures that WebGPU filters and ones that it does not"
                                               : " is used both to sample and to compare",
                           ", so it is two samplers in WGSL: bind both"});
  }

  ir::Module& module_;
  ir::Builder b_;
  Diagnostics& diagnostics_;
  SmallVector<Variable, 24> variables_;  // By global, of those that were there before.
  StringMap first_aliases_;
};

}  // namespace

void SplitSamplers(ir::Module& module, Diagnostics& diagnostics) {
  if (module.MayHave(Op::ImageSample, Op::ImageSampleLevel, Op::ImageGather, Op::ImageQueryLevel)) {
    SamplerSplitter(module, diagnostics).Run();
    GatherParts(module);
  }
  for (const ValueId image : FindImages(module, [](const ir::Texture& texture) { return texture.combined; })) {
    ir::Texture texture = TextureOf(module, image);
    texture.combined = false;
    SetTexture(module, image, texture);
  }
}

}  // namespace tincture::lower
