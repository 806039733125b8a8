// Splits arrays of buffers, images and samplers, which WGSL lacks.
// Before: a global may be an array of resources, sized or not.
// After:  each element that is used is a global. An access by a computed index is a switch over the elements, in which
//         an index out of range selects the last. One that needs derivatives, by an index that may not be uniform,
//         reads every element instead.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir/analysis/use_counts.h"
#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

// A computed index costs a case for each element, and no WebGPU device has nearly this many bindings in a stage.
constexpr uint32_t kMaxElements = 1024;
constexpr uint32_t kMaxPairs = 4096;
constexpr uint32_t kDefaultUnsizedLength = 8;
// Besides the lists in its origin, each element costs about as much memory as this many instructions.
constexpr uint32_t kInstructionsPerElement = 32;
constexpr uint32_t kLeastBudget = kMaxElements * kInstructionsPerElement;

uint32_t SettleLength(const ir::Module& module, ValueId array, uint32_t chosen, Diagnostics& diagnostics) {
  const uint32_t source = module[array].source;
  uint32_t length = module.types[module.TypeOf(array)].count;
  if (chosen != 0) length = length == 0 ? chosen : std::min(length, chosen);
  if (!module.GlobalOf(array).may_be_used) return length;
  if (length == 0) {
    diagnostics.Approximate(
        Approximation::kUnsizedArray, source,
        {"WebGPU has no unsized arrays of resources, and ", QuotedVariable(module, array), " is one"},
        {"give its length with --array-length ", OptionKey(module, array), "=N"});
    return kDefaultUnsizedLength;
  }
  if (length <= kMaxElements) return length;
  const std::string key = OptionKey(module, array);
  diagnostics.Unsupported(
      source,
      {"WebGPU has no arrays of more than ", kMaxElements, " resources, and ", QuotedVariable(module, array),
       " is one"},
      {"use fewer with --array-length ", key, "=N, or make textures layers with --texture-layers ", key});
  return 1;
}

class ArraySplitter {
 public:
  ArraySplitter(ir::Builder& builder, uint32_t max_instructions, Diagnostics& diagnostics)
      : b_(builder), module_(builder.module()), diagnostics_(diagnostics), max_instructions_(max_instructions) {
    if (module_.MayHave(ir::Feature::kWideAtomics)) uses_.emplace(module_);
  }

  ValueId Edit(ValueId value) {
    const ir::Inst inst = module_[value];
    // Each access rebuilds the steps that lead to it.
    if (inst.space != ir::Space::kValue) return SelectorOf(value) ? ValueId{} : value;
    const auto is_selected = [&](ValueId arg) { return static_cast<bool>(SelectorOf(arg)); };
    if (std::ranges::none_of(module_.Args(inst), is_selected)) return value;
    const ir::ValueList args = ir::CopyOf(module_.Args(inst));
    if (HasTooManyPairs(args) || IsExhausted()) return inst.type ? b_.Zero(inst.type) : ValueId{};
    // An atomic on 64 bits can be kept only if nothing takes its result, not even the choice among elements.
    const ValueId result = Expand(inst, args, uses_ && (*uses_)[value] == 0 ? ir::TypeId{} : inst.type);
    if (result) module_[result].name = inst.name;
    return result;
  }

  // One that no instruction uses stays for the reflection, as its first element.
  void Dissolve(ValueId array) {
    const ir::TypeId element = module_.types[module_.TypeOf(array)].element;
    module_[array].type = element;
    module_.GlobalOf(array).is_resource_array = false;
    if (elements_.Find(PairKey(array.index, kMaxElements)) != 0) Retire(module_.GlobalOf(array));
  }

 private:
  // The Index that picks the resource which a pointer or handle lies in, or "none" if that is in no array.
  ValueId SelectorOf(ValueId value) const {
    ValueId step;
    if (module_[value].space == ir::Space::kValue) return step;
    while (IsStep(module_[value].op) || module_[value].op == Op::TexelPointer) {
      step = std::exchange(value, module_.Arg(value, 0));
    }
    return module_[value].op == Op::Global && module_.GlobalOf(value).is_resource_array ? step : ValueId{};
  }
  ValueId ArrayOf(ValueId selector) const { return module_[selector].first(); }
  ValueId IndexOf(ValueId selector) const { return module_[selector].second(); }
  uint32_t LengthOf(ValueId selector) const { return module_.GlobalOf(ArrayOf(selector)).origin.array_length; }
  bool IsComputed(ValueId selector) const { return selector && module_[IndexOf(selector)].op != Op::Constant; }

  bool HasTooManyPairs(const ir::ValueList& args) {
    if (args.size() < 2) return false;
    const ValueId texture = SelectorOf(args[0]);
    const ValueId sampler = SelectorOf(args[1]);
    if (!IsComputed(texture) || !IsComputed(sampler) || IndexOf(texture) == IndexOf(sampler)) return false;
    if (LengthOf(texture) * LengthOf(sampler) <= kMaxPairs) return false;
    diagnostics_.Unsupported(
        b_.source(),
        {"WebGPU has no choice among more than ", kMaxPairs, " pairs of texture and sampler, as of ",
         QuotedVariable(module_, ArrayOf(texture)), " and ", QuotedVariable(module_, ArrayOf(sampler))},
        {"use fewer with --array-length ", OptionKey(module_, ArrayOf(sampler)), "=N"});
    return true;
  }

  bool IsExhausted() {
    if (module_.insts.size() > max_instructions_ || element_cost_ > std::max(max_instructions_, kLeastBudget)) {
      diagnostics_.OverLimit(b_.source(), "the size of the arrays of resources", "max_instructions", max_instructions_);
    }
    return diagnostics_.stopped();
  }

  ValueId Element(ValueId array, uint32_t index) {
    uint32_t& known = elements_[PairKey(array.index, index)];
    if (known != 0) return ValueId{known};
    const ValueId value = CopyGlobal(b_, array, module_.types[module_.TypeOf(array)].element);
    known = value.index;
    elements_[PairKey(array.index, kMaxElements)] = 1;
    ir::Global& element = module_.GlobalOf(value);
    element_cost_ += kInstructionsPerElement + element.origin.users.size() + CountMembers(element.origin.members);
    element.is_resource_array = false;
    element.origin.element = index;
    if (element.origin.role == ir::Role::kInputAttachment) element.origin.attachment_index += index;
    NameAfterOrigin(module_, value);
    return value;
  }

  ValueId Copy(const ir::Inst& inst, ir::Values args) {
    const ValueId copy = b_.Emit(inst.op, inst.type, args, inst.imm);
    module_[copy].space = inst.space;
    return copy;
  }

  // The same pointer or handle, in one element. It recurses only as deep as types nest.
  ValueId Rebase(ValueId value, ValueId selector, uint32_t index) {
    if (value == selector) return Element(ArrayOf(selector), std::min(index, LengthOf(selector) - 1));
    const ir::Inst step = module_[value];
    ir::ValueList args = ir::CopyOf(module_.Args(step));
    args[0] = Rebase(args[0], selector, index);
    return Copy(step, args);
  }

  // Emits `access` with these operands, for each element that they may select. Those with one index choose together.
  ValueId Expand(const ir::Inst& access, const ir::ValueList& args, ir::TypeId result) {
    ValueId index;
    uint32_t count = kMaxElements;
    for (const ValueId arg : args) {
      const ValueId selector = SelectorOf(arg);
      if (!selector || (index && index != IndexOf(selector))) continue;
      index = IndexOf(selector);
      count = std::min(count, LengthOf(selector));
    }
    if (!index) return Copy(access, args);
    const auto in_element = [&](uint32_t element) {
      ir::ValueList chosen = args;
      for (ValueId& arg : chosen) {
        const ValueId selector = SelectorOf(arg);
        if (selector && IndexOf(selector) == index) arg = Rebase(arg, selector, element);
      }
      return Expand(access, chosen, result);
    };
    if (module_[index].op == Op::Constant) return in_element(module_[index].imm);
    if (count == 1 || IsExhausted()) return in_element(0);
    const bool must_converge = access.op == Op::ImageSample && module_.MayHave(ir::Feature::kNonUniformIndices);
    return must_converge ? EmitSelects(index, count, in_element) : EmitChoice(b_, index, count, result, in_element);
  }

  ValueId EmitSelects(ValueId index, uint32_t count, absl::FunctionRef<ValueId(uint32_t)> emit) {
    const ValueId position = b_.Convert(index, ir::kU32);
    ValueId chosen = emit(0);
    for (uint32_t i = 1; i < count; ++i) {
      chosen = b_.Emit(Op::Select, {chosen, emit(i), b_.Emit(Op::GreaterEqual, {position, b_.U32(i)})});
    }
    return chosen;
  }

  ir::Builder& b_;
  ir::Module& module_;
  Diagnostics& diagnostics_;
  uint32_t max_instructions_;
  std::optional<ir::UseCounts> uses_;
  size_t element_cost_ = 0;  // In instructions.
  NumberMap elements_;       // By array and index. The index kMaxElements marks an array that has any.
};

}  // namespace

void SplitResourceArrays(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (std::ranges::none_of(module.globals, &ir::Global::is_resource_array)) return;
  const ResourceChoices choices(module, options);
  ir::ValueList arrays;
  for (ir::Global& global : module.globals) {
    if (!global.is_resource_array) continue;
    arrays.push_back(global.value);
    global.origin.array_length =
        SettleLength(module, global.value, choices.For(global.value).array_length, diagnostics);
  }
  ir::Builder builder(module);
  ir::Rewriter rewriter(builder);
  ArraySplitter splitter(builder, options.limits.max_instructions, diagnostics);
  for (const ir::FunctionId function : module.CalleesFirst()) {
    rewriter.Run(function, [&](ir::Builder& /*builder*/, ValueId value) { return splitter.Edit(value); });
  }
  for (const ValueId array : arrays) splitter.Dissolve(array);
  GatherParts(module);
}

}  // namespace tincture::lower
