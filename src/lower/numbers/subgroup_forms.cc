// Builds the subgroup operations that WGSL lacks from those that it has.
// Before: any subgroup operation.
// After:  no SubgroupScan, SubgroupRotate or BallotQuery. Only SubgroupShuffle takes a lane that is not a constant.
//         No arithmetic across invocations is on 64-bit numbers. The native interface keeps that arithmetic, and a
//         SubgroupScan of the whole subgroup or of clusters of a constant power of two.
#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <string_view>

#include "ir/analysis/reach.h"
#include "ir/entry_edits.h"
#include "ir/idioms.h"
#include "ir/numbers.h"
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

constexpr uint32_t kMostInvocations = 128;

struct Combination {
  std::string_view helper;
  Op on_integers;
  Op on_floats;
};
// By Scan::Combine.
constexpr auto kCombinations = std::to_array<Combination>({{"scan_add", Op::Add, Op::Add},
                                                           {"scan_mul", Op::Mul, Op::Mul},
                                                           {"scan_min", Op::Min, Op::NMin},
                                                           {"scan_max", Op::Max, Op::NMax},
                                                           {"scan_and", Op::And, Op::None},
                                                           {"scan_or", Op::Or, Op::None},
                                                           {"scan_xor", Op::Xor, Op::None}});

uint64_t IdentityBits(ir::Scan::Combine combine, TypeId scalar) {
  const uint64_t largest = IsSignedInteger(scalar) ? SignBit(scalar) - 1 : UINT64_MAX;
  switch (combine) {
    case ir::Scan::kMul: return EncodeNumber(scalar, 1);
    case ir::Scan::kAnd: return UINT64_MAX;
    case ir::Scan::kMin: return IsFloat(scalar) ? InfinityBits(scalar) : largest;
    case ir::Scan::kMax: return IsFloat(scalar) ? InfinityBits(scalar) | SignBit(scalar) : ~largest;
    default: return 0;
  }
}

class SubgroupForms {
 public:
  SubgroupForms(Builder& builder, bool has_helpers) : b(builder), has_helpers_(has_helpers) {}

  ValueId Lower(const Operation& o) {
    switch (o.op) {
      case Op::SubgroupScan: return Combine(ir::Scan::Unpack(o.imm), o.args[0], o.args[1]);
      case Op::BallotQuery: return Query(static_cast<ir::BallotQuery>(o.imm), o.args[0]);
      case Op::SubgroupRotate: return Rotate(o.args[0], o.args[1], o.args[2]);
      case Op::SubgroupShuffleXor: return ShuffleBy(o, Op::Xor);
      case Op::SubgroupShuffleUp: return ShuffleBy(o, Op::Sub);
      case Op::SubgroupShuffleDown: return ShuffleBy(o, Op::Add);
      case Op::SubgroupBroadcast: return ShuffleBy(o, Op::None);
      case Op::QuadBroadcast: return BroadcastInQuad(o.args[0], o.args[1]);
      default: break;
    }
    const auto named = std::ranges::find(ir::kNamedScans, o.op, &ir::NamedScan::op);
    const bool is_by_word =
        named == ir::kNamedScans.end() || BitWidth(o.type) < 64 || named->scan.combine >= ir::Scan::kAnd;
    return is_by_word ? o.value : Combine(named->scan, o.args[0], b.U32(0));
  }

 private:
  ValueId Invocation() { return b.Load(BuiltinInput(b, ir::Builtin::kSubgroupInvocationId)); }
  ValueId Size() { return b.Load(BuiltinInput(b, ir::Builtin::kSubgroupSize)); }
  ValueId PastInvocation() { return b.Emit(Op::Add, {Invocation(), b.U32(1)}); }
  bool IsWholeSubgroup(ValueId cluster) const { return IsSplatOf(b.module(), cluster, 0); }

  ValueId Query(ir::BallotQuery query, ValueId ballot) {
    const auto call = [&](std::string_view name, ValueId lane) {
      return polyfill::kBallots.Call(b, name, {ballot, lane});
    };
    switch (query) {
      case ir::BallotQuery::kCount: return call("ballot_count", Size());
      case ir::BallotQuery::kCountInclusive: return call("ballot_count", PastInvocation());
      case ir::BallotQuery::kCountExclusive: return call("ballot_count", Invocation());
      case ir::BallotQuery::kFirst: return call("ballot_first", Size());
      case ir::BallotQuery::kLast: return call("ballot_last", Size());
      default: return call("ballot_bit", Invocation());
    }
  }

  // WGSL's own builtin wants the same operand in every invocation. `relation` gives the lane from one's own.
  ValueId ShuffleBy(const Operation& o, Op relation) {
    ValueId lane = o.args[1];
    if (const std::optional<uint64_t> known = b.module().ScalarBits(lane)) {
      return b.Emit(o.op, {o.args[0], b.Constant(kU32, *known % kMostInvocations)});
    }
    if (relation != Op::None) lane = b.Emit(relation, {Invocation(), lane});
    return b.Emit(Op::SubgroupShuffle, {o.args[0], lane});
  }

  ValueId Rotate(ValueId value, ValueId delta, ValueId cluster) {
    const ValueId own = Invocation();
    const ValueId mask = b.Emit(Op::Sub, {IsWholeSubgroup(cluster) ? Size() : cluster, b.U32(1)});
    ValueId lane = b.Emit(Op::And, {b.Emit(Op::Add, {own, delta}), mask});
    if (!IsWholeSubgroup(cluster))
      lane = b.Emit(Op::Or, {lane, b.Emit(Op::And, {own, b.Emit(Op::Complement, {mask})})});
    return b.Emit(Op::SubgroupShuffle, {value, lane});
  }

  ValueId BroadcastInQuad(ValueId value, ValueId lane) {
    const auto from = [&](uint64_t i) { return b.Emit(Op::QuadBroadcast, {value, b.Constant(kU32, i)}); };
    if (const std::optional<uint64_t> known = b.module().ScalarBits(lane)) return from(*known % 4);
    ValueId result = from(0);
    for (uint32_t i = 1; i < 4; ++i)
      result = b.Emit(Op::Select, {result, from(i), b.Emit(Op::Equal, {lane, b.U32(i)})});
    return result;
  }

  ValueId Combine(ir::Scan scan, ValueId value, ValueId cluster) {
    const TypeId type = b.TypeOf(value);
    const Combination& how = kCombinations[scan.combine];
    const Op op = IsFloat(type) ? how.on_floats : how.on_integers;
    if (scan.span == ir::Scan::kQuad && has_helpers_) {
      // A ballot may leave helper invocations out, but a swap reaches them.
      const ValueId row = b.Emit(op, {value, b.Emit(Op::QuadSwapX, {value})});
      return b.Emit(op, {row, b.Emit(Op::QuadSwapY, {row})});
    }
    const ValueId count = IsWholeSubgroup(cluster) ? Size() : cluster;
    const ValueId first =
        IsWholeSubgroup(cluster) ? b.U32(0) : b.Emit(Op::Mul, {b.Emit(Op::Div, {Invocation(), count}), count});
    ValueId end = scan.span == ir::Scan::kExclusive ? Invocation() : ValueId{};
    if (!end) end = scan.span == ir::Scan::kInclusive ? PastInvocation() : Size();
    const FunctionId helper = b.Helper(how.helper, type.index,
                                       [&] { return BuildScan(op, type, IdentityBits(scan.combine, ScalarOf(type))); });
    return b.Call(helper, {value, first, count, end});
  }

  // Combines the values of the active invocations among the `count` from `first` on, but for those from `end` on. Every
  // invocation takes the same number of turns, and it is right however many are inactive.
  ValueId BuildScan(Op op, TypeId type, uint64_t identity) {
    const ValueId value = b.Param(type, "value");
    const ValueId first = b.Param(kU32, "first");
    const ValueId count = b.Param(kU32, "count");
    const ValueId end = b.Param(kU32, "end");
    const ValueId members = b.Named(b.Emit(Op::SubgroupBallot, VectorOf(kU32, 4), {b.Bool(true)}), "members");
    const ValueId result = b.Local(type, "result");
    b.Store(result, b.Bits(type, identity));
    EmitCountedLoop(b, {b.U32(0), count, b.U32(1)}, [&](ValueId i) {
      const ValueId lane = b.Named(b.Emit(Op::Add, {first, i}), "lane");
      const ValueId other = b.Named(b.Emit(Op::SubgroupShuffle, {value, lane}), "other");
      const ValueId is_active = b.Convert(polyfill::kBallots.Call(b, "ballot_bit", {members, lane}), kBool);
      const ValueId counts = b.Emit(Op::And, {is_active, b.Emit(Op::Less, {lane, end})});
      const ValueId old = b.Load(result);
      b.Store(result, b.Emit(Op::Select, {old, b.Emit(op, {old, other}), counts}));
    });
    return b.Load(result);
  }

  Builder& b;
  bool has_helpers_;
};

bool IsScanOfSpirv(const Module& module, const Operation& o) {
  if (o.op != Op::SubgroupScan) return std::ranges::count(ir::kNamedScans, o.op, &ir::NamedScan::op) != 0;
  const std::optional<uint64_t> cluster = module.ScalarBits(o.args[1]);
  return ir::Scan::Unpack(o.imm).span != ir::Scan::kQuad && cluster && std::popcount(*cluster) <= 1;
}

}  // namespace

void LowerSubgroupForms(Module& module, const Options& options) {
  if (!module.MayHave(ir::Effect::Subgroup)) return;
  const Table<FunctionId, ir::Stages> stages = FindStages(module);
  ReplaceOperations(module, [&](Builder& b, const Operation& o) {
    if (Info(o.op).effect != ir::Effect::Subgroup) return o.value;
    if (options.spirv_interface == SpirvInterface::kNative && IsScanOfSpirv(module, o)) return o.value;
    return SubgroupForms(b, (stages[b.function()] & StageBit(ir::Stage::kFragment)) != 0).Lower(o);
  });
}

}  // namespace tincture::lower
