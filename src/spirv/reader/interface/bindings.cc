// Gives each resource its group and binding, by the rules in docs/bindings.md, and refuses two that land on one.
// But for Options::compat_tint, a slot follows from the resource and the options alone, so that stages which are
// translated apart agree.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "spirv/reader/interface/entry_uses.h"
#include "spirv/reader/interface/handles.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

using ir::Role;

// With the default options, the elements of arrays fill the bindings below 480 and their samplers those from 500 to
// 979. Comparing twins have the gap between. A longer array goes on in the same pattern in the next thousand.
constexpr uint32_t kRowWidth = 480;
constexpr uint32_t kRowDistance = 1000;

uint64_t KeyOf(Slot slot) { return PairKey(slot.group, slot.binding); }

int64_t ElementOffset(const Options& options, uint32_t element) {
  const int64_t stride = options.array_binding_stride;
  if (element == 0 || stride == 0 || stride > kRowWidth) return stride * element;
  const int64_t per_row = kRowWidth / stride;
  return (stride * (element % per_row)) + (kRowDistance * (element / per_row));
}

// From the texture half of a combined image sampler to its sampler half.
int64_t SamplerDistance(const Options& options, SamplerScheme scheme) {
  if (scheme == SamplerScheme::kOffset) return options.sampler_offset;
  return scheme == SamplerScheme::kTextureFirst ? 1 : -1;
}

Slot CheckedSlot(Reader& r, uint32_t variable, uint32_t group, int64_t binding) {
  if (group > INT32_MAX || binding < 0 || binding > INT32_MAX) {
    r.diagnostics.BadOption(
        r.binary[variable].offset,
        {QuoteResource(r, variable), " lands on group ", group, ", binding ", binding, ", which is out of range"},
        {"move it with --remap ", ResourceKey(r, variable), "=GROUP:BINDING"});
  }
  return {group, static_cast<uint32_t>(binding)};
}

bool IsSampler(Role role) { return role == Role::kSampler || role == Role::kCombinedSampler; }

// Google's Tint lists what each entry point uses by set and binding, samplers last, and pushes each resource past
// the one before it. Returns the new bindings, by PairKey(variable, whether it is the sampler).
NumberMap RippledBindings(Reader& r) {
  std::vector<SortKey> order;
  for (const uint32_t variable : r.binary.variables) {
    if (!IsResource(r, variable) || r.binary.Inst(variable)[3] == SpvStorageClassPushConstant) continue;
    const uint32_t kind = r.binary[ResourceType(r, variable)].op;
    const uint64_t slot = KeyOf(InputSlot(r, variable));
    if (kind != SpvOpTypeSampler) order.emplace_back(slot, PairKey(0, variable));
    if (kind == SpvOpTypeSampler || kind == SpvOpTypeSampledImage) order.emplace_back(slot, PairKey(1, variable));
  }
  std::sort(order.begin(), order.end());
  NumberMap bindings;
  std::vector<uint64_t> first_free(r.binary.entry_points.size());
  for (auto [slot, item] : order) {
    const std::span<const SortKey> users = EntryPointsUsing(r, static_cast<uint32_t>(item));
    for (const SortKey& user : users) slot = std::max(slot, first_free[static_cast<size_t>(user.second)]);
    for (const SortKey& user : users) first_free[static_cast<size_t>(user.second)] = slot + 1;
    bindings[item] = static_cast<uint32_t>(slot);
  }
  return bindings;
}

void RippleLikeTint(Reader& r) {
  const NumberMap bindings = RippledBindings(r);
  for (const auto [value, variable] : r.resources.added) {
    ir::Global& global = r.module.GlobalOf(value);
    const ir::Origin& origin = global.origin;
    if (origin.role == Role::kPushConstants || ChoicesFor(r, variable).move_to) continue;
    const int64_t binding = bindings.Find(PairKey(IsSampler(origin.role) ? 1 : 0, variable)) +
                            ElementOffset(r.options, origin.element) +
                            (origin.comparison_copy ? r.options.sampler_offset : 0);
    global.slot = CheckedSlot(r, variable, origin.slot.group, binding);
  }
}

std::string DescribePart(const Reader& r, AddedResource resource) {
  const ir::Origin& origin = r.module.GlobalOf(resource.global).origin;
  const bool is_half = r.binary[ResourceType(r, resource.variable)].op == SpvOpTypeSampledImage;
  std::string text;
  if (origin.comparison_copy) {
    text = "the comparing twin of ";
  } else if (is_half && origin.role == Role::kCombinedSampler) {
    text = "the sampler of ";
  }
  if (origin.element != 0) text += StrCat({"element ", origin.element, " of "});
  return text + QuoteResource(r, resource.variable);
}

void RefuseCollision(Reader& r, AddedResource first, AddedResource second) {
  const ir::Global& one = r.module.GlobalOf(first.global);
  const ir::Global& other = r.module.GlobalOf(second.global);
  std::string help = StrCat({"move one with --remap ", ResourceKey(r, second.variable), "=GROUP:BINDING"});
  const auto either = [&](Role role) { return one.origin.role == role || other.origin.role == role; };
  if (either(Role::kPushConstants)) {
    help = "move the push constants with --push-constant-slot GROUP:BINDING";
  } else if (one.origin.element != other.origin.element) {
    help += ", or choose another --array-binding-stride";
  } else if (either(Role::kCombinedSampler) || one.origin.comparison_copy || other.origin.comparison_copy) {
    help += ", or choose another --sampler-offset";
  }
  r.diagnostics.BadOption(r.binary[second.variable].offset,
                          {DescribePart(r, first), " and ", DescribePart(r, second), " both need group ",
                           one.slot.group, ", binding ", one.slot.binding},
                          {help});
}

// A buffer and its read-only twin never meet in one entry point.
bool AreRivals(const Reader& r, AddedResource one, AddedResource other) {
  const ir::Global& first = r.module.GlobalOf(one.global);
  const ir::Global& second = r.module.GlobalOf(other.global);
  const bool are_buffers = first.origin.role == Role::kBuffer && second.origin.role == Role::kBuffer;
  const bool same_source =
      one.variable == other.variable || (r.usage[one.variable] & r.usage[other.variable] & kAliased) != 0;
  return one.global != other.global && !(are_buffers && same_source && first.access != second.access);
}

// Resources that share a slot in the input may go on sharing it, if no entry point uses two of them.
// `users` has, for each entry point, the position in `order` of the last resource that it was seen to use, plus one.
void CheckSharedSlot(Reader& r, std::span<const SortKey> order, size_t first, size_t end, std::vector<size_t>& users) {
  const auto at = [&](size_t position) { return r.resources.added[static_cast<size_t>(order[position].second)]; };
  const ir::Origin& leader = r.module.GlobalOf(at(first).global).origin;
  users.resize(r.binary.entry_points.size());
  for (size_t i = first; i < end; ++i) {
    const ir::Origin& origin = r.module.GlobalOf(at(i).global).origin;
    const bool shared_in_input =
        origin.slot == leader.slot && (origin.role == Role::kPushConstants) == (leader.role == Role::kPushConstants);
    if (!shared_in_input && !r.options.compat_tint) return RefuseCollision(r, at(first), at(i));
    for (const SortKey& user : EntryPointsUsing(r, at(i).variable)) {
      const size_t seen = std::exchange(users[static_cast<size_t>(user.second)], i + 1);
      if (seen > first && AreRivals(r, at(seen - 1), at(i)) && IsTranslated(r, user.second)) {
        return RefuseCollision(r, at(seen - 1), at(i));
      }
    }
  }
}

void CheckCollisions(Reader& r) {
  const std::span<const AddedResource> added = r.resources.added;
  if (added.size() < 2) return;
  std::vector<SortKey> order;
  order.reserve(added.size());
  for (size_t i = 0; i < added.size(); ++i) {
    if (r.module[added[i].global].space == ir::Space::kImmediate) continue;
    order.emplace_back(KeyOf(r.module.GlobalOf(added[i].global).slot), i);
  }
  std::sort(order.begin(), order.end());
  std::vector<size_t> users;
  for (size_t first = 0, end = 0; first < order.size() && !r.diagnostics.stopped(); first = end) {
    while (end < order.size() && order[end].first == order[first].first) ++end;
    if (end - first > 1) CheckSharedSlot(r, order, first, end, users);
  }
}

Role UnusedRole(Reader& r, uint32_t variable) {
  if (r.binary.Inst(variable)[3] == SpvStorageClassPushConstant) return Role::kPushConstants;
  if (r.binary[ResourceType(r, variable)].op == SpvOpTypeStruct) return Role::kBuffer;
  const Handle* handle = DeclaredHandle(r, variable);
  if (handle == nullptr) return Role::kNone;
  return RoleOf(*handle, handle->kind == HandleKind::kSampler ? HandlePart::kSampler : HandlePart::kImage);
}

void ListUnused(Reader& r) {
  NumberMap is_added;
  for (const AddedResource& resource : r.resources.added) is_added[resource.variable] = 1;
  for (const uint32_t variable : r.binary.variables) {
    // The global of aliased buffers is added for only one of them.
    if (!IsResource(r, variable) || is_added.Find(variable) != 0 || (r.usage[variable] & kAliased) != 0) continue;
    const Role role = UnusedRole(r, variable);
    if (role != Role::kNone) r.module.unused_resources.push_back(OriginOf(r, variable, 0, role));
  }
}

// `sharers` are the buffers on one binding. `last_group` says, by entry point, where it was last seen to use one.
void MarkIfUsedTogether(Reader& r, std::span<const SortKey> sharers, std::vector<const SortKey*>& last_group) {
  last_group.resize(r.binary.entry_points.size());
  std::vector<uint32_t> used;
  bool together = false;
  uint16_t usage = kAliased;
  for (const SortKey& sharer : sharers) {
    const auto variable = static_cast<uint32_t>(sharer.second);
    for (const SortKey& user : EntryPointsUsing(r, variable)) {
      if (!IsTranslated(r, user.second)) continue;
      together |= std::exchange(last_group[static_cast<size_t>(user.second)], sharers.data()) == sharers.data();
      if (used.empty() || used.back() != variable) used.push_back(variable);
      usage |= r.usage[variable];
    }
  }
  if (!together) return;
  std::vector<uint32_t>& aliased = r.aliased_buffers;
  for (const uint32_t variable : used) {
    r.usage[variable] |= usage;
    r.alias_group[variable] = static_cast<uint32_t>(aliased.size());
  }
  aliased.insert(aliased.end(), used.begin(), used.end());
  aliased.push_back(0);
}

}  // namespace

void MarkAliasedBuffers(Reader& r) {
  std::vector<SortKey> order;
  for (const uint32_t variable : r.binary.variables) {
    const uint32_t storage = r.binary.Inst(variable)[3];
    if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer) continue;
    if (order.empty()) order.reserve(8);
    order.emplace_back(KeyOf(InputSlot(r, variable)), variable);
  }
  std::sort(order.begin(), order.end());
  std::vector<const SortKey*> last_group;
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && order[end].first == order[first].first) ++end;
    if (end - first > 1) MarkIfUsedTogether(r, std::span(order).subspan(first, end - first), last_group);
  }
}

Slot OutputSlot(Reader& r, uint32_t variable, const ir::Origin& origin) {
  const Options& options = r.options;
  const ResourceChoices choices = ChoicesFor(r, variable);
  const SamplerScheme scheme = options.compat_tint ? SamplerScheme::kOffset : options.sampler_scheme;
  const bool is_half = origin.role == Role::kCombinedSampler;
  uint32_t group = origin.slot.group;
  int64_t binding = origin.slot.binding;
  const auto move_to = [&](Slot slot) {
    group = slot.group;
    binding = slot.binding;
  };
  if (scheme != SamplerScheme::kOffset) binding *= 2;
  if (scheme == SamplerScheme::kSamplerFirst && (is_half || origin.role == Role::kCombinedTexture)) ++binding;
  if (origin.role == Role::kPushConstants) move_to(options.push_constant_slot);
  if (choices.move_to) move_to(*choices.move_to);

  if (is_half && origin.comparison_copy) {
    binding += kRowWidth;
  } else if (IsSampler(origin.role)) {
    if (is_half) binding += SamplerDistance(options, scheme);
    if (choices.sampler_to) move_to(*choices.sampler_to);
    if (origin.comparison_copy) binding += options.sampler_offset;
  }
  return CheckedSlot(r, variable, group, binding + ElementOffset(options, origin.element));
}

void AssignBindings(Reader& r) {
  CheckResourceOptions(r);
  if (r.diagnostics.failed()) return;
  // Any sampler mapping turns Tint's renumbering off.
  const auto maps_sampler = [](const ResourceOptions& entry) { return entry.sampler_to.has_value(); };
  if (r.options.compat_tint && std::none_of(r.options.resources.begin(), r.options.resources.end(), maps_sampler)) {
    RippleLikeTint(r);
  }
  CheckCollisions(r);
  if (r.options.reflect) ListUnused(r);
}

}  // namespace tincture::spirv
