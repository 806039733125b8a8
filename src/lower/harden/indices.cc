// Keeps every index inside its array, matrix or vector.
//
// Before: an index may be anything.
// After:  it is provably in range, or clamped, so that a negative one picks the last element. Without `robustness` only
//         constants are, for the output to be valid.
#include <algorithm>
#include <optional>

#include "ir/analysis/effects.h"
#include "ir/analysis/ranges.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"
#include "lower/resources/choices.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::kU32;
using ir::Op;
using ir::ValueId;

class IndexClamper {
 public:
  IndexClamper(ir::Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), options_(options), diagnostics_(diagnostics), ranges_(module) {}

  // The index that an Index should have.
  ValueId Clamp(ir::Builder& b, ValueId value) {
    const ValueId base = module_[value].first();
    const ValueId index = module_[value].second();
    const ir::Type type = module_.types[module_.TypeOf(base)];
    const ir::Range range = ranges_.OfLastOperand(value);
    const bool is_constant = module_[index].op == Op::Constant;
    if (range.IsWithin(0, std::max(type.count, 1U) - 1)) return index;
    if (is_constant && type.count != 0) return b.U32(type.count - 1);
    // No element has a negative index, and validators reject a constant one.
    if (!options_.robustness) return is_constant && !range.IsWithin(0, INT32_MAX) ? b.U32(0) : index;
    if (type.count != 0) return b.Emit(Op::Min, {b.Convert(index, kU32), b.U32(type.count - 1)});
    if (type.length) return ClampBelow(b, index, b.Convert(type.length, kU32));
    if (module_[base].op == Op::Global && module_.GlobalOf(base).is_resource_array)
      return ClampResource(b, base, index);
    ValueId length = b.Emit(Op::ArrayLength, kU32, {base});
    // WebGPU binds no empty array, but Vulkan may.
    if (options_.spirv_interface == SpirvInterface::kNative) length = b.Emit(Op::Max, {length, b.U32(1)});
    return ClampBelow(b, index, length);
  }

 private:
  // A shader cannot ask how many descriptors an unsized array has.
  ValueId ClampResource(ir::Builder& b, ValueId array, ValueId index) {
    if (!choices_) choices_.emplace(module_, options_);
    const uint32_t length = choices_->For(array).array_length;
    // An index that is computed needs a device feature.
    if (length != 0 && module_[index].op == Op::Constant) return b.U32(std::min(module_[index].imm, length - 1));
    if (length != 0) return b.Emit(Op::Min, {b.Convert(index, kU32), b.U32(length - 1)});
    const Slot slot = module_.GlobalOf(array).slot;
    diagnostics_.BadOption(
        b.source(),
        {"an index into ", QuotedName(module_, module_[array].name), " cannot be checked, as the array has no length"},
        {"give one with --array-length ", slot.group, ":", slot.binding,
         "=N, or trust the shader with --disable-robustness"});
    return index;
  }

  ir::Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  ir::Ranges ranges_;
  std::optional<ResourceChoices> choices_;
};

}  // namespace
}  // namespace harden

void ClampIndices(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const auto is_in_doubt = [&](const ir::Inst& inst) {
    return inst.op == ir::Op::Index && ConstantPart(module, inst) == ir::kUnknownPart;
  };
  if (!module.MayHave(ir::Op::Index) || std::ranges::none_of(module.insts, is_in_doubt)) return;
  harden::IndexClamper clamper(module, options, diagnostics);
  Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    if (module[value].op == ir::Op::Index) harden::SetOperand(module, value, 1, clamper.Clamp(b, value));
    return value;
  });
}

}  // namespace tincture::lower
