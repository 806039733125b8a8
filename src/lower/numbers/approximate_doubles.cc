// Computes doubles as f32s, where the caller allows that by name. "all" does not choose it: doubles are not refused.
// Before: any use of doubles.
// After:  only buffers hold them. They are converted next to each Load, Store and Bitcast, and nowhere else.
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "ir/idioms.h"
#include "ir/numbers.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/retype.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

void NarrowConstant(Module& module, Inst& constant) {
  const auto value = std::bit_cast<double>(PairKey(module[constant.second()].imm, module[constant.first()].imm));
  // C++ leaves a cast undefined from here on.
  constexpr double kOverflow = 0x1.ffffffp127;
  const double in_range = std::abs(value) >= kOverflow ? value * std::numeric_limits<double>::infinity() : value;
  constant.op = Op::Constant;
  constant.imm =
      static_cast<uint32_t>(std::isnan(value) ? InfinityBits(kF32) | 0x400000 : EncodeNumber(kF32, in_range));
  module.SetArgs(constant, {});
}

// To a type that differs only in the width of its floats. It recurses as deep as types nest.
ValueId ConvertFloatsIn(Builder& b, ValueId value, TypeId type) {
  const Types& types = b.module().types;
  const TypeId from = b.TypeOf(value);
  if (from == type) return value;
  if (IsScalarOrVector(type)) return b.Convert(value, ScalarOf(type));
  const FunctionId helper = b.Helper("convert_doubles", PairKey(from.index, type.index), [&] {
    const ValueId source = b.Param(from, "source");
    if (types[type].kind != ir::TypeKind::kArray) {
      return FromParts(b, type, [&](uint32_t i) { return ConvertFloatsIn(b, b.Part(source, i), types.Part(type, i)); });
    }
    const ValueId result = b.Local(type, "result");
    EmitCountedLoop(b, types[type].count, [&](ValueId i) {
      const ValueId element = ConvertFloatsIn(b, b.Index(source, i), types[type].element);
      b.Store(b.Index(result, i), element);
    });
    return b.Load(result);
  });
  return b.Call(helper, {value});
}

ValueId ApproximateDouble(Builder& b, const Operation& o) {
  const ValueId x = o.args[0];
  const TypeId type = b.TypeOf(o.value);
  switch (o.op) {
    case Op::Load: return b.TypeOf(x) == type ? o.value : ConvertFloatsIn(b, b.Load(x, o.imm), type);
    case Op::Store: {
      const ValueId stored = ConvertFloatsIn(b, o.args[1], b.TypeOf(x));
      b.module().Args(b.module()[o.value])[1] = stored;
      return o.value;
    }
    case Op::Bitcast: return ConvertFloatsIn(b, b.Bitcast(ConvertFloatsIn(b, x, o.operand_type), o.type), type);
    case Op::Convert: return b.TypeOf(x) == type ? x : o.value;
    default: return o.value;
  }
}

}  // namespace

void ApproximateDoubles(Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::kHasF64) || !diagnostics.Allows(Approximation::kDoubles)) return;
  constexpr Retyping kToSingles = {
      .flags = ir::kHasF64, .new_type = WithSingles, .mend_constant = NarrowConstant, .spares_buffers = true};
  bool has_warned = false;
  Retype(module, kToSingles, [&](Builder& b, const Operation& o) {
    if (!std::exchange(has_warned, true)) {
      diagnostics.Approximate(Approximation::kDoubles, b.source(), {"doubles (64-bit floats) lose their precision"});
    }
    return ApproximateDouble(b, o);
  });
}

}  // namespace tincture::lower
