// Stands in for the passes that the native interface skips, where the writer has no form for what the reader made.
//
// Before: the IR is as it was read.
// After:  each atomic is one instruction of SPIR-V. Refused are buffer addresses that are not trusted, and what the
//         IR keeps too little of to write it back, such as a specialization constant that it has fixed.
#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/memory/passes.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

// The reader puts some buffers in plain words, and an instruction computes only with the type that it points to.
bool IsOneInstruction(const ir::Module& module, const ir::Inst& atomic) {
  using ir::Op;
  const uint32_t operands = atomic.op == Op::AtomicLoad ? 1 : atomic.op == Op::AtomicCompareExchange ? 3 : 2;
  const ir::TypeId cell = module.TypeOf(module.Arg(atomic, 0));
  const ir::TypeId number = atomic.op == Op::AtomicLoad ? atomic.type : module.TypeOf(module.Arg(atomic, 1));
  if (atomic.op == Op::AtomicCompareExchangeWeak) return true;
  if (atomic.arg_count != operands) return false;
  if (atomic.op == Op::AtomicLoad || atomic.op == Op::AtomicStore || atomic.op == Op::AtomicExchange) return true;
  if (!IsFloat(number) && !IsFloat(cell)) return true;
  return number == cell && (atomic.op == Op::AtomicAdd || atomic.op == Op::AtomicMin || atomic.op == Op::AtomicMax);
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

void FitNativeInterface(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (options.spirv_interface != SpirvInterface::kNative) return;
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
  bool needs_loops = false;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      const ir::Inst& inst = module[value];
      needs_loops |= Info(inst.op).signature == ir::Signature::Atomic && !IsOneInstruction(module, inst);
      if (const std::string_view obstacle = NativeObstacle(module, inst); !obstacle.empty()) {
        diagnostics.Unsupported(inst.source, {"the native interface does not support ", obstacle});
      }
    });
  }
  if (!needs_loops) return;
  if (module.MayHave(ir::Op::TexelPointer) || (options.trust_addresses && module.MayHave(ir::Op::WordsAt))) {
    diagnostics.Unsupported(0, {"the native interface does not support image atomics or addresses beside an atomic on "
                                "a float or on part of a word that a variable pointer reaches"});
    return;
  }
  MakeCells(module, options, diagnostics);
  LowerAtomics(module, options);
}

}  // namespace tincture::lower
