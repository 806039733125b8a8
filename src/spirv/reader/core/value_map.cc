// Implements spirv/reader/core/value_map.h.
#include "spirv/reader/core/value_map.h"

#include <algorithm>

namespace tincture::spirv {

ValueMap::ValueMap(const Binary& binary, ir::Builder& builder, Errors& errors, ConstantSource& constants)
    : binary_(binary),
      b(builder),
      errors_(errors),
      constants_(constants),
      bindings_(binary),
      visible_below_(binary.pool, 1, binary.blocks.size() * 2) {}

ir::ValueId ValueMap::Find(uint32_t id) {
  const Def& def = binary_[id];
  const ir::ValueId value = Defined(id);
  if (def.offset != 0 && def.offset < binary_.first_function && def.op != SpvOpVariable) {
    return value && IsVisible(value) ? value : constants_.MakeValue(id);
  }
  if (bindings_[id].emission != emission_) {
    if (pointers_ != nullptr && binary_.IsPointer(def.type)) return pointers_->ValueOf(id);
    return errors_.Invalid({binary_.Quote(id), " is not a value here"});
  }
  // A phi's variable changes only on the way into its block, so it holds the phi's value wherever that can be used.
  return def.op == SpvOpPhi ? b.Load(value) : Reach(value);
}

void ValueMap::DefineConstant(uint32_t id, ir::ValueId value) {
  const ir::BlockId block = b.module()[value].block;
  bindings_[id] = {value, block ? emission_ : kEveryEmission, block};
}

bool ValueMap::IsVisible(ir::ValueId value) const {
  const ir::BlockId block = b.module()[value].block;
  return !block || block == b.open_block() ||
         (block.index < visible_below_.size() && value.index < visible_below_[block]);
}

ir::ValueId ValueMap::Reach(ir::ValueId value) {
  if (IsVisible(value)) return value;
  ir::Module& module = b.module();
  uint32_t& variable = hoisted_[value.index];
  if (variable == 0) {
    variable = b.Local(module.TypeOf(value), module[value].name).index;
    module[value].name = {};
    hoisted_from_.push_back(module[value].block);
  }
  return b.Load(ir::ValueId{variable});
}

void ValueMap::EndFunction() {
  std::ranges::sort(hoisted_from_, {}, &ir::BlockId::index);
  ir::BlockId done;
  for (const ir::BlockId block : hoisted_from_) {
    if (block == std::exchange(done, block)) continue;
    b.Reopen(block);
    for (const ir::ValueId value : b.module().Insts(block)) {
      b.Keep(value);
      if (const ir::ValueId variable{hoisted_.Find(value.index)}) b.Store(variable, value);
    }
    b.Close();
  }
  hoisted_from_.clear();
}

void ValueMap::OpenBlock() {
  const ir::BlockId block = b.Open();
  visible_below_.resize(block.index + 1);
  visible_below_[block] = UINT32_MAX;
}

ir::BlockId ValueMap::CloseBlock() {
  const ir::BlockId block = b.Close();
  visible_below_[block] = 0;
  return block;
}

}  // namespace tincture::spirv
