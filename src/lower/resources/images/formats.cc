// Gives every storage image and texel buffer a format: an option's, else the shader's, else an approximation.
// Before: it may have none.
// After:  a storage image has one in its type, with its component. A texel buffer has one in Origin::texel_format.
#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::TexelFormat;

// It holds every value that the shader can write. Atomics work on one channel only.
TexelFormat WidestFormat(ir::TypeId component, bool atomic) {
  if (component == ir::kF32) return atomic ? TexelFormat::r32float : TexelFormat::rgba32float;
  if (component == ir::kI32) return atomic ? TexelFormat::r32sint : TexelFormat::rgba32sint;
  return atomic ? TexelFormat::r32uint : TexelFormat::rgba32uint;
}

TexelFormat ChooseFormat(const ir::Module& module, ir::ValueId image, TexelFormat chosen, Diagnostics& diagnostics) {
  const ir::Texture texture = TextureOf(module, image);
  const ir::TypeId component = ComponentOf(module, image);
  const uint32_t source = module[image].source;
  const bool has_atomics = (module.GlobalOf(image).origin.uses & ir::kUseAtomic) != 0;
  const TexelFormat declared = texture.is_storage() ? texture.format : module.GlobalOf(image).origin.texel_format;
  const TexelFormat format = chosen != TexelFormat::none ? chosen : declared;
  const TexelFormat widest = WidestFormat(component, has_atomics);
  const ir::TexelFormatInfo& info = Info(format);
  if (format == TexelFormat::none) {
    if (!module.GlobalOf(image).may_be_used) return widest;
    diagnostics.Approximate(
        Approximation::kStorageFormat, source,
        {"the ", texture.dim == ir::Dim::kBuffer ? "texel buffer " : "storage image ", QuotedVariable(module, image),
         " has no format, and WGSL needs one, such as ", Info(widest).name},
        {"give it with --storage-format ", OptionKey(module, image), "=FORMAT"});
  } else if ((info.component == ir::kF32) != (component == ir::kF32)) {
    diagnostics.BadOption(source, {QuotedVariable(module, image), " has ", component == ir::kF32 ? "float" : "integer",
                                   " texels, so its format cannot be ", info.name});
  } else if (has_atomics && info.bytes != sizeof(uint32_t)) {
    diagnostics.BadOption(source, {QuotedVariable(module, image), " has atomics, so its format cannot be ", info.name});
  } else {
    return format;
  }
  return widest;
}

}  // namespace

void SettleStorageFormats(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const ir::ValueList images = FindImages(
      module, [](const ir::Texture& texture) { return texture.is_storage() || texture.dim == ir::Dim::kBuffer; });
  if (images.empty()) return;
  const ResourceChoices choices(module, options);
  for (const ir::ValueId image : images) {
    const TexelFormat format = ChooseFormat(module, image, choices.For(image).format, diagnostics);
    ir::Texture texture = TextureOf(module, image);
    if (texture.dim == ir::Dim::kBuffer) module.GlobalOf(image).origin.texel_format = format;
    if (!texture.is_storage()) continue;
    texture.format = format;
    texture.formatless = false;
    module[image].type = module.types.TextureOf(texture, Info(format).component);
  }
}

}  // namespace tincture::lower
