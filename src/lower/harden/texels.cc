// Keeps accesses to textures in bounds.
//
// Before: a coordinate, layer, level or sample may not exist.
// After:  such a texel reads as zero and is not written, and the size of such a level is that of the last one.
#include <utility>

#include "ir/image.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::Builder;
using ir::kU32;
using ir::Op;
using ir::ValueId;

bool IsFirstLevel(const ir::Module& module, ValueId level) { return module.ScalarBits(level) == 0U; }

// Gives whether a texel exists. It leaves the operands unsigned, with any offset added in, and if `clamps` in range.
ValueId CheckTexel(Builder& b, ir::ImageOperands& texel, bool clamps) {
  const ir::Texture texture = b.module().types[b.TypeOf(texel.image)].texture;
  ValueId exists;
  const auto check = [&](ValueId& operand, ValueId size) {
    operand = b.Convert(operand, kU32);
    ValueId fits = b.Emit(Op::Less, {operand, size});
    if (IsVector(b.TypeOf(fits))) fits = b.Emit(Op::All, {fits});
    exists = exists ? b.Emit(Op::And, {exists, fits}) : fits;
    if (clamps) operand = ClampBelow(b, operand, size);
  };
  if (texel.offset) {
    texel.coordinates =
        b.Emit(Op::Add, {b.Convert(texel.coordinates, kU32), b.Convert(std::exchange(texel.offset, {}), kU32)});
  }
  if (texel.layer) {
    ValueId layers = texture.arrayed ? b.Emit(Op::TextureNumLayers, kU32, {texel.image}) : b.U32(1);
    if (texture.dim == ir::Dim::kCube) layers = b.Emit(Op::Mul, {layers, b.U32(6)});
    check(texel.layer, layers);
  }
  if (texel.sample) check(texel.sample, b.Emit(Op::TextureNumSamples, kU32, {texel.image}));
  ir::ValueList query = {texel.image};
  if (texel.level && !IsFirstLevel(b.module(), texel.level)) {
    check(texel.level, b.Emit(Op::TextureNumLevels, kU32, {texel.image}));
    query.push_back(texel.level);
  }
  check(texel.coordinates, b.Emit(Op::TextureDimensions, VectorOf(kU32, AxisCount(texture)), query));
  return exists;
}

// For a TextureLoad or TextureStore, whose operands are known by their positions.
ValueId CheckTextureAccess(Builder& b, ValueId access) {
  ir::Module& module = b.module();
  const ir::Texture texture = module.types[module.TypeOf(module.Arg(access, 0))].texture;
  ir::ImageOperands texel;
  absl::InlinedVector<ValueId*, 4> operands = {&texel.image, &texel.coordinates};
  if (texture.arrayed) operands.push_back(&texel.layer);
  if (!texture.is_storage()) operands.push_back(texture.multisampled ? &texel.sample : &texel.level);
  for (uint32_t i = 0; i < operands.size(); ++i) *operands[i] = module.Arg(access, i);
  const ValueId exists = CheckTexel(b, texel, module[access].op == Op::TextureLoad);
  for (uint32_t i = 0; i < operands.size(); ++i) SetOperand(module, access, i, *operands[i]);
  return exists;
}

ValueId CheckImageAccess(Builder& b, ValueId access) {
  ir::ImageOperands texel = ImageOperandsOf(b.module(), b.module()[access]);
  const bool is_load = b.module()[access].op == Op::ImageLoad;
  const ValueId exists = CheckTexel(b, texel, is_load);
  if (is_load) SetImageOperands(b.module(), access, texel);
  return exists;
}

ValueId GuardTexel(Builder& b, ValueId value) {
  ir::Module& module = b.module();
  const ir::Inst inst = module[value];
  if (inst.op == Op::TextureStore) return KeepIf(b, value, CheckTextureAccess(b, value));
  if (inst.op == Op::ImageStore) return KeepIf(b, value, CheckImageAccess(b, value));
  if (IsAtomic(inst.op) && module[module.Arg(inst, 0)].op == Op::TexelPointer) {
    // An exchange that is skipped claims success, or a loop that retries it would never end.
    const ValueId otherwise = inst.op == Op::AtomicCompareExchange ? module.Arg(inst, 1) : ValueId{};
    return KeepIf(b, value, CheckImageAccess(b, module.Arg(inst, 0)), otherwise);
  }
  // An input attachment is read at the fragment's own place.
  const bool is_image_load =
      inst.op == Op::ImageLoad && module.types[module.TypeOf(module.Arg(inst, 0))].texture.dim != ir::Dim::kSubpass;
  if (inst.op == Op::TextureLoad || is_image_load) {
    const ValueId exists = is_image_load ? CheckImageAccess(b, value) : CheckTextureAccess(b, value);
    b.Keep(value);
    return b.Emit(Op::Select, {b.Zero(inst.type), value, exists});
  }
  if (inst.op == Op::TextureDimensions && inst.arg_count == 2 && !IsFirstLevel(module, inst.second())) {
    SetOperand(module, value, 1, ClampBelow(b, inst.second(), b.Emit(Op::TextureNumLevels, kU32, {inst.first()})));
  }
  return value;
}

}  // namespace
}  // namespace harden

void GuardTexels(ir::Module& module, const Options& options) {
  using ir::Op;
  if (!options.robustness || !module.MayHave(Op::TextureLoad, Op::TextureStore, Op::TextureDimensions, Op::ImageLoad,
                                             Op::ImageStore, Op::TexelPointer))
    return;
  Rewrite(module, harden::GuardTexel);
}

}  // namespace tincture::lower
