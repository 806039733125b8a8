// Implements polyfill/level_of_detail.h.
#include "polyfill/level_of_detail.h"

namespace tincture::polyfill {
namespace {

using ir::Builder;
using ir::kF32;
using ir::Op;
using ir::ValueId;
using ir::VectorOf;

// How far a change of direction moves on a cube's face, whose side is one.
ValueId OnCubeFace(Builder& b, ValueId given_direction, ValueId given_change) {
  const auto build = [&] {
    const ValueId direction = b.Param(VectorOf(kF32, 3), "direction");
    const ValueId change = b.Param(VectorOf(kF32, 3), "change");
    const auto along = [&](uint32_t axis) {
      return b.Construct(VectorOf(kF32, 2), {b.Part(direction, axis), b.Part(change, axis)});
    };
    ValueId major = along(0);
    for (uint32_t axis = 1; axis < 3; ++axis) {
      const ValueId longer =
          b.Emit(Op::GreaterEqual, {b.Emit(Op::Abs, {b.Part(direction, axis)}), b.Emit(Op::Abs, {b.Part(major, 0)})});
      major = b.Named(b.Emit(Op::Select, {major, along(axis), longer}), "major");
    }
    const ValueId outward = b.Emit(Op::Scale, {direction, b.Emit(Op::Div, {b.Part(major, 1), b.Part(major, 0)})});
    return b.Emit(Op::Scale, {b.Emit(Op::Sub, {change, outward}),
                              b.Emit(Op::Div, {b.Number(kF32, 0.5), b.Emit(Op::Abs, {b.Part(major, 0)})})});
  };
  return b.Call(b.Helper("tint_on_cube_face", 0, build), {given_direction, given_change});
}

}  // namespace

ValueId LevelOfDetail(Builder& b, ValueId size, ValueId dx, ValueId dy, ValueId direction) {
  if (direction) size = b.Splat(b.Part(size, 0), 3);
  const auto texels = [&](ValueId change) {
    return b.Emit(Op::Length, {b.Emit(Op::Mul, {direction ? OnCubeFace(b, direction, change) : change, size})});
  };
  const ValueId scale = b.Emit(Op::Max, {texels(dx), texels(dy)});
  // WGSL promises nothing for the logarithm of zero.
  return b.Emit(Op::Log2, {b.Emit(Op::Max, {scale, b.Number(kF32, 1e-30)})});
}

}  // namespace tincture::polyfill
