// Settles which textures are depth textures. Vulkan ignores what a type claims, and WebGPU can bind a depth view to a
// float texture, so only those that must be are.
// Before: Texture::depth is the input's claim.
// After:  it holds for a texture that is compared, or that an option names. Origin::hint is set.
#include <utility>

#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {

void InferDepthTextures(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const ResourceChoices choices(module, options);
  for (const ir::ValueId image : FindImages(module, [](const ir::Texture& /*texture*/) { return true; })) {
    ir::Origin& origin = module.GlobalOf(image).origin;
    ir::Texture texture = TextureOf(module, image);
    origin.hint = choices.For(image).hint;
    const bool can_be_depth = !texture.is_storage() && ComponentOf(module, image) == ir::kF32 &&
                              texture.dim != ir::Dim::k3d && texture.dim != ir::Dim::kBuffer;
    if (origin.hint == TextureHint::kDepth && !can_be_depth) {
      diagnostics.BadOption(module[image].source, {QuotedVariable(module, origin), " cannot be a depth texture"});
    }
    const bool is_compared = (origin.uses & ir::kUseCompare) != 0;
    const bool is_depth =
        can_be_depth && (is_compared || origin.hint == TextureHint::kDepth || (options.compat_tint && texture.depth));
    if (is_depth && is_compared && (origin.uses & ir::kUseSample) != 0 && origin.array_length > 1) {
      diagnostics.HostDuty(module[image].source, {"some of ", QuotedVariable(module, origin),
                                                  " are compared, so all of them must be depth textures"});
    }
    if (std::exchange(texture.depth, is_depth) != is_depth) SetTexture(module, image, texture);
  }
}

}  // namespace tincture::lower
