// Implements opt/flags.h.
#include "opt/flags.h"

#include <algorithm>

#include "ir/analysis/effects.h"
#include "opt/vocabulary.h"

namespace tincture::opt {
namespace {

// How far before an If the reader may put the store for the edge that skips it.
constexpr size_t kFlagWindow = 8;

// The instructions at the end of `before` that have no side effect, or store a whole local.
std::span<const ValueId> QuietEnd(const Module& module, std::span<const ValueId> before) {
  size_t count = 0;
  for (; count < std::min(before.size(), kFlagWindow); ++count) {
    const Inst& inst = module[before[before.size() - 1 - count]];
    const bool sets_local = inst.op == Op::Store && inst.imm == 0 && module[inst.first()].op == Op::Local;
    if (HasSideEffect(inst) && !sets_local) break;
  }
  return before.last(count);
}

bool Accesses(const Module& module, std::span<const ValueId> insts, Op op, ValueId variable) {
  return std::ranges::any_of(
      insts, [&](ValueId value) { return module[value].op == op && module[value].first() == variable; });
}

// Whether they are one value, or two loads in `quiet` of a local that it does not store.
bool IsSameFlag(const Module& module, std::span<const ValueId> quiet, ValueId a, ValueId b) {
  if (a == b) return true;
  if (module[a].op != Op::Load || module[b].op != Op::Load) return false;
  const ValueId variable = module[a].first();
  return module[variable].op == Op::Local && module[b].first() == variable && std::ranges::count(quiet, a) != 0 &&
         std::ranges::count(quiet, b) != 0 && !Accesses(module, quiet, Op::Store, variable);
}

}  // namespace

FlagSettler::FlagSettler(Module& module) : module_(module) {
  if (!module.MayHave(Op::If)) return;
  Builder b(module);
  constants_ = {b.Bool(false), b.Bool(true)};
}

void FlagSettler::Settle(std::span<const ValueId> before, const Inst& branch, const ir::Liveness& liveness,
                         const std::array<ir::Liveness::Set, 2>& live_in_arms) {
  if (live_in_arms[0] == live_in_arms[1]) return;
  const std::span<const ValueId> quiet = QuietEnd(module_, before);
  const Inst& condition = module_[branch.first()];
  for (size_t i = 0; i < quiet.size(); ++i) {
    Inst& store = module_[quiet[i]];
    if (store.op != Op::Store || module_.TypeOf(store.first()) != ir::kBool) continue;
    const ir::Liveness::Slot slot = liveness.SlotOf(store.first());
    const bool seen_if_true = live_in_arms[0][slot];
    if (seen_if_true == live_in_arms[1][slot] || Accesses(module_, quiet.subspan(i), Op::Load, store.first())) continue;
    if (IsSameFlag(module_, quiet, store.second(), branch.first())) {
      store.slots[1] = constants_[seen_if_true ? 1 : 0];
    } else if (condition.op == Op::Not && IsSameFlag(module_, quiet, store.second(), condition.first())) {
      store.slots[1] = constants_[seen_if_true ? 0 : 1];
    }
  }
}

}  // namespace tincture::opt
