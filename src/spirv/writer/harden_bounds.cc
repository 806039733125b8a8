// Keeps accesses in bounds. An index is clamped, so a negative one picks the last element. A texel that does not
// exist reads as zero, and is not written.
#include <algorithm>

#include "spirv/writer/harden.h"

namespace tincture::spirv::writer {
namespace {

using ir::Builder;
using ir::kU32;
using ir::Op;
using ir::ValueId;

// `size` is at least one: WebGPU binds no empty array or texture.
ValueId ClampBelow(Builder& b, ValueId index, ValueId size) {
  return b.Emit(Op::Min, {b.Convert(index, kU32), b.Emit(Op::Sub, {size, b.Bits(b.TypeOf(size), 1)})});
}

bool IsZero(const ir::Inst& inst) { return inst.op == Op::Constant && inst.imm == 0; }

// Checks the operands that pick a texel, one by one.
class TexelCheck {
 public:
  TexelCheck(Builder& b, ValueId access) : b_(b), access_(access) {}

  // Gives whether all of them are in range. For a load, also clamps them.
  ValueId Run() {
    const ir::Module& module = b_.module();
    const ValueId handle = module.Arg(access_, 0);
    const ir::Texture texture = module.types[module.TypeOf(handle)].texture;
    const ir::TypeId size_type = WithScalar(module.TypeOf(module.Arg(access_, 1)), kU32);
    const uint32_t last = texture.arrayed ? 3 : 2;
    if (texture.arrayed) Check(2, b_.Emit(Op::TextureNumLayers, kU32, {handle}));
    if (texture.multisampled) Check(last, b_.Emit(Op::TextureNumSamples, kU32, {handle}));
    if (texture.multisampled || texture.is_storage() || IsZero(module[module.Arg(access_, last)])) {
      Check(1, b_.Emit(Op::TextureDimensions, size_type, {handle}));
    } else {
      Check(last, b_.Emit(Op::TextureNumLevels, kU32, {handle}));
      Check(1, b_.Emit(Op::TextureDimensions, size_type, {handle, module.Arg(access_, last)}));
    }
    return in_bounds_;
  }

 private:
  void Check(uint32_t operand, ValueId size) {
    ir::Module& module = b_.module();
    const ValueId index = b_.Convert(module.Arg(access_, operand), kU32);
    ValueId fits = b_.Emit(Op::Less, {index, size});
    if (IsVector(b_.TypeOf(fits))) fits = b_.Emit(Op::All, {fits});
    in_bounds_ = in_bounds_ ? b_.Emit(Op::And, {in_bounds_, fits}) : fits;
    if (module[access_].op != Op::TextureLoad) return;
    const ValueId clamped = ClampBelow(b_, index, size);
    module.Args(module[access_])[operand] = clamped;
  }

  Builder& b_;
  ValueId access_;
  ValueId in_bounds_;
};

}  // namespace

void ClampIndex(Builder& b, ValueId value, bool robustness) {
  ir::Module& module = b.module();
  const ValueId base = module.Arg(value, 0);
  const ir::Type type = module.types[module.TypeOf(base)];
  ValueId index = module.Arg(value, 1);
  const ir::Inst step = module[index];
  if (step.op == Op::Constant && (type.count != 0 || step.imm == 0)) {
    if (step.imm < std::max(type.count, 1U)) return;
    index = b.U32(type.count - 1);
  } else if (!robustness) {
    // No element has a negative index, and validators reject a constant one.
    if (step.op != Op::Constant || step.imm <= INT32_MAX) return;
    index = b.U32(0);
  } else if (type.count != 0) {
    index = b.Emit(Op::Min, {b.Convert(index, kU32), b.U32(type.count - 1)});
  } else {
    index = ClampBelow(b, index, type.length ? b.Convert(type.length, kU32) : b.Emit(Op::ArrayLength, kU32, {base}));
  }
  module.Args(module[value])[1] = index;
}

ValueId IndexThroughMemory(Builder& b, ValueId value, NumberMap& tables) {
  ir::Module& module = b.module();
  const ValueId base = module.Arg(value, 0);
  const ValueId index = module.Arg(value, 1);
  const ir::Inst whole = module[base];
  if (whole.space != ir::Space::kValue || IsVector(whole.type) || module[index].op == Op::Constant) return value;
  if (!IsConstant(whole.op)) {
    const ValueId copy = b.Local(whole.type, whole.name);
    b.Store(copy, base);
    return b.Load(b.Index(copy, index));
  }
  uint32_t& table = tables[base.index];
  if (table == 0) {
    table = b.AddGlobal(ir::Space::kPrivate, whole.type, whole.name).index;
    module.GlobalOf(ValueId{table}).initializer = base;
  }
  return b.Load(b.Index(ValueId{table}, index));
}

ValueId GuardTextureLoad(Builder& b, ValueId value) {
  const ValueId in_bounds = TexelCheck(b, value).Run();
  b.Keep(value);
  return b.Emit(Op::Select, {b.Zero(b.TypeOf(value)), value, in_bounds});
}

ValueId GuardTextureDimensions(Builder& b, ValueId value) {
  ir::Module& module = b.module();
  if (module[value].arg_count == 1 || IsZero(module[module.Arg(value, 1)])) return value;
  const ValueId levels = b.Emit(Op::TextureNumLevels, kU32, {module.Arg(value, 0)});
  const ValueId level = ClampBelow(b, module.Arg(value, 1), levels);
  module.Args(module[value])[1] = level;
  return value;
}

ValueId IsTexelInBounds(Builder& b, ValueId store) { return TexelCheck(b, store).Run(); }

}  // namespace tincture::spirv::writer
