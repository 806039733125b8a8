// Implements calculator.h. A narrow integer is computed in 32 bits and extended again where it may have overflowed;
// a vector of 64-bit integers is computed lane by lane.
#include "spirv/reader/arithmetic/calculator.h"

#include <algorithm>
#include <string>

#include "base/half.h"
#include "spirv/reader/arithmetic/int64.h"

namespace tincture::spirv {
namespace {

uint32_t OperandCount(Op op) { return static_cast<uint32_t>(std::clamp<int>(ir::Info(op).operand_count, 0, 4)); }

// Whether the result of an operation on extended operands is itself extended.
bool StaysInRange(Op op, bool is_signed) {
  switch (op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Negate:
    case Op::Abs:
    case Op::ShiftLeft:
    case Op::InsertBits: return false;
    case Op::Div: return !is_signed;
    case Op::Complement:
    case Op::FirstLeadingBit:
    case Op::FirstTrailingBit: return is_signed;
    default: return true;
  }
}

// What tells a helper from its namesakes: "_vec3f", "_u64". The commonest type, f32, has nothing.
std::string TypeSuffix(Numeric type, TypeId first) {
  if (!type.is_narrow_int() && !type.is_wide_int()) {
    const TypeId scalar = ir::ScalarOf(first);
    const uint32_t lanes = std::max(ir::Lanes(first), 1U);
    if (scalar == ir::kF32 && lanes == 1) return {};
    type = IntegerOf(scalar == ir::kI32, scalar == ir::kF16 ? 16 : 32, lanes);
    if (ir::IsFloat(scalar)) type.kind = Numeric::kFloat;
  }
  const char* integer = type.is_signed ? "i" : "u";
  const char* letter = type.kind == Numeric::kFloat ? "f" : integer;
  if (type.lanes <= 1) return StrCat({"_", letter, type.bits});
  return StrCat({"_vec", type.lanes, letter, type.bits == 32 ? Piece("") : Piece(type.bits)});
}

}  // namespace

ValueId Calculator::operator()(Op op, std::initializer_list<Term> terms) const {
  const Term* model = std::find_if(terms.begin(), terms.end(), [](const Term& term) { return !term.is_number; });
  const TypeId like = model == terms.end() ? TypeId{} : b.TypeOf(model->value);
  const bool is_shift = ir::Info(op).signature == ir::Signature::Shift;
  Operands operands;
  uint32_t index = 0;
  for (const Term& term : terms) {
    if (!term.is_number) {
      operands[index] = term.value;
    } else if (IsBitPosition(op, index)) {
      const uint32_t lanes = type.is_wide_int() ? type.lanes : ir::Lanes(like);
      operands[index] = b.Splat(b.U32(static_cast<uint32_t>(term.number)), is_shift ? lanes : 1);
    } else if (type.is_narrow_int() || type.is_wide_int()) {
      operands[index] = Constant(term.number);
    } else {
      operands[index] = b.Number(like, static_cast<double>(term.number));
    }
    ++index;
  }
  return Apply(op, operands);
}

ValueId Calculator::Apply(Op op, const Operands& operands) const {
  if (op == Op::Negate && (type.is_wide_int() || ir::ScalarOf(b.TypeOf(operands[0])) == ir::kU32)) {
    return (*this)(Op::Sub, {0, operands[0]});
  }
  if (type.is_wide_int()) return ApplyWide(op, operands);
  if (type.is_narrow_int()) return ApplyNarrow(op, operands);
  return b.Emit(op, {operands.data(), OperandCount(op)});
}

ValueId Calculator::ApplyNarrow(Op op, const Operands& operands) const {
  const Calculator words(r);
  if (op == Op::ReverseBits) return words(Op::ShiftRight, {words(op, {operands[0]}), 32 - type.bits});
  if (op == Op::CountOneBits) {
    const ValueId bits = Resize(r, operands[0], type, false, WithSign(type, false));
    return b.Convert(words(op, {bits}), ir::ScalarOf(b.TypeOf(operands[0])));
  }
  const ValueId result = words.Apply(op, operands);
  return StaysInRange(op, type.is_signed) ? result : Wrap(r, result, type);
}

ValueId Calculator::ApplyWide(Op op, const Operands& operands) const {
  return FromLanes([&](uint32_t lane) {
    Operands lanes;
    for (uint32_t i = 0; i < OperandCount(op); ++i) {
      lanes[i] = ir::IsScalar(b.TypeOf(operands[i])) ? operands[i] : Lane(operands[i], lane);
    }
    return ApplyInt64(r, op, type.is_signed, lanes);
  });
}

ValueId Calculator::Constant(int64_t number) const {
  const ValueId low = b.U32(static_cast<uint32_t>(number));
  const ValueId lane = type.is_wide_int() ? b.Construct(kWordPair, {low, b.U32(static_cast<uint32_t>(number >> 32))})
                                          : Wrap(r, low, OneLane(type));
  return FromLanes([&](uint32_t) { return lane; });
}

ValueId Calculator::FromBool(ValueId condition) const {
  if (!type.is_wide_int()) return b.Convert(condition, type.is_signed ? ir::kI32 : ir::kU32);
  return Resize(r, b.Convert(condition, ir::kU32), IntegerOf(false, 32, type.lanes), false, type);
}

ValueId Calculator::Call(std::string_view signature, uint32_t variant, ir::Values args,
                         absl::FunctionRef<ValueId(const Operands&)> body) const {
  Operands params;
  std::copy(args.begin(), args.end(), params.begin());
  if (!b.open_block()) return body(params);
  const TypeId first = b.TypeOf(args[0]);
  const bool emulated = type.is_narrow_int() || type.is_wide_int();
  const uint32_t key = (first.index << 9) | (emulated ? (type.bits * 2U) + (type.is_signed ? 1 : 0) : 0);
  const std::string_view name = signature.substr(0, signature.find('('));
  const ir::FunctionId helper = b.Helper(name, PairKey(variant, key), [&] {
    r.module.functions[b.function()].name = r.module.AddName(StrCat({name, TypeSuffix(type, first)}));
    size_t start = name.size() + 1;
    for (size_t i = 0; i < args.size(); ++i) {
      const size_t end = signature.find_first_of(",)", start);
      params[i] = b.Param(b.TypeOf(args[i]), signature.substr(start, end - start));
      start = end + 2;
    }
    return body(params);
  });
  return b.Call(helper, args);
}

void Calculator::Repeat(ValueId count, absl::FunctionRef<void(ValueId)> body) const {
  const Calculator words(r);
  const ValueId counter = b.Local(ir::kU32, "i");
  const ir::BlockId turn = b.MakeBlock([&] {
    const ValueId done = words(Op::GreaterEqual, {b.Load(counter), count});
    b.If(done, b.MakeBlock([&] { b.Break(); }));
    body(b.Load(counter));
  });
  b.Loop(turn, b.MakeBlock([&] { b.Store(counter, words(Op::Add, {b.Load(counter), 1})); }));
}

ValueId Calculator::FromLanes(absl::FunctionRef<ValueId(uint32_t)> lane) const {
  if (type.lanes <= 1) return lane(0);
  Operands lanes;
  if (type.lanes > lanes.size()) return {};
  for (uint32_t i = 0; i < type.lanes; ++i) lanes[i] = lane(i);
  const TypeId part = b.TypeOf(lanes[0]);
  const TypeId whole = ir::IsScalar(part) ? ir::VectorOf(part, type.lanes) : r.module.types.Array(part, type.lanes);
  return b.Construct(whole, {lanes.data(), type.lanes});
}

ValueId Calculator::Reduce(Op op, ValueId value) const {
  const Calculator scalars(r, OneLane(type));
  ValueId result = Lane(value, 0);
  for (uint32_t i = 1; i < type.lanes; ++i) result = scalars(op, {result, Lane(value, i)});
  return result;
}

ValueId Wrap(Reader& r, ValueId words, Numeric type) {
  const TypeId scalar = type.is_signed ? ir::kI32 : ir::kU32;
  if (!type.is_narrow_int()) return r.b.Convert(words, scalar);
  const uint32_t mask = (1U << type.bits) - 1;
  if (const ir::Inst inst = r.module[words]; inst.op == Op::Constant) {
    const uint32_t sign = type.is_signed ? (mask >> 1) + 1 : 0;
    return r.b.Constant(scalar, ((inst.imm & mask) ^ sign) - sign);
  }
  const Calculator e(r);
  const ValueId cast = r.b.Convert(words, scalar);
  return type.is_signed ? e(Op::ExtractBits, {cast, 0, type.bits}) : e(Op::And, {cast, mask});
}

ValueId Resize(Reader& r, ValueId value, Numeric from, bool is_signed, Numeric to) {
  if (from.bits == to.bits && (from.is_signed == to.is_signed || to.is_wide_int())) return value;
  const Calculator source(r, from);
  if (from.is_wide_int()) {
    return Wrap(r, source.FromLanes([&](uint32_t i) { return r.b.Part(source.Lane(value, i), 0); }), to);
  }
  if (to.bits <= from.bits) return Wrap(r, value, to);
  const ValueId extended = from.is_signed == is_signed ? value : Wrap(r, value, WithSign(from, is_signed));
  if (!to.is_wide_int()) {
    return Wrap(r, extended, is_signed && !to.is_signed ? to : IntegerOf(to.is_signed, 32, to.lanes));
  }
  return source.FromLanes([&](uint32_t i) {
    const ValueId low = source.Lane(extended, i);
    const ValueId high = is_signed ? Calculator(r)(Op::ShiftRight, {low, 31}) : r.b.U32(0);
    return r.b.Construct(kWordPair, {r.b.Convert(low, ir::kU32), r.b.Convert(high, ir::kU32)});
  });
}

ValueId IntegerAs(Reader& r, uint32_t id, bool is_signed, Numeric to) {
  const ValueId value = r.values.Of(id);
  const Numeric from = r.binary.NumericOf(id);
  if (from.kind != Numeric::kInt) return r.errors.Invalid({r.binary.Quote(id), " must be an integer"});
  return Resize(r, value, from, is_signed, to);
}

ValueId UnsignedWords(Reader& r, uint32_t id) { return IntegerAs(r, id, false, IntegerOf(false, 32)); }

bool IsConstantOf(const ir::Module& module, ValueId value, uint32_t number) {
  const ir::Inst& inst = module[value];
  if (inst.op == Op::Zero) return number == 0;
  uint32_t bits = number;
  if (ir::IsFloat(inst.type)) {
    const auto real = static_cast<float>(number);
    bits = ir::ScalarOf(inst.type) == ir::kF16 ? FloatToHalf(real) : std::bit_cast<uint32_t>(real);
  }
  const auto matches = [&](ValueId lane) { return module[lane].op == Op::Constant && module[lane].imm == bits; };
  const std::span<const ValueId> lanes = module.Args(inst);
  return inst.op == Op::Composite ? std::all_of(lanes.begin(), lanes.end(), matches) : matches(value);
}

}  // namespace tincture::spirv
