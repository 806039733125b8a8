// Casts between halves and their bits without 16-bit integers.
// Before: a Bitcast that takes or gives halves is by lane.
// After:  in SPIR-V it is between a vec2<f16> and a u32. WGSL has that cast too, but naga misreads it, so there the
//         value goes through an f32 whose bits are worked out. Only a signalling NaN may change, to a quiet one.
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

constexpr TypeId kHalfPair = VectorOf(kF16, 2);

ValueId HalvesFromWords(Builder& b, ValueId words, Format format) {
  if (format == Format::kWgsl) return b.Convert(polyfill::kHalves.Call(b, "half_from_bits", {words}), kF16);
  return FromParts(b, WithScalar(b.TypeOf(words), kF16),
                   [&](uint32_t i) { return b.Part(b.Bitcast(LaneOf(b, words, i), kHalfPair), 0); });
}

ValueId HalvesToWords(Builder& b, ValueId halves, Format format) {
  if (format == Format::kWgsl) return polyfill::kHalves.Call(b, "half_to_bits", {b.Convert(halves, kF32)});
  return FromParts(b, WithScalar(b.TypeOf(halves), kU32), [&](uint32_t i) {
    return b.Bitcast(b.Construct(kHalfPair, {LaneOf(b, halves, i), b.Zero(kF16)}), kU32);
  });
}

}  // namespace

void LowerHalfBitcasts(Module& module, const Options& options) {
  if (!module.MayHave(Op::Bitcast) || !module.MayHave(ir::kHasF16)) return;
  ReplaceOperations(module, [&](Builder& b, const Operation& o) {
    if (o.op != Op::Bitcast) return o.value;
    if (ScalarOf(o.type) == kF16) return HalvesFromWords(b, b.Convert(o.args[0], kU32), options.format);
    if (ScalarOf(o.operand_type) != kF16) return o.value;
    return b.Convert(HalvesToWords(b, o.args[0], options.format), ScalarOf(o.type));
  });
}

}  // namespace tincture::lower
