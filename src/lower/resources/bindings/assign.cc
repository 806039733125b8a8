// Gives each resource its group and binding.
// Before: a global's slot is the input's. One whose origin has no variable was added by a pass, and its slot is final.
// After:  slots follow lower/resources/bindings/rules.h, and those of one entry point differ. Of the variables that it
//         uses on one binding, images and samplers of one type share a global, and the others follow the first as if
//         they were further elements of its array. Any other two that need one slot are refused.
#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "ir/analysis/reach.h"
#include "ir/text/print.h"
#include "lower/resources/bindings/rules.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Role;
using ir::ValueId;

std::string DescribePart(const ir::Module& module, const ir::Origin& origin) {
  std::string text;
  if (origin.comparison_copy) {
    text = "the comparing twin of ";
  } else if (origin.nearest_copy) {
    text = "the non-filtering twin of ";
  } else if (origin.combined && IsSampler(origin.role)) {
    text = "the sampler of ";
  }
  if (origin.element != 0) text += StrCat({"element ", origin.element, " of "});
  return text + QuotedVariable(module, origin);
}

void RefuseCollision(const ir::Module& module, ValueId first, ValueId second, Diagnostics& diagnostics) {
  if (module[second].source < module[first].source) std::swap(first, second);
  if (module.GlobalOf(second).origin.variable == 0) std::swap(first, second);
  const ir::Origin& one = module.GlobalOf(first).origin;
  const ir::Origin& other = module.GlobalOf(second).origin;
  const auto is_added_sampler = [](const ir::Origin& origin) {
    return origin.role == Role::kCombinedSampler || origin.comparison_copy || origin.nearest_copy;
  };
  std::string help = StrCat({"move one with --remap ", OptionKey(module, second), "=GROUP:BINDING"});
  if (one.role == Role::kPushConstants || other.role == Role::kPushConstants) {
    help = "move the push constants with --push-constant-slot GROUP:BINDING";
  } else if (one.role == Role::kHeap || other.role == Role::kHeap) {
    help = "move the heap with --heap-slot GROUP:BINDING";
  } else if (one.element != other.element) {
    help += ", or choose another --array-binding-stride";
  } else if (is_added_sampler(one) || is_added_sampler(other)) {
    help += ", or choose another --sampler-offset";
  }
  const Slot slot = module.GlobalOf(first).slot;
  diagnostics.BadOption(module[second].source,
                        {DescribePart(module, one), " and ", DescribePart(module, other), " both need group ",
                         slot.group, ", binding ", slot.binding},
                        {help});
}

class Binder {
 public:
  Binder(ir::Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), options_(options), diagnostics_(diagnostics), choices_(module, options) {
    // Any sampler mapping turns Tint's renumbering off.
    const auto maps_sampler = [](const ResourceOptions& entry) { return entry.sampler_to.has_value(); };
    if (options.compat_tint && std::ranges::none_of(options.resources, maps_sampler)) tint_.emplace(module);
  }

  // Returns whether the slots are sound.
  bool Run() {
    for (const ir::Global& global : module_.globals) {
      if (!HasSlot(module_[global.value].space) || !global.may_be_used) continue;
      resources_.push_back(global.value);
      if (global.origin.hint == TextureHint::kUnfilterable) is_unfilterable_[global.origin.variable] = 1;
      if (global.origin.variable != 0) Place(global.value, global.origin.element);
    }
    if (!SortAndFindSharing()) return true;
    std::vector<Clash> clashes = FindClashes();
    if (!options_.compat_tint && MoveAliases(clashes)) clashes = FindClashes();
    return ResolveClashes(clashes) && CheckStrangers();
  }

 private:
  // Two globals that one entry point uses on one slot.
  using Clash = std::pair<ValueId, ValueId>;

  ir::Origin& OriginOf(ValueId resource) { return module_.GlobalOf(resource).origin; }
  uint64_t SlotOf(ValueId resource) const { return KeyOf(module_.GlobalOf(resource).slot); }

  void Place(ValueId resource, uint32_t position) {
    const ir::Origin& origin = OriginOf(resource);
    const Choices choices = choices_.For(resource);
    const bool is_placed_by_tint = tint_ && origin.role != Role::kPushConstants && !choices.move_to && !choices.part_to;
    const WideSlot slot =
        is_placed_by_tint ? tint_->Place(origin, options_) : PlaceResource(origin, position, choices, options_);
    if (slot.group <= INT32_MAX && slot.binding >= 0 && slot.binding <= INT32_MAX) {
      module_.GlobalOf(resource).slot = {slot.group, static_cast<uint32_t>(slot.binding)};
      return;
    }
    diagnostics_.BadOption(module_[resource].source,
                           {QuotedVariable(module_, origin), " lands on group ", slot.group, ", binding ", slot.binding,
                            ", which is out of range"},
                           {"move it with --remap ", OptionKey(module_, resource), "=GROUP:BINDING"});
  }

  bool SortAndFindSharing() {
    std::ranges::sort(resources_, {}, [&](ValueId resource) { return std::pair(SlotOf(resource), resource.index); });
    return std::ranges::adjacent_find(resources_, {}, [&](ValueId each) { return SlotOf(each); }) != resources_.end();
  }

  bool ShareSlotInInput(ValueId one, ValueId other) {
    const ir::Origin& first = OriginOf(one);
    const ir::Origin& second = OriginOf(other);
    return first.slot == second.slot && (first.variable == 0) == (second.variable == 0) &&
           (first.role == Role::kPushConstants) == (second.role == Role::kPushConstants);
  }

  // Each resource is paired with the first on its slot.
  std::vector<Clash> FindClashes() {
    std::vector<Clash> clashes;
    Table<ValueId, bool> is_resource(module_.pool, module_.insts.size());
    for (const ValueId resource : resources_) is_resource[resource] = true;
    const auto pair_off = [&](const ir::EntryPoint& /*entry_point*/, std::vector<ValueId> used) {
      std::erase_if(used, [&](ValueId value) { return !is_resource[value]; });
      std::ranges::sort(used, {}, [&](ValueId resource) { return std::pair(SlotOf(resource), resource.index); });
      for (size_t first = 0, i = 1; i < used.size(); ++i) {
        if (SlotOf(used[i]) != SlotOf(used[first])) first = i;
        if (i != first) clashes.emplace_back(used[first], used[i]);
      }
    };
    ForEachEntryPointReach(module_, options_.limits.max_instructions, diagnostics_, pair_off);
    return clashes;
  }

  // What tells the resources on one binding apart. Buffers that could share a global do so since they were read.
  uint64_t KindOf(ValueId resource) {
    const ir::Origin& origin = OriginOf(resource);
    if (origin.role == Role::kBuffer) return PairKey(0, origin.variable);
    const uint32_t is_unfilterable = IsSampler(origin.role) ? 0 : is_unfilterable_.Find(origin.variable);
    return PairKey(module_.TypeOf(resource).index, (static_cast<uint32_t>(origin.texel_format) << 1) | is_unfilterable);
  }

  // Returns whether it moved any.
  bool MoveAliases(std::span<const Clash> clashes) {
    NumberMap is_contested;
    for (const auto& [one, other] : clashes) {
      const bool are_aliases = ShareSlotInInput(one, other) && OriginOf(one).variable != OriginOf(other).variable;
      if (are_aliases && KindOf(one) != KindOf(other)) is_contested[KeyOf(OriginOf(one).slot)] = 1;
    }
    ir::ValueList aliases;
    for (const ValueId resource : resources_) {
      const ir::Origin& origin = OriginOf(resource);
      const bool is_bound = origin.variable != 0 && origin.role != Role::kPushConstants;
      if (is_bound && is_contested.Find(KeyOf(origin.slot)) != 0 && !choices_.For(resource).moved_by_name) {
        aliases.push_back(resource);
      }
    }
    const auto binding_of = [&](ValueId resource) { return KeyOf(OriginOf(resource).slot); };
    // A variable's image comes before its samplers.
    std::ranges::sort(aliases, {}, [&](ValueId resource) {
      const ir::Origin& origin = OriginOf(resource);
      return std::tuple(binding_of(resource), module_[resource].source, origin.variable, IsSampler(origin.role),
                        resource.index);
    });
    for (auto first = aliases.begin(); first != aliases.end();) {
      const auto end = std::ranges::upper_bound(first, aliases.end(), binding_of(*first), {}, binding_of);
      LineUp({std::exchange(first, end), end});
    }
    SortAndFindSharing();
    return !aliases.empty();
  }

  // Places the resources of one binding of the input, each kind after the elements of the one before.
  void LineUp(std::span<const ValueId> aliases) {
    NumberMap number_of_kind;  // These two count from 1.
    NumberMap number_of_variable;
    std::vector<uint32_t> starts = {0};  // By number; at first, the length of the kind before.
    for (const ValueId resource : aliases) {
      const ir::Origin& origin = OriginOf(resource);
      // The sampler that HLSL pairs with the textures has a binding of its own already.
      if (origin.role == Role::kCombinedSampler && !origin.combined) continue;
      uint32_t& number = number_of_variable[origin.variable];
      if (number == 0) {
        uint32_t& known = number_of_kind[KindOf(resource)];
        if (known == 0) known = static_cast<uint32_t>(starts.size());
        number = known;
      }
      starts.resize(std::max<size_t>(starts.size(), size_t{number} + 1));
      starts[number] = std::max({starts[number], origin.as_layers ? 0 : origin.array_length, 1U});
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const ValueId resource : aliases) {
      ir::Origin& origin = OriginOf(resource);
      const uint32_t number = number_of_variable.Find(origin.variable);
      if (number <= 1) continue;
      origin.alias = number - 1;
      Place(resource, starts[origin.alias] + origin.element);
      diagnostics_.HostDuty(
          module_[resource].source,
          {QuotedVariable(module_, origin), " shares binding ", origin.slot.binding,
           " with another kind of resource, which WebGPU forbids: bind it where the reflection says"});
    }
  }

  bool ResolveClashes(std::span<const Clash> clashes) {
    if (clashes.empty()) return true;
    Table<ValueId, ValueId> merged_into(module_.pool, module_.insts.size());
    const auto survivor = [&](ValueId resource) {
      ValueId last = resource;
      while (merged_into[last]) last = merged_into[last];
      while (resource != last) resource = std::exchange(merged_into[resource], last);
      return last;
    };
    for (const Clash& clash : clashes) {
      const ValueId one = survivor(clash.first);
      const ValueId other = survivor(clash.second);
      if (one == other) continue;
      if (options_.compat_tint || !ShareSlotInInput(one, other) || KindOf(one) != KindOf(other) ||
          OriginOf(one).variable == OriginOf(other).variable) {
        RefuseCollision(module_, one, other, diagnostics_);
        return false;
      }
      ir::Global& kept = module_.GlobalOf(one);
      kept.coherent |= module_.GlobalOf(other).coherent;
      kept.is_volatile |= module_.GlobalOf(other).is_volatile;
      kept.access = std::max(kept.access, module_.GlobalOf(other).access);
      merged_into[other] = one;
    }
    for (ir::Inst& inst : module_.insts) {
      for (ValueId& arg : module_.Args(inst)) arg = survivor(arg);
    }
    for (const ValueId resource : resources_) {
      if (merged_into[resource]) Retire(module_.GlobalOf(resource));
    }
    return true;
  }

  // Entry points may go on sharing a slot as they did in the input, but the host has one resource for each such slot.
  bool CheckStrangers() {
    for (size_t first = 0, i = 1; i < resources_.size() && !options_.compat_tint; ++i) {
      if (SlotOf(resources_[i]) != SlotOf(resources_[first]) || !module_.GlobalOf(resources_[first]).may_be_used)
        first = i;
      if (!module_.GlobalOf(resources_[i]).may_be_used || ShareSlotInInput(resources_[first], resources_[i])) continue;
      RefuseCollision(module_, resources_[first], resources_[i], diagnostics_);
      return false;
    }
    return true;
  }

  ir::Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  ResourceChoices choices_;
  std::optional<TintBindings> tint_;
  ir::ValueList resources_;    // Those in use, by slot.
  NumberMap is_unfilterable_;  // By variable: whether any of its elements is.
};

}  // namespace

void AssignBindings(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (Binder(module, options, diagnostics).Run() && !diagnostics.failed()) {
    module.contents.Add(ir::Feature::kAssignedBindings);
  }
  std::erase_if(module.unused_resources, [](const ir::Origin& origin) { return origin.is_view; });
}

}  // namespace tincture::lower
