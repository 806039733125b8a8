// Draws each point of a linked pipeline as a quad, since WebGPU's points are one pixel.
// Before: the built-ins are Vulkan's, and clip-space y has not been flipped.
// After:  with LinkOptions::points_as_quads, an instance is a point and its four vertices are the corners of a triangle
//         strip. There is no point size or point coordinate. Two overrides give the size of the viewport.
#include <utility>

#include "ir/entry_edits.h"
#include "lower/interface/stand_ins.h"
#include "lower/link/passes.h"
#include "lower/link/stage_editor.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

constexpr ir::TypeId kVec2f = ir::VectorOf(ir::kF32, 2);

// (0, 0) at the top left of the framebuffer and (1, 1) at the bottom right, as gl_PointCoord is.
ValueId CornerOf(ir::Builder& b, ValueId vertex_index) {
  const ValueId index = b.Load(vertex_index);
  const ValueId bits = b.Construct(ir::VectorOf(ir::kU32, 2),
                                   {b.Emit(Op::And, {index, b.U32(1)}), b.Emit(Op::ShiftRight, {index, b.U32(1)})});
  return b.Named(b.Convert(bits, ir::kF32), "corner");
}

void WidenPoints(ir::Module& module, ir::EntryPoint& vertex, bool wants_coordinate, const Options& options,
                 Diagnostics& diagnostics) {
  StageEditor stage(module, vertex);
  const ValueId point_index = stage.TakeBuiltin(Builtin::kVertexIndex, ir::Space::kInput);
  const ValueId first_instance = stage.TakeBuiltin(Builtin::kInstanceIndex, ir::Space::kInput);
  const ValueId size = stage.TakeBuiltin(Builtin::kPointSize, ir::Space::kOutput);
  const ValueId corner_index = stage.NeedBuiltin(Builtin::kVertexIndex, ir::Space::kInput);
  const ValueId position = stage.NeedBuiltin(Builtin::kPosition, ir::Space::kOutput);
  // The draw has one instance of the points, whose index is therefore that of the first.
  for (const auto& [variable, builtin] :
       {std::pair(point_index, Builtin::kInstanceIndex), {first_instance, Builtin::kBaseInstance}}) {
    if (!variable || !module.GlobalOf(variable).may_be_used) continue;
    stage.AtEntry([to = variable, from = stage.NeedBuiltin(builtin, ir::Space::kInput)](ir::Builder& b) {
      b.Store(to, b.Convert(b.Load(from), b.TypeOf(to)));
    });
  }

  ir::Io io;
  io.location = kPointCoordLocation;
  const ValueId coordinate = wants_coordinate ? stage.AddOutput(kVec2f, module.AddName("point_coord"), io) : ValueId{};
  ir::Builder builder(module);
  const ValueId width = ValueOf(kViewportWidth, ir::kF32, builder, options, diagnostics);
  const ValueId height = ValueOf(kViewportHeight, ir::kF32, builder, options, diagnostics);
  const bool flips_y = options.flip_y;
  stage.AtExits([=](ir::Builder& b) {
    const ValueId corner = CornerOf(b, corner_index);
    if (coordinate) b.Store(coordinate, corner);
    const ValueId one = b.Number(ir::kF32, 1);
    const ValueId pixels = size ? b.Emit(Op::Max, {b.Load(size), one}) : one;
    const ValueId centre = b.Load(position);
    // The viewport is 2 wide in clip space, where y points up unless it is yet to be flipped.
    const ValueId side = b.Emit(Op::Sub, {b.Emit(Op::Add, {corner, corner}), b.Number(kVec2f, 1)});
    const ValueId viewport = b.Construct(kVec2f, {width, flips_y ? height : b.Emit(Op::Negate, {height})});
    const ValueId offset =
        b.Emit(Op::Scale, {b.Emit(Op::Div, {side, viewport}), b.Emit(Op::Mul, {pixels, b.Part(centre, 3)})});
    b.Store(position,
            b.Construct(b.TypeOf(centre), {b.Emit(Op::Add, {b.Slice(centre, 0, 2), offset}), b.Slice(centre, 2, 2)}));
  });
  stage.Finish();
}

// Returns whether it reads the point coordinate.
bool ShadeQuadsAsPoints(ir::Module& module, ir::EntryPoint& fragment, Diagnostics& diagnostics) {
  // Interpolating between equal values may round.
  for (const ValueId input : AtLocations(module, fragment.inputs)) {
    ir::Io& io = module.GlobalOf(input).io;
    if (io.sampling != ir::Sampling::kSample && !module.MayHave(Op::InterpolateAt)) {
      io.interpolation = ir::Interpolation::kFlat;
      io.sampling = ir::Sampling::kCenter;
    }
  }
  const ValueId primitive = ir::FindBuiltin(module, fragment.inputs, Builtin::kPrimitiveIndex);
  if (primitive && module.GlobalOf(primitive).may_be_used) {
    diagnostics.Mismatch(module[primitive].source, {"a point that is drawn as a quad has no primitive index"},
                         {"pass the vertex index as a varying"});
  }
  StageEditor stage(module, fragment);
  if (const ValueId faces_front = stage.TakeBuiltin(Builtin::kFrontFacing, ir::Space::kInput)) {
    stage.AtEntry([=](ir::Builder& b) { b.Store(faces_front, b.Bool(true)); });
  }
  const ValueId coordinate = ir::FindBuiltin(module, fragment.inputs, Builtin::kPointCoord);
  if (coordinate) {
    module.GlobalOf(coordinate).io = {};
    module.GlobalOf(coordinate).io.location = kPointCoordLocation;
  }
  stage.Finish();
  return static_cast<bool>(coordinate);
}

}  // namespace

void DrawPointsAsQuads(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  ir::EntryPoint* const vertex = LinkedStage(module, ir::Stage::kVertex);
  if (vertex == nullptr || !options.link.points_as_quads) return;
  ir::EntryPoint* const fragment = LinkedStage(module, ir::Stage::kFragment);
  const bool wants_coordinate = fragment != nullptr && ShadeQuadsAsPoints(module, *fragment, diagnostics);
  WidenPoints(module, *vertex, wants_coordinate, options, diagnostics);
}

}  // namespace tincture::lower
