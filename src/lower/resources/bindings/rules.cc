// Implements lower/resources/bindings/rules.h.
//
// With the default options, the elements of arrays fill the bindings below 480 and their samplers those from 500 to
// 979. The twins of a combined image sampler's sampler have the gaps after those.
#include "lower/resources/bindings/rules.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "lower/resources/globals.h"

namespace tincture::lower {
namespace {

using ir::Role;

constexpr int64_t kRowWidth = 480;
constexpr int64_t kRowDistance = 1000;

// The place within a stride for each further round of elements: its quarters, then the rest from the middle outwards,
// which keeps longest clear of the arrays at neighbouring bindings.
int64_t PlaceInStride(int64_t stride, int64_t round) {
  const std::array<int64_t, 3> quarters = {stride / 2, stride / 4, stride * 3 / 4};
  if (round < std::ssize(quarters)) return quarters[static_cast<size_t>(round)];
  round -= std::ssize(quarters);
  for (int64_t step = 1;; ++step) {
    const int64_t place = (stride / 2) + (step % 2 != 0 ? (step + 1) / 2 : -step / 2);
    if (place > 0 && place < stride && std::ranges::count(quarters, place) == 0 && round-- == 0) return place;
  }
}

// Elements that the row has no room for go between the others. They leave out the first stride, where the resources
// that are no arrays lie. Any more go on in the next thousand.
int64_t ElementOffset(const Options& options, int64_t position) {
  const int64_t stride = options.array_binding_stride;
  if (position == 0 || stride == 0 || stride > kRowWidth) return stride * position;
  const int64_t per_row = kRowWidth / stride;
  const int64_t gaps = stride >= 4 ? per_row - 1 : 0;
  if (const int64_t extra = position - per_row; extra >= 0 && extra < gaps * (stride - 1)) {
    return (stride * (1 + (extra % gaps))) + PlaceInStride(stride, extra / gaps);
  }
  return (stride * (position % per_row)) + (kRowDistance * (position / per_row));
}

// From the texture half of a combined image sampler to its sampler half.
int64_t SamplerDistance(const Options& options, SamplerScheme scheme) {
  if (scheme == SamplerScheme::kOffset) return options.sampler_offset;
  return scheme == SamplerScheme::kTextureFirst ? 1 : -1;
}

// From a sampler to its twin, if it is one.
int64_t TwinDistance(const ir::Origin& origin, const Options& options) {
  if (origin.comparison_copy) return options.sampler_offset;
  return origin.nearest_copy ? kRowWidth : 0;
}

uint64_t TintKey(const ir::Origin& origin, bool is_sampler) { return PairKey(is_sampler ? 1 : 0, origin.variable); }

}  // namespace

WideSlot PlaceResource(const ir::Origin& origin, uint32_t position, const Choices& choices, const Options& options) {
  if (choices.part_to) return {choices.part_to->group, choices.part_to->binding};
  const SamplerScheme scheme = options.compat_tint ? SamplerScheme::kOffset : options.sampler_scheme;
  const bool is_half = origin.role == Role::kCombinedSampler;
  WideSlot slot = {origin.slot.group, origin.slot.binding};
  const auto move_to = [&](Slot chosen) { slot = {chosen.group, chosen.binding}; };
  if (scheme != SamplerScheme::kOffset) slot.binding *= 2;
  if (scheme == SamplerScheme::kSamplerFirst && (is_half || origin.role == Role::kCombinedTexture)) ++slot.binding;
  if (origin.role == Role::kPushConstants) move_to(options.push_constant_slot);
  if (choices.move_to) move_to(*choices.move_to);

  if (is_half && origin.comparison_copy) {
    slot.binding += kRowWidth;
  } else if (is_half && origin.nearest_copy) {
    slot.binding += kRowWidth + options.sampler_offset;
  } else if (IsSampler(origin.role)) {
    if (is_half) slot.binding += SamplerDistance(options, scheme);
    if (choices.sampler_to) move_to(*choices.sampler_to);
    slot.binding += TwinDistance(origin, options);
  }
  slot.binding += ElementOffset(options, position);
  return slot;
}

TintBindings::TintBindings(const ir::Module& module) {
  struct Item {
    uint64_t slot;
    uint64_t key;
    const ir::Origin* origin;
  };
  std::vector<Item> items;
  NumberMap is_listed;
  ForEachOrigin(module, [&](const ir::Origin& origin, ir::ValueId global) {
    const bool is_used = global || origin.is_view || origin.is_mentioned || !origin.users.empty();
    if (!is_used || origin.role == Role::kPushConstants || is_listed[origin.variable]++ != 0) return;
    const bool is_sampler = IsSampler(origin.role) && !origin.combined;
    if (!is_sampler) items.push_back({KeyOf(origin.slot), TintKey(origin, false), &origin});
    if (is_sampler || origin.combined) items.push_back({KeyOf(origin.slot), TintKey(origin, true), &origin});
  });
  std::ranges::sort(items, {}, [](const Item& item) { return std::pair(item.slot, item.key); });
  std::vector<uint64_t> first_free;  // By entry point.
  for (auto [slot, key, origin] : items) {
    for (const uint32_t user : UsersOf(*origin)) {
      if (user >= first_free.size()) first_free.resize(size_t{user} + 1);
      slot = std::max(slot, first_free[user]);
    }
    for (const uint32_t user : UsersOf(*origin)) first_free[user] = slot + 1;
    bindings_[key] = static_cast<uint32_t>(slot);
  }
}

WideSlot TintBindings::Place(const ir::Origin& origin, const Options& options) const {
  return {origin.slot.group, bindings_.Find(TintKey(origin, IsSampler(origin.role))) +
                                 ElementOffset(options, origin.element) + TwinDistance(origin, options)};
}

}  // namespace tincture::lower
