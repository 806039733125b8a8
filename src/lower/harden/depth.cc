// Keeps a fragment's depth inside the viewport's range, as WebGPU does. Vulkan leaves a depth outside [0, 1] undefined.
//
// Before: an entry point may write any depth.
// After:  it clamps that as it ends: between the two floats at `depth_range_offset` in the push constants, or else,
// with
//         WebGPU's interface, between 0 and 1. A native host may have enabled other depths, so there it is left alone.
#include <algorithm>
#include <array>
#include <vector>

#include "ir/analysis/reach.h"
#include "ir/io.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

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
        is_widened_(module.globals.size()) {}

  // A struct whose last two members are the range.
  ValueId BlockOf(const ir::EntryPoint& entry) {
    for (const ValueId value : named_.From(entry.function)) {
      if (module_[value].space == ir::Space::kImmediate) return Widen(value);
    }
    if (!added_)
      added_ = b_.AddGlobal(ir::Space::kImmediate, WithRange(offset_ == 0 ? ir::TypeId{} : ir::kU32),
                            module_.AddName("tint_depth_range"));
    return added_;
  }

  // Lets the code that was there find its push constants in the first member.
  void RedirectUses() {
    Rewrite(module_, [&](ir::Builder& b, ValueId value) {
      if (module_[value].arg_count == 0) return value;
      const ValueId pointer = module_.Arg(value, 0);
      const bool is_widened = module_[pointer].op == Op::Global && is_widened_[ir::GlobalId{module_[pointer].imm}];
      if (is_widened) SetOperand(module_, value, 0, b.Part(pointer, 0));
      return value;
    });
  }

 private:
  ValueId Widen(ValueId block) {
    if (std::exchange(is_widened_[ir::GlobalId{module_[block].imm}], true)) return block;
    const ir::Type type = module_.types[module_.TypeOf(block)];
    const uint32_t end = RoundUp(type.size, std::max(type.align, 4U));
    if (offset_ < end) {
      diagnostics_.BadOption(module_[block].source,
                             {"the depth range at byte ", offset_, " overlaps the shader's push constants"},
                             {"put it after them, as with --depth-range-offset ", end});
      offset_ = end;
    }
    module_[block].type = WithRange(module_.TypeOf(block));
    return block;
  }

  ir::TypeId WithRange(ir::TypeId first) {
    const std::array<ir::Member, 3> members = {{{{}, first, 0},
                                                {module_.AddName("min_depth"), ir::kF32, offset_},
                                                {module_.AddName("max_depth"), ir::kF32, offset_ + 4}}};
    return module_.types.LaidOutStruct(module_.AddName("tint_immediates"), std::span(members).subspan(first ? 0 : 1),
                                       0);
  }

  ir::Module& module_;
  ir::Builder b_;
  uint32_t offset_;
  Diagnostics& diagnostics_;
  ir::Reach<ValueId> named_;
  Table<ir::GlobalId, bool> is_widened_;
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
