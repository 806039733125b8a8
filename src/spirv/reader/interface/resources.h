// What buffers, textures and samplers have in common: the caller's choices, arrays of them, and their bindings.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_RESOURCES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_RESOURCES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// The type of the resource in a variable, under any arrays.
uint32_t ResourceType(const Reader& r, uint32_t variable);
// How many resources a variable holds, with all dimensions flattened. Zero if it is no array, or after an error.
uint32_t ResourceCount(Reader& r, uint32_t variable);
// Adds the global for one element (zero if it is no array), with its name and its Origin, but for the members.
ValueId AddResource(Reader& r, uint32_t variable, uint32_t element, ir::Role role, ir::Space space, TypeId type);
// Last of all: gives every resource its final slot, and for reflection lists the variables that were never added.
void AssignBindings(Reader& r);

// Buffers that one entry point uses on one binding become one variable: gives each kAliased and the usage of all,
// and lists them in Binary::aliased_buffers.
void MarkAliasedBuffers(Reader& r);

// Whether an id is a variable that the host binds or pushes.
bool IsResource(const Reader& r, uint32_t id);
// Its set and binding in the input.
Slot InputSlot(const Reader& r, uint32_t variable);
// The variable's name, else its block's.
std::string_view ResourceName(const Reader& r, uint32_t variable);
// For a message: "'name'", else its set and binding.
std::string QuoteResource(const Reader& r, uint32_t variable);
// For a message: how an option names it.
std::string ResourceKey(const Reader& r, uint32_t variable);

// The entries of Options::resources that match one variable, merged.
struct ResourceChoices {
  std::optional<Slot> move_to;
  std::optional<Slot> sampler_to;
  ir::TexelFormat format = ir::TexelFormat::none;
  uint32_t array_length = 0;
  bool as_layers = false;
  TextureHint hint = TextureHint::kInferred;
};
ResourceChoices ChoicesFor(const Reader& r, uint32_t variable);
// Refuses an entry that names no format of WGSL's, and warns of one that matches nothing.
void CheckResourceOptions(Reader& r);

// AddResource in two steps, for a caller that has more to say about the origin.
ir::Origin OriginOf(Reader& r, uint32_t variable, uint32_t element, ir::Role role);
ValueId AddResource(Reader& r, uint32_t variable, ir::Origin origin, ir::Space space, TypeId type);
// Where the rules of docs/bindings.md put it, unless Options::compat_tint moves it later.
Slot OutputSlot(Reader& r, uint32_t variable, const ir::Origin& origin);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_RESOURCES_H_
