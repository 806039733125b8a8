// Implements spirv/reader/interface/handles.h.
#include "spirv/reader/interface/handles.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "spirv/reader/images/texel_buffers.h"
#include "spirv/reader/interface/entry_uses.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

using ir::TexelFormat;

// The words of OpTypeImage.
enum ImageWord : uint8_t { kSampledType = 2, kDim, kDepth, kArrayed, kMultisampled, kSampledOrStorage, kFormat };

constexpr uint16_t kStorageUse = kImageRead | kWritten | kAtomic;
constexpr uint16_t kBothWays = kSampled | kCompared;

Instruction ImageTypeOf(const Reader& r, uint32_t variable) {
  const Instruction type = r.binary.Inst(ResourceType(r, variable));
  return type.op() == SpvOpTypeSampledImage ? r.binary.Inst(type[2]) : type;
}

HandleKind KindOf(Instruction type, uint16_t usage) {
  if (type.op() == SpvOpTypeSampler) return HandleKind::kSampler;
  if (type[kDim] == SpvDimBuffer) return HandleKind::kTexelBuffer;
  if (type[kDim] == SpvDimSubpassData) return HandleKind::kAttachment;
  const bool is_storage = type[kSampledOrStorage] == 2 || (usage & (kWritten | kImageRead)) != 0;
  return is_storage ? HandleKind::kStorage : HandleKind::kTexture;
}

// What one entry point uses on one binding.
struct Tally {
  uint32_t group = 0;
  uint32_t images = 0;
  uint32_t samplers = 0;
  bool has_texture = false;
  bool has_lone_sampler = false;

  void Count(const Handle& handle) {
    const bool is_sampler = handle.kind == HandleKind::kSampler;
    images += is_sampler ? 0 : 1;
    samplers += is_sampler || handle.combined ? 1 : 0;
    has_texture |= handle.kind == HandleKind::kTexture;
    has_lone_sampler |= is_sampler;
  }
};

// Variables on one binding are one descriptor if one entry point uses them: a texture and a sampler are the halves of
// a combined image sampler, as HLSL spells it, and two of a kind are aliases. With one entry point it is enough that
// they are declared, so that a stage which only fetches places the texture as the others do.
void RelateSharers(Reader& r, std::span<Handle> sharers, std::vector<Tally>& tallies) {
  static constexpr std::array<SortKey, 1> kOnlyEntryPoint{};
  const uint32_t group = sharers[0].variable;
  tallies.resize(std::max<size_t>(r.binary.entry_points.size(), 1));
  bool paired = false;
  bool aliased = false;
  uint16_t shared_usage = 0;
  for (const Handle& handle : sharers) {
    for (const SortKey& user : tallies.size() == 1 ? kOnlyEntryPoint : EntryPointsUsing(r, handle.variable)) {
      Tally& tally = tallies[static_cast<size_t>(user.second)];
      if (tally.group != group) tally = {.group = group};
      tally.Count(handle);
      paired |= tally.has_texture && tally.has_lone_sampler;
      aliased |= tally.images > 1 || tally.samplers > 1;
    }
    shared_usage |= handle.usage & (handle.kind == HandleKind::kSampler ? kBothWays : kStorageUse);
  }
  for (Handle& handle : sharers) {
    handle.paired = paired;
    if (!aliased || r.options.compat_tint) continue;
    handle.aliases = group;
    handle.usage |= shared_usage & (handle.kind == HandleKind::kSampler ? kBothWays : kStorageUse);
  }
}

void DeclareHandles(Reader& r) {
  const Binary& binary = r.binary;
  std::vector<SortKey> order;
  order.reserve(binary.variables.size());
  for (const uint32_t variable : binary.variables) {
    if (binary.Inst(variable)[3] != SpvStorageClassUniformConstant) continue;
    const uint32_t op = ImageTypeOf(r, variable).op();
    if (op != SpvOpTypeImage && op != SpvOpTypeSampler) continue;
    const Slot slot = InputSlot(r, variable);
    order.emplace_back(PairKey(slot.group, slot.binding), variable);
  }
  std::sort(order.begin(), order.end());
  std::vector<Handle>& handles = r.resources.handles;
  handles.resize(order.size() + 1);  // The blank one at the end marks this as done.
  std::vector<Tally> tallies;
  for (size_t first = 0, i = 0; i < order.size(); ++i) {
    Handle& handle = handles[i];
    handle.variable = static_cast<uint32_t>(order[i].second);
    handle.usage = r.usage[handle.variable];
    handle.kind = KindOf(ImageTypeOf(r, handle.variable), handle.usage);
    handle.combined = binary[ResourceType(r, handle.variable)].op == SpvOpTypeSampledImage;
    r.handle_of[handle.variable] = static_cast<uint32_t>(i + 1);
    if (i + 1 < order.size() && order[i + 1].first == order[i].first) continue;
    if (i > first) RelateSharers(r, std::span(handles).subspan(first, i + 1 - first), tallies);
    first = i + 1;
  }
  r.resources.only_fragment = std::all_of(binary.entry_points.begin(), binary.entry_points.end(),
                                          [&](uint32_t at) { return binary.At(at)[1] == SpvExecutionModelFragment; });
}

TexelFormat FormatOf(uint32_t spirv_format) {
  static constexpr auto kSpirvFormats = std::to_array<uint8_t>({
      SpvImageFormatUnknown,
#define TEXEL_FORMAT(name, spirv, ...) SpvImageFormat##spirv,
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
  });
  const auto found = std::find(kSpirvFormats.begin(), kSpirvFormats.end(), spirv_format);
  return found == kSpirvFormats.end() ? TexelFormat::none : static_cast<TexelFormat>(found - kSpirvFormats.begin());
}

// It holds every value that the shader can write. Atomics work on one channel only.
TexelFormat WidestFormat(TypeId component, bool atomic) {
  if (component == ir::kF32) return atomic ? TexelFormat::r32float : TexelFormat::rgba32float;
  if (component == ir::kI32) return atomic ? TexelFormat::r32sint : TexelFormat::rgba32sint;
  return atomic ? TexelFormat::r32uint : TexelFormat::rgba32uint;
}

bool Refuse(Reader& r, const Handle& handle, std::string_view feature) {
  r.errors.Unsupported({feature, ", and ", QuoteResource(r, handle.variable), " is one"});
  return false;
}

bool RefuseOption(Reader& r, const Handle& handle, Pieces reason) {
  r.diagnostics.BadOption(r.binary[handle.variable].offset, {QuoteResource(r, handle.variable), StrCat(reason)});
  return false;
}

bool SettleFormat(Reader& r, Handle& handle, Instruction type, TexelFormat chosen) {
  TexelFormat format = chosen != TexelFormat::none ? chosen : FormatOf(type[kFormat]);
  if (format == TexelFormat::none) {
    format = WidestFormat(handle.component, (handle.usage & kAtomic) != 0);
    r.Approximate(
        Approximation::kStorageFormat,
        {"the ", handle.kind == HandleKind::kStorage ? "storage image " : "texel buffer ",
         QuoteResource(r, handle.variable), " has no format, and WGSL needs one, such as ", Info(format).name},
        {"give it with --storage-format ", ResourceKey(r, handle.variable), "=FORMAT"});
  }
  if ((Info(format).component == ir::kF32) != (handle.component == ir::kF32)) {
    return RefuseOption(r, handle,
                        {" has ", handle.component == ir::kF32 ? "float" : "integer",
                         " texels, so its format cannot be ", Info(format).name});
  }
  handle.texture.format = format;
  handle.component = Info(format).component;
  handle.sign_is_fixed = true;
  return true;
}

ir::Access AccessOf(const Reader& r, const Handle& handle) {
  const bool writes = (handle.usage & (kWritten | kAtomic)) != 0;
  if (handle.kind == HandleKind::kTexelBuffer) return writes ? ir::Access::kReadWrite : ir::Access::kRead;
  if ((handle.usage & kImageRead) != 0) return writes ? ir::Access::kReadWrite : ir::Access::kRead;
  if (writes) return ir::Access::kWrite;
  // It is only measured. Writing is in base WGSL, and reading is all that a vertex stage may ask for.
  const auto is_vertex = [&](uint32_t at) { return r.binary.At(at)[1] == SpvExecutionModelVertex; };
  const bool reads = r.binary.Decoration(handle.variable, SpvDecorationNonWritable) ||
                     std::any_of(r.binary.entry_points.begin(), r.binary.entry_points.end(), is_vertex);
  return reads ? ir::Access::kRead : ir::Access::kWrite;
}

bool SettleShape(Reader& r, Handle& handle, Instruction type) {
  ir::Texture& texture = handle.texture;
  handle.has_layer = type[kArrayed] != 0;
  handle.axes = 2;
  switch (type[kDim]) {
    case SpvDim2D:
    case SpvDimSubpassData: break;
    case SpvDimBuffer: handle.axes = 1; break;
    case SpvDim1D:
      handle.axes = 1;
      handle.was_1d = handle.has_layer || handle.as_layers || texture.depth || (handle.usage & kLevels) != 0 ||
                      ((handle.usage & kSampled) != 0 && StagesUsing(r, handle.variable).others);
      if (!handle.was_1d) texture.dim = ir::Dim::k1d;
      break;
    case SpvDim3D:
      handle.axes = 3;
      texture.dim = ir::Dim::k3d;
      break;
    case SpvDimCube:
      handle.was_cube = handle.kind == HandleKind::kStorage;
      handle.has_layer |= handle.was_cube;  // The third coordinate counts faces, through all the cubes.
      if (handle.was_cube) break;
      handle.axes = 3;
      texture.dim = ir::Dim::kCube;
      break;
    default: return Refuse(r, handle, type[kDim] == SpvDimRect ? "rectangle textures" : "tile images");
  }
  texture.arrayed = handle.has_layer || handle.as_layers;
  texture.multisampled = type[kMultisampled] != 0;
  if (handle.as_layers && (handle.has_layer || texture.multisampled || texture.dim == ir::Dim::k3d ||
                           handle.kind == HandleKind::kTexelBuffer)) {
    return RefuseOption(r, handle, {" cannot become layers: only plain 1D, 2D and cube textures can"});
  }
  if (texture.multisampled) {
    if (handle.kind == HandleKind::kStorage) return Refuse(r, handle, "multisampled storage images");
    if (texture.arrayed) return Refuse(r, handle, "multisampled array textures");
  }
  const bool is_flat = handle.axes == 2;
  if ((texture.multisampled && !is_flat) || (texture.arrayed && texture.dim == ir::Dim::k3d) ||
      (texture.arrayed && handle.kind == HandleKind::kTexelBuffer)) {
    r.errors.Invalid({"Vulkan has no image like ", QuoteResource(r, handle.variable)});
    return false;
  }
  return true;
}

bool SettleDepth(Reader& r, Handle& handle, Instruction type) {
  const bool can_be_depth = (handle.kind == HandleKind::kTexture || handle.kind == HandleKind::kAttachment) &&
                            handle.component == ir::kF32 && type[kDim] != SpvDim3D;
  const bool compared = (handle.usage & kCompared) != 0;
  if (!can_be_depth) {
    if (handle.hint == TextureHint::kDepth) return RefuseOption(r, handle, {" cannot be a depth texture"});
    return !compared || Refuse(r, handle, "depth comparison on integer or 3D textures");
  }
  // Vulkan ignores the type's own claim, and WebGPU can bind a depth view to a float texture.
  handle.texture.depth = compared || handle.hint == TextureHint::kDepth || (r.options.compat_tint && type[kDepth] == 1);
  if (handle.count > 1 && (handle.usage & kBothWays) == kBothWays) {
    r.diagnostics.HostDuty(r.binary[handle.variable].offset, {"some of ", QuoteResource(r, handle.variable),
                                                              " are compared, so all of them must be depth textures"});
  }
  return true;
}

// WGSL accepts any access with any format, but a bind group layout takes only these, even with every feature.
bool CanBind(TexelFormat format, ir::Access access) {
  if (access == ir::Access::kWrite) return true;
  if (format == TexelFormat::bgra8unorm) return false;
  const ir::TexelFormatInfo& info = Info(format);
  const bool is_plain =
      !info.name.ends_with("snorm") && !info.name.ends_with("16unorm") && !info.name.starts_with("rgb10");
  return access == ir::Access::kRead || (is_plain && (info.channels == 1 || info.channels == 4));
}

bool Settle(Reader& r, Handle& handle) {
  const ResourceChoices choices = ChoicesFor(r, handle.variable);
  handle.count = ResourceCount(r, handle.variable);
  if (handle.kind == HandleKind::kSampler) return true;
  handle.hint = choices.hint;
  handle.as_layers = choices.as_layers && handle.count != 0;
  const Instruction type = ImageTypeOf(r, handle.variable);
  const Numeric texel = r.binary.NumericType(type[kSampledType]);
  if (texel.bits == 64) return Refuse(r, handle, "images of 64-bit texels");
  handle.component = ir::kF32;
  if (texel.kind == Numeric::kInt) handle.component = texel.is_signed ? ir::kI32 : ir::kU32;
  if (!SettleDepth(r, handle, type) || !SettleShape(r, handle, type)) return false;
  if (handle.kind != HandleKind::kStorage && handle.kind != HandleKind::kTexelBuffer) return true;
  handle.texture.access = AccessOf(r, handle);
  if (!SettleFormat(r, handle, type, choices.format)) return false;
  if (handle.kind == HandleKind::kStorage && !CanBind(handle.texture.format, handle.texture.access)) {
    r.diagnostics.HostDuty(
        r.binary[handle.variable].offset,
        {QuoteResource(r, handle.variable), " is ",
         handle.texture.access == ir::Access::kRead ? "read" : "read and written",
         ", which WebGPU cannot do to a storage texture of ", Info(handle.texture.format).name},
        {"choose another format with --storage-format ", ResourceKey(r, handle.variable), "=FORMAT"});
  }
  return true;
}

ir::Origin OriginOfPart(Reader& r, const Handle& handle, HandlePart part, uint32_t element) {
  ir::Origin origin = OriginOf(r, handle.variable, element, RoleOf(handle, part));
  origin.array_length = handle.count;
  origin.as_layers = handle.as_layers;
  origin.comparison_copy = part == HandlePart::kComparisonSampler && (handle.usage & kSampled) != 0;
  if (part != HandlePart::kImage) return origin;
  origin.was_1d = handle.was_1d;
  origin.was_cube = handle.was_cube;
  origin.hint = handle.hint;
  if (handle.kind == HandleKind::kTexelBuffer) origin.texel_format = handle.texture.format;
  if (handle.kind == HandleKind::kAttachment) {
    origin.attachment_index =
        r.binary.Decoration(handle.variable, SpvDecorationInputAttachmentIndex).value_or(0) + element;
  }
  return origin;
}

// Warns where the host must bind something else than it would in Vulkan.
void NoteHostDuty(Reader& r, const Handle& handle, const ir::Origin& origin) {
  std::string_view duty;
  if (origin.was_1d) duty = " is 1D, with more than WGSL's 1D textures offer: bind it as 2D, one texel high";
  if (origin.was_cube) duty = " is a storage cube, which WGSL lacks: bind it as a 2D array of faces";
  if (origin.comparison_copy) duty = " is used both to sample and to compare, so it is two samplers in WGSL: bind both";
  if (origin.role == ir::Role::kTexelBuffer) duty = " is a texel buffer, which WGSL lacks: bind it as a storage buffer";
  if (!duty.empty())
    r.diagnostics.HostDuty(r.binary[handle.variable].offset, {QuoteResource(r, handle.variable), duty});
}

TypeId TypeOfPart(Reader& r, const Handle& handle, HandlePart part) {
  if (part != HandlePart::kImage) return part == HandlePart::kSampler ? ir::kPlainSampler : ir::kComparisonSampler;
  if (handle.kind == HandleKind::kTexelBuffer) return TexelBufferType(r, handle);
  return r.module.types.TextureOf(handle.texture, handle.component);
}

// Keys in Reader::handles.
uint64_t ElementKey(const Reader& r, const Handle& handle, HandlePart part, uint32_t element) {
  return PairKey((r.handle_of[handle.variable] << 2) | static_cast<uint32_t>(part), element);
}
uint64_t AliasKey(const Reader& r, const Handle& handle, Slot slot) {
  return PairKey((r.handle_of[handle.aliases] << 2) | 3, slot.binding);
}

ValueId AddPart(Reader& r, Handle& handle, HandlePart part, uint32_t element) {
  ir::Origin origin = OriginOfPart(r, handle, part, element);
  const TypeId type = TypeOfPart(r, handle, part);
  const Slot slot = handle.aliases != 0 ? OutputSlot(r, handle.variable, origin) : Slot{};
  ValueId value{handle.aliases != 0 ? r.handles.Find(AliasKey(r, handle, slot)) : 0};
  if (value && r.module.TypeOf(value) == type && r.module.GlobalOf(value).slot == slot) {
    r.resources.added.push_back({value, handle.variable});
  } else {
    NoteHostDuty(r, handle, origin);
    const ir::Space space = origin.role == ir::Role::kTexelBuffer ? ir::Space::kStorage : ir::Space::kHandle;
    value = AddResource(r, handle.variable, std::move(origin), space, type);
    if (handle.aliases != 0) r.handles[AliasKey(r, handle, slot)] = value.index;
  }
  if (part != HandlePart::kImage) return value;
  handle.sign_is_fixed = true;
  if (handle.texture.is_storage()) {
    ir::Global& global = r.module.GlobalOf(value);
    global.access = handle.texture.access;
    global.coherent |= r.binary.Decoration(handle.variable, SpvDecorationCoherent) ||
                       r.binary.Decoration(handle.variable, SpvDecorationVolatile);
  }
  return value;
}

}  // namespace

Handle* DeclaredHandle(Reader& r, uint32_t variable) {
  std::vector<Handle>& handles = r.resources.handles;
  if (handles.empty()) DeclareHandles(r);
  const uint32_t index = r.handle_of[variable] - 1;
  return variable != 0 && index < handles.size() && handles[index].variable == variable ? &handles[index] : nullptr;
}

Handle* UseHandle(Reader& r, uint32_t variable) {
  Handle* handle = DeclaredHandle(r, variable);
  if (handle == nullptr) {
    r.errors.Invalid({"an image instruction is given something that is no image or sampler"});
    return nullptr;
  }
  if (handle->state == Handle::State::kUnused) {
    handle->state = Settle(r, *handle) ? Handle::State::kReady : Handle::State::kRefused;
  }
  return handle->state == Handle::State::kReady ? handle : nullptr;
}

bool RequireSign(Reader& r, Handle& image, bool is_signed) {
  const TypeId component = is_signed ? ir::kI32 : ir::kU32;
  if (image.component == ir::kF32 || image.component == component) return true;
  if (!image.sign_is_fixed) {
    image.component = component;
    image.sign_is_fixed = true;
    return true;
  }
  // Vulkan leaves an access undefined whose sign is not that of the format.
  if (image.texture.is_storage()) return true;
  return Refuse(r, image, "textures that are both signed and unsigned");
}

ir::Role RoleOf(const Handle& handle, HandlePart part) {
  const bool is_half = handle.combined || handle.paired;
  if (part != HandlePart::kImage) return is_half ? ir::Role::kCombinedSampler : ir::Role::kSampler;
  if (handle.kind == HandleKind::kTexelBuffer) return ir::Role::kTexelBuffer;
  if (handle.kind == HandleKind::kAttachment) return ir::Role::kInputAttachment;
  return is_half && handle.kind == HandleKind::kTexture ? ir::Role::kCombinedTexture : ir::Role::kTexture;
}

ValueId HandleGlobal(Reader& r, Handle& handle, HandlePart part, uint32_t element) {
  if (element == 0) {
    ValueId& first = handle.globals[static_cast<size_t>(part)];
    if (!first) first = AddPart(r, handle, part, 0);
    return first;
  }
  const uint64_t key = ElementKey(r, handle, part, element);
  if (const uint32_t known = r.handles.Find(key)) return ValueId{known};
  const ValueId value = AddPart(r, handle, part, element);
  r.handles[key] = value.index;
  return value;
}

}  // namespace tincture::spirv
