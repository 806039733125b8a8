// Makes the quads of a subgroup the 2 by 2 squares of local ids that a compute shader's derivative group promises.
// Before: an entry point with quad derivative groups may exchange values between lanes, and so within such squares.
// After:  its local and global ids and its local index are private variables, by which each quad of lanes is a square.
// WebGPU lays invocations out in subgroups as it likes, but a shader cannot tell which invocation has which id. So each
// quad draws a number from a counter, and takes the ids of the square with that number.
#include <algorithm>
#include <array>

#include "base/device.h"
#include "ir/entry_edits.h"
#include "lower/interface/variables.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::kU32;
using ir::Op;
using ir::ValueId;

bool HasSquareQuads(const ir::EntryPoint& entry_point) {
  return entry_point.Find(ir::ModeKind::kDerivativeGroupQuads) != nullptr;
}

// The number of the invocation's quad, and its place there. Workgroup memory starts as zero.
std::array<ValueId, 2> DrawQuad(ir::Builder& b) {
  const ValueId counter = b.AddGlobal(ir::Space::kWorkgroup, kU32, b.module().AddName("tint_quad_count"));
  const ValueId lane = b.Load(BuiltinInput(b, Builtin::kSubgroupInvocationId));
  const ValueId corner = b.Named(b.Emit(Op::And, {lane, b.U32(3)}), "corner");
  const ValueId is_first = b.Convert(b.Emit(Op::Equal, {corner, b.U32(0)}), kU32);
  const ValueId drawn = b.Emit(Op::AtomicAdd, kU32, {counter, is_first});
  return {b.Named(b.Emit(Op::QuadBroadcast, kU32, {drawn, b.U32(0)}), "quad"), corner};
}

void StoreSquareIds(ir::Builder& b, const ir::EntryPoint& entry_point, ir::Values inputs, const PrivateTwins& twins) {
  const auto [quad, corner] = DrawQuad(b);
  std::array<ValueId, 3> size;
  for (size_t axis = 0; axis < size.size(); ++axis) size[axis] = b.Convert(entry_point.workgroup_size[axis], kU32);
  const auto multiply_add = [&](ValueId x, ValueId y, ValueId z) {
    return b.Emit(Op::Add, {b.Emit(Op::Mul, {x, y}), z});
  };
  // The height is even, so the rows of all layers count as one run.
  const ValueId two = b.U32(2);
  const ValueId quads_in_row = b.Emit(Op::Div, {size[0], two});
  const ValueId quad_column = b.Emit(Op::Rem, {quad, quads_in_row});
  const ValueId x = multiply_add(quad_column, two, b.Emit(Op::Rem, {corner, two}));
  const ValueId quad_row = b.Emit(Op::Div, {quad, quads_in_row});
  const ValueId row = b.Named(multiply_add(quad_row, two, b.Emit(Op::Div, {corner, two})), "row");
  const ir::TypeId type = ir::VectorOf(kU32, 3);
  const ValueId id = b.Construct(type, {x, b.Emit(Op::Rem, {row, size[1]}), b.Emit(Op::Div, {row, size[1]})});
  for (const ValueId input : inputs) {
    const Builtin builtin = b.module().GlobalOf(input).io.builtin;
    ValueId value = builtin == Builtin::kLocalInvocationIndex ? multiply_add(row, size[0], x) : id;
    if (builtin == Builtin::kGlobalInvocationId) {
      const ValueId group = b.Load(BuiltinInput(b, Builtin::kWorkgroupId));
      value = multiply_add(group, b.Construct(type, size), id);
    }
    b.Store(twins.Of(input), b.Convert(value, ir::ScalarOf(b.TypeOf(input))));
  }
}

}  // namespace

void NumberInvocationsByQuads(ir::Module& module, const Options& options) {
  const bool names_lanes = module.MayHave(Op::QuadBroadcast, Op::QuadSwapX, Op::QuadSwapY, Op::QuadSwapDiagonal,
                                          Op::SubgroupShuffle, Op::SubgroupShuffleXor, Op::SubgroupShuffleUp,
                                          Op::SubgroupShuffleDown, Op::SubgroupRotate, Op::SubgroupScan);
  if (!names_lanes || std::ranges::none_of(module.entry_points, HasSquareQuads)) return;
  if (Device(options.target).Lacks(DeviceFeature::kSubgroups)) return;
  const ir::ValueList ids = ListedBuiltins(module, ir::Space::kInput, [](Builtin builtin) {
    return builtin == Builtin::kLocalInvocationId || builtin == Builtin::kLocalInvocationIndex ||
           builtin == Builtin::kGlobalInvocationId;
  });
  ir::Builder b(module);
  const PrivateTwins twins(b, ids);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    ir::ValueList own;
    for (const ValueId input : entry_point.inputs) {
      if (twins.Of(input) && module.GlobalOf(input).may_be_used) own.push_back(input);
    }
    if (own.empty()) continue;
    AtEntry(b, entry_point, [&] {
      if (HasSquareQuads(entry_point)) return StoreSquareIds(b, entry_point, own, twins);
      for (const ValueId input : own) b.Store(twins.Of(input), b.Load(input));
    });
  }
}

}  // namespace tincture::lower
