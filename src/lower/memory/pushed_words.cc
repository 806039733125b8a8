// Retypes push constants that are laid out as words, for the kind of memory that they are going to.
// Before: they may be an array<u32>, which is only indexed and loaded.
// After:  for a uniform buffer it is an array<vec4<u32>>. For immediate data, which holds no array, it is a struct of
//         words, unless an index is not a constant.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/rewrite.h"
#include "lower/memory/passes.h"

namespace tincture::lower {
namespace {

bool IsPushedWords(const ir::Module& module, ir::ValueId value) {
  const ir::Inst& inst = module[value];
  const ir::Type& type = module.types[inst.type];
  return inst.space == ir::Space::kImmediate && inst.op == ir::Op::Global && type.kind == ir::TypeKind::kArray &&
         type.element == ir::kU32;
}

bool IndexesPushedWords(const ir::Module& module, const ir::Inst& inst) {
  return inst.op == ir::Op::Index && IsPushedWords(module, inst.first());
}

ir::TypeId StructOfWords(ir::Module& module, uint32_t count) {
  std::vector<ir::Member> members;
  members.reserve(count);
  for (uint32_t i = 0; i < count; ++i) members.push_back({module.AddName(StrCat({"word_", i})), ir::kU32, 0});
  return module.types.Struct(module.AddName("PushedWords"), members);
}

}  // namespace

void RetypePushedWords(ir::Module& module, const Options& options) {
  const auto is_words = [&](const ir::Global& global) { return IsPushedWords(module, global.value); };
  if (std::ranges::none_of(module.globals, is_words)) return;
  const bool stays_immediate = options.compat_tint || options.push_constants == PushConstants::kImmediate;
  if (!stays_immediate && options.push_constants == PushConstants::kStorage) return;

  constexpr uint32_t kMostMembers = 1023;
  Table<ir::ValueId, bool> is_step(module.insts.size());
  bool suits_struct = true;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      is_step[value] = IndexesPushedWords(module, module[value]);
      if (is_step[value]) suits_struct &= ir::ConstantPart(module, module[value]) != ir::kUnknownPart;
    });
  }
  for (const ir::Global& global : module.globals) {
    if (is_words(global)) suits_struct &= module.types[module.TypeOf(global.value)].count <= kMostMembers;
  }
  if (stays_immediate && !suits_struct) return;
  for (const ir::Global& global : module.globals) {
    if (!is_words(global)) continue;
    const uint32_t count = module.types[module.TypeOf(global.value)].count;
    const ir::TypeId type =
        stays_immediate ? StructOfWords(module, count) : module.types.Array(ir::VectorOf(ir::kU32, 4), (count + 3) / 4);
    module[global.value].type = type;
  }
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    if (!is_step[value]) return value;
    const ir::ValueId words = module[value].first();
    const ir::ValueId index = b.Convert(module[value].second(), ir::kU32);
    const uint32_t known = module[index].imm;
    if (stays_immediate) return b.Part(words, known);
    if (module[index].op == ir::Op::Constant) return b.Part(b.Part(words, known / 4), known % 4);
    const ir::ValueId vector = b.Index(words, b.Emit(ir::Op::Div, {index, b.U32(4)}));
    return b.Index(vector, b.Emit(ir::Op::Rem, {index, b.U32(4)}));
  });
}

}  // namespace tincture::lower
