// Finds the textures and samplers that are one descriptor, because one entry point uses them on one binding. With a
// single entry point it is enough that they are declared, so that a stage which only fetches agrees with the others.
// Before: each variable stands alone.
// After:  a texture and a sampler have the roles of a combined image sampler's halves, which is how HLSL spells one.
//         Samplers share their uses.
#include <algorithm>
#include <span>
#include <utility>

#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

// A variable on a binding that has several.
using Sharer = ir::Origin*;

// Whether one entry point uses a variable that `is_one` and another that `is_other`.
template <class One, class Other>
bool AreUsedTogether(std::span<const Sharer> sharers, One is_one, Other is_other) {
  const bool has_one_entry_point = std::ranges::all_of(sharers, [](Sharer each) { return each->users.empty(); });
  const auto users = [&](Sharer each) { return has_one_entry_point ? UsersOf(*each) : each->users; };
  NumberMap variable_of_user;
  for (Sharer sharer : sharers) {
    if (!is_one(sharer)) continue;
    for (const uint32_t user : users(sharer)) variable_of_user[user] = sharer->variable;
  }
  return std::ranges::any_of(sharers, [&](Sharer sharer) {
    return is_other(sharer) && std::ranges::any_of(users(sharer), [&](uint32_t user) {
             const uint32_t variable = variable_of_user.Find(user);
             return variable != 0 && variable != sharer->variable;
           });
  });
}

bool IsLoneSampler(Sharer sharer) { return IsSampler(sharer->role); }

bool IsSampledTexture(Sharer sharer) {
  const ir::Role role = sharer->role;
  return (role == ir::Role::kTexture || role == ir::Role::kCombinedTexture) && !sharer->storage;
}

void PairHalves(std::span<const Sharer> sharers) {
  if (!AreUsedTogether(sharers, IsSampledTexture, IsLoneSampler)) return;
  for (Sharer sharer : sharers) {
    if (IsLoneSampler(sharer)) sharer->role = ir::Role::kCombinedSampler;
    if (IsSampledTexture(sharer)) sharer->role = ir::Role::kCombinedTexture;
  }
}

bool HasSampler(Sharer sharer) { return IsLoneSampler(sharer) || sharer->combined; }

// A comparison through another name makes no depth texture of a combined one.
void RelateSamplers(std::span<const Sharer> sharers) {
  if (!AreUsedTogether(sharers, IsLoneSampler, HasSampler)) return;
  uint8_t uses = ir::kUseWithAlias;
  for (Sharer sharer : sharers) uses |= HasSampler(sharer) ? sharer->uses : 0;
  for (Sharer sharer : sharers) {
    if (HasSampler(sharer)) sharer->uses |= sharer->combined ? uses & ~ir::kUseCompare : uses;
  }
}

}  // namespace

void RelateSharedBindings(ir::Module& module, const Options& options) {
  absl::InlinedVector<Sharer, 16> all;
  ForEachOrigin(module, [&](ir::Origin& origin, ir::ValueId /*global*/) {
    if (origin.role != ir::Role::kBuffer && origin.role != ir::Role::kPushConstants) all.push_back(&origin);
  });
  if (all.size() < 2) return;
  const auto slot_of = [](Sharer sharer) { return KeyOf(sharer->slot); };
  std::ranges::sort(all, {}, slot_of);
  for (auto first = all.begin(); first != all.end();) {
    const auto end = std::ranges::upper_bound(first, all.end(), slot_of(*first), {}, slot_of);
    const std::span<const Sharer> sharers(std::exchange(first, end), end);
    if (sharers.size() == 1) continue;
    PairHalves(sharers);
    // Google's Tint gives each a binding of its own.
    if (options.compat_tint) continue;
    RelateSamplers(sharers);
    module.contents.Add(ir::Feature::kSharedBindings);
  }
}

}  // namespace tincture::lower
