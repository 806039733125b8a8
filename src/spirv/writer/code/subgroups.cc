// Writes subgroup and quad operations.
#include <algorithm>

#include "ir/numbers.h"
#include "spirv/writer/code/operations.h"
#include "spirv/writer/encoding.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;

struct SubgroupOp {
  Op op;
  spv::Capability capability;
  Encoding encoding;
  int8_t mode = -1;  // The group operation of arithmetic, or the direction of a swap.
};

#define SUBGROUP(op, capability, f, s, u, ...)                                                                     \
  SubgroupOp {                                                                                                     \
    Op::op, spv::Capability::GroupNonUniform##capability,                                                          \
        Encode(false, spv::Op::OpGroupNonUniform##f, spv::Op::OpGroupNonUniform##s, spv::Op::OpGroupNonUniform##u, \
               spv::Op::OpGroupNonUniform##u) __VA_OPT__(, ) __VA_ARGS__                                           \
  }
#define SUBGROUP_ANY_TYPE(op, capability, code, ...) SUBGROUP(op, capability, code, code, code, __VA_ARGS__)
constexpr auto kReduce = static_cast<int8_t>(spv::GroupOperation::Reduce);
constexpr auto kInclusive = static_cast<int8_t>(spv::GroupOperation::InclusiveScan);
constexpr auto kExclusive = static_cast<int8_t>(spv::GroupOperation::ExclusiveScan);
constexpr std::array kSubgroupOps = {
    SUBGROUP_ANY_TYPE(SubgroupElect, , Elect),
    SUBGROUP_ANY_TYPE(SubgroupAll, Vote, All),
    SUBGROUP_ANY_TYPE(SubgroupAny, Vote, Any),
    SUBGROUP_ANY_TYPE(SubgroupBallot, Ballot, Ballot),
    SUBGROUP(SubgroupAdd, Arithmetic, FAdd, IAdd, IAdd, kReduce),
    SUBGROUP(SubgroupInclusiveAdd, Arithmetic, FAdd, IAdd, IAdd, kInclusive),
    SUBGROUP(SubgroupExclusiveAdd, Arithmetic, FAdd, IAdd, IAdd, kExclusive),
    SUBGROUP(SubgroupMul, Arithmetic, FMul, IMul, IMul, kReduce),
    SUBGROUP(SubgroupInclusiveMul, Arithmetic, FMul, IMul, IMul, kInclusive),
    SUBGROUP(SubgroupExclusiveMul, Arithmetic, FMul, IMul, IMul, kExclusive),
    SUBGROUP(SubgroupMin, Arithmetic, FMin, SMin, UMin, kReduce),
    SUBGROUP(SubgroupMax, Arithmetic, FMax, SMax, UMax, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupAnd, Arithmetic, BitwiseAnd, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupOr, Arithmetic, BitwiseOr, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupXor, Arithmetic, BitwiseXor, kReduce),
    SUBGROUP_ANY_TYPE(SubgroupBroadcastFirst, Ballot, BroadcastFirst),
    SUBGROUP_ANY_TYPE(SubgroupBroadcast, Ballot, Broadcast),
    SUBGROUP_ANY_TYPE(SubgroupShuffle, Shuffle, Shuffle),
    SUBGROUP_ANY_TYPE(SubgroupShuffleXor, Shuffle, ShuffleXor),
    SUBGROUP_ANY_TYPE(SubgroupShuffleUp, ShuffleRelative, ShuffleUp),
    SUBGROUP_ANY_TYPE(SubgroupShuffleDown, ShuffleRelative, ShuffleDown),
    SUBGROUP_ANY_TYPE(QuadBroadcast, Quad, QuadBroadcast),
    SUBGROUP_ANY_TYPE(QuadSwapX, Quad, QuadSwap, 0),
    SUBGROUP_ANY_TYPE(QuadSwapY, Quad, QuadSwap, 1),
    SUBGROUP_ANY_TYPE(QuadSwapDiagonal, Quad, QuadSwap, 2),
};
#undef SUBGROUP_ANY_TYPE
#undef SUBGROUP

uint32_t EmitScan(Code& code, const ir::Inst& inst) {
  const ir::Scan scan = ir::Scan::Unpack(inst.imm);
  const Op reduction =
      std::ranges::find(ir::kNamedScans, ir::Scan{scan.combine, ir::Scan::kCluster}, &ir::NamedScan::scan)->op;
  const spv::Op op = std::ranges::find(kSubgroupOps, reduction, &SubgroupOp::op)->encoding.OpFor(inst.type);
  const uint32_t scope = code.U32(spv::Scope::Subgroup);
  code.out.Require(spv::Capability::GroupNonUniform);
  if (code.module.ScalarBits(inst.second()) != 0U) {
    code.out.Require(spv::Capability::GroupNonUniformClustered);
    return code.WithArgs(op, inst, {scope, spv::GroupOperation::ClusteredReduce});
  }
  code.out.Require(spv::Capability::GroupNonUniformArithmetic);
  const int8_t mode = scan.span == ir::Scan::kCluster     ? kReduce
                      : scan.span == ir::Scan::kInclusive ? kInclusive
                                                          : kExclusive;
  return code.Result(op, inst.type, {scope, mode, code.Arg(inst, 0)});
}

}  // namespace

uint32_t EmitSubgroup(Code& code, const ir::Inst& inst) {
  if (inst.op == Op::SubgroupScan) return EmitScan(code, inst);
  for (const SubgroupOp& row : kSubgroupOps) {
    if (row.op != inst.op) continue;
    code.out.Require(spv::Capability::GroupNonUniform);
    code.out.Require(row.capability);
    const auto op = row.encoding.OpFor(inst.type);
    const uint32_t scope = code.U32(spv::Scope::Subgroup);
    if (row.mode < 0) return code.WithArgs(op, inst, {scope});
    if (op != spv::Op::OpGroupNonUniformQuadSwap) return code.WithArgs(op, inst, {scope, row.mode});
    return code.Result(op, inst.type, {scope, code.Arg(inst, 0), code.U32(row.mode)});
  }
  return 0;
}

}  // namespace tincture::spirv::writer
