// Makes an array of images the layers of one image, where an option asks for that.
// Before: such an array is indexed, and the element is used.
// After:  the global is an arrayed image, with one sampler if it is combined, and the index is the layer.
#include <algorithm>

#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

constexpr uint32_t kDefaultMaxLayers = 256;  // WebGPU's maxTextureArrayLayers.

// Returns whether it could.
bool RetypeAsLayers(ir::Module& module, ir::Global& global, uint32_t chosen_length, Diagnostics& diagnostics) {
  const ir::Type array = module.types[module.TypeOf(global.value)];
  ir::Texture texture = module.types[array.element].texture;
  if (HasLayer(texture) || texture.multisampled || texture.dim == ir::Dim::k3d || texture.dim == ir::Dim::kBuffer) {
    diagnostics.BadOption(
        module[global.value].source,
        {QuotedVariable(module, global.origin), " cannot become layers: only plain 1D, 2D and cube textures can"});
    return false;
  }
  texture.arrayed = true;
  module[global.value].type = module.types.TextureOf(texture, module.types[array.element].element);
  global.is_resource_array = false;
  global.origin.as_layers = true;
  global.origin.array_length = array.count != 0 ? array.count : kDefaultMaxLayers;
  if (chosen_length != 0 && (array.count == 0 || chosen_length < array.count))
    global.origin.array_length = chosen_length;
  return true;
}

bool IsLayer(const ir::Module& module, ir::ValueId value) {
  const ir::Inst& inst = module[value];
  return inst.op == ir::Op::Index && inst.space == ir::Space::kHandle && module.GlobalOf(inst.first()).origin.as_layers;
}

ir::ValueId IndexAsLayer(ir::Builder& b, ir::ValueId value) {
  ir::Module& module = b.module();
  if (IsLayer(module, value)) return {};
  const ir::Inst inst = module[value];
  const ir::ValueId image = inst.arg_count != 0 ? module.Arg(inst, 0) : ir::ValueId{};
  for (ir::ValueId& arg : module.Args(module[value])) {
    if (IsLayer(module, arg)) arg = module[arg].first();
  }
  const bool takes_layer = Info(inst.op).signature == ir::Signature::Image && inst.op != ir::Op::ImageQueryLevel;
  if (!takes_layer || !IsLayer(module, image)) return value;
  ir::ImageOperands operands = ImageOperandsOf(module, module[value]);
  operands.layer = module[image].second();
  SetImageOperands(module, value, operands);
  return value;
}

}  // namespace

void MakeTextureLayers(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (std::ranges::none_of(options.resources, &ResourceOptions::as_layers)) return;
  const ResourceChoices all_choices(module, options);
  bool changed = false;
  for (ir::Global& global : module.globals) {
    if (!global.is_resource_array) continue;
    const Choices choices = all_choices.For(global.value);
    const ir::TypeId element = module.types[module.TypeOf(global.value)].element;
    if (!choices.as_layers || module.types[element].kind != ir::TypeKind::kTexture) continue;
    changed |= RetypeAsLayers(module, global, choices.array_length, diagnostics);
  }
  if (changed) ir::Rewrite(module, IndexAsLayer);
}

}  // namespace tincture::lower
