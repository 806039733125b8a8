// Refuses what the native interface cannot write back: buffer addresses that are not trusted, what Vulkan forbids and
// only lowering gives a meaning, and what the IR keeps too little of, such as a specialization constant that it has
// fixed. It changes nothing.
#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

// Nothing checks the place that is read, so it must be the one that Vulkan allows.
std::string_view AttachmentFormThatVulkanLacks(const ir::Module& module, const ir::Inst& inst) {
  const ir::Texture& texture = module.types[module.TypeOf(ImageOf(module, inst))].texture;
  if (texture.dim != ir::Dim::kSubpass) return {};
  if (texture.arrayed) return "an input attachment with layers";
  if (IsImageQuery(inst.op)) return "a query of an input attachment";
  const ir::ImageOperands operands = ImageOperandsOf(module, inst);
  const bool is_own = module.SplatBits(operands.coordinates) == 0U && !operands.offset;
  return is_own ? "" : "reading an input attachment elsewhere than at the fragment";
}

// Lowering gives these a meaning, but Vulkan has none for them.
std::string_view ImageFormThatVulkanLacks(const ir::Module& module, const ir::Inst& inst) {
  const ir::ImageOperands operands = ImageOperandsOf(module, inst);
  const ir::Type& image = module.types[module.TypeOf(operands.image)];
  const ir::Texture& texture = image.texture;
  const ir::TexelFormatInfo& format = Info(texture.format);
  const bool is_one_number = IsInteger64(image.element) || (format.channels == 1 && format.bytes == sizeof(uint32_t));
  if (inst.op == ir::Op::TexelPointer && !is_one_number)
    return "an atomic on a texel that is not one number of 32 or 64 bits";
  if (operands.divisor && (texture.arrayed || texture.dim == ir::Dim::kCube))
    return "a projection into a cube or array";
  if (operands.reference && (texture.dim == ir::Dim::k3d || image.element != ir::kF32)) {
    return "a depth comparison with a 3D or integer image";
  }
  if (operands.level && operands.min_level) return "a least level beside an explicit one";
  return operands.offset && operands.offsets ? "a gather with both kinds of offset" : "";
}

// Empty if it can be written.
std::string_view NativeObstacle(const ir::Module& module, const ir::Inst& inst) {
  using ir::Op;
  if (inst.op == Op::WordsAt && !IsScalarOrVector(inst.type)) {
    return "buffer addresses, which no check can make safe, unless --heaps 1 makes them offsets into a buffer or "
           "--trust-addresses keeps them";
  }
  if (inst.op == Op::TexelsResident) return "the residency of sparse texels";
  if (inst.op >= Op::Radians && inst.op <= Op::Log2 && ScalarOf(inst.type) == ir::kF64) {
    return "trigonometry, powers or logarithms of doubles, which GLSL.std.450 lacks";
  }
  if (ImageOf(module, inst)) {
    if (const std::string_view form = AttachmentFormThatVulkanLacks(module, inst); !form.empty()) return form;
  }
  if (Info(inst.op).signature == ir::Signature::Image) {
    if (const std::string_view form = ImageFormThatVulkanLacks(module, inst); !form.empty()) return form;
  }
  if (IsLookup(inst.op)) {
    const ir::ImageOperands operands = ImageOperandsOf(module, inst);
    if (inst.op == Op::ImageGather && (operands.bias || operands.level)) return "a gather with a bias or a level";
    const ir::ValueId offset = inst.op == Op::ImageGather ? operands.offsets : operands.offset;
    if (offset && !IsConstant(module[offset].op)) return "a texel offset that is no constant";
  }
  if (inst.op == Op::InterpolateAt && ScalarOf(inst.type) != ir::kF32) {
    return "interpolation at a chosen point of other numbers than 32-bit floats";
  }
  // With several entry points the code reads copies of its inputs, and these two need the input itself.
  const bool asks_if_helper = inst.op == Op::Load && (inst.imm & ir::kVolatile) != 0 &&
                              module[inst.first()].op == Op::Global &&
                              module.GlobalOf(inst.first()).io.builtin == ir::Builtin::kHelperInvocation;
  if (module.entry_points.size() < 2) return {};
  if (inst.op == Op::InterpolateAt)
    return "interpolation at a chosen point, unless --entry-point picks one entry point";
  return asks_if_helper ? "the test for a demoted invocation, unless --entry-point picks one entry point" : "";
}

}  // namespace

void CheckNativeInterface(const ir::Module& module, Diagnostics& diagnostics) {
  if (module.MayHave(ir::Feature::kLinked)) {
    diagnostics.BadOption(0, {"linking fits stages to WebGPU, so it has no native interface"},
                          {"translate each stage alone"});
  }
  for (const ir::FrozenConstant& frozen : module.frozen_constants) {
    if (frozen.given) continue;
    diagnostics.Unsupported(0,
                            {"the native interface cannot leave specialization constant ",
                             QuotedName(module, frozen.name), " (id ", frozen.spec_id, ") to the host"},
                            {"give its value with --overrides ", frozen.spec_id, "=VALUE"});
  }
  for (const ir::Global& global : module.globals) {
    const ir::Inst& inst = module[global.value];
    const ir::TypeId type =
        global.io.per_vertex ? module.types[inst.type].element : module.ResourceTypeOf(global.value);
    const ir::Texture& texture = module.types[type].texture;
    if (texture.combined && (texture.is_storage() || texture.dim == ir::Dim::kSubpass))
      diagnostics.Invalid(inst.source, {"a storage image or an input attachment is combined with a sampler"});
    if (global.io.component % 2 != 0 && BitWidth(type) == 64)
      diagnostics.Invalid(inst.source, {"a 64-bit input or output starts at an odd component"});
  }
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      const ir::Inst& inst = module[value];
      if (const std::string_view obstacle = NativeObstacle(module, inst); !obstacle.empty()) {
        diagnostics.Unsupported(inst.source, {"the native interface does not support ", obstacle});
      }
    });
  }
}

}  // namespace tincture::lower
