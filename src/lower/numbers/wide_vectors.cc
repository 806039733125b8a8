// Splits vectors and matrices of 64-bit numbers.
// Before: what is done to them moves them or works by lane, Bitcast included.
// After:  they are arrays, with the same layout, and each operation on one is an operation for each lane.
#include <algorithm>

#include "ir/numbers.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/retype.h"

namespace tincture::lower {
namespace {

using namespace ir;

TypeId AsArrays(Types& types, TypeId type) {
  if (IsScalar(type)) return type;
  const uint32_t count = types[type].count;
  return types.Array(AsArrays(types, types[type].element), count);
}

ValueId ConstructWide(Builder& b, const Operation& o) {
  ValueList lanes;
  for (const ValueId part : o.Args()) {
    const uint32_t count = std::max(b.module().types[b.TypeOf(part)].count, 1U);
    for (uint32_t i = 0; i < count; ++i) lanes.push_back(LaneOf(b, part, i));
  }
  lanes.resize(Lanes(o.type), o.args[0]);
  return b.Construct(b.TypeOf(o.value), lanes);
}

ValueId SplitWide(Builder& b, const Operation& o) {
  const TypeId type = b.TypeOf(o.value);
  if (o.op == Op::Member && IsVector(o.operand_type)) return b.Part(o.args[0], o.imm);
  if (o.op == Op::Construct && IsVector(o.type)) return ConstructWide(b, o);
  if (o.op == Op::Swizzle) {
    return FromParts(b, type, [&](uint32_t lane) { return b.Part(o.args[0], (o.imm >> (2 * lane)) & 3); });
  }
  if (!WorksByLane(o.op) && o.op != Op::Bitcast) return o.value;
  return FromParts(b, type, [&](uint32_t lane) {
    Operands args;
    for (uint32_t i = 0; i < o.count; ++i) args[i] = LaneOf(b, o.args[i], lane);
    return b.Emit(o.op, ScalarOf(o.type), {args.data(), o.count}, o.imm);
  });
}

}  // namespace

void SplitWideVectors(Module& module) {
  if (!module.MayHave(kHasInteger64, kHasF64)) return;
  Retype(module, {.flags = kHasInteger64 | kHasF64, .new_type = AsArrays}, SplitWide);
}

}  // namespace tincture::lower
