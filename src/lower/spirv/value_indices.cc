// SPIR-V can pick a part of an array or matrix value only by a literal.
//
// Before: such a value may have a computed index.
// After:  it is copied to a variable first. A constant becomes one private variable for all its uses.
#include <algorithm>

#include "ir/rewrite.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {

void IndexThroughMemory(ir::Module& module) {
  using ir::ValueId;
  const auto needs_memory = [&](const ir::Inst& inst) {
    return inst.op == ir::Op::Index && inst.space == ir::Space::kValue && !IsVector(module.TypeOf(inst.first())) &&
           module[inst.second()].op != ir::Op::Constant;
  };
  if (!module.MayHave(ir::Op::Index) || std::ranges::none_of(module.insts, needs_memory)) return;
  NumberMap tables;
  Rewrite(module, [&](ir::Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    if (!needs_memory(inst)) return value;
    const ir::Inst whole = module[inst.first()];
    ValueId copy;
    if (!IsConstant(whole.op)) {
      copy = b.Local(whole.type, whole.name);
      b.Store(copy, inst.first());
    } else if (const uint32_t known = tables.Find(inst.first().index)) {
      copy = ValueId{known};
    } else {
      copy = b.AddGlobal(ir::Space::kPrivate, whole.type, whole.name);
      module.GlobalOf(copy).initializer = inst.first();
      tables[inst.first().index] = copy.index;
    }
    return b.Load(b.Index(copy, inst.second()));
  });
}

}  // namespace tincture::lower
