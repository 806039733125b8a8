// Refuses shaders in which one invocation hands data to another by a flag, since WGSL's atomics are relaxed and its
// only fences are barriers within a workgroup. A hand-over has two halves, which may be anywhere in an entry point:
//
//   the giver   touches the data, releases, then writes a flag
//   the taker   reads a flag, acquires, then touches the data
//
// and one of them writes the data. An order that is part of no such pattern changes no result.
// Before: fences, barriers and atomics carry any MemoryOrder.
// After:  the same, perhaps without dead code.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "ir/analysis/use_counts.h"
#include "ir/text/print.h"
#include "lower/memory/accesses.h"
#include "lower/memory/joined_fences.h"
#include "lower/memory/passes.h"
#include "opt/dead_code.h"

namespace tincture::lower {
namespace {

using ir::MemoryOrder;
using ir::Op;
using ir::ValueId;

// A set of regions, each a variable or a member of one. Where there are many, some share a bit.
using Regions = uint32_t;
constexpr Regions kWorkgroupRegions = 0x000003FF, kStorageRegions = 0x03FFFC00, kTextureRegions = 0xFC000000;

Regions RegionsOf(uint32_t memory) {
  return ((memory & ir::kFenceWorkgroup) != 0 ? kWorkgroupRegions : 0) |
         ((memory & ir::kFenceStorage) != 0 ? kStorageRegions : 0) |
         ((memory & ir::kFenceTexture) != 0 ? kTextureRegions : 0);
}

// The regions that are read, and above them those that are written.
using Touches = uint64_t;
constexpr Touches kEveryTouch = UINT64_MAX;

Touches Touching(Regions read, Regions written) { return read | (Touches{written} << 32); }

// Which of three events a stretch of code may perform, and which it may perform in order.
struct Trail {
  Touches a = 0, b = 0, c = 0, ab = 0, bc = 0, abc = 0;

  void Or(const Trail& other) {
    *this = {a | other.a, b | other.b, c | other.c, ab | other.ab, bc | other.bc, abc | other.abc};
  }
  void Then(Trail next) {
    next.abc |= (ab & next.c) | (a & next.bc);
    next.ab |= a & next.b;
    next.bc |= b & next.c;
    Or(next);
  }
};

struct Halves {
  Trail giver;
  Trail taker;
  Regions flags = 0;

  void Or(const Halves& other) {
    giver.Or(other.giver);
    taker.Or(other.taker);
    flags |= other.flags;
  }
  void Then(Halves next) {
    giver.Then(next.giver);
    taker.Then(next.taker);
    flags |= next.flags;
  }
  Regions HandedOver() const {
    const auto read = [](Touches touches) { return static_cast<Regions>(touches); };
    const auto written = [](Touches touches) { return static_cast<Regions>(touches >> 32); };
    return (written(giver.abc) & (read(taker.abc) | written(taker.abc))) | (read(giver.abc) & written(taker.abc));
  }
};

enum class Distance : uint8_t {
  // Through orders that no barrier stands for, at any scope.
  kUnbarred,
  // Through any order of the device's scope. Only coherent data gets that far, and only by a flag in a buffer.
  kBetweenWorkgroups,
};

class HandOverFinder {
 public:
  HandOverFinder(const ir::Module& module, const ir::UseCounts& uses, const JoinedFences& joined, Distance distance)
      : module_(module),
        uses_(uses),
        joined_(joined),
        distance_(distance),
        summaries_(module.pool, module.functions.size()) {}

  // Returns whether there is one.
  bool Report(Diagnostics& diagnostics) {
    for (const ir::FunctionId function : module_.CalleesFirst()) {
      summaries_[function] = Walk(module_.functions[function].body);
    }
    const auto data_of = [&](const ir::EntryPoint& entry) { return DataHandedOver(summaries_[entry.function]); };
    const auto entry = std::ranges::find_if(module_.entry_points, data_of);
    if (entry == module_.entry_points.end()) return false;
    const ValueId variable = variables_[std::countr_zero(data_of(*entry))];
    diagnostics.Approximate(
        Approximation::kMemoryOrder, first_order_,
        {"WGSL orders memory only at a barrier, within a workgroup, and this shader may hand data in ",
         QuotedVariable(module_, variable), " from one ", distance_ == Distance::kUnbarred ? "invocation" : "workgroup",
         " to another by a flag"},
        {"use a barrier, or a second dispatch"});
    return true;
  }

 private:
  // It leaves out the flags if there is other data. Accesses to one scalar have an order of their own.
  Regions DataHandedOver(const Halves& whole) const {
    const Regions data = whole.HandedOver();
    const bool has_one_flag = std::has_single_bit(whole.flags) && (whole.flags & large_regions_) == 0;
    return has_one_flag || (data & ~whole.flags) != 0 ? data & ~whole.flags : data;
  }

  Halves Walk(ir::BlockId block) {
    Halves whole;
    for (const ValueId value : module_.Insts(block)) {
      const ir::Inst& inst = module_[value];
      if (HasBlocks(inst.op)) {
        whole.Then(WalkBlocks(inst));
      } else if (inst.op == Op::Call) {
        whole.Then(summaries_[ir::FunctionId{inst.imm}]);
      } else if (inst.op == Op::Fence || inst.op == Op::ControlBarrier || inst.op == Op::SubgroupBarrier) {
        whole.Then(Ordering(value));
      } else if (const SharedAccess access = SharedAccessOf(module_, inst)) {
        whole.Then(Accessing(value, access));
      }
    }
    return whole;
  }

  Halves WalkBlocks(const ir::Inst& inst) {
    Halves whole;
    for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
      whole.Or(Walk(inner));
    }
    // Three rounds are enough for three events to come in any order.
    for (int round = 1; inst.op == Op::Loop && round < 3; ++round) whole.Then(whole);
    return whole;
  }

  Halves Ordering(ValueId value) {
    const ir::Inst& inst = module_[value];
    const MemoryOrder order = MemoryOrder::Unpack(inst.imm);
    const bool counts = distance_ == Distance::kBetweenWorkgroups
                            ? order.scope == ir::Scope::kDevice
                            : IsAtomic(inst.op) || (inst.op == Op::Fence && !joined_.BarrierOf(value));
    if (!counts || !order.OrdersAnything()) return {};
    if (first_order_ == 0) first_order_ = inst.source;
    const Touches covered = Touching(RegionsOf(order.memory), RegionsOf(order.memory));
    return {{.b = order.release ? covered : 0}, {.b = order.acquire ? covered : 0}};
  }

  Halves Accessing(ValueId value, SharedAccess access) {
    const ir::Inst& inst = module_[value];
    const bool is_far = distance_ == Distance::kBetweenWorkgroups;
    const bool is_atomic = IsAtomic(inst.op);
    if (is_far && access.memory == ir::kFenceWorkgroup) return {};
    if (is_far && !is_atomic && !module_.GlobalOf(access.global).coherent) return {};
    access.reads &= uses_[value] != 0;
    const Regions regions = RegionsAt(module_.Arg(inst, 0), access);
    const Touches touches = Touching(access.reads ? regions : 0, access.writes ? regions : 0);
    // A coherent access beside a barrier is how a workgroup shares a buffer, and is no flag.
    const uint32_t flag_marks = is_far ? ir::kVolatile : ir::kVolatile | ir::kCoherent;
    const bool is_flag = is_atomic || (access.memory != ir::kFenceTexture && (inst.imm & flag_marks) != 0);

    Halves halves = {{}, {.c = touches}, is_flag ? regions : 0};
    halves.taker.Then({.a = is_flag && access.reads ? kEveryTouch : 0});
    if (is_atomic) halves.Then(Ordering(value));
    halves.giver.Then({.c = is_flag && access.writes ? kEveryTouch : 0});
    halves.giver.Then({.a = touches});
    return halves;
  }

  Regions RegionsAt(ValueId pointer, const SharedAccess& access) {
    const std::span<const ir::Member> members = module_.types.Members(module_.TypeOf(access.global));
    if (members.empty()) return RegionOf(access, 0, module_.TypeOf(access.global));
    if (pointer == access.global) {
      Regions all = 0;
      for (uint32_t i = 0; i < members.size(); ++i) all |= RegionOf(access, i, members[i].type);
      return all;
    }
    while (module_[pointer].first() != access.global) pointer = module_[pointer].first();
    return RegionOf(access, module_[pointer].imm, module_.TypeOf(pointer));
  }

  Regions RegionOf(const SharedAccess& access, uint32_t member, ir::TypeId type) {
    Regions& region = regions_[PairKey(access.global.index, member)];
    if (region != 0) return region;
    const Regions kind = RegionsOf(access.memory);
    const Regions unused = kind & ~used_regions_;
    const int bit = std::countr_zero(unused != 0 ? unused : kind);
    region = 1U << bit;
    if (!ir::IsScalar(type) || unused == 0) large_regions_ |= region;
    used_regions_ |= region;
    variables_[bit] = access.global;
    return region;
  }

  const ir::Module& module_;
  const ir::UseCounts& uses_;
  const JoinedFences& joined_;
  Distance distance_;
  Table<ir::FunctionId, Halves> summaries_;
  NumberMap regions_;                  // By variable and member.
  std::array<ValueId, 32> variables_;  // By region.
  Regions used_regions_ = 0;
  Regions large_regions_ = 0;  // Those that are more than one scalar.
  uint32_t first_order_ = 0;   // A source.
};

}  // namespace

void CheckHandOvers(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(Op::Fence, ir::Feature::kFarOrAtomicOrder)) return;
  if (!MayHaveAtomics(module) && !module.MayHave(ir::Feature::kCoherentAccess)) return;
  // An atomic whose result only fills a variable of an earlier pass, such as a bounds test's, reads no flag.
  opt::RemoveDeadCode(module);
  const ir::UseCounts uses(module);
  const JoinedFences joined(module);
  for (const Distance distance : {Distance::kBetweenWorkgroups, Distance::kUnbarred}) {
    if (HandOverFinder(module, uses, joined, distance).Report(diagnostics)) return;
  }
}

}  // namespace tincture::lower
