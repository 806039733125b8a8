// Makes the quads of a subgroup those that a compute shader's derivative group promises: 2 by 2 squares of local ids,
// or runs of four local indices.
//
// Before: an entry point with a derivative group may tell which invocations are in its subgroup or its quad.
// After:  its local and global ids and its local index are private variables, by which each quad of lanes is a group.
//
// WebGPU lays invocations out in subgroups as it likes, but a shader cannot tell which invocation has which id. So each
// quad draws a number from a counter, and takes the ids of the group with that number.
#include <algorithm>
#include <array>

#include "base/device.h"
#include "ir/analysis/reach.h"
#include "ir/entry_edits.h"
#include "lower/interface/variables.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::kU32;
using ir::Op;
using ir::ValueId;

// The low half of the counter numbers the quads. The high half counts the invocations that are in no run of four.
constexpr uint32_t kMisfit = 1 << 16;

// Where an invocation is in its workgroup. The rows of all layers count as one run.
struct Seat {
  ValueId column;
  ValueId row;
};

ValueId MultiplyAdd(ir::Builder& b, ValueId x, ValueId y, ValueId z) {
  return b.Emit(Op::Add, {b.Emit(Op::Mul, {x, y}), z});
}

ValueId FirstOfQuad(ir::Builder& b, ValueId value) { return b.Emit(Op::QuadBroadcast, kU32, {value, b.U32(0)}); }

// The height is even, so no square lies in two layers.
Seat SeatInSquare(ir::Builder& b, ValueId counter, ValueId corner, ValueId width) {
  const ValueId is_first = b.Convert(b.Emit(Op::Equal, {corner, b.U32(0)}), kU32);
  const ValueId quad = b.Named(FirstOfQuad(b, b.Emit(Op::AtomicAdd, kU32, {counter, is_first})), "quad");
  const ValueId two = b.U32(2);
  const ValueId quads_in_row = b.Emit(Op::Div, {width, two});
  const auto along = [&](Op split) {
    const ValueId square = b.Emit(split, {quad, quads_in_row});
    return MultiplyAdd(b, square, two, b.Emit(split, {corner, two}));
  };
  return {along(Op::Rem), b.Named(along(Op::Div), "row")};
}

// Most devices give runs of four anyway. Their order then stays, since shaders lean on it though nothing promises it.
Seat SeatInRun(ir::Builder& b, ValueId counter, ValueId corner, ValueId width) {
  const ValueId given = b.Load(BuiltinInput(b, Builtin::kLocalInvocationIndex));
  const ValueId fitting = b.Emit(Op::Or, {b.Emit(Op::And, {FirstOfQuad(b, given), b.U32(~3U)}), corner});
  const ValueId is_misfit = b.Convert(b.Emit(Op::NotEqual, {given, fitting}), kU32);
  const ValueId is_first = b.Convert(b.Emit(Op::Equal, {corner, b.U32(0)}), kU32);
  const ValueId drawn = b.Emit(Op::AtomicAdd, kU32, {counter, MultiplyAdd(b, is_misfit, b.U32(kMisfit), is_first)});
  const ValueId quad = b.Named(b.Emit(Op::And, {FirstOfQuad(b, drawn), b.U32(kMisfit - 1)}), "quad");
  b.Emit(Op::WorkgroupBarrier, {}, {});
  const ValueId all_fit = b.Emit(Op::Less, {b.Emit(Op::AtomicLoad, kU32, {counter}), b.U32(kMisfit)});
  const ValueId index = b.Named(b.Emit(Op::Select, {MultiplyAdd(b, quad, b.U32(4), corner), given, all_fit}), "index");
  return {b.Emit(Op::Rem, {index, width}), b.Named(b.Emit(Op::Div, {index, width}), "row")};
}

void StoreQuadIds(ir::Builder& b, const ir::EntryPoint& entry_point, ir::Values inputs, const PrivateTwins& twins) {
  // Workgroup memory starts as zero.
  const ValueId counter = b.AddGlobal(ir::Space::kWorkgroup, kU32, b.module().AddName("tint_quad_count"));
  const ValueId lane = b.Load(BuiltinInput(b, Builtin::kSubgroupInvocationId));
  const ValueId corner = b.Named(b.Emit(Op::And, {lane, b.U32(3)}), "corner");
  std::array<ValueId, 3> size;
  for (size_t axis = 0; axis < size.size(); ++axis) size[axis] = b.Convert(entry_point.workgroup_size[axis], kU32);
  const bool has_squares = entry_point.Find(ir::ModeKind::kDerivativeGroupQuads) != nullptr;
  const auto [x, row] = (has_squares ? SeatInSquare : SeatInRun)(b, counter, corner, size[0]);
  const ir::TypeId type = ir::VectorOf(kU32, 3);
  const ValueId id = b.Construct(type, {x, b.Emit(Op::Rem, {row, size[1]}), b.Emit(Op::Div, {row, size[1]})});
  for (const ValueId input : inputs) {
    const Builtin builtin = b.module().GlobalOf(input).io.builtin;
    ValueId value = builtin == Builtin::kLocalInvocationIndex ? MultiplyAdd(b, row, size[0], x) : id;
    if (builtin == Builtin::kGlobalInvocationId) {
      const ValueId group = b.Load(BuiltinInput(b, Builtin::kWorkgroupId));
      value = MultiplyAdd(b, group, b.Construct(type, size), id);
    }
    b.Store(twins.Of(input), b.Convert(value, ir::ScalarOf(b.TypeOf(input))));
  }
}

// Even a vote does: a shader may take derivatives under its result, since a subgroup holds whole groups.
bool SeesLanes(const ir::Module& module, const ir::Inst& inst) {
  if (inst.op != Op::Load || module[inst.first()].op != Op::Global) return Info(inst.op).effect == ir::Effect::Subgroup;
  const Builtin builtin = module.GlobalOf(inst.first()).io.builtin;
  return builtin == Builtin::kSubgroupInvocationId || builtin == Builtin::kSubgroupId;
}

}  // namespace

void NumberInvocationsByQuads(ir::Module& module, const Options& options) {
  if (std::ranges::none_of(module.entry_points, &ir::EntryPoint::HasDerivativeGroup)) return;
  const Table<ir::FunctionId, bool> sees_lanes =
      FindFunctionsWith(module, [&](const ir::Inst& inst) { return SeesLanes(module, inst); });
  const auto needs_numbers = [&](const ir::EntryPoint& each) {
    return each.HasDerivativeGroup() && sees_lanes[each.function];
  };
  if (std::ranges::none_of(module.entry_points, needs_numbers)) return;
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
    const bool renumbers = needs_numbers(entry_point);
    AtEntry(b, entry_point, [&] {
      if (renumbers) return StoreQuadIds(b, entry_point, own, twins);
      for (const ValueId input : own) b.Store(twins.Of(input), b.Load(input));
    });
  }
}

}  // namespace tincture::lower
