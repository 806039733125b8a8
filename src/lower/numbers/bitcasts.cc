// Breaks up casts between vectors of different shapes.
// Before: a Bitcast is between any types of one total width.
// After:  it is by lane, and between an integer and a float, or else between a 64-bit scalar and two 32-bit lanes.
#include <array>

#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

// The bits of a scalar or vector, lowest first.
using CastWords = std::array<ValueId, 8>;

CastWords SplitIntoWords(Builder& b, ValueId value) {
  const TypeId type = b.TypeOf(value);
  const uint32_t width = BitWidth(type);
  if (width < 64) value = b.Convert(b.Reinterpret(value, ir::IntegerOf(false, width)), kU32);
  CastWords words;
  for (uint32_t i = 0; i < Lanes(type); ++i) {
    const uint32_t at = i * width / 32;
    const uint32_t shift = i * width % 32;
    const ValueId lane = LaneOf(b, value, i);
    if (width == 64) {
      const ValueId pair = b.Bitcast(lane, VectorOf(kU32, 2));
      words[at] = b.Part(pair, 0);
      words[at + 1] = b.Part(pair, 1);
    } else {
      words[at] = shift == 0 ? lane : b.Emit(Op::Or, {words[at], b.Emit(Op::ShiftLeft, {lane, b.U32(shift)})});
    }
  }
  return words;
}

ValueId JoinWords(Builder& b, const CastWords& words, TypeId type) {
  const uint32_t width = BitWidth(type);
  if (width == 64) {
    return FromParts(b, type, [&](size_t i) {
      return b.Bitcast(b.Construct(VectorOf(kU32, 2), {words[2 * i], words[(2 * i) + 1]}), ScalarOf(type));
    });
  }
  const ValueId lanes = FromParts(b, WithScalar(type, kU32), [&](uint32_t i) {
    const ValueId word = words[i * width / 32];
    return i * width % 32 == 0 ? word : b.Emit(Op::ShiftRight, {word, b.U32(i * width % 32)});
  });
  return b.Reinterpret(b.Convert(lanes, ir::IntegerOf(IsSignedInteger(type), width)), ScalarOf(type));
}

ValueId SplitBitcast(Builder& b, const Operation& o) {
  if (o.op != Op::Bitcast) return o.value;
  const uint32_t from = BitWidth(o.operand_type);
  const uint32_t to = BitWidth(o.type);
  if (from == to) return b.Bitcast(o.args[0], o.type);
  if (from + to == 64 + 32 && (IsScalar(o.type) || IsScalar(o.operand_type))) return o.value;
  return JoinWords(b, SplitIntoWords(b, o.args[0]), o.type);
}

}  // namespace

void SplitBitcasts(Module& module) {
  if (!module.MayHave(Op::Bitcast) ||
      !module.MayHave(ir::kHasF16, ir::kHasNarrowInteger, ir::kHasInteger64, ir::kHasF64))
    return;
  ReplaceOperations(module, SplitBitcast);
}

}  // namespace tincture::lower
