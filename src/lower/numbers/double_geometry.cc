// Spells out geometry and matrix arithmetic on doubles, by the formulas that define them.
// Before: there is no Inverse or OuterProduct of doubles.
// After:  all arithmetic on doubles works by lane. Each of the other operations is a helper, one for each type.
#include <array>
#include <string_view>

#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

class DoubleFormulas {
 public:
  explicit DoubleFormulas(Builder& builder) : b(builder) {}

  // "None" for another operation.
  ValueId Apply(Op op, TypeId type, Values args) {
    const std::string_view name = HelperName(op);
    if (name.empty()) return {};
    const uint64_t variant = PairKey(b.TypeOf(args.front()).index, b.TypeOf(args.back()).index);
    const FunctionId helper = b.Helper(name, variant, [&] {
      constexpr std::array<std::string_view, 3> kNames = {"a", "b", "c"};
      Operands params;
      for (size_t i = 0; i < args.size(); ++i) params[i] = b.Param(b.TypeOf(args[i]), kNames[i]);
      return Formula(op, type, params[0], params[1], params[2]);
    });
    return b.Call(helper, args);
  }

 private:
  static std::string_view HelperName(Op op) {
    switch (op) {
      case Op::Scale: return "scale_f64";
      case Op::Dot: return "dot_f64";
      case Op::Length: return "length_f64";
      case Op::Distance: return "distance_f64";
      case Op::Cross: return "cross_f64";
      case Op::Normalize: return "normalize_f64";
      case Op::FaceForward: return "face_forward_f64";
      case Op::Reflect: return "reflect_f64";
      case Op::Refract: return "refract_f64";
      case Op::Transpose: return "transpose_f64";
      case Op::MatMul: return "product_f64";
      case Op::Determinant: return "determinant_f64";
      default: return {};
    }
  }

  ValueId Formula(Op op, TypeId type, ValueId x, ValueId y, ValueId z) {
    switch (op) {
      case Op::Scale:
        if (IsVector(type)) return b.Emit(Op::Mul, {x, b.Splat(y, Lanes(type))});
        return FromParts(b, type, [&](uint32_t i) { return Scale(b.Part(x, i), y); });
      case Op::Dot: return ReduceLanes(b, Op::Add, b.Emit(Op::Mul, {x, y}));
      case Op::Length: return Length(x);
      case Op::Distance: return Length(b.Emit(Op::Sub, {x, y}));
      case Op::Cross: return Cross(x, y);
      case Op::Normalize: return b.Emit(Op::Div, {x, b.Splat(Length(x), Lanes(type))});
      case Op::FaceForward:
        return b.Emit(Op::Select, {b.Emit(Op::Negate, {x}), x, b.Emit(Op::Less, {Dot(z, y), b.Zero(kF64)})});
      case Op::Reflect: return b.Emit(Op::Sub, {x, Scale(y, b.Emit(Op::Mul, {b.Number(kF64, 2), Dot(y, x)}))});
      case Op::Refract: return Refract(x, y, z);
      case Op::Transpose: return FromParts(b, type, [&](uint32_t i) { return Row(x, i); });
      case Op::MatMul: return Product(type, x, y);
      default: return Determinant(x);
    }
  }

  ValueId Scale(ValueId x, ValueId factor) { return Apply(Op::Scale, b.TypeOf(x), {x, factor}); }
  ValueId Dot(ValueId x, ValueId y) { return Apply(Op::Dot, kF64, {x, y}); }
  ValueId Length(ValueId x) { return IsScalar(b.TypeOf(x)) ? b.Emit(Op::Abs, {x}) : b.Emit(Op::Sqrt, {Dot(x, x)}); }
  uint32_t Columns(ValueId matrix) const { return b.module().types[b.TypeOf(matrix)].count; }

  ValueId Row(ValueId matrix, uint32_t row) {
    return FromParts(b, VectorOf(kF64, Columns(matrix)), [&](uint32_t i) { return b.Part(b.Part(matrix, i), row); });
  }

  ValueId Cross(ValueId x, ValueId y) {
    constexpr std::array<uint32_t, 3> kNext = {1, 2, 0};
    constexpr std::array<uint32_t, 3> kPrevious = {2, 0, 1};
    const auto term = [&](ValueId left, ValueId right) {
      return b.Emit(Op::Mul, {b.Swizzle(left, kNext), b.Swizzle(right, kPrevious)});
    };
    return b.Emit(Op::Sub, {term(x, y), term(y, x)});
  }

  ValueId Refract(ValueId incident, ValueId normal, ValueId eta) {
    const ValueId one = b.Number(kF64, 1);
    const ValueId cosine = b.Named(Dot(normal, incident), "cosine");
    const ValueId sine_squared = b.Emit(Op::Sub, {one, b.Emit(Op::Mul, {cosine, cosine})});
    const ValueId k =
        b.Named(b.Emit(Op::Sub, {one, b.Emit(Op::Mul, {b.Emit(Op::Mul, {eta, eta}), sine_squared})}), "k");
    const ValueId bend = b.Emit(Op::Add, {b.Emit(Op::Mul, {eta, cosine}), b.Emit(Op::Sqrt, {k})});
    const ValueId refracted = b.Emit(Op::Sub, {Scale(incident, eta), Scale(normal, bend)});
    return b.Emit(Op::Select, {refracted, b.Zero(b.TypeOf(incident)), b.Emit(Op::Less, {k, b.Zero(kF64)})});
  }

  ValueId Product(TypeId type, ValueId x, ValueId y) {
    return FromParts(b, type, [&](uint32_t i) {
      if (IsMatrix(type)) return Apply(Op::MatMul, b.module().types[type].element, {x, b.Part(y, i)});
      return IsMatrix(b.TypeOf(x)) ? Dot(Row(x, i), y) : Dot(x, b.Part(y, i));
    });
  }

  // What is left of a square matrix without its first row and one column.
  ValueId Minor(ValueId matrix, uint32_t column) {
    const uint32_t size = Columns(matrix) - 1;
    const auto rest = [&](uint32_t i) { return b.Slice(b.Part(matrix, i < column ? i : i + 1), 1, size); };
    if (size == 1) return rest(0);
    return Apply(Op::Determinant, kF64, {FromParts(b, MatrixOf(VectorOf(kF64, size), size), rest)});
  }

  ValueId Determinant(ValueId matrix) {
    const auto term = [&](uint32_t i) { return b.Emit(Op::Mul, {b.Part(b.Part(matrix, i), 0), Minor(matrix, i)}); };
    ValueId sum = term(0);
    for (uint32_t i = 1; i < Columns(matrix); ++i) sum = b.Emit(i % 2 == 0 ? Op::Add : Op::Sub, {sum, term(i)});
    return sum;
  }

  Builder& b;
};

}  // namespace

void LowerDoubleGeometry(Module& module) {
  if (!module.MayHave(ir::kHasF64)) return;
  ReplaceOperations(module, [](Builder& b, const Operation& o) {
    const ValueId result =
        ScalarOf(o.operand_type) == kF64 ? DoubleFormulas(b).Apply(o.op, o.type, o.Args()) : ValueId{};
    return result ? result : o.value;
  });
}

}  // namespace tincture::lower
