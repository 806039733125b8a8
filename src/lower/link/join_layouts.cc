// Gives the stages of a linked module one pipeline layout.
// Before: resources are WebGPU's, and no two that one entry point uses share a slot.
// After:  those that share a slot across stages can share an entry of a bind group layout. Where they could not, the
//         vertex stage's has moved, or the two are refused. Under a target, groups and bindings are within its limits.
#include <algorithm>
#include <string>
#include <vector>

#include "base/device.h"
#include "ir/analysis/reach.h"
#include "ir/text/print.h"
#include "lower/link/passes.h"
#include "lower/resources/globals.h"

namespace tincture::lower {
namespace {

using ir::Space;
using ir::ValueId;

class LayoutJoiner {
 public:
  LayoutJoiner(ir::Module& module, const Device& device, Diagnostics& diagnostics)
      : module_(module), device_(device), diagnostics_(diagnostics) {}

  void Run() {
    ir::Reach<ValueId> reach = ir::FindNamedValues(module_);
    std::vector<std::pair<ValueId, ValueId>> sharers;
    NumberMap is_listed;
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      for (const ValueId value : reach.From(entry_point.function)) {
        if (!IsBound(value) || std::exchange(is_listed[value.index], 1) != 0) continue;
        resources_.push_back(value);
        const ValueId earlier{std::exchange(holders_[KeyOf(SlotOf(value))], value.index)};
        if (earlier) sharers.emplace_back(earlier, value);
      }
    }
    // A host that goes by its own numbers must not find something else under one.
    for (const ir::Origin& origin : module_.unused_resources) is_in_input_[KeyOf(origin.slot)] = 1;
    for (const ir::Global& global : module_.globals) {
      if (global.origin.role != ir::Role::kNone) is_in_input_[KeyOf(global.origin.slot)] = 1;
    }
    for (const auto& [vertex, fragment] : sharers) Reconcile(vertex, fragment);
    if (device_.is_known()) Renumber();
  }

 private:
  Slot& SlotOf(ValueId resource) { return module_.GlobalOf(resource).slot; }

  bool IsBound(ValueId value) const { return HasSlot(module_[value].space); }

  bool IsWritable(ValueId resource) const {
    const ir::Texture& texture = module_.types[module_.TypeOf(resource)].texture;
    if (module_[resource].space == Space::kStorage) return module_.GlobalOf(resource).access != ir::Access::kRead;
    return texture.is_storage() && texture.access != ir::Access::kRead;
  }

  std::string Describe(ValueId resource) const {
    const Space space = module_[resource].space;
    // These are storage buffers by now.
    const ir::Role role = module_.GlobalOf(resource).origin.role;
    if (role == ir::Role::kTexelBuffer) return StrCat({QuotedVariable(module_, resource), ", a texel buffer"});
    if (role == ir::Role::kImageBuffer) return StrCat({QuotedVariable(module_, resource), ", a storage image"});
    if (space != Space::kHandle)
      return StrCat({QuotedVariable(module_, resource), ", a ", ir::SpaceName(space), " buffer"});
    return StrCat({QuotedVariable(module_, resource), ", a ", ir::TypeText(module_, module_.TypeOf(resource))});
  }

  // Whether the input has them on one binding, which no one resource could serve.
  bool Conflict(ValueId one, ValueId other) const {
    const ir::Origin& first = module_.GlobalOf(one).origin;
    const ir::Origin& second = module_.GlobalOf(other).origin;
    if (first.role == ir::Role::kPushConstants || second.role == ir::Role::kPushConstants) return false;
    if (first.slot != second.slot) return false;
    if (first.role == ir::Role::kBuffer || second.role == ir::Role::kBuffer) {
      return first.role != second.role || module_[one].space != module_[other].space;
    }
    const ir::Type& a = module_.types[module_.TypeOf(one)];
    const ir::Type& b = module_.types[module_.TypeOf(other)];
    if (a.kind != ir::TypeKind::kTexture || b.kind != ir::TypeKind::kTexture) return false;
    // One image has views of several dimensions, and the elements of a bindless table may be any images.
    const bool is_table = first.array_length != 0 && second.array_length != 0;
    return a.texture.is_storage() != b.texture.is_storage() ||
           (!is_table && (a.element != b.element || a.texture.multisampled != b.texture.multisampled));
  }

  bool CanShareEntry(ValueId one, ValueId other) const {
    const ir::Origin& first = module_.GlobalOf(one).origin;
    const ir::Origin& second = module_.GlobalOf(other).origin;
    const bool are_push_constants = first.role == ir::Role::kPushConstants;
    if (are_push_constants != (second.role == ir::Role::kPushConstants)) return false;
    if (!are_push_constants && (first.slot != second.slot || first.element != second.element)) return false;
    if (module_[one].space != module_[other].space || IsWritable(one) != IsWritable(other)) return false;
    return module_[one].space != Space::kHandle || module_.TypeOf(one) == module_.TypeOf(other);
  }

  void Reconcile(ValueId vertex, ValueId fragment) {
    const Slot slot = SlotOf(vertex);
    if (Conflict(vertex, fragment)) {
      const Slot input = module_.GlobalOf(vertex).origin.slot;
      diagnostics_.Mismatch(module_[fragment].source,
                            {"at set ", input.group, ", binding ", input.binding, " the vertex shader has ",
                             Describe(vertex), ", and the fragment shader has ", Describe(fragment)},
                            {"give them different bindings, or move one with --remap NAME=GROUP:BINDING"});
      return;
    }
    if (CanShareEntry(vertex, fragment)) return;
    const Slot moved = SlotOf(vertex) = TakeFreeSlot(slot.group, vertex);
    const bool needs_copy =
        IsWritable(fragment) && module_.GlobalOf(vertex).origin.slot == module_.GlobalOf(fragment).origin.slot;
    diagnostics_.HostDuty(
        module_[vertex].source,
        {"the stages cannot share group ", slot.group, ", binding ", slot.binding, ", so the vertex shader has ",
         QuotedVariable(module_, vertex), " at binding ", moved.binding},
        {needs_copy ? "bind a copy there: in WebGPU a vertex shader cannot read what the same draw may write"
                    : "bind it there, with the view that its layout asks for"});
  }

  // The lowest binding that is free.
  Slot TakeFreeSlot(uint32_t group, ValueId resource) {
    Slot slot = {group, first_free_.Find(group)};
    while (holders_.Find(KeyOf(slot)) != 0 || is_in_input_.Find(KeyOf(slot)) != 0) ++slot.binding;
    holders_[KeyOf(slot)] = resource.index;
    first_free_[group] = slot.binding + 1;
    return slot;
  }

  // A group past the limit takes the lowest number that is free, or else joins the last group.
  void Renumber() {
    const uint32_t group_limit = device_.Limit(DeviceLimit::kBindGroups);
    const uint32_t binding_limit = device_.Limit(DeviceLimit::kBindings);
    if (group_limit == 0) return;
    std::ranges::sort(resources_, {}, [&](ValueId each) { return std::pair(KeyOf(SlotOf(each)), each.index); });
    NumberMap is_group_taken;
    for (const ValueId resource : resources_) is_group_taken[SlotOf(resource).group] = 1;

    Slot last_from, last_to;
    bool has_moved = false;
    uint32_t free_group = 0;
    for (const ValueId resource : resources_) {
      const Slot from = SlotOf(resource);
      if (from.group < group_limit && from.binding < binding_limit) continue;
      Slot to = from;
      if (has_moved && from.group == last_from.group) {
        to.group = last_to.group;
      } else if (from.group >= group_limit) {
        while (free_group + 1 < group_limit && is_group_taken.Find(free_group) != 0) ++free_group;
        is_group_taken[to.group = free_group] = 1;
      }
      if (has_moved && from == last_from) {
        to = last_to;
      } else if (to.binding >= binding_limit || holders_.Find(KeyOf(to)) != 0) {
        to = TakeFreeSlot(to.group, resource);
      }
      holders_[KeyOf(to)] = resource.index;
      SlotOf(resource) = last_to = to;
      last_from = from;
      has_moved = true;
      diagnostics_.HostDuty(
          module_[resource].source,
          {QuotedVariable(module_, resource), " moves from group ", from.group, ", binding ", from.binding,
           " to group ", to.group, ", binding ", to.binding, ", to be within the target's ",
           NameOf(from.group >= group_limit ? DeviceLimit::kBindGroups : DeviceLimit::kBindings)},
          {"bind it there"});
    }
  }

  ir::Module& module_;
  const Device& device_;
  Diagnostics& diagnostics_;
  std::vector<ValueId> resources_;
  NumberMap holders_;      // By slot: a resource that has it.
  NumberMap is_in_input_;  // By slot.
  NumberMap first_free_;   // By group: no lower binding is free.
};

}  // namespace

void JoinLayouts(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Feature::kLinked)) return;
  const Device device(options.target);
  LayoutJoiner(module, device, diagnostics).Run();
}

}  // namespace tincture::lower
