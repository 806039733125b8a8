// What the passes of this folder do with the globals of resources: find, name, retype, copy and retire them.
#ifndef TINCTURE_LOWER_RESOURCES_GLOBALS_H_
#define TINCTURE_LOWER_RESOURCES_GLOBALS_H_

#include <cstdint>
#include <span>
#include <string>

#include "ir/builder.h"
#include "ir/module.h"

namespace tincture::lower {

// Calls `visit(origin, global)` for all that the input's resource variables have become. `global` is "none" for a
// variable that no translated code names.
template <class Module, class Visit>
void ForEachOrigin(Module& module, Visit visit) {
  for (auto& global : module.globals) {
    if (global.origin.variable != 0) visit(global.origin, global.value);
  }
  for (auto& origin : module.unused_resources) visit(origin, ir::ValueId{});
}

// The globals whose type is an image for which `wanted(texture)` holds.
template <class Wanted>
ir::ValueList FindImages(const ir::Module& module, Wanted wanted) {
  ir::ValueList images;
  for (const ir::Global& global : module.globals) {
    const ir::Type& type = module.types[module.TypeOf(global.value)];
    if (type.kind == ir::TypeKind::kTexture && wanted(type.texture)) images.push_back(global.value);
  }
  return images;
}

inline ir::Texture TextureOf(const ir::Module& module, ir::ValueId image) {
  return module.types[module.TypeOf(image)].texture;
}
inline ir::TypeId ComponentOf(const ir::Module& module, ir::ValueId image) {
  return module.types[module.TypeOf(image)].element;
}
// It keeps the component.
void SetTexture(ir::Module& module, ir::ValueId image, const ir::Texture& texture);

constexpr bool IsSampler(ir::Role role) { return role == ir::Role::kSampler || role == ir::Role::kCombinedSampler; }
constexpr uint64_t KeyOf(Slot slot) { return PairKey(slot.group, slot.binding); }

// The entry points of the input that use a variable, which is taken to be in use.
std::span<const uint32_t> UsersOf(const ir::Origin& origin);

// Whether two images of one shape name one descriptor: neither is of an array, and one pipeline has both on one
// binding.
bool AreOneImage(const ir::Module& module, ir::ValueId one, ir::ValueId other);

// A new global like this one, but for its type.
ir::ValueId CopyGlobal(ir::Builder& b, ir::ValueId global, ir::TypeId type);
// Names a global for the part of its variable that its origin says it is: "albedo_2_sampler".
void NameAfterOrigin(ir::Module& module, ir::ValueId global);
// For a global that others have replaced. It is no resource any more, not even an unused one.
void Retire(ir::Global& global);

// Reorders Module::globals so that the parts of a variable follow each other, element by element, as a reader of the
// output expects.
void GatherParts(ir::Module& module);

// For a message: how an option names the variable.
std::string OptionKey(const ir::Module& module, ir::ValueId global);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_GLOBALS_H_
