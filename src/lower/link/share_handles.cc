// Makes one of the textures and samplers that both stages of a linked module have.
//
// ShareHandles, ahead of the lowering of resources, so that what either stage does with one decides its form:
// Before: each stage has its own textures and samplers.
// After:  those of one binding and type are one. Storage images stay apart, since a vertex stage may not write, and so
//         do those that options move to different places. An option may call the rest by either stage's name, even
//         where the types differ, as arrays of two lengths do.
//
// ShareSamplers, once arrays of resources are split:
// Before: where the stages give an array of samplers two lengths, each has its own elements.
// After:  they are one, so that a sampler which filters in one stage gets a twin for what it may not in the other.
#include <algorithm>
#include <optional>

#include "lower/link/passes.h"
#include "lower/link/survivors.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"

namespace tincture::lower {
namespace {

using ir::Likeness;
using ir::Space;
using ir::TypeId;
using ir::ValueId;

const ir::Type& InnermostTypeOf(const ir::Module& module, const ir::Global& handle) {
  TypeId type = module.TypeOf(handle.value);
  while (module.types[type].kind == ir::TypeKind::kArray) type = module.types[type].element;
  return module.types[type];
}

// One view serves a texture that one stage samples and the other compares with. In an array they may be two views.
TypeId WithoutDepthClaim(ir::Module& module, const ir::Global& handle) {
  ir::Type type = module.types[module.TypeOf(handle.value)];
  if (!type.texture.depth || handle.is_resource_array) return module.TypeOf(handle.value);
  type.texture.depth = false;
  return module.types.TextureOf(type.texture, type.element);
}

void ShareHandlesThat(bool (*is_picked)(const ir::Global&), ir::Module& module, const Options& options) {
  const ResourceChoices choices(module, options);
  Survivors survivors(module);
  StringMap seen_variables;
  StringMap seen_descriptors;
  for (ir::Global& global : module.globals) {
    if (module[global.value].space != Space::kHandle || InnermostTypeOf(module, global).texture.is_storage()) continue;
    if (!is_picked(global)) continue;
    Likeness variable = LikenessOfResource(module, global, WithoutDepthClaim(module, global));
    Likeness descriptor(module);
    const ir::Texture shape = InnermostTypeOf(module, global).texture;
    descriptor.Add(global.origin.slot.group, global.origin.slot.binding, IsSampler(global.origin.role), shape.dim,
                   shape.arrayed);
    const Choices chosen = choices.For(global.value);
    for (const std::optional<Slot>& to : {chosen.move_to, chosen.sampler_to, chosen.part_to}) {
      for (Likeness* const likeness : {&variable, &descriptor}) {
        likeness->Add(to.has_value(), to.value_or(Slot{}).group, to.value_or(Slot{}).binding);
      }
    }
    const ValueId first = variable.FirstOf(seen_variables, global.value);
    const ValueId namesake = descriptor.FirstOf(seen_descriptors, global.value);
    if (first != global.value || namesake != global.value) {
      // A handle has no block, so that name is free to be its second one.
      ir::Origin& other = module.GlobalOf(first != global.value ? first : namesake).origin;
      other.block_name = global.origin.name;
      global.origin.block_name = other.name;
    }
    if (first != global.value) survivors.Retire(global, first);
  }
  survivors.ReplaceUses();
}

}  // namespace

void ShareHandles(ir::Module& module, const Options& options) {
  if (HasTwoStages(module)) ShareHandlesThat([](const ir::Global& /*handle*/) { return true; }, module, options);
}

void ShareSamplers(ir::Module& module, const Options& options) {
  const auto is_element = [](const ir::Global& global) {
    return IsSampler(global.origin.role) && global.origin.array_length != 0;
  };
  if (!HasTwoStages(module) || std::ranges::none_of(module.globals, is_element)) return;
  ShareHandlesThat([](const ir::Global& handle) { return IsSampler(handle.origin.role); }, module, options);
}

}  // namespace tincture::lower
