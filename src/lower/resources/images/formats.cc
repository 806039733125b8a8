// Gives every storage image and texel buffer a format: an option's, else the shader's, else an approximation.
// Before: it may have none.
// After:  a storage image has one in its type, with its component. A texel buffer has one in Origin::texel_format.
#include <vector>

#include "ir/analysis/likeness.h"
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

TexelFormat DeclaredFormat(const ir::Module& module, ir::ValueId image) {
  const ir::Texture texture = TextureOf(module, image);
  return texture.is_storage() ? texture.format : module.GlobalOf(image).origin.texel_format;
}

bool HasAtomics(const ir::Module& module, ir::ValueId image) {
  return (module.GlobalOf(image).origin.uses & ir::kUseAtomic) != 0;
}

// For an image that has no format. `witness` is another on its binding that tells of one, or "none".
TexelFormat GuessFormat(const ir::Module& module, ir::ValueId image, ir::ValueId witness) {
  const bool is_declared = witness && DeclaredFormat(module, witness) != TexelFormat::none;
  if (is_declared && AreOneImage(module, image, witness)) return DeclaredFormat(module, witness);
  return WidestFormat(ComponentOf(module, image), HasAtomics(module, image) || (witness && !is_declared));
}

TexelFormat ChooseFormat(const ir::Module& module, ir::ValueId image, TexelFormat chosen, ir::ValueId witness,
                         Diagnostics& diagnostics) {
  const ir::Texture texture = TextureOf(module, image);
  const ir::TypeId component = ComponentOf(module, image);
  const uint32_t source = module[image].source;
  const bool has_atomics = HasAtomics(module, image);
  const TexelFormat format = chosen != TexelFormat::none ? chosen : DeclaredFormat(module, image);
  const TexelFormat guess =
      GuessFormat(module, image, format == TexelFormat::none && !has_atomics ? witness : ir::ValueId{});
  const ir::TexelFormatInfo& info = Info(format);
  if (format == TexelFormat::none) {
    if (!module.GlobalOf(image).may_be_used) return guess;
    diagnostics.Approximate(
        Approximation::kStorageFormat, source,
        {"the ", texture.dim == ir::Dim::kBuffer ? "texel buffer " : "storage image ", QuotedVariable(module, image),
         " has no format, and WGSL needs one, such as ", Info(guess).name},
        {"give it with --storage-format ", OptionKey(module, image), "=FORMAT"});
  } else if ((info.component == ir::kF32) != (component == ir::kF32)) {
    diagnostics.BadOption(source, {QuotedVariable(module, image), " has ", component == ir::kF32 ? "float" : "integer",
                                   " texels, so its format cannot be ", info.name});
  } else if (has_atomics && info.bytes != sizeof(uint32_t)) {
    diagnostics.BadOption(source, {QuotedVariable(module, image), " has atomics, so its format cannot be ", info.name});
  } else {
    return format;
  }
  return guess;
}

}  // namespace

void SettleStorageFormats(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const ir::ValueList images = FindImages(
      module, [](const ir::Texture& texture) { return texture.is_storage() || texture.dim == ir::Dim::kBuffer; });
  if (images.empty()) return;
  const ResourceChoices choices(module, options);
  // By binding, component and dimension, an image that has a format or atomics. All are chosen before any type changes.
  StringMap seen;
  NumberMap witnesses;
  const auto witness_of = [&](ir::ValueId image) -> uint32_t& {
    const Slot slot = choices.BindingOf(image);
    ir::Likeness binding(module);
    binding.Add(slot.group, slot.binding, ComponentOf(module, image).index, TextureOf(module, image).dim);
    return witnesses[binding.FirstOf(seen, image).index];
  };
  for (const ir::ValueId image : images) {
    if (HasAtomics(module, image) || DeclaredFormat(module, image) != TexelFormat::none)
      witness_of(image) = image.index;
  }
  std::vector<TexelFormat> formats;
  for (const ir::ValueId image : images) {
    formats.push_back(
        ChooseFormat(module, image, choices.For(image).format, ir::ValueId{witness_of(image)}, diagnostics));
  }
  for (size_t at = 0; at < images.size(); ++at) {
    const ir::ValueId image = images[at];
    const TexelFormat format = formats[at];
    ir::Texture texture = TextureOf(module, image);
    if (texture.dim == ir::Dim::kBuffer) module.GlobalOf(image).origin.texel_format = format;
    if (!texture.is_storage()) continue;
    texture.format = format;
    texture.formatless = false;
    module[image].type = module.types.TextureOf(texture, Info(format).component);
  }
}

}  // namespace tincture::lower
