// Implements lower/numbers/operation.h.
#include "lower/numbers/operation.h"

#include <algorithm>

#include "base/hash_map.h"
#include "ir/analysis/use_counts.h"
#include "ir/rewrite.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

ValueId ReplaceOne(Builder& b, ValueId value, Replace replace) {
  Module& module = b.module();
  const Inst& inst = module[value];
  Operation operation = {value, inst.op, inst.imm, inst.type, {}, {}, std::min<uint32_t>(inst.arg_count, 4)};
  if (inst.has_long_list()) {
    std::copy_n(module.Args(inst).begin(), operation.count, operation.args.begin());
  } else {
    operation.args = {inst.first(), inst.second()};
  }
  operation.operand_type = module.TypeOf(operation.args[0]);
  const uint32_t first_new = module.insts.size();
  const ValueId result = replace(b, operation);
  if (result.index >= first_new && module[result].block && !module[result].name) {
    module[result].name = module[value].name;
  }
  return result;
}

// The verifier bounds the depth. Overrides may share instructions, and each must be seen once.
ValueId ReplaceInExpression(Builder& b, ValueId value, NumberMap& done, Replace replace) {
  Module& module = b.module();
  if (ir::IsLeaf(module[value].op)) return value;
  if (const uint32_t known = done.Find(value.index)) return ValueId{known};
  for (uint32_t i = 0; i < module[value].arg_count; ++i) {
    const ValueId arg = ReplaceInExpression(b, module.Arg(value, i), done, replace);
    module.Args(module[value])[i] = arg;
  }
  const ValueId result = ReplaceOne(b, value, replace);
  done[value.index] = result.index;
  return result;
}

}  // namespace

void ReplaceOperations(Module& module, Replace replace) {
  Builder unlisted(module);
  NumberMap done;
  for (ir::Override& item : module.overrides) {
    item.initializer = ReplaceInExpression(unlisted, item.initializer, done, replace);
  }
  Rewrite(module, [&](Builder& b, ValueId value) { return ReplaceOne(b, value, replace); });
}

ValueId LaneOf(Builder& b, ValueId value, uint32_t lane) {
  return IsScalar(b.TypeOf(value)) ? value : b.Part(value, lane);
}

ValueId FromParts(Builder& b, TypeId type, absl::FunctionRef<ValueId(uint32_t)> part) {
  if (IsScalar(type)) return part(0);
  ir::ValueList parts;
  for (uint32_t i = 0; i < b.module().types[type].count; ++i) parts.push_back(part(i));
  return b.Construct(type, parts);
}

ValueId ReduceLanes(Builder& b, Op op, ValueId vector) {
  ValueId result = LaneOf(b, vector, 0);
  for (uint32_t i = 1; i < Lanes(b.TypeOf(vector)); ++i) result = b.Emit(op, {result, b.Part(vector, i)});
  return result;
}

}  // namespace tincture::lower
