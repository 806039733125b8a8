// Implements lower/resources/texels/array.h.
#include "lower/resources/texels/array.h"

#include "ir/memory_order.h"
#include "ir/part_store.h"
#include "lower/resources/globals.h"
#include "polyfill/texel_formats.h"

namespace tincture::lower {

using ir::Op;
using ir::ValueId;

void RetypeAsBuffer(ir::Module& module, ValueId image, ir::TypeId type) {
  const bool is_written = TextureOf(module, image).access != ir::Access::kRead;
  module.GlobalOf(image).access = is_written ? ir::Access::kReadWrite : ir::Access::kRead;
  module[image].space = ir::Space::kStorage;
  module[image].type = type;
}

void OrderBuffersAsImages(ir::Module& module) {
  for (ir::Inst& inst : module.insts) {
    ir::MemoryOrder order = ir::MemoryOrder::Unpack(inst.imm);
    if (!HasMemoryOrder(inst.op) || (order.memory & ir::kFenceTexture) == 0) continue;
    order.memory |= ir::kFenceStorage;
    inst.imm = order.Pack();
  }
}

ir::TypeId TexelArray::TypeFor(ir::Types& types, ir::TexelFormat format) {
  return types.Array(polyfill::StoredTexelType(format), 0);
}

TexelArray::TexelArray(ir::Builder& builder, ValueId array) : b_(builder), array_(array) {
  const ir::Global& global = b_.module().GlobalOf(b_.module().Root(array));
  format_ = global.origin.texel_format;
  access_flags_ = (global.coherent ? ir::kCoherent : 0) | (global.is_volatile ? ir::kVolatile : 0);
  if (global.coherent) b_.module().contents.Add(ir::Feature::kCoherentAccess);
}

TexelArray::Position TexelArray::Locate(ValueId index) {
  const uint32_t bytes = Info(format_).bytes;
  if (bytes >= 4) return {Pointer(index), {}};
  const ValueId texel = b_.Convert(index, ir::kU32);
  const ValueId per_word = b_.U32(4 / bytes);
  return {Pointer(b_.Emit(Op::Div, {texel, per_word})),
          b_.Emit(Op::Mul, {b_.Emit(Op::Rem, {texel, per_word}), b_.U32(8 * bytes)})};
}

ValueId TexelArray::Load(ValueId index) {
  const auto [pointer, shift] = Locate(index);
  const ValueId stored = b_.Load(pointer, access_flags_);
  return shift ? b_.Emit(Op::ShiftRight, {stored, shift}) : stored;
}

// Texels that share a word are written with atomics, so that neighbours do not race.
void TexelArray::Store(ValueId index, ValueId texel) {
  const ValueId stored = polyfill::PackTexel(b_, format_, texel);
  const auto [pointer, shift] = Locate(index);
  if (!shift) return b_.Store(pointer, stored, access_flags_);
  const ValueId mask = b_.Emit(Op::ShiftLeft, {b_.U32((1U << (8U * Info(format_).bytes)) - 1), shift});
  const ValueId kept = b_.Emit(Op::Complement, {mask});
  EmitPartStore(b_, pointer, kept, b_.Emit(Op::And, {b_.Emit(Op::ShiftLeft, {stored, shift}), mask}));
}

}  // namespace tincture::lower
