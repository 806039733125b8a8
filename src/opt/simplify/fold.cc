// Implements opt/simplify/fold.h.
#include "opt/simplify/fold.h"

#include <algorithm>
#include <array>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "ir/evaluate.h"

namespace tincture::opt {
namespace {

bool IsTransparent(const Module& module, const Inst& inst) {
  return IsBuiltFromParts(inst.op) && (!inst.name || module.types[inst.type].kind == TypeKind::kStruct);
}

ValueId FoldConstants(Builder& b, ValueId value) {
  const Module& module = b.module();
  const Inst& inst = module[value];
  absl::InlinedVector<ir::KnownScalar, 3> operands;
  for (const ValueId arg : module.Args(inst)) {
    const std::optional<uint64_t> bits = module.ScalarBits(arg);
    if (!bits) return value;
    operands.push_back({module.TypeOf(arg), *bits});
  }
  const std::optional<uint64_t> bits = Evaluate(inst.op, inst.type, operands);
  return bits ? b.Constant(inst.type, *bits) : value;
}

ValueId FoldLogical(const Module& module, ValueId value) {
  const Inst& inst = module[value];
  for (uint32_t i = 0; i < 2; ++i) {
    const Inst& operand = module[module.Arg(inst, i)];
    const bool decides = (operand.imm != 0) == (inst.op == Op::Or);
    if (operand.op == Op::Constant) return module.Arg(inst, decides ? i : 1 - i);
  }
  return value;
}

// The vector that a lane or swizzle is taken from, or "none".
ValueId SourceOfLanes(const Module& module, ValueId value) {
  const Inst& inst = module[value];
  const bool takes_lanes = inst.op == Op::Swizzle || (inst.op == Op::Member && IsVector(module.TypeOf(inst.first())));
  return takes_lanes && !inst.name ? inst.first() : ValueId{};
}

// Builds a swizzle of a Construct from the lanes themselves. `lanes` has two bits for each.
ValueId Gather(Builder& b, ValueId construct, TypeId type, uint32_t lanes) {
  std::array<ValueId, 4> parts;
  for (uint32_t i = 0; i < Lanes(type); ++i) parts[i] = Extract(b, construct, (lanes >> (2 * i)) & 3);
  return b.Construct(type, {parts.data(), Lanes(type)});
}

// The input that a lane is loaded from by itself, or "none".
ValueId InputUnder(const Module& module, ValueId lane) {
  const Inst& load = module[lane];
  if (load.op != Op::Load || load.name) return {};
  const Inst& pointer = module[load.first()];
  const bool is_part = pointer.space == Space::kInput && pointer.op == Op::Member;
  return is_part && IsVector(module.TypeOf(pointer.first())) ? pointer.first() : ValueId{};
}

// Takes the lanes of an input from one load of it all, so that neighbours become a swizzle. An input never changes.
ValueId GatherInput(Builder& b, ValueId construct, ValueId input) {
  const Module& module = b.module();
  ir::ValueList parts = CopyOf(module.Args(module[construct]));
  const ValueId whole = b.Load(input);
  for (ValueId& part : parts) {
    if (InputUnder(module, part) == input) part = b.Part(whole, module[module[part].first()].imm);
  }
  return b.Construct(module.TypeOf(construct), {parts.data(), parts.size()});
}

ValueId Reconstruct(Builder& b, ValueId value) {
  constexpr uint32_t kInOrder = 0b11'10'01'00;
  const Module& module = b.module();
  const std::span<const ValueId> args = module.Args(module[value]);
  const TypeId type = module.TypeOf(value);
  if (args.size() == module.types[type].count &&
      std::ranges::all_of(args, [&](ValueId arg) { return IsConstant(module[arg].op); })) {
    return b.Construct(type, CopyOf(args));
  }
  if (!IsVector(type) || module[value].name) return value;
  const bool is_splat = args.size() == Lanes(type) && std::ranges::count(args, args[0]) == std::ssize(args);
  const auto joins = [&](ValueId left, ValueId right) {
    const ValueId source = SourceOfLanes(module, left);
    return source && source == SourceOfLanes(module, right);
  };
  if (is_splat || std::ranges::adjacent_find(args, joins) != args.end()) return Gather(b, value, type, kInOrder);
  for (size_t i = 1; i < args.size(); ++i) {
    const ValueId input = InputUnder(module, args[i]);
    if (input && input == InputUnder(module, args[i - 1])) return GatherInput(b, value, input);
  }
  return value;
}

// Whether an unsigned value is the same number as a signed one. It looks through `depth` steps that only move lanes.
bool FitsSigned(const Module& module, ValueId value, uint32_t depth = 3) {
  const Inst& inst = module[value];
  if (inst.op == Op::Member || inst.op == Op::Swizzle || (inst.op == Op::Construct && IsVector(inst.type))) {
    return depth != 0 &&
           std::ranges::all_of(module.Args(inst), [&](ValueId arg) { return FitsSigned(module, arg, depth - 1); });
  }
  return inst.op == Op::TextureDimensions || inst.op == Op::TextureNumLayers || inst.op == Op::TextureNumLevels ||
         inst.op == Op::TextureNumSamples;
}

// Skips an integer type on the way. Slang writes `u32(vec3i(id).x)` for `id.x`, and the size of a texture is signed in
// SPIR-V, which gives `vec2f(vec2i(textureDimensions(t)))`.
ValueId FoldConvert(Builder& b, ValueId value) {
  const Module& module = b.module();
  const TypeId type = module.TypeOf(value);
  const ValueId operand = module.Arg(value, 0);
  const Inst inst = module[operand];
  if (inst.name || !IsInteger(inst.type) || module[value].imm != 0) return value;
  if (IsConstant(inst.op)) return FoldConstants(b, value);
  const ValueId vector = SourceOfLanes(module, operand);
  const Inst& cast = module[vector ? vector : operand];
  if (cast.op != Op::Convert || cast.name) return value;
  const ValueId original = cast.first();
  const TypeId scalar = ScalarOf(module.TypeOf(original));
  const bool comes_back = IsInteger(type) && scalar == ScalarOf(type) && BitWidth(inst.type) >= BitWidth(type);
  if (!comes_back && !(IsInteger32(inst.type) && FitsSigned(module, original))) return value;
  const ValueId lanes = vector ? Refold(b, b.Emit(inst.op, WithScalar(type, scalar), {original}, inst.imm)) : original;
  return b.Convert(lanes, ScalarOf(type));
}

// The matrix that this one is the transpose of, or "none".
ValueId Untransposed(const Module& module, ValueId value) {
  return module[value].op == Op::Transpose && !module[value].name ? module.Arg(value, 0) : ValueId{};
}

ValueId RecogniseTranspose(Builder& b, ValueId value) {
  const Module& module = b.module();
  const Inst matrix = module[value];
  const uint32_t row_count = Lanes(module.types[matrix.type].element);
  const TypeId row_type = VectorOf(ScalarOf(matrix.type), matrix.arg_count);
  std::array<ValueId, 4> rows;
  for (uint32_t c = 0; c < matrix.arg_count; ++c) {
    const Inst& column = module[module.Arg(matrix, c)];
    if (column.op != Op::Construct || column.arg_count != row_count) return value;
    for (uint32_t r = 0; r < row_count; ++r) {
      const Inst& lane = module[module.Arg(column, r)];
      if (lane.op != Op::Member || lane.imm != c) return value;
      if (c == 0) rows[r] = module.Arg(lane, 0);
      if (module.Arg(lane, 0) != rows[r] || module.TypeOf(rows[r]) != row_type) return value;
    }
  }
  return b.Emit(Op::Transpose, matrix.type, {b.Construct(MatrixOf(row_type, row_count), {rows.data(), row_count})});
}

}  // namespace

ValueId Extract(Builder& b, ValueId whole, uint32_t part) {
  const Module& module = b.module();
  if (const Inst& inst = module[whole];
      inst.op == Op::Construct && inst.arg_count == module.types[inst.type].count && IsTransparent(module, inst)) {
    return module.Arg(inst, part);
  }
  if (IsVector(b.TypeOf(whole)) && module[whole].op == Op::Construct && !module[whole].name &&
      module[whole].arg_count > 1) {
    for (const ValueId piece : module.Args(module[whole])) {
      whole = piece;
      if (part < Lanes(b.TypeOf(piece))) break;
      part -= Lanes(b.TypeOf(piece));
    }
    if (IsScalar(b.TypeOf(whole))) return whole;
  }
  const TypeId type = b.TypeOf(whole);
  if (!module[whole].name || IsTransparent(module, module[whole])) return b.Part(whole, part);
  const TypeId part_type = module.types.Part(type, part);
  if (IsVector(type) || module.types[type].kind == TypeKind::kStruct)
    return b.Emit(Op::Member, part_type, {whole}, part);
  return b.Emit(Op::Index, part_type, {whole, b.I32(static_cast<int32_t>(part))});
}

ValueId Insert(Builder& b, ValueId whole, uint32_t part, ValueId value) {
  const TypeId type = b.TypeOf(whole);
  const uint32_t count = b.module().types[type].count;
  ir::ValueList parts(count);
  if (const Inst& old = b.module()[whole];
      old.op == Op::Construct && old.arg_count == count && IsTransparent(b.module(), old)) {
    std::ranges::copy(b.module().Args(old), parts.begin());
    parts[part] = value;
  } else {
    for (uint32_t i = 0; i < count; ++i) parts[i] = i == part ? value : Extract(b, whole, i);
  }
  return b.Construct(type, {parts.data(), count});
}

ValueId Refold(Builder& b, ValueId value) {
  const Module& module = b.module();
  const Inst inst = module[value];
  const ValueId first = module.Arg(inst, 0);
  const Inst& operand = module[first];
  switch (inst.op) {
    case Op::Member: return IsTransparent(module, operand) ? Extract(b, first, inst.imm) : value;
    case Op::Index: {
      const Inst& index = module[module.Arg(inst, 1)];
      const bool is_known = index.op == Op::Constant && index.imm < module.types[operand.type].count;
      return is_known && IsTransparent(module, operand) ? Extract(b, first, index.imm) : value;
    }
    case Op::Swizzle: {
      if (!IsTransparent(module, operand)) return value;
      if (operand.op == Op::Construct) return Gather(b, first, inst.type, inst.imm);
      const std::array<uint32_t, 4> lanes = {inst.imm & 3, (inst.imm >> 2) & 3, (inst.imm >> 4) & 3,
                                             (inst.imm >> 6) & 3};
      return b.Swizzle(first, {lanes.data(), Lanes(inst.type)});
    }
    case Op::Construct: return Reconstruct(b, value);
    case Op::Convert: return FoldConvert(b, value);
    case Op::Not: return operand.op == Op::Constant || (operand.op == Op::Not && !operand.name) ? b.Not(first) : value;
    case Op::And:
    case Op::Or: return inst.type == ir::kBool ? FoldLogical(module, value) : FoldConstants(b, value);
    case Op::Select: {
      const Inst& condition = module[module.Arg(inst, 2)];
      return condition.op == Op::Constant ? module.Arg(inst, condition.imm) : value;
    }
    default: return IsConstant(operand.op) ? FoldConstants(b, value) : value;
  }
}

ValueId FoldTransposes(Builder& b, ValueId value) {
  const Module& module = b.module();
  const Inst inst = module[value];
  if (inst.op == Op::Construct) return RecogniseTranspose(b, value);
  const ValueId left = Untransposed(module, module.Arg(inst, 0));
  if (inst.op == Op::Transpose) return left ? left : value;
  // The transpose may then cancel in a product.
  if (inst.op == Op::Inverse) {
    return left ? b.Emit(Op::Transpose, {b.Emit(inst.op, inst.type, {left}, inst.imm)}) : value;
  }
  const ValueId right = Untransposed(module, module.Arg(inst, 1));
  if (!left && !right) return value;
  if (IsVector(inst.type)) {
    return b.Emit(Op::MatMul, inst.type, {right ? right : module.Arg(inst, 1), left ? left : module.Arg(inst, 0)},
                  inst.imm);
  }
  if (!left || !right) return value;
  const TypeId product = MatrixOf(module.types[b.TypeOf(right)].element, module.types[b.TypeOf(left)].count);
  return b.Emit(Op::Transpose, inst.type, {b.Emit(Op::MatMul, product, {right, left}, inst.imm)});
}

}  // namespace tincture::opt
