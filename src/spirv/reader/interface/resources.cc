// Names resources, finds the caller's choices for them, counts arrays of them and adds their globals.
// spirv/reader/interface/bindings.cc has the rest of spirv/reader/interface/resources.h.
#include "spirv/reader/interface/resources.h"

#include <algorithm>
#include <utility>

namespace tincture::spirv {
namespace {

// A dynamic index costs a case for each element, and no WebGPU device has nearly this many bindings in a stage.
constexpr uint32_t kMaxElements = 1024;
constexpr uint32_t kDefaultUnsizedLength = 8;
constexpr uint32_t kDefaultMaxLayers = 256;  // WebGPU's maxTextureArrayLayers.
// Each element of an array copies the name and costs about as much memory as this many instructions.
constexpr size_t kLongestName = 512;
constexpr uint32_t kInstructionsPerResource = 32;

bool IsArray(const Def& type) { return type.op == SpvOpTypeArray || type.op == SpvOpTypeRuntimeArray; }

uint32_t ContentsOf(const Reader& r, uint32_t variable) { return r.binary.Pointee(r.binary.TypeOf(variable)); }

bool IsPushConstants(const Reader& r, uint32_t variable) {
  return r.binary.Inst(variable)[3] == SpvStorageClassPushConstant;
}

std::string_view BlockName(const Reader& r, uint32_t variable) {
  const uint32_t type = ResourceType(r, variable);
  return r.binary[type].op == SpvOpTypeStruct ? r.binary.Name(type) : std::string_view();
}

bool Matches(const Reader& r, const ResourceOptions& entry, uint32_t variable) {
  if (entry.slot) return !IsPushConstants(r, variable) && *entry.slot == InputSlot(r, variable);
  return !entry.name.empty() && (entry.name == r.binary.Name(variable) || entry.name == BlockName(r, variable));
}

ir::TexelFormat FormatNamed(std::string_view name) {
  for (size_t i = 1; i < ir::kTexelFormats.size(); ++i) {
    if (ir::kTexelFormats[i].name == name) return static_cast<ir::TexelFormat>(i);
  }
  return ir::TexelFormat::none;
}

// The length of one dimension.
uint32_t LengthOf(Reader& r, uint32_t variable, Instruction array, const ResourceChoices& choices) {
  if (array.op() == SpvOpTypeArray) {
    return r.RequireInteger(array[3], "the length of an array of resources").value_or(0);
  }
  if (choices.array_length != 0) return choices.array_length;
  if (choices.as_layers) return kDefaultMaxLayers;
  r.Approximate(Approximation::kUnsizedArray,
                {"WebGPU has no unsized arrays of resources, and ", QuoteResource(r, variable), " is one"},
                {"give its length with --array-length ", ResourceKey(r, variable), "=N"});
  return kDefaultUnsizedLength;
}

ir::NameId GlobalName(Reader& r, uint32_t variable, const ir::Origin& origin) {
  const bool is_half =
      origin.role == ir::Role::kCombinedSampler && r.binary[ResourceType(r, variable)].op == SpvOpTypeSampledImage;
  const bool is_element = origin.array_length != 0 && !origin.as_layers;
  if (!origin.name || (!is_half && !is_element && !origin.comparison_copy)) return origin.name;
  std::string name(ResourceName(r, variable));
  if (is_element) name += StrCat({"_", origin.element});
  if (origin.comparison_copy) name += "_comparison";
  if (is_half) name += "_sampler";
  return r.module.AddName(name);
}

}  // namespace

bool IsResource(const Reader& r, uint32_t id) {
  if (r.binary[id].op != SpvOpVariable) return false;
  const uint32_t storage = r.binary.Inst(id)[3];
  return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform ||
         storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassPushConstant;
}

uint32_t ResourceType(const Reader& r, uint32_t variable) {
  uint32_t type = ContentsOf(r, variable);
  while (IsArray(r.binary[type])) type = r.binary.Inst(type)[2];
  return type;
}

Slot InputSlot(const Reader& r, uint32_t variable) {
  return {r.binary.Decoration(variable, SpvDecorationDescriptorSet).value_or(0),
          r.binary.Decoration(variable, SpvDecorationBinding).value_or(0)};
}

std::string_view ResourceName(const Reader& r, uint32_t variable) {
  const std::string_view name = r.binary.Name(variable);
  return (name.empty() ? BlockName(r, variable) : name).substr(0, kLongestName);
}

std::string QuoteResource(const Reader& r, uint32_t variable) {
  const std::string_view name = ResourceName(r, variable);
  if (!name.empty()) return StrCat({"'", name, "'"});
  if (IsPushConstants(r, variable)) return "the push constant block";
  const Slot slot = InputSlot(r, variable);
  return StrCat({r.binary.Quote(variable), " (set ", slot.group, ", binding ", slot.binding, ")"});
}

std::string ResourceKey(const Reader& r, uint32_t variable) {
  const std::string_view name = ResourceName(r, variable);
  const Slot slot = InputSlot(r, variable);
  return name.empty() ? StrCat({slot.group, ":", slot.binding}) : std::string(name);
}

ResourceChoices ChoicesFor(const Reader& r, uint32_t variable) {
  ResourceChoices choices;
  for (const ResourceOptions& entry : r.options.resources) {
    if (!Matches(r, entry, variable)) continue;
    if (entry.move_to) {
      choices.move_to = entry.move_to;
      // A sampler that is moved by name goes exactly there, even if it shares its binding with a texture.
      if (!entry.slot && r.binary[ResourceType(r, variable)].op == SpvOpTypeSampler) choices.sampler_to = entry.move_to;
    }
    if (entry.sampler_to) choices.sampler_to = entry.sampler_to;
    if (!entry.format.empty()) choices.format = FormatNamed(entry.format);
    if (entry.array_length != 0) choices.array_length = entry.array_length;
    if (entry.texture != TextureHint::kInferred) choices.hint = entry.texture;
    choices.as_layers |= entry.as_layers;
  }
  return choices;
}

void CheckResourceOptions(Reader& r) {
  for (const ResourceOptions& entry : r.options.resources) {
    if (!entry.format.empty() && FormatNamed(entry.format) == ir::TexelFormat::none) {
      r.diagnostics.BadOption(0, {"'", entry.format, "' is not a WGSL texel format"});
    }
    const auto matches = [&](uint32_t id) { return IsResource(r, id) && Matches(r, entry, id); };
    if (std::any_of(r.binary.variables.begin(), r.binary.variables.end(), matches)) continue;
    const std::string wanted = entry.slot ? StrCat({"at set ", entry.slot->group, ", binding ", entry.slot->binding})
                                          : StrCat({"named '", entry.name, "'"});
    r.diagnostics.HostDuty(0, {"an option has no effect: the module has no resource ", wanted});
  }
}

uint32_t ResourceCount(Reader& r, uint32_t variable) {
  uint32_t type = ContentsOf(r, variable);
  if (!IsArray(r.binary[type])) return 0;
  const ResourceChoices choices = ChoicesFor(r, variable);
  uint64_t count = 1;
  for (; IsArray(r.binary[type]); type = r.binary.Inst(type)[2]) {
    count = std::min<uint64_t>(count * LengthOf(r, variable, r.binary.Inst(type), choices), UINT32_MAX);
  }
  if (choices.array_length != 0) count = std::min<uint64_t>(count, choices.array_length);
  if (count == 0) r.errors.Invalid({"the array ", QuoteResource(r, variable), " has no valid length"});
  const bool is_image = r.binary[type].op == SpvOpTypeImage || r.binary[type].op == SpvOpTypeSampledImage;
  if (count > kMaxElements && !(choices.as_layers && is_image)) {
    const std::string key = ResourceKey(r, variable);
    r.errors.Unsupported(
        {"arrays of more than ", kMaxElements, " resources, and ", QuoteResource(r, variable), " is one"},
        {"use fewer with --array-length ", key, "=N, or make textures layers with --texture-layers ", key});
    return 0;
  }
  return static_cast<uint32_t>(count);
}

ir::Origin OriginOf(Reader& r, uint32_t variable, uint32_t element, ir::Role role) {
  ir::Origin origin;
  origin.role = role;
  origin.name = r.module.AddName(ResourceName(r, variable));
  origin.slot = InputSlot(r, variable);
  origin.element = element;
  return origin;
}

ValueId AddResource(Reader& r, uint32_t variable, ir::Origin origin, ir::Space space, TypeId type) {
  const ValueId value = r.b.AddGlobal(space, type, GlobalName(r, variable, origin));
  r.module[value].source = r.binary[variable].offset;
  ir::Global& global = r.module.GlobalOf(value);
  global.slot = OutputSlot(r, variable, origin);
  global.origin = std::move(origin);
  r.resources.added.push_back({value, variable});
  const uint32_t limit = r.limits.max_instructions;
  if (r.resources.added.size() > std::max(limit / kInstructionsPerResource, kMaxElements)) {
    r.diagnostics.OverLimit(r.b.source(), "the size of the arrays of resources", "max_instructions", limit);
  }
  return value;
}

ValueId AddResource(Reader& r, uint32_t variable, uint32_t element, ir::Role role, ir::Space space, TypeId type) {
  ir::Origin origin = OriginOf(r, variable, element, role);
  origin.array_length = ResourceCount(r, variable);
  return AddResource(r, variable, std::move(origin), space, type);
}

}  // namespace tincture::spirv
