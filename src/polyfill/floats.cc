// Float operations on scalars and vectors. A WGSL compiler may assume that floats are finite, so NaN and infinity are
// told by their bits.
#include <array>
#include <string_view>
#include <tuple>

#include "polyfill/numbers.h"

namespace tincture::polyfill {
namespace {

using ir::Op;
using ir::ValueId;

// Calls a helper whose parameters all have one type. `build` takes them and gives the result.
template <size_t kCount, class Build>
ValueId CallBuilt(ir::Builder& b, std::string_view name, const std::array<std::string_view, kCount>& param_names,
                  const std::array<ValueId, kCount>& args, Build build) {
  const ir::TypeId type = b.TypeOf(args[0]);
  const ir::FunctionId helper = b.Helper(name, type.index, [&] {
    std::array<ValueId, kCount> params;
    for (size_t i = 0; i < kCount; ++i) params[i] = b.Param(type, param_names[i]);
    return std::apply(build, params);
  });
  return b.Call(helper, args);
}

Op ComparisonFor(Op op) { return op == Op::Min ? Op::Less : Op::Greater; }

}  // namespace

ValueId FloatFloorMod(ir::Builder& b, ValueId x, ValueId y) {
  return CallBuilt<2>(b, "floor_mod", {"a", "b"}, {x, y}, [&](ValueId dividend, ValueId divisor) {
    const ValueId quotient = b.Emit(Op::Floor, {b.Emit(Op::Div, {dividend, divisor})});
    return b.Emit(Op::Sub, {dividend, b.Emit(Op::Mul, {divisor, quotient})});
  });
}

ValueId NanMinOrMax(ir::Builder& b, Op op, ValueId x, ValueId y) {
  return CallBuilt<2>(b, op == Op::Min ? "nan_min" : "nan_max", {"a", "b"}, {x, y}, [&](ValueId first, ValueId second) {
    const ValueId is_beyond = b.Emit(ComparisonFor(op), {second, first});
    const ValueId bits = b.Reinterpret(b.Convert(first, ir::kF32), ir::kU32);
    const ValueId size = b.Emit(Op::And, {bits, b.Bits(b.TypeOf(bits), 0x7fffffff)});
    const ValueId is_nan = b.Emit(Op::Greater, {size, b.Bits(b.TypeOf(bits), 0x7f800000)});
    return b.Emit(Op::Select, {first, second, b.Emit(Op::Or, {is_beyond, is_nan})});
  });
}

// In these three a comparison with a NaN is false, which picks the bound.
ValueId NanBounded(ir::Builder& b, Op op, ValueId x, ValueId bound) {
  const auto build = [&](ValueId value, ValueId limit) {
    return b.Emit(Op::Select, {limit, value, b.Emit(ComparisonFor(op), {value, limit})});
  };
  return op == Op::Min ? CallBuilt<2>(b, "at_most", {"x", "high"}, {x, bound}, build)
                       : CallBuilt<2>(b, "at_least", {"x", "low"}, {x, bound}, build);
}

ValueId NanClamp(ir::Builder& b, ValueId x, ValueId low, ValueId high) {
  const auto build = [&](ValueId value, ValueId least, ValueId most) {
    return b.Emit(Op::Select, {least, b.Emit(Op::Min, {value, most}), b.Emit(Op::Greater, {value, least})});
  };
  return CallBuilt<3>(b, "nan_clamp", {"x", "low", "high"}, {x, low, high}, build);
}

ValueId NanSaturate(ir::Builder& b, ValueId x) {
  return CallBuilt<1>(b, "nan_saturate", {"x"}, {x}, [&](ValueId value) {
    const auto number = [&](double each) { return b.Number(b.TypeOf(value), each); };
    return b.Emit(Op::Select,
                  {number(0), b.Emit(Op::Min, {value, number(1)}), b.Emit(Op::Greater, {value, number(0)})});
  });
}

constexpr Library kFloats("floats", R"ir(
// These three take f32s.
fn @is_nan<T>(%x: T) -> like<T, bool> {
  return (Bitcast<like<T, u32>>(%x) & 0x7fffffff) > 0x7f800000
}

fn @is_inf<T>(%x: T) -> like<T, bool> {
  return (Bitcast<like<T, u32>>(%x) & 0x7fffffff) == 0x7f800000
}

// WGSL's own quantizeToF16 may keep subnormals, and is indeterminate on overflow.
fn @quantize_to_half<T>(%x: T) -> T {
  %size = Bitcast<like<T, u32>>(%x) & 0x7fffffff
  %rounded = (%size + (ExtractBits(%size, 13, 1) + 0xfff)) & 0xffffe000
  %result = Select(Select(%rounded, 0, %size < 0x38800000), Max(%size, 0x7f800000), %rounded > 0x477fe000)
  return Bitcast<T>(%result | (Bitcast<like<T, u32>>(%x) ^ %size))
}

// Gives its argument, since no square is 8 modulo a power of two above 8. Compilers do not know that.
fn @opaque<T>(%bits: T) -> T {
  return %bits ^ T(%bits * %bits == 8)
}

// Gives an f32 back, in a way that keeps a compiler from merging what computed it with what uses it.
fn @unfused<T>(%x: T) -> T {
  return Bitcast<T>(@opaque(Bitcast<like<T, u32>>(%x)))
}
)ir");

}  // namespace tincture::polyfill
