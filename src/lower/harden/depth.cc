// Keeps a fragment's depth inside the viewport's range, as WebGPU does. Vulkan leaves a depth outside [0, 1] undefined.
//
// Before: an entry point may write any depth.
// After:  it clamps that as it ends: between the two floats at `depth_range_offset` in the push constants, or else,
//         with WebGPU's interface, between 0 and 1. A native host may have enabled other depths, so it is left alone.
#include <algorithm>
#include <utility>
#include <vector>

#include "base/round_up.h"
#include "ir/analysis/reach.h"
#include "ir/entry_edits.h"
#include "ir/packing.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"
#include "lower/numbers/operation.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::Op;
using ir::ValueId;

// An entry point may use only one block of push constants, so the range joins the one that it has.
class DepthRange {
 public:
  DepthRange(ir::Module& module, uint32_t offset, Diagnostics& diagnostics)
      : module_(module),
        b_(module),
        offset_(offset),
        diagnostics_(diagnostics),
        named_(FindNamedValues(module)),
        old_types_(module.globals.size() + 1) {}

  // A struct whose last two members are the range.
  ValueId BlockOf(const ir::EntryPoint& entry) {
    for (const ValueId value : named_.From(entry.function)) {
      if (module_[value].space == ir::Space::kImmediate) return Widen(value);
    }
    if (!added_) {
      // Without kept memory, a struct starts at byte 0.
      const bool needs_start = offset_ != 0 && !KeepsMemory(module_);
      const ir::TypeId type = WithRange(std::vector<ir::Member>(needs_start ? 1 : 0, {{}, ir::kU32, 0}));
      added_ = b_.AddGlobal(ir::Space::kImmediate, type, module_.AddName("tint_depth_range"));
    }
    return added_;
  }

  // A struct has gained two members, and anything else has become the first member.
  void RedirectUses() {
    Rewrite(module_, [&](ir::Builder& b, ValueId value) {
      const ir::Inst inst = module_[value];
      const ValueId block = inst.arg_count == 0 ? ValueId{} : module_.Arg(inst, 0);
      if (module_[block].op != Op::Global) return value;
      const ir::Type old = module_.types[old_types_[ir::GlobalId{module_[block].imm}]];
      if (old.kind == ir::TypeKind::kStruct && inst.op == Op::Load) {
        return FromParts(b, inst.type, [&](uint32_t member) { return b.Load(b.Part(block, member)); });
      }
      if (old.kind != ir::TypeKind::kStruct && old.size != 0) SetOperand(module_, value, 0, b.Part(block, 0));
      return value;
    });
  }

 private:
  bool EndsInLateArray(ir::TypeId type) const {
    while (!module_.types.Members(type).empty()) type = module_.types.Members(type).back().type;
    return !!module_.types[type].length;
  }

  ValueId Widen(ValueId block) {
    ir::TypeId& old = old_types_[ir::GlobalId{module_[block].imm}];
    if (old) return block;
    old = module_.TypeOf(block);
    std::vector<ir::Member> members(module_.types.Members(old).begin(), module_.types.Members(old).end());
    if (members.empty()) members.push_back({{}, old, 0});
    const ir::Type& last = module_.types[members.back().type];
    // The layout rules leave the padding after an array, a matrix or a struct unused.
    const uint32_t align = IsScalarOrVector(members.back().type) ? 4 : std::max(last.align, 4U);
    const uint32_t end = RoundUp(members.back().offset + last.size, align);
    if (EndsInLateArray(members.back().type)) {
      diagnostics_.BadOption(module_[block].source,
                             {"the depth range may overlap the shader's push constants, which end in an array that a "
                              "specialization constant sizes"},
                             {"give that constant's value with --overrides"});
    } else if (offset_ < end) {
      diagnostics_.BadOption(module_[block].source,
                             {"the depth range at byte ", offset_, " overlaps the shader's push constants"},
                             {"put it after them, as with --depth-range-offset ", end});
    }
    offset_ = std::max(offset_, end);
    module_[block].type = WithRange(std::move(members));
    return block;
  }

  ir::TypeId WithRange(std::vector<ir::Member> members) {
    members.push_back({module_.AddName("min_depth"), ir::kF32, offset_});
    members.push_back({module_.AddName("max_depth"), ir::kF32, offset_ + 4});
    return module_.types.LaidOutStruct(module_.AddName("tint_immediates"), members, 0);
  }

  ir::Module& module_;
  ir::Builder b_;
  uint32_t offset_;
  Diagnostics& diagnostics_;
  ir::Reach<ValueId> named_;
  Table<ir::GlobalId, ir::TypeId> old_types_;  // Of the blocks that have gained the range.
  ValueId added_;
};

}  // namespace
}  // namespace harden

void ClampDepth(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  using ir::Op;
  using ir::ValueId;
  if (!options.depth_range_offset && options.spirv_interface == SpirvInterface::kNative) return;
  const auto depth_of = [&](const ir::EntryPoint& entry) {
    return FindBuiltin(module, entry.outputs, ir::Builtin::kFragDepth);
  };
  if (std::ranges::none_of(module.entry_points, [&](const ir::EntryPoint& entry) { return !!depth_of(entry); })) return;

  std::vector<ValueId> blocks(module.entry_points.size());
  if (options.depth_range_offset) {
    harden::DepthRange range(module, *options.depth_range_offset, diagnostics);
    for (size_t i = 0; i < blocks.size(); ++i) {
      if (depth_of(module.entry_points[i])) blocks[i] = range.BlockOf(module.entry_points[i]);
    }
    range.RedirectUses();
  }
  ir::Builder b(module);
  for (size_t i = 0; i < blocks.size(); ++i) {
    const ValueId depth = depth_of(module.entry_points[i]);
    const auto bound = [&](uint32_t end) {
      if (!blocks[i]) return b.Number(ir::kF32, end);
      return b.Load(b.Part(blocks[i], module.types[module.TypeOf(blocks[i])].count - 2 + end));
    };
    if (depth)
      AtExits(b, module.entry_points[i],
              [&] { b.Store(depth, b.Emit(Op::Clamp, {b.Load(depth), bound(0), bound(1)})); });
  }
}

}  // namespace tincture::lower
