// Implements spirv/reader/interface/handle_types.h.
#include "spirv/reader/interface/handle_types.h"

#include <algorithm>
#include <array>

#include "spirv/reader/memory/survey/uses.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {
namespace {

using ir::Access;
using ir::Dim;
using ir::TexelFormat;

// The words of OpTypeImage.
enum ImageWord : uint8_t { kSampledType = 2, kDim, kDepth, kArrayed, kMultisampled, kSampledOrStorage, kFormat };

// Or the OpTypeSampler.
Instruction ImageTypeOf(const Binary& binary, uint32_t variable) {
  const Instruction type = binary.Inst(InnermostType(binary, variable));
  return type.op() == SpvOpTypeSampledImage ? binary.Inst(type[2]) : type;
}

bool IsCombined(const Binary& binary, uint32_t variable) {
  return binary[InnermostType(binary, variable)].op == SpvOpTypeSampledImage;
}

bool IsStorage(Instruction image, uint16_t usage) {
  return image[kDim] != SpvDimSubpassData && (image[kSampledOrStorage] == 2 || (usage & (kWritten | kImageRead)) != 0);
}

TexelFormat FormatOf(Instruction image) {
  static constexpr auto kSpirvFormats = std::to_array<uint8_t>({
      SpvImageFormatUnknown,
#define TEXEL_FORMAT(name, spirv, ...) SpvImageFormat##spirv,
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
  });
  const auto found = std::ranges::find(kSpirvFormats, image[kFormat]);
  return found == kSpirvFormats.end() ? TexelFormat::none : static_cast<TexelFormat>(found - kSpirvFormats.begin());
}

std::optional<Dim> DimOf(Instruction image) {
  switch (image[kDim]) {
    case SpvDim1D: return Dim::k1d;
    case SpvDim2D: return Dim::k2d;
    case SpvDim3D: return Dim::k3d;
    case SpvDimCube: return Dim::kCube;
    case SpvDimBuffer: return Dim::kBuffer;
    case SpvDimSubpassData: return Dim::kSubpass;
    default: return std::nullopt;
  }
}

// The least that serves every use. An image that is only measured counts as written where that is allowed.
Access AccessOf(const Binary& binary, uint32_t variable, Dim dim, uint16_t usage) {
  const bool reads = (usage & (kImageRead | kAtomic)) != 0;
  if ((usage & kWritten) != 0) return reads ? Access::kReadWrite : Access::kWrite;
  const auto is_vertex = [&](uint32_t at) { return binary.At(at)[1] == SpvExecutionModelVertex; };
  const bool is_read_only = reads || dim == Dim::kBuffer || binary.Decoration(variable, SpvDecorationNonWritable) ||
                            std::ranges::any_of(binary.entry_points, is_vertex);
  return is_read_only ? Access::kRead : Access::kWrite;
}

bool ExistsInVulkan(const ir::Texture& texture) {
  if (texture.multisampled) return texture.dim == Dim::k2d || texture.dim == Dim::kSubpass;
  return !texture.arrayed || (texture.dim != Dim::k3d && texture.dim != Dim::kBuffer);
}

}  // namespace

void DescribeHandle(const Binary& binary, uint32_t variable, uint16_t usage, ir::Origin& origin) {
  const Instruction type = ImageTypeOf(binary, variable);
  origin.uses = ((usage & kSampled) != 0 ? ir::kUseSample : 0) | ((usage & kCompared) != 0 ? ir::kUseCompare : 0) |
                ((usage & kAtomic) != 0 ? ir::kUseAtomic : 0);
  if (type.op() == SpvOpTypeSampler) origin.role = ir::Role::kSampler;
  if (type.op() != SpvOpTypeImage) return;
  origin.combined = IsCombined(binary, variable);
  origin.storage = IsStorage(type, usage);
  if (type[kDim] == SpvDimBuffer) {
    origin.role = ir::Role::kTexelBuffer;
    origin.texel_format = FormatOf(type);
  } else if (type[kDim] == SpvDimSubpassData) {
    origin.role = ir::Role::kInputAttachment;
    origin.attachment_index = binary.Decoration(variable, SpvDecorationInputAttachmentIndex).value_or(0);
  } else {
    origin.role = origin.combined && !origin.storage ? ir::Role::kCombinedTexture : ir::Role::kTexture;
  }
}

TypeId HandleType(Context& r, uint32_t variable, uint16_t usage, std::optional<bool> is_signed) {
  const Instruction type = ImageTypeOf(r.binary, variable);
  if (type.op() == SpvOpTypeSampler) return ir::kPlainSampler;
  const Numeric texel = r.binary.NumericType(type[kSampledType]);
  const std::optional<Dim> dim = DimOf(type);
  if (!dim || (texel.bits == 64 && texel.kind != Numeric::kInt)) {
    const char* missing = type[kDim] == SpvDimRect ? "rectangle textures" : "tile images";
    r.errors.Unsupported({dim ? "images of doubles" : missing});
    return {};
  }
  TypeId component = ir::kF32;
  if (texel.kind == Numeric::kInt)
    component = ir::IntegerOf(is_signed.value_or(texel.is_signed), texel.bits == 64 ? 64 : 32);
  ir::Texture texture;
  texture.dim = *dim;
  texture.arrayed = type[kArrayed] != 0;
  texture.multisampled = type[kMultisampled] != 0;
  texture.combined = IsCombined(r.binary, variable);
  if (IsStorage(type, usage)) {
    // Texels of 64 bits have one format for each sign.
    if (texel.bits != 64) texture.format = FormatOf(type);
    texture.formatless = texture.format == TexelFormat::none;
    texture.access = AccessOf(r.binary, variable, *dim, usage);
  } else {
    texture.depth = type[kDepth] == 1 && component == ir::kF32;
  }
  const TypeId stored = texture.format == TexelFormat::none ? component : Info(texture.format).component;
  if (ExistsInVulkan(texture) && (stored == ir::kF32) == (component == ir::kF32)) {
    return r.module.types.TextureOf(texture, stored);
  }
  r.errors.Invalid({"Vulkan has no image like ", r.binary.Quote(variable)});
  return {};
}

}  // namespace tincture::spirv
