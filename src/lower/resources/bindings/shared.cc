// Finds the images and samplers that are one descriptor, because one entry point uses them on one binding. With a
// single entry point it is enough that they are declared, so that a stage which only fetches agrees with the others.
// Before: each variable stands alone.
// After:  a texture and a sampler have the roles of a combined image sampler's halves, which is how HLSL spells one.
//         Samplers share their uses, and storage images of one type share their uses and their access.
// RelateStorageImages does the last again once each image has a format, since those that had none may now be of one
// type with others. It also lets --image-buffer name an image by any of its variables.
#include <algorithm>
#include <span>
#include <utility>

#include "absl/functional/function_ref.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

struct Sharer {
  ir::Origin* origin;
  ir::ValueId global;
};

// Whether one entry point uses a variable that `is_one` and another that `is_other`.
template <class One, class Other>
bool AreUsedTogether(std::span<const Sharer> sharers, One is_one, Other is_other) {
  const bool has_one_entry_point = std::ranges::all_of(sharers, [](Sharer each) { return each.origin->users.empty(); });
  const auto users = [&](Sharer each) { return has_one_entry_point ? UsersOf(*each.origin) : each.origin->users; };
  NumberMap variable_of_user;
  for (const Sharer& sharer : sharers) {
    if (!is_one(sharer)) continue;
    for (const uint32_t user : users(sharer)) variable_of_user[user] = sharer.origin->variable;
  }
  return std::ranges::any_of(sharers, [&](const Sharer& sharer) {
    return is_other(sharer) && std::ranges::any_of(users(sharer), [&](uint32_t user) {
             const uint32_t variable = variable_of_user.Find(user);
             return variable != 0 && variable != sharer.origin->variable;
           });
  });
}

bool IsLoneSampler(const Sharer& sharer) { return IsSampler(sharer.origin->role); }

bool IsSampledTexture(const Sharer& sharer) {
  const ir::Role role = sharer.origin->role;
  return (role == ir::Role::kTexture || role == ir::Role::kCombinedTexture) && !sharer.origin->storage;
}

void PairHalves(std::span<const Sharer> sharers) {
  if (!AreUsedTogether(sharers, IsSampledTexture, IsLoneSampler)) return;
  for (const Sharer& sharer : sharers) {
    if (IsLoneSampler(sharer)) sharer.origin->role = ir::Role::kCombinedSampler;
    if (IsSampledTexture(sharer)) sharer.origin->role = ir::Role::kCombinedTexture;
  }
}

template <class IsAlias>
void ShareUses(std::span<const Sharer> sharers, IsAlias is_alias) {
  uint8_t uses = 0;
  for (const Sharer& sharer : sharers) uses |= is_alias(sharer) ? sharer.origin->uses : 0;
  for (const Sharer& sharer : sharers) sharer.origin->uses |= is_alias(sharer) ? uses : 0;
}

void ShareAccess(ir::Module& module, std::span<const Sharer> sharers) {
  const auto is_storage = [](const Sharer& sharer) { return sharer.global && sharer.origin->storage; };
  const auto read_write_type = [&](const Sharer& sharer) {
    ir::Texture texture = TextureOf(module, sharer.global);
    texture.access = ir::Access::kReadWrite;
    return module.types.TextureOf(texture, ComponentOf(module, sharer.global));
  };
  NumberMap is_settled;
  for (const Sharer& leader : sharers) {
    if (!is_storage(leader)) continue;
    const ir::TypeId type = read_write_type(leader);
    const auto is_alias = [&](const Sharer& sharer) { return is_storage(sharer) && read_write_type(sharer) == type; };
    if (is_settled[type.index]++ != 0 || !AreUsedTogether(sharers, is_alias, is_alias)) continue;
    ShareUses(sharers, is_alias);
    const auto differs = [&](const Sharer& sharer) {
      return is_alias(sharer) && module.TypeOf(sharer.global) != module.TypeOf(leader.global);
    };
    if (std::ranges::none_of(sharers, differs)) continue;
    for (const Sharer& sharer : sharers) {
      if (is_alias(sharer)) module[sharer.global].type = type;
    }
  }
}

void ForEachSharedBinding(ir::Module& module, absl::FunctionRef<void(std::span<const Sharer>)> visit) {
  absl::InlinedVector<Sharer, 16> all;
  ForEachOrigin(module, [&](ir::Origin& origin, ir::ValueId global) {
    if (origin.role != ir::Role::kBuffer && origin.role != ir::Role::kPushConstants) all.push_back({&origin, global});
  });
  if (all.size() < 2) return;
  const auto slot_of = [](const Sharer& sharer) { return KeyOf(sharer.origin->slot); };
  std::ranges::sort(all, {}, slot_of);
  for (auto first = all.begin(); first != all.end();) {
    const auto end = std::ranges::upper_bound(first, all.end(), slot_of(*first), {}, slot_of);
    const std::span<const Sharer> sharers(std::exchange(first, end), end);
    if (sharers.size() != 1) visit(sharers);
  }
}

}  // namespace

// Google's Tint gives each variable a binding of its own, so under `compat_tint` they share nothing.
void RelateSharedBindings(ir::Module& module, const Options& options) {
  ForEachSharedBinding(module, [&](std::span<const Sharer> sharers) {
    PairHalves(sharers);
    if (options.compat_tint) return;
    if (AreUsedTogether(sharers, IsLoneSampler, IsLoneSampler)) ShareUses(sharers, IsLoneSampler);
    ShareAccess(module, sharers);
  });
}

void RelateStorageImages(ir::Module& module, const Options& options) {
  const ResourceChoices choices(module, options);
  for (ir::Global& global : module.globals) {
    if (global.origin.storage && choices.For(global.value).in_buffer) global.origin.uses |= ir::kUseAsBuffer;
  }
  if (options.compat_tint) return;
  ForEachSharedBinding(module, [&](std::span<const Sharer> sharers) { ShareAccess(module, sharers); });
}

}  // namespace tincture::lower
