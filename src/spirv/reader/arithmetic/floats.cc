// Implements floats.h. A WGSL compiler may assume that floats are finite, so NaN and infinity are told by their bits.
#include "spirv/reader/arithmetic/floats.h"

#include <algorithm>

namespace tincture::spirv {
namespace {

constexpr uint32_t kInfinityBits = 0x7F800000;

// The bits of an f32 without its sign.
ValueId MagnitudeBits(const Calculator& e, ValueId x) {
  return e(Op::And, {e.b.Reinterpret(e.b.Convert(x, ir::kF32), ir::kU32), INT32_MAX});
}

ValueId HasNanBits(const Calculator& e, ValueId x) { return e(Op::Greater, {MagnitudeBits(e, x), kInfinityBits}); }
ValueId HasInfinityBits(const Calculator& e, ValueId x) { return e(Op::Equal, {MagnitudeBits(e, x), kInfinityBits}); }

ValueId FloorModOfFloats(const Calculator& e, ValueId a, ValueId b) {
  return e(Op::Sub, {a, e(Op::Mul, {b, e(Op::Floor, {e(Op::Div, {a, b})})})});
}

// WGSL's own quantizeToF16 may keep subnormals and is indeterminate on overflow.
ValueId RoundToHalf(const Calculator& e, ValueId x) {
  constexpr uint32_t kSmallestHalf = 0x38800000;
  constexpr uint32_t kLargestHalf = 0x477FE000;
  constexpr uint32_t kDropped = 0x1FFF;
  const ValueId size = e.b.Named(MagnitudeBits(e, x), "size");
  const ValueId to_even = e(Op::Add, {e(Op::ExtractBits, {size, 13, 1}), kDropped / 2});
  const ValueId rounded = e.b.Named(e(Op::And, {e(Op::Add, {size, to_even}), ~kDropped}), "rounded");
  const ValueId normal = e(Op::Select, {rounded, 0, e(Op::Less, {size, kSmallestHalf})});
  const ValueId result =
      e(Op::Select, {normal, e(Op::Max, {size, kInfinityBits}), e(Op::Greater, {rounded, kLargestHalf})});
  return e.b.Reinterpret(e(Op::Or, {result, e(Op::Xor, {e.b.Reinterpret(x, ir::kU32), size})}), ir::kF32);
}

bool IsNeverNan(const ir::Module& module, ValueId value, int depth = 3) {
  const ir::Inst& inst = module[value];
  const std::span<const ValueId> args = module.Args(inst);
  switch (inst.op) {
    case Op::Zero: return true;
    case Op::Constant:
      return inst.type == ir::kF16 ? (inst.imm & 0x7FFF) <= 0x7C00 : (inst.imm & INT32_MAX) <= kInfinityBits;
    case Op::Convert: return !ir::IsFloat(module.TypeOf(args[0]));
    case Op::Composite:
    case Op::Construct:
    case Op::Min:
    case Op::Max:
      return depth > 0 && args.size() <= 4 &&
             std::all_of(args.begin(), args.end(), [&](ValueId arg) { return IsNeverNan(module, arg, depth - 1); });
    default: return false;
  }
}

// A comparison with a NaN is false, which picks the bound.
ValueId AtLeast(const Calculator& e, ValueId x, ValueId low) {
  return e(Op::Select, {low, x, e(Op::Greater, {x, low})});
}
ValueId AtMost(const Calculator& e, ValueId x, ValueId high) {
  return e(Op::Select, {high, x, e(Op::Less, {x, high})});
}

ValueId Between(const Calculator& e, ValueId x, ValueId low, ValueId high) {
  return e(Op::Select, {low, e(Op::Min, {x, high}), e(Op::Greater, {x, low})});
}

ValueId BetweenZeroAndOne(const Calculator& e, ValueId x) {
  const ValueId zero = e.b.Zero(e.b.TypeOf(x));
  return Between(e, x, zero, e.b.Number(e.b.TypeOf(x), 1));
}

ValueId MinNumber(const Calculator& e, ValueId a, ValueId b) {
  return e(Op::Select, {a, b, e(Op::Or, {e(Op::Less, {b, a}), HasNanBits(e, a)})});
}

ValueId MaxNumber(const Calculator& e, ValueId a, ValueId b) {
  return e(Op::Select, {a, b, e(Op::Or, {e(Op::Greater, {b, a}), HasNanBits(e, a)})});
}

TypeId TransposedType(const ir::Types& types, TypeId matrix) {
  return ir::MatrixOf(ir::VectorOf(ir::ScalarOf(matrix), types[matrix].count), ir::Lanes(types[matrix].element));
}

ValueId OverDeterminant(const Calculator& e, ValueId adjugate, ValueId m) {
  const ValueId determinant = e.b.Emit(Op::Determinant, ir::ScalarOf(e.b.TypeOf(m)), {m});
  return e(Op::Scale, {adjugate, e(Op::Div, {1, determinant})});
}

ValueId Inverse2(const Calculator& e, ValueId m) {
  ir::Builder& b = e.b;
  const ValueId x = b.Part(m, 0);
  const ValueId y = b.Part(m, 1);
  const ValueId first = b.Construct(b.TypeOf(x), {b.Part(y, 1), e(Op::Negate, {b.Part(x, 1)})});
  const ValueId second = b.Construct(b.TypeOf(x), {e(Op::Negate, {b.Part(y, 0)}), b.Part(x, 0)});
  return OverDeterminant(e, b.Construct(b.TypeOf(m), {first, second}), m);
}

ValueId Inverse3(const Calculator& e, ValueId m) {
  const auto row = [&](uint32_t i, uint32_t j) { return e(Op::Cross, {e.b.Part(m, i), e.b.Part(m, j)}); };
  const ValueId rows = e.b.Construct(e.b.TypeOf(m), {row(1, 2), row(2, 0), row(0, 1)});
  return OverDeterminant(e, Transposed(e.r, rows), m);
}

// Each pair of columns spans a plane, whose six 2x2 minors are a cross product and a weighted difference. A row of
// cofactors is one column wedged with the plane of the other pair.
ValueId Inverse4(const Calculator& e, ValueId m) {
  ir::Builder& b = e.b;
  static constexpr std::array<std::string_view, 4> kColumnNames = {"a", "b", "c", "d"};
  Operands xyz;
  for (uint32_t i = 0; i < 4; ++i) xyz[i] = b.Named(b.Slice(b.Part(m, i), 0, 3), kColumnNames[i]);
  const auto weigh = [&](ValueId vector, uint32_t i) { return e(Op::Scale, {vector, b.Part(b.Part(m, i), 3)}); };
  Operands rows;
  for (const uint32_t pair : {2U, 0U}) {
    const ValueId normal = b.Named(e(Op::Cross, {xyz[pair], xyz[pair + 1]}), pair == 0 ? "ab_normal" : "cd_normal");
    const ValueId moment = b.Named(e(Op::Sub, {weigh(xyz[pair], pair + 1), weigh(xyz[pair + 1], pair)}),
                                   pair == 0 ? "ab_moment" : "cd_moment");
    const auto wedge = [&](uint32_t i) {
      const ValueId head = e(Op::Add, {e(Op::Cross, {xyz[i], moment}), weigh(normal, i)});
      return b.Construct(ir::VectorOf(ir::ScalarOf(b.TypeOf(m)), 4),
                         {head, e(Op::Negate, {e(Op::Dot, {xyz[i], normal})})});
    };
    rows[2 - pair] = wedge(3 - pair);
    rows[3 - pair] = e(Op::Negate, {wedge(2 - pair)});
  }
  return OverDeterminant(e, Transposed(e.r, b.Construct(b.TypeOf(m), rows)), m);
}

}  // namespace

ValueId FloorMod(Reader& r, ValueId a, ValueId b) {
  if (IsConstantOf(r.module, b, 1)) return r.b.Emit(Op::Fract, {a});
  return Calculator(r).Call("floor_mod(a, b)", FloorModOfFloats, {a, b});
}

ValueId OrderedNotEqual(Reader& r, ValueId a, ValueId b) {
  const Calculator e(r);
  if (IsConstantOf(r.module, b, 0)) return e(Op::Greater, {e(Op::Abs, {a}), b});
  return e(Op::Or, {e(Op::Less, {a, b}), e(Op::Greater, {a, b})});
}

ValueId TestNan(Reader& r, ValueId x) { return Calculator(r).Call("is_nan(x)", HasNanBits, {x}); }
ValueId TestInfinity(Reader& r, ValueId x) { return Calculator(r).Call("is_inf(x)", HasInfinityBits, {x}); }
ValueId QuantizeToHalf(Reader& r, ValueId x) { return Calculator(r).Call("quantize_to_half(x)", RoundToHalf, {x}); }

ValueId PickNumber(Reader& r, Op op, ValueId a, ValueId b) {
  const Calculator e(r);
  if (IsNeverNan(r.module, a)) {
    if (IsNeverNan(r.module, b)) return e(op, {a, b});
    std::swap(a, b);
  } else if (!IsNeverNan(r.module, b)) {
    return op == Op::Min ? e.Call("nan_min(a, b)", MinNumber, {a, b}) : e.Call("nan_max(a, b)", MaxNumber, {a, b});
  }
  return op == Op::Min ? e.Call("at_most(x, high)", AtMost, {a, b}) : e.Call("at_least(x, low)", AtLeast, {a, b});
}

ValueId ClampNumber(Reader& r, ValueId x, ValueId low, ValueId high) {
  const Calculator e(r);
  if (!IsNeverNan(r.module, low) || !IsNeverNan(r.module, high)) {
    return PickNumber(r, Op::Min, PickNumber(r, Op::Max, x, low), high);
  }
  if (IsNeverNan(r.module, x)) return e(Op::Clamp, {x, low, high});
  if (IsConstantOf(r.module, low, 0) && IsConstantOf(r.module, high, 1)) {
    return e.Call("nan_saturate(x)", BetweenZeroAndOne, {x});
  }
  return e.Call("nan_clamp(x, low, high)", Between, {x, low, high});
}

ValueId Transposed(Reader& r, ValueId matrix) {
  return r.b.Emit(Op::Transpose, TransposedType(r.module.types, r.b.TypeOf(matrix)), {matrix});
}

ValueId OuterProduct(Reader& r, TypeId result, ValueId column, ValueId row) {
  Operands columns;
  const uint32_t count = ir::Lanes(r.b.TypeOf(row));
  for (uint32_t i = 0; i < count; ++i) columns[i] = r.b.Emit(Op::Scale, {column, r.b.Part(row, i)});
  return r.b.Construct(result, {columns.data(), count});
}

ValueId InverseMatrix(Reader& r, ValueId matrix) {
  // The transpose may then cancel in a product.
  if (r.module[matrix].op == Op::Transpose && r.module[r.module.Arg(matrix, 0)].op != Op::Transpose) {
    return Transposed(r, InverseMatrix(r, r.module.Arg(matrix, 0)));
  }
  const Calculator e(r);
  switch (r.module.types[r.b.TypeOf(matrix)].count) {
    case 2: return e.Call("inverse2x2(m)", Inverse2, {matrix});
    case 3: return e.Call("inverse3x3(m)", Inverse3, {matrix});
    default: return e.Call("inverse4x4(m)", Inverse4, {matrix});
  }
}

}  // namespace tincture::spirv
