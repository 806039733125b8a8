// Subgroup instructions. What WGSL has a builtin for becomes that builtin, through u32 where it does not take the type.
// Other reductions and scans become a loop of shuffles, which is right however many invocations are inactive.
#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/arithmetic/calculator.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxSubgroupSize = 128;
constexpr Numeric kBallot = IntegerOf(false, 32, 4);

ValueId InvocationId(Reader& r) { return r.b.Load(r.BuiltinInput(ir::Builtin::kSubgroupInvocationId)); }
ValueId SubgroupSize(Reader& r) { return r.b.Load(r.BuiltinInput(ir::Builtin::kSubgroupSize)); }

// Emits a subgroup builtin that treats each word of a value by itself. `lane` is its second operand, if it has one.
ValueId OnWords(Reader& r, Op op, ValueId value, ValueId lane = {}) {
  const Calculator e(r);
  const TypeId type = r.b.TypeOf(value);
  if (ir::IsBool(type)) return e(Op::NotEqual, {OnWords(r, op, e.FromBool(value), lane), 0});
  const ir::Type array = r.module.types[type];
  if (array.kind != ir::TypeKind::kArray || array.element != kWordPair || array.count > 4)
    return e.Apply(op, {value, lane});
  const Calculator wide(r, IntegerOf(false, 64, array.count));
  return wide.FromLanes([&](uint32_t i) { return e.Apply(op, {wide.Lane(value, i), lane}); });
}

// The number of the first invocation in each word of a ballot.
ValueId BallotBases(Reader& r) {
  return Calculator(r, kBallot).FromLanes([&](uint32_t i) { return r.b.U32(32 * i); });
}

ValueId HasBallotBit(const Calculator& e, ValueId ballot, ValueId index) {
  const ValueId word = e.b.Index(ballot, e(Op::Div, {index, 32}));
  return e(Op::NotEqual, {e(Op::And, {e(Op::ShiftRight, {word, index}), 1}), 0});
}

ValueId BallotBit(Reader& r, ValueId ballot, ValueId index) {
  return Calculator(r).Call("ballot_bit(ballot, index)", HasBallotBit, {ballot, index});
}

ValueId KeepBallotBelow(const Calculator& e, ValueId ballot, ValueId end) {
  const ValueId bases = BallotBases(e.r);
  const ValueId kept = e.b.Named(e(Op::Sub, {e(Op::Max, {e.b.Splat(end, 4), bases}), bases}), "kept");
  const ValueId part = e(Op::And, {ballot, e(Op::Sub, {e(Op::ShiftLeft, {1, kept}), 1})});
  return e(Op::Select, {part, ballot, e(Op::GreaterEqual, {kept, 32})});
}

ValueId BallotBelow(const Calculator& e, ValueId ballot, ValueId end) {
  return e.Call("ballot_below(ballot, end)", KeepBallotBelow, {ballot, end});
}

ValueId CountBallot(const Calculator& e, ValueId ballot, ValueId end) {
  return e.Reduce(Op::Add, e.b.Named(e(Op::CountOneBits, {BallotBelow(e, ballot, end)}), "counts"));
}

// An empty word gives all ones, which loses both the unsigned minimum and the signed maximum.
ValueId FirstInBallot(const Calculator& e, ValueId ballot, ValueId end) {
  const ValueId found = e(Op::Or, {e(Op::FirstTrailingBit, {BallotBelow(e, ballot, end)}), BallotBases(e.r)});
  return e.Reduce(Op::Min, e.b.Named(found, "found"));
}

ValueId LastInBallot(const Calculator& e, ValueId ballot, ValueId end) {
  const ValueId found = e(Op::Or, {e(Op::FirstLeadingBit, {BallotBelow(e, ballot, end)}), BallotBases(e.r)});
  return e.b.Convert(e.Reduce(Op::Max, e.b.Named(e.b.Convert(found, ir::kI32), "found")), ir::kU32);
}

// The invocation at which a reduction or scan stops.
ValueId EndOfScan(Reader& r, uint32_t group_operation) {
  if (group_operation == SpvGroupOperationExclusiveScan) return InvocationId(r);
  if (group_operation == SpvGroupOperationInclusiveScan) return Calculator(r)(Op::Add, {InvocationId(r), 1});
  return SubgroupSize(r);
}

ValueId EmitBallotQuery(Reader& r, Instruction inst) {
  const Calculator e(r, kBallot);
  ValueId result;
  if (inst.op() == SpvOpGroupNonUniformBallotBitCount) {
    result = e.Call("ballot_count(ballot, end)", CountBallot, {UnsignedWords(r, inst[5]), EndOfScan(r, inst[4])});
  } else if (inst.op() == SpvOpGroupNonUniformBallotFindLSB) {
    result = e.Call("ballot_first(ballot, end)", FirstInBallot, {UnsignedWords(r, inst[4]), SubgroupSize(r)});
  } else {
    result = e.Call("ballot_last(ballot, end)", LastInBallot, {UnsignedWords(r, inst[4]), SubgroupSize(r)});
  }
  return Resize(r, result, OneLane(kBallot), false, r.binary.NumericType(inst[1]));
}

ValueId EmitAllEqual(Reader& r, uint32_t id) {
  const Calculator e(r, r.binary.NumericOf(id));
  const ValueId value = r.values.Of(id);
  const ValueId same = e(Op::Equal, {value, OnWords(r, Op::SubgroupBroadcastFirst, value)});
  return r.b.Emit(Op::SubgroupAll, {e.type.lanes > 1 ? r.b.Emit(Op::All, {same}) : same});
}

// WGSL's `op` wants a constant, or at least the same operand in every invocation. Otherwise this is a plain shuffle
// from the invocation that `relation` gives.
ValueId EmitShuffle(Reader& r, Op op, Op relation, uint32_t value_id, uint32_t lane_id) {
  const ValueId value = r.values.Of(value_id);
  if (const std::optional<uint32_t> lane = r.constants.KnownInteger(lane_id)) {
    return OnWords(r, op, value, r.b.U32(*lane % kMaxSubgroupSize));
  }
  ValueId lane = UnsignedWords(r, lane_id);
  if (relation != Op::None) lane = r.b.Emit(relation, {InvocationId(r), lane});
  return OnWords(r, Op::SubgroupShuffle, value, lane);
}

ValueId EmitRotate(Reader& r, Instruction inst) {
  const Calculator e(r);
  const ValueId id = InvocationId(r);
  const ValueId turned = e(Op::Add, {id, UnsignedWords(r, inst[5])});
  const ValueId mask = e(Op::Sub, {inst[6] != 0 ? UnsignedWords(r, inst[6]) : SubgroupSize(r), 1});
  ValueId lane = e(Op::And, {turned, mask});
  if (inst[6] != 0) lane = e(Op::Or, {lane, e(Op::And, {id, e(Op::Complement, {mask})})});
  return OnWords(r, Op::SubgroupShuffle, r.values.Of(inst[4]), lane);
}

ValueId EmitQuadBroadcast(Reader& r, Instruction inst) {
  const ValueId value = r.values.Of(inst[4]);
  const auto from = [&](uint32_t lane) { return OnWords(r, Op::QuadBroadcast, value, r.b.U32(lane)); };
  if (const std::optional<uint32_t> lane = r.constants.KnownInteger(inst[5])) return from(*lane % 4);
  const Calculator e(r, r.binary.NumericType(inst[1]));
  const ValueId lane = UnsignedWords(r, inst[5]);
  ValueId result = from(0);
  for (uint32_t i = 1; i < 4; ++i) result = e(Op::Select, {result, from(i), Calculator(r)(Op::Equal, {lane, i})});
  return result;
}

ValueId EmitQuadSwap(Reader& r, Instruction inst) {
  static constexpr std::array kSwaps = {Op::QuadSwapX, Op::QuadSwapY, Op::QuadSwapDiagonal};
  const uint32_t direction = r.RequireInteger(inst[5], "the direction of a quad swap").value_or(0);
  if (direction >= kSwaps.size()) return r.errors.Invalid({"the direction of a quad swap must be 0, 1 or 2"});
  return OnWords(r, kSwaps[direction], r.values.Of(inst[4]));
}

// The first swap brings the row together, and the second the two rows.
ValueId EmitQuadVote(Reader& r, Op op, uint32_t id) {
  const ValueId own = r.b.Convert(r.values.Of(id), ir::kU32);
  const Calculator e(r);
  const ValueId row = e(op, {own, e(Op::QuadSwapX, {own})});
  return e(Op::NotEqual, {e(op, {row, e(Op::QuadSwapY, {row})}), 0});
}

struct Combination {
  const char* helper;
  Op op;
  std::array<Op, 3> builtins;  // By group operation: reduce, inclusive scan, exclusive scan.
};

constexpr Combination kSum = {"scan_add(value, first, count, end)",
                              Op::Add,
                              {Op::SubgroupAdd, Op::SubgroupInclusiveAdd, Op::SubgroupExclusiveAdd}};
constexpr Combination kProduct = {"scan_mul(value, first, count, end)",
                                  Op::Mul,
                                  {Op::SubgroupMul, Op::SubgroupInclusiveMul, Op::SubgroupExclusiveMul}};
constexpr Combination kLeast = {"scan_min(value, first, count, end)", Op::Min, {Op::SubgroupMin}};
constexpr Combination kGreatest = {"scan_max(value, first, count, end)", Op::Max, {Op::SubgroupMax}};
constexpr Combination kEvery = {"scan_and(value, first, count, end)", Op::And, {Op::SubgroupAnd}};
constexpr Combination kSome = {"scan_or(value, first, count, end)", Op::Or, {Op::SubgroupOr}};
constexpr Combination kParity = {"scan_xor(value, first, count, end)", Op::Xor, {Op::SubgroupXor}};

// From OpGroupNonUniformIAdd to OpGroupNonUniformLogicalXor.
constexpr std::array kCombinations = {&kSum,    &kSum,      &kProduct,  &kProduct,  &kLeast, &kLeast,
                                      &kLeast,  &kGreatest, &kGreatest, &kGreatest, &kEvery, &kSome,
                                      &kParity, &kEvery,    &kSome,     &kParity};

ValueId IdentityOf(const Calculator& e, Op op, TypeId type) {
  if (e.type.kind == Numeric::kFloat) {
    if (op != Op::Min && op != Op::Max) return e.b.Number(type, op == Op::Mul ? 1 : 0);
    if (ir::ScalarOf(type) == ir::kF16) return e.b.Bits(type, op == Op::Min ? 0x7C00 : 0xFC00);
    return e.b.Bits(type, op == Op::Min ? 0x7F800000 : 0xFF800000);
  }
  const int64_t largest = e.type.is_signed ? INT64_MAX >> ((64 - e.type.bits) & 63) : -1;
  switch (op) {
    case Op::Mul: return e.Constant(1);
    case Op::And: return e.Constant(-1);
    case Op::Min: return e.Constant(largest);
    case Op::Max: return e.Constant(~largest);
    default: return e.Constant(0);
  }
}

// Combines the values of the active invocations among the `count` from `first` on, but for those from `end` on.
// Every invocation takes the same number of turns.
ValueId ScanByShuffles(const Calculator& e, Op op, const Operands& params) {
  ir::Builder& b = e.b;
  const ValueId value = params[0];
  const ValueId active = b.Named(b.Emit(Op::SubgroupBallot, ir::VectorOf(ir::kU32, 4), {b.Bool(true)}), "members");
  const ValueId result = b.Local(b.TypeOf(value), "result");
  b.Store(result, IdentityOf(e, op, b.TypeOf(value)));
  e.Repeat(params[2], [&](ValueId i) {
    const ValueId lane = b.Named(b.Emit(Op::Add, {params[1], i}), "lane");
    const ValueId other = b.Named(OnWords(e.r, Op::SubgroupShuffle, value, lane), "other");
    const ValueId counts = b.Emit(Op::And, {BallotBit(e.r, active, lane), b.Emit(Op::Less, {lane, params[3]})});
    const ValueId old = b.Load(result);
    b.Store(result, e(Op::Select, {old, e(op, {old, other}), counts}));
  });
  return b.Load(result);
}

// `value` is of the calculator's type, which is not bool.
ValueId Combine(const Calculator& e, Instruction inst, const Combination& how, ValueId value) {
  Reader& r = e.r;
  const uint32_t group_operation = inst[4];
  const bool is_bitwise = ir::Info(how.op).form == ir::Form::Bitwise;
  const Op builtin = group_operation < how.builtins.size() ? how.builtins[group_operation] : Op::None;
  if (builtin != Op::None && (is_bitwise || !e.type.is_wide_int())) {
    const ValueId result = OnWords(r, builtin, value);
    return e.type.is_narrow_int() && (how.op == Op::Add || how.op == Op::Mul) ? Wrap(r, result, e.type) : result;
  }
  Operands args = {value};
  if (group_operation == SpvGroupOperationClusteredReduce) {
    const Calculator words(r);
    args[2] = UnsignedWords(r, inst[6]);
    args[1] = words(Op::Mul, {words(Op::Div, {InvocationId(r), args[2]}), args[2]});
  } else {
    args[1] = r.b.U32(0);
    args[2] = SubgroupSize(r);
  }
  args[3] = EndOfScan(r, group_operation);
  return e.Call(how.helper, 0, args, [&](const Operands& params) { return ScanByShuffles(e, how.op, params); });
}

ValueId EmitCombination(Reader& r, Instruction inst) {
  const uint32_t opcode = inst.op();
  if (inst[4] > SpvGroupOperationClusteredReduce) return r.errors.Unsupported({"partitioned subgroup operations"});
  const Combination& how = *kCombinations[opcode - SpvOpGroupNonUniformIAdd];
  const Numeric type = r.binary.NumericType(inst[1]);
  if (type.kind == Numeric::kFloat) return Combine(Calculator(r, type), inst, how, r.values.Of(inst[5]));
  if (type.kind == Numeric::kBool) {
    const ValueId value = r.values.Of(inst[5]);
    if (type.lanes == 1 && inst[4] == SpvGroupOperationReduce && how.op != Op::Xor) {
      return r.b.Emit(how.op == Op::And ? Op::SubgroupAll : Op::SubgroupAny, {value});
    }
    const Calculator e(r, IntegerOf(false, 32, type.lanes));
    return e(Op::NotEqual, {Combine(e, inst, how, e.FromBool(value)), 0});
  }
  bool is_signed = type.is_signed;
  if (how.op == Op::Min || how.op == Op::Max) {
    is_signed = opcode == SpvOpGroupNonUniformSMin || opcode == SpvOpGroupNonUniformSMax;
  }
  const Calculator e(r, WithSign(type, is_signed));
  return Resize(r, Combine(e, inst, how, IntegerAs(r, inst[5], is_signed, e.type)), e.type, is_signed, type);
}

// The instructions that name no scope. Gives nothing for any other.
std::optional<ValueId> EmitUnscoped(Reader& r, Instruction inst) {
  constexpr uint32_t kOpQuadAll = 5110;
  constexpr uint32_t kOpQuadAny = 5111;
  switch (inst.op()) {
    case SpvOpSubgroupBallotKHR: return r.b.Emit(Op::SubgroupBallot, r.types.Of(inst[1]), {r.values.Of(inst[3])});
    case SpvOpSubgroupFirstInvocationKHR: return OnWords(r, Op::SubgroupBroadcastFirst, r.values.Of(inst[3]));
    case SpvOpSubgroupAllKHR: return r.b.Emit(Op::SubgroupAll, {r.values.Of(inst[3])});
    case SpvOpSubgroupAnyKHR: return r.b.Emit(Op::SubgroupAny, {r.values.Of(inst[3])});
    case SpvOpSubgroupAllEqualKHR: return EmitAllEqual(r, inst[3]);
    case SpvOpSubgroupReadInvocationKHR: return EmitShuffle(r, Op::SubgroupBroadcast, Op::None, inst[3], inst[4]);
    case kOpQuadAll: return EmitQuadVote(r, Op::And, inst[3]);
    case kOpQuadAny: return EmitQuadVote(r, Op::Or, inst[3]);
    default: return std::nullopt;
  }
}

}  // namespace

ValueId EmitSubgroup(Reader& r, Instruction inst) {
  if (const std::optional<ValueId> result = EmitUnscoped(r, inst)) return *result;
  if (r.constants.KnownInteger(inst[3]) != SpvScopeSubgroup)
    return r.errors.Unsupported({"group operations beyond one subgroup"});
  switch (inst.op()) {
    case SpvOpGroupNonUniformElect: return r.b.Emit(Op::SubgroupElect, ir::kBool, {});
    case SpvOpGroupNonUniformAll: return r.b.Emit(Op::SubgroupAll, {r.values.Of(inst[4])});
    case SpvOpGroupNonUniformAny: return r.b.Emit(Op::SubgroupAny, {r.values.Of(inst[4])});
    case SpvOpGroupNonUniformAllEqual: return EmitAllEqual(r, inst[4]);
    case SpvOpGroupNonUniformBroadcast: return EmitShuffle(r, Op::SubgroupBroadcast, Op::None, inst[4], inst[5]);
    case SpvOpGroupNonUniformBroadcastFirst: return OnWords(r, Op::SubgroupBroadcastFirst, r.values.Of(inst[4]));
    case SpvOpGroupNonUniformBallot: {
      const ValueId ballot = r.b.Emit(Op::SubgroupBallot, ir::VectorOf(ir::kU32, 4), {r.values.Of(inst[4])});
      return Wrap(r, ballot, r.binary.NumericType(inst[1]));
    }
    case SpvOpGroupNonUniformInverseBallot:
    case SpvOpGroupNonUniformBallotBitExtract: {
      const ValueId ballot = UnsignedWords(r, inst[4]);
      const bool own = inst.op() == SpvOpGroupNonUniformInverseBallot;
      return BallotBit(r, ballot, own ? InvocationId(r) : UnsignedWords(r, inst[5]));
    }
    case SpvOpGroupNonUniformBallotBitCount:
    case SpvOpGroupNonUniformBallotFindLSB:
    case SpvOpGroupNonUniformBallotFindMSB: return EmitBallotQuery(r, inst);
    case SpvOpGroupNonUniformShuffle: return EmitShuffle(r, Op::SubgroupShuffle, Op::None, inst[4], inst[5]);
    case SpvOpGroupNonUniformShuffleXor: return EmitShuffle(r, Op::SubgroupShuffleXor, Op::Xor, inst[4], inst[5]);
    case SpvOpGroupNonUniformShuffleUp: return EmitShuffle(r, Op::SubgroupShuffleUp, Op::Sub, inst[4], inst[5]);
    case SpvOpGroupNonUniformShuffleDown: return EmitShuffle(r, Op::SubgroupShuffleDown, Op::Add, inst[4], inst[5]);
    case SpvOpGroupNonUniformRotateKHR: return EmitRotate(r, inst);
    case SpvOpGroupNonUniformQuadBroadcast: return EmitQuadBroadcast(r, inst);
    case SpvOpGroupNonUniformQuadSwap: return EmitQuadSwap(r, inst);
    default:
      if (inst.op() - SpvOpGroupNonUniformIAdd < kCombinations.size()) return EmitCombination(r, inst);
      return r.errors.Unsupported({OpcodeName(inst.op())});
  }
}

}  // namespace tincture::spirv
