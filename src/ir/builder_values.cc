// Builds constants, composites and casts, folding those that say nothing new.
#include <algorithm>
#include <array>

#include "ir/builder.h"
#include "ir/evaluate.h"
#include "ir/implied_type.h"
#include "ir/numbers.h"

namespace tincture::ir {
namespace {

// Whether two values are surely equal: the same part of the same value, or of memory that cannot change.
bool IsSamePart(const Module& module, ValueId a, ValueId b) {
  constexpr int kLongestPath = 8;
  for (int step = 0; a != b; ++step) {
    const Inst& x = module[a];
    const Inst& y = module[b];
    if (step == kLongestPath || x.op != y.op || x.imm != y.imm || x.type != y.type) return false;
    if (x.op == Op::Index) {
      const Inst& i = module[module.Arg(x, 1)];
      const Inst& j = module[module.Arg(y, 1)];
      if (&i != &j && (i.op != Op::Constant || j.op != Op::Constant || i.imm != j.imm)) return false;
    } else if (x.op != Op::Member && (x.op != Op::Load || module[module.Arg(x, 0)].space != Space::kUniform)) {
      return false;
    }
    a = module.Arg(x, 0);
    b = module.Arg(y, 0);
  }
  return true;
}

// The vector that a value is a lane of, or "none".
ValueId VectorUnder(const Module& module, ValueId lane) {
  const Inst& inst = module[lane];
  const bool is_part = inst.op == Op::Member && inst.space == Space::kValue && inst.imm < 4;
  return is_part && IsVector(module.TypeOf(inst.first())) ? inst.first() : ValueId{};
}

// Whether a vector is built from scalars, and those after the first `count` are constants.
bool IsPadded(const Module& module, const Inst& vector, uint32_t count) {
  if (vector.op != Op::Construct || vector.name || vector.arg_count != Lanes(vector.type) || count >= vector.arg_count)
    return false;
  return std::ranges::all_of(module.Args(vector).subspan(count),
                             [&](ValueId lane) { return IsConstant(module[lane].op); });
}

}  // namespace

ValueId Builder::Bits(TypeId type, uint64_t bits) { return Splat(Constant(ScalarOf(type), bits), Lanes(type)); }

ValueId Builder::Number(TypeId type, double value) { return Bits(type, EncodeNumber(ScalarOf(type), value)); }

ValueId Builder::Emit(Op op, Values args) { return Emit(op, ImpliedType(module_, op, args), args); }

ValueId Builder::Step(ValueId base, uint32_t index) {
  const Inst& whole = module_[base];
  const Space space = whole.space;
  const TypeKind kind = module_.types[whole.type].kind;
  const TypeId part = module_.types.Part(whole.type, index);
  if (kind == TypeKind::kStruct || kind == TypeKind::kVector) return List({Op::Member, space, 1, part}, {base}, index);
  return List({Op::Index, space, 2, part}, {base, Constant(index <= INT32_MAX ? kI32 : kU32, index)}, 0);
}

ValueId Builder::Part(ValueId base, uint32_t index) {
  return IsBuiltFromParts(module_[base].op) ? PartOfBuilt(base, index) : Step(base, index);
}

ValueId Builder::PartOfBuilt(ValueId base, uint32_t index) {
  const Inst& inst = module_[base];
  const uint32_t count = module_.types[inst.type].count;
  const TypeId part = module_.types.Part(inst.type, index);
  if (part && index < count) {
    if (inst.op == Op::Zero) return Zero(part);
    if (inst.op == Op::Swizzle) return Part(inst.first(), (inst.imm >> (2 * index)) & 3);
    if (inst.arg_count == count) return module_.Arg(inst, index);
    if (inst.arg_count == 1 && TypeOf(inst.first()) == part) return inst.first();
  }
  return Step(base, index);
}

ValueId Builder::Index(ValueId base, ValueId index) {
  const Type& type = module_.types[TypeOf(base)];
  const Inst& step = module_[index];
  const bool foldable = type.kind == TypeKind::kVector || module_[base].space == Space::kValue;
  if (foldable && step.op == Op::Constant && IsInteger32(step.type) && step.imm < type.count)
    return Part(base, step.imm);
  return List({Op::Index, module_[base].space, 2, type.element}, {base, index}, 0);
}

ValueId Builder::Swizzle(ValueId vector, std::span<const uint32_t> lanes) {
  const Inst inst = module_[vector];
  const auto count = static_cast<uint32_t>(lanes.size());
  if (IsScalar(inst.type)) return Splat(vector, count);
  if (count == 1) return Part(vector, lanes[0]);
  if (count == 0 || count > 4) return {};
  const TypeId type = VectorOf(ScalarOf(inst.type), count);
  if (IsConstant(inst.op)) {
    std::array<ValueId, 4> parts;
    for (uint32_t i = 0; i < count; ++i) parts[i] = Part(vector, lanes[i]);
    return Construct(type, {parts.data(), count});
  }
  uint32_t packed = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t lane = lanes[i] & 3;
    packed |= (inst.op == Op::Swizzle ? (inst.imm >> (2 * lane)) & 3 : lane) << (2 * i);
  }
  const ValueId source = inst.op == Op::Swizzle ? module_.Arg(inst, 0) : vector;
  constexpr uint32_t kInOrder = 0b11'10'01'00;
  if (packed == (kInOrder & ((1U << (2 * count)) - 1))) {
    if (type == TypeOf(source)) return source;
    const Inst& whole = module_[source];
    if (whole.op == Op::Construct && whole.arg_count > 1 && TypeOf(module_.Arg(whole, 0)) == type) {
      return module_.Arg(whole, 0);
    }
    if (IsPadded(module_, whole, count)) {
      std::array<ValueId, 4> parts;
      std::copy_n(module_.Args(whole).begin(), count, parts.begin());
      return Construct(type, {parts.data(), count});
    }
  }
  return Emit(Op::Swizzle, type, {source}, packed);
}

ValueId Builder::Slice(ValueId vector, uint32_t first, uint32_t count) {
  const std::array<uint32_t, 4> lanes = {first, first + 1, first + 2, first + 3};
  return Swizzle(vector, {lanes.data(), std::min(count, 4U)});
}

ValueId Builder::Construct(TypeId type, Values parts) {
  if (parts.size() == 1 && TypeOf(parts[0]) == type) return parts[0];
  const bool constant =
      std::all_of(parts.begin(), parts.end(), [&](ValueId part) { return IsConstant(module_[part].op); });
  if (constant && parts.size() == module_.types[type].count) return Add(Op::Composite, type, parts);
  if (IsVector(type) && parts.size() <= 4) return ConstructVector(type, parts);
  return Emit(Op::Construct, type, parts);
}

// Joins neighbouring lanes of one vector into a swizzle, and equal lanes into a splat.
ValueId Builder::ConstructVector(TypeId type, Values parts) {
  if (parts.size() == Lanes(type) && std::count(parts.begin(), parts.end(), parts[0]) == std::ssize(parts)) {
    return Emit(Op::Construct, type, {parts[0]});
  }
  std::array<ValueId, 4> joined;
  size_t count = 0;
  for (size_t i = 0; i < parts.size();) {
    const ValueId source = VectorUnder(module_, parts[i]);
    std::array<uint32_t, 4> lanes{};
    size_t run = 0;
    for (; source && i + run < parts.size() && IsSamePart(module_, VectorUnder(module_, parts[i + run]), source);
         ++run) {
      lanes[run] = module_[parts[i + run]].imm;
    }
    joined[count++] = run > 1 ? Swizzle(source, {lanes.data(), run}) : parts[i];
    i += std::max<size_t>(run, 1);
  }
  if (count == 1 && TypeOf(joined[0]) == type) return joined[0];
  return Emit(Op::Construct, type, {joined.data(), count});
}

ValueId Builder::Splat(ValueId scalar, uint32_t lanes) {
  if (lanes <= 1 || lanes > 4) return scalar;
  const std::array<ValueId, 4> parts = {scalar, scalar, scalar, scalar};
  return Construct(VectorOf(TypeOf(scalar), lanes), {parts.data(), lanes});
}

// Gives "none" unless the result is exact.
ValueId Builder::FoldConvert(ValueId constant, TypeId scalar, bool keep_bits) {
  const Inst inst = module_[constant];
  const TypeId type = WithScalar(inst.type, scalar);
  if (!type) return {};
  if (inst.op == Op::Zero) return Zero(type);
  if (IsVector(type)) {
    if (inst.arg_count != Lanes(type)) return {};
    std::array<ValueId, 4> parts;
    for (uint32_t i = 0; i < inst.arg_count; ++i) {
      const ValueId lane = module_.Arg(inst, i);
      parts[i] = IsScalar(TypeOf(lane)) ? FoldConvert(lane, scalar, keep_bits) : ValueId{};
      if (!parts[i]) return {};
    }
    return Add(Op::Composite, type, {parts.data(), inst.arg_count});
  }
  const std::optional<uint64_t> bits = module_.ScalarBits(constant);
  if (!bits) return {};
  const std::array operands = {KnownScalar{inst.type, *bits}};
  const std::optional<uint64_t> result = Evaluate(keep_bits ? Op::Bitcast : Op::Convert, scalar, operands);
  return result ? Constant(scalar, *result) : ValueId{};
}

ValueId Builder::Convert(ValueId value, TypeId scalar) {
  const Inst inst = module_[value];
  if (ScalarOf(inst.type) == scalar) return value;
  if (IsConstant(inst.op)) {
    if (const ValueId folded = FoldConvert(value, scalar, false)) return folded;
  }
  const TypeId type = WithScalar(inst.type, scalar);
  if (IsInteger(inst.type) && IsInteger(scalar) && BitWidth(scalar) <= BitWidth(inst.type)) {
    if (inst.op == Op::Convert && TypeOf(inst.first()) == type) return inst.first();
    if (inst.op == Op::Bitcast && BitWidth(scalar) == BitWidth(inst.type)) return Bitcast(inst.first(), type);
  }
  return Emit(Op::Convert, type, {value});
}

ValueId Builder::Reinterpret(ValueId value, TypeId scalar) {
  return ScalarOf(TypeOf(value)) == scalar ? value : Bitcast(value, WithScalar(TypeOf(value), scalar));
}

ValueId Builder::Bitcast(ValueId value, TypeId type) {
  const Inst inst = module_[value];
  if (inst.type == type) return value;
  const bool by_lane =
      Lanes(inst.type) == Lanes(type) && BitWidth(inst.type) == BitWidth(type) && !IsBool(inst.type) && !IsBool(type);
  if (by_lane && IsInteger(inst.type) && IsInteger(type)) return Convert(value, ScalarOf(type));
  if (by_lane && IsConstant(inst.op)) {
    if (const ValueId folded = FoldConvert(value, ScalarOf(type), true)) return folded;
  }
  if (inst.op == Op::Bitcast && TypeOf(inst.first()) == type) return inst.first();
  const bool only_changes_sign = inst.op == Op::Convert && IsInteger(inst.type) &&
                                 WithSign(TypeOf(inst.first()), false) == WithSign(inst.type, false);
  return Emit(Op::Bitcast, type, {only_changes_sign ? inst.first() : value});
}

ValueId Builder::Not(ValueId condition) {
  const Inst inst = module_[condition];
  if (inst.op == Op::Not) return module_.Arg(inst, 0);
  if (inst.op == Op::Constant && inst.type == kBool) return Bool(inst.imm == 0);
  return Emit(Op::Not, inst.type, {condition});
}

}  // namespace tincture::ir
