// Makes sample masks one unsigned word. WebGPU has at most 4 samples, so no further word covers any.
// Before: a sample mask may be an array of words of either sign.
// After:  it is a u32. Further words of an input read as zero, and those of an output go nowhere.
#include <algorithm>
#include <vector>

#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/interface/passes.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

ir::ValueList ListedMaskArrays(const ir::Module& module, ir::Space space) {
  ir::ValueList masks =
      ListedBuiltins(module, space, [](ir::Builtin each) { return each == ir::Builtin::kSampleMask; });
  if (masks.empty()) return masks;
  const auto words = std::ranges::remove(masks, ir::kU32, [&](ir::ValueId mask) { return module.TypeOf(mask); });
  masks.erase(words.begin(), words.end());
  return masks;
}

// Lists a word wherever the array is listed.
ir::ValueId ListWordFor(ir::Builder& b, ir::ValueId array) {
  ir::Module& module = b.module();
  const ir::Inst old = module[array];
  b.SetSource(old.source);
  const ir::ValueId word = ir::AddBuiltin(b, ir::Builtin::kSampleMask, old.space);
  module[word].name = old.name;
  for (ir::EntryPoint& entry_point : module.entry_points) {
    std::ranges::replace(old.space == ir::Space::kInput ? entry_point.inputs : entry_point.outputs, array, word);
  }
  return word;
}

void LowerMaskInput(ir::Module& module, ir::ValueId array) {
  ir::Builder outside(module);
  const ir::ValueId word = ListWordFor(outside, array);
  module.GlobalOf(word).may_be_used = module.GlobalOf(array).may_be_used;
  const ir::Type type = module.types[module.TypeOf(array)];
  ReplaceInput(module, array, [&](ir::Builder& b, uint32_t flags) {
    const ir::ValueId first = b.Convert(b.Load(word, flags), type.element);
    if (type.count == 1) return b.Construct(b.TypeOf(array), {first});
    const ir::ValueId words = b.Local(b.TypeOf(array), "sample_mask_words");
    b.Store(b.Part(words, 0), first);
    return b.Load(words);
  });
}

// For an array of one word, where every index means that word.
void ReplaceMaskOutput(ir::Module& module, ir::ValueId array) {
  ir::Builder outside(module);
  const ir::ValueId word = ListWordFor(outside, array);
  const ir::TypeId element = module.types[module.TypeOf(array)].element;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    const bool takes_pointer = inst.op == ir::Op::Load || inst.op == ir::Op::Store || inst.op == ir::Op::Index;
    if (!takes_pointer || module.Root(inst.first()) != array) return value;
    const bool is_whole = inst.first() == array;
    if (inst.op == ir::Op::Load) {
      const ir::ValueId bits = b.Convert(b.Load(word), element);
      return is_whole ? b.Construct(inst.type, {bits}) : bits;
    }
    if (inst.op == ir::Op::Store)
      b.Store(word, b.Convert(is_whole ? b.Part(inst.second(), 0) : inst.second(), ir::kU32));
    return ir::ValueId{};
  });
}

void LowerMaskOutput(ir::Module& module, ir::ValueId array) {
  if (module.types[module.TypeOf(array)].count == 1) return ReplaceMaskOutput(module, array);
  ir::Builder b(module);
  const ir::ValueId words = PrivateTwins(b, {&array, 1}).Of(array);
  const ir::ValueId word = ListWordFor(b, array);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (std::ranges::find(entry_point.outputs, word) == entry_point.outputs.end()) continue;
    ir::AtExits(b, entry_point, [&] { b.Store(word, b.Convert(b.Load(b.Part(words, 0)), ir::kU32)); });
  }
}

}  // namespace

void LowerSampleMaskArrays(ir::Module& module) {
  for (const ir::ValueId array : ListedMaskArrays(module, ir::Space::kInput)) LowerMaskInput(module, array);
  for (const ir::ValueId array : ListedMaskArrays(module, ir::Space::kOutput)) LowerMaskOutput(module, array);
}

}  // namespace tincture::lower
