// Reads subgroup instructions. The IR's take numbers, so a bool goes as a u32.
#include <algorithm>
#include <array>
#include <optional>

#include "ir/numbers.h"
#include "spirv/reader/arithmetic/arithmetic.h"
#include "spirv/reader/arithmetic/integers.h"

namespace tincture::spirv {
namespace {

using ir::Scan;

constexpr TypeId kBallotType = ir::VectorOf(ir::kU32, 4);

// An operation that gives the type of `value`, which is its first operand.
ValueId EmitAcross(ir::Builder& b, Op op, ValueId value, ir::Values rest = {}, uint32_t imm = 0) {
  const bool is_bool = ir::IsBool(b.TypeOf(value));
  std::array<ValueId, 3> operands = {is_bool ? b.Convert(value, ir::kU32) : value};
  std::ranges::copy(rest, operands.begin() + 1);
  const TypeId type = b.TypeOf(operands[0]);
  const ValueId result = b.Emit(op, type, {operands.data(), rest.size() + 1}, imm);
  return is_bool ? b.Emit(Op::NotEqual, {result, b.Bits(type, 0)}) : result;
}

ValueId EmitFromLane(Context& r, Op op, uint32_t value, uint32_t lane) {
  const ValueId own = r.values.Of(value);
  return EmitAcross(r.b, op, own, {UnsignedWords(r, lane)});
}

ValueId EmitAllEqual(Context& r, uint32_t id) {
  const ValueId value = r.values.Of(id);
  const ValueId same = r.b.Emit(Op::Equal, {value, EmitAcross(r.b, Op::SubgroupBroadcastFirst, value)});
  return r.b.Emit(Op::SubgroupAll, {ir::IsVector(r.b.TypeOf(same)) ? r.b.Emit(Op::All, {same}) : same});
}

ValueId EmitBallot(Context& r, uint32_t type, uint32_t predicate) {
  const ValueId ballot = r.b.Emit(Op::SubgroupBallot, kBallotType, {r.values.Of(predicate)});
  return r.b.Convert(ballot, ir::ScalarOf(r.types.Of(type)));
}

ValueId EmitBallotQuery(Context& r, uint32_t type, uint32_t ballot, ir::BallotQuery query) {
  const ValueId answer = r.b.Emit(Op::BallotQuery, ir::kU32, {UnsignedWords(r, ballot)}, static_cast<uint32_t>(query));
  return r.b.Convert(answer, r.types.Of(type));
}

ValueId EmitBallotCount(Context& r, Instruction inst) {
  using enum ir::BallotQuery;
  constexpr std::array kByGroupOperation = {kCount, kCountInclusive, kCountExclusive};
  if (inst[4] >= kByGroupOperation.size()) return r.errors.Invalid({"a ballot is counted by a reduction or a scan"});
  return EmitBallotQuery(r, inst[1], inst[5], kByGroupOperation[inst[4]]);
}

ValueId EmitBallotBit(Context& r, Instruction inst) {
  ir::Builder& b = r.b;
  const ValueId ballot = UnsignedWords(r, inst[4]);
  const ValueId index = UnsignedWords(r, inst[5]);
  const ValueId word = b.Index(ballot, b.Emit(Op::Div, {index, b.U32(32)}));
  return b.Convert(b.Emit(Op::And, {b.Emit(Op::ShiftRight, {word, index}), b.U32(1)}), ir::kBool);
}

ValueId EmitRotate(Context& r, Instruction inst) {
  const ValueId value = r.values.Of(inst[4]);
  return EmitAcross(r.b, Op::SubgroupRotate, value,
                    {UnsignedWords(r, inst[5]), inst[6] != 0 ? UnsignedWords(r, inst[6]) : r.b.U32(0)});
}

ValueId EmitQuadSwap(Context& r, Instruction inst) {
  constexpr std::array kSwaps = {Op::QuadSwapX, Op::QuadSwapY, Op::QuadSwapDiagonal};
  const uint32_t direction = r.constants.RequireInteger(inst[5], "the direction of a quad swap").value_or(0);
  if (direction >= kSwaps.size()) return r.errors.Invalid({"the direction of a quad swap must be 0, 1 or 2"});
  return EmitAcross(r.b, kSwaps[direction], r.values.Of(inst[4]));
}

ValueId EmitQuadAny(ir::Builder& b, ValueId predicate) {
  return EmitAcross(b, Op::SubgroupScan, predicate, {b.U32(4)}, Scan{Scan::kOr, Scan::kQuad}.Pack());
}

ValueId EmitScan(Context& r, Instruction inst, Scan::Combine combine, ValueId value) {
  constexpr std::array kByGroupOperation = {Scan::kCluster, Scan::kInclusive, Scan::kExclusive, Scan::kCluster};
  if (inst[4] >= kByGroupOperation.size()) return r.errors.Unsupported({"partitioned subgroup operations"});
  const Scan scan = {combine, kByGroupOperation[inst[4]]};
  if (inst[4] == SpvGroupOperationClusteredReduce) {
    return EmitAcross(r.b, Op::SubgroupScan, value, {UnsignedWords(r, inst[6])}, scan.Pack());
  }
  const auto named = std::ranges::find(ir::kNamedScans, scan, &ir::NamedScan::scan);
  if (named == ir::kNamedScans.end()) return EmitAcross(r.b, Op::SubgroupScan, value, {r.b.U32(0)}, scan.Pack());
  if (r.b.TypeOf(value) == ir::kBool && (combine == Scan::kAnd || combine == Scan::kOr)) {
    return r.b.Emit(combine == Scan::kAnd ? Op::SubgroupAll : Op::SubgroupAny, {value});
  }
  return EmitAcross(r.b, named->op, value);
}

// From OpGroupNonUniformIAdd to OpGroupNonUniformLogicalXor.
constexpr std::array kCombines = {Scan::kAdd, Scan::kAdd, Scan::kMul, Scan::kMul, Scan::kMin, Scan::kMin,
                                  Scan::kMin, Scan::kMax, Scan::kMax, Scan::kMax, Scan::kAnd, Scan::kOr,
                                  Scan::kXor, Scan::kAnd, Scan::kOr,  Scan::kXor};

ValueId EmitCombination(Context& r, Instruction inst) {
  const uint32_t opcode = inst.op();
  const bool is_signed = opcode == SpvOpGroupNonUniformSMin || opcode == SpvOpGroupNonUniformSMax;
  const bool has_sign = is_signed || opcode == SpvOpGroupNonUniformUMin || opcode == SpvOpGroupNonUniformUMax;
  const ValueId value = has_sign ? IntegerWithSign(r, inst[5], is_signed) : r.values.Of(inst[5]);
  const ValueId result = EmitScan(r, inst, kCombines[opcode - SpvOpGroupNonUniformIAdd], value);
  return r.b.Reinterpret(result, ir::ScalarOf(r.types.Of(inst[1])));
}

// The instructions that name no scope. Gives nothing for any other.
std::optional<ValueId> EmitUnscoped(Context& r, Instruction inst) {
  constexpr uint32_t kOpQuadAll = 5110;
  constexpr uint32_t kOpQuadAny = 5111;
  switch (inst.op()) {
    case SpvOpSubgroupBallotKHR: return EmitBallot(r, inst[1], inst[3]);
    case SpvOpSubgroupFirstInvocationKHR: return EmitAcross(r.b, Op::SubgroupBroadcastFirst, r.values.Of(inst[3]));
    case SpvOpSubgroupAllKHR: return r.b.Emit(Op::SubgroupAll, {r.values.Of(inst[3])});
    case SpvOpSubgroupAnyKHR: return r.b.Emit(Op::SubgroupAny, {r.values.Of(inst[3])});
    case SpvOpSubgroupAllEqualKHR: return EmitAllEqual(r, inst[3]);
    case SpvOpSubgroupReadInvocationKHR: return EmitFromLane(r, Op::SubgroupBroadcast, inst[3], inst[4]);
    case kOpQuadAll: return r.b.Not(EmitQuadAny(r.b, r.b.Not(r.values.Of(inst[3]))));
    case kOpQuadAny: return EmitQuadAny(r.b, r.values.Of(inst[3]));
    default: return std::nullopt;
  }
}

}  // namespace

ValueId EmitSubgroup(Context& r, Instruction inst) {
  if (const std::optional<ValueId> result = EmitUnscoped(r, inst)) return *result;
  if (r.constants.KnownInteger(inst[3]) != SpvScopeSubgroup) {
    return r.errors.Unsupported({"group operations beyond one subgroup"});
  }
  switch (inst.op()) {
    case SpvOpGroupNonUniformElect: return r.b.Emit(Op::SubgroupElect, ir::kBool, {});
    case SpvOpGroupNonUniformAll: return r.b.Emit(Op::SubgroupAll, {r.values.Of(inst[4])});
    case SpvOpGroupNonUniformAny: return r.b.Emit(Op::SubgroupAny, {r.values.Of(inst[4])});
    case SpvOpGroupNonUniformAllEqual: return EmitAllEqual(r, inst[4]);
    case SpvOpGroupNonUniformBroadcast: return EmitFromLane(r, Op::SubgroupBroadcast, inst[4], inst[5]);
    case SpvOpGroupNonUniformBroadcastFirst: return EmitAcross(r.b, Op::SubgroupBroadcastFirst, r.values.Of(inst[4]));
    case SpvOpGroupNonUniformBallot: return EmitBallot(r, inst[1], inst[4]);
    case SpvOpGroupNonUniformInverseBallot: return EmitBallotQuery(r, inst[1], inst[4], ir::BallotQuery::kOwnBit);
    case SpvOpGroupNonUniformBallotBitExtract: return EmitBallotBit(r, inst);
    case SpvOpGroupNonUniformBallotBitCount: return EmitBallotCount(r, inst);
    case SpvOpGroupNonUniformBallotFindLSB: return EmitBallotQuery(r, inst[1], inst[4], ir::BallotQuery::kFirst);
    case SpvOpGroupNonUniformBallotFindMSB: return EmitBallotQuery(r, inst[1], inst[4], ir::BallotQuery::kLast);
    case SpvOpGroupNonUniformShuffle: return EmitFromLane(r, Op::SubgroupShuffle, inst[4], inst[5]);
    case SpvOpGroupNonUniformShuffleXor: return EmitFromLane(r, Op::SubgroupShuffleXor, inst[4], inst[5]);
    case SpvOpGroupNonUniformShuffleUp: return EmitFromLane(r, Op::SubgroupShuffleUp, inst[4], inst[5]);
    case SpvOpGroupNonUniformShuffleDown: return EmitFromLane(r, Op::SubgroupShuffleDown, inst[4], inst[5]);
    case SpvOpGroupNonUniformRotateKHR: return EmitRotate(r, inst);
    case SpvOpGroupNonUniformQuadBroadcast: return EmitFromLane(r, Op::QuadBroadcast, inst[4], inst[5]);
    case SpvOpGroupNonUniformQuadSwap: return EmitQuadSwap(r, inst);
    default:
      if (inst.op() - SpvOpGroupNonUniformIAdd < kCombines.size()) return EmitCombination(r, inst);
      return r.errors.UnsupportedInstruction(inst.op());
  }
}

}  // namespace tincture::spirv
