// Writes the operations of ir/image.h, which reach the writer with the native interface.
#include "absl/container/inlined_vector.h"
#include "ir/image.h"
#include "spirv/writer/code/operations.h"

namespace tincture::spirv::writer {
namespace {

using ir::ImageOperands;
using ir::Op;
using ir::TypeId;
using ir::ValueId;

// The coordinates, and after them the layer or the divisor.
uint32_t JoinedCoordinates(Code& code, const ImageOperands& operands) {
  const TypeId type = code.module.TypeOf(operands.coordinates);
  uint32_t id = code.Id(operands.coordinates);
  // Only a lookup can have an offset that is no constant.
  if (operands.offset && !operands.sampler) id = code.Result(spv::Op::OpIAdd, type, {id, code.Id(operands.offset)});
  const ValueId last = operands.layer ? operands.layer : operands.divisor;
  if (!last) return id;
  return code.Result(spv::Op::OpCompositeConstruct, VectorOf(ScalarOf(type), Lanes(type) + 1),
                     {id, code.Convert(code.Id(last), code.module.TypeOf(last), ScalarOf(type))});
}

// The optional operands that end an image instruction, in the order of their bits.
void PushImageOperands(Code& code, const ImageOperands& operands, const ir::Texture& texture) {
  using enum spv::ImageOperandsMask;
  spv::ImageOperandsMask mask = MaskNone;
  absl::InlinedVector<uint32_t, 6> ids;
  const auto add = [&](spv::ImageOperandsMask bit, ValueId operand) {
    if (!operand) return;
    mask = mask | bit;
    ids.push_back(code.Id(operand));
  };
  add(Bias, operands.bias);
  add(Lod, operands.level);
  add(Grad, operands.dx);
  add(Grad, operands.dy);
  if (operands.sampler) add(IsConstant(code.module[operands.offset].op) ? ConstOffset : Offset, operands.offset);
  add(ConstOffsets, operands.offsets);
  add(Sample, operands.sample);
  if (texture.multisampled && !operands.sample) {
    mask = mask | Sample;
    ids.push_back(code.U32(0));
  }
  add(MinLod, operands.min_level);
  if ((mask & (Offset | ConstOffsets)) != MaskNone) code.out.Require(spv::Capability::ImageGatherExtended);
  if (operands.min_level) code.out.Require(spv::Capability::MinLod);
  if (mask != MaskNone) code.Push(mask);
  for (const uint32_t id : ids) code.Push(id);
}

spv::Op LookupOpcode(Op op, const ImageOperands& operands) {
  if (op == Op::ImageQueryLevel) return spv::Op::OpImageQueryLod;
  if (op == Op::ImageGather) return operands.reference ? spv::Op::OpImageDrefGather : spv::Op::OpImageGather;
  // The eight opcodes count through these three bits.
  const int variant = (op == Op::ImageSampleLevel ? 1 : 0) | (operands.reference ? 2 : 0) | (operands.divisor ? 4 : 0);
  return static_cast<spv::Op>(static_cast<int>(spv::Op::OpImageSampleImplicitLod) + variant);
}

}  // namespace

uint32_t EmitImage(Code& code, Memory& memory, const ir::Inst& inst) {
  const ImageOperands operands = ImageOperandsOf(code.module, inst);
  const ir::Type& image = code.module.types[code.module.TypeOf(operands.image)];
  const ir::Texture& texture = image.texture;
  const uint32_t handle =
      operands.sampler ? memory.SampledImage(operands.image, operands.sampler) : memory.Image(operands.image);
  const uint32_t coordinates = JoinedCoordinates(code, operands);
  const bool has_no_format = texture.dim != ir::Dim::kSubpass && !IsInteger64(image.element) &&
                             (texture.formatless || texture.format == ir::TexelFormat::bgra8unorm);
  if (inst.op == Op::ImageStore) {
    if (has_no_format) code.out.Require(spv::Capability::StorageImageWriteWithoutFormat);
    const uint32_t texel =
        code.Bitcast(code.Id(operands.texel), code.module.TypeOf(operands.texel), VectorOf(image.element, 4));
    code.Add(spv::Op::OpImageWrite, {handle, coordinates, texel});
    PushImageOperands(code, operands, texture);
    return 0;
  }
  if (has_no_format) code.out.Require(spv::Capability::StorageImageReadWithoutFormat);
  if (inst.op == Op::ImageQueryLevel) code.out.Require(spv::Capability::ImageQuery);
  spv::Op op = texture.is_storage() || texture.dim == ir::Dim::kSubpass ? spv::Op::OpImageRead : spv::Op::OpImageFetch;
  if (operands.sampler) op = LookupOpcode(inst.op, operands);
  const TypeId type = IsInteger(inst.type) ? WithScalar(inst.type, image.element) : inst.type;
  const uint32_t id = code.Result(op, type, {handle, coordinates});
  if (operands.reference) code.Push(code.Id(operands.reference));
  if (operands.component) code.Push(code.Id(operands.component));
  PushImageOperands(code, operands, texture);
  return code.Bitcast(id, type, inst.type);
}

Memory::Pointer EmitTexelPointer(Code& code, Memory& memory, const ir::Inst& inst) {
  const ImageOperands operands = ImageOperandsOf(code.module, inst);
  const TypeId texel = code.module.types[code.module.TypeOf(operands.image)].element;
  const uint32_t type =
      code.declarations.UniqueType(spv::Op::OpTypePointer, {spv::StorageClass::Image, code.declarations.Type(texel)});
  const Memory::Pointer image = memory.Address(operands.image);
  const uint32_t id = code.Result(
      spv::Op::OpImageTexelPointer, type,
      {image.id, JoinedCoordinates(code, operands), operands.sample ? code.Id(operands.sample) : code.U32(0)});
  if (image.is_divergent) code.out.Decorate(id, spv::Decoration::NonUniform);
  return {id, texel, ir::Space::kStorage, Layout::kPlain};
}

}  // namespace tincture::spirv::writer
