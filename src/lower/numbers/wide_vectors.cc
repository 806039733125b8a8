// Splits vectors and matrices of 64-bit numbers.
// Before: what is done to them moves them or works by lane, Bitcast included.
// After:  they are arrays, with the same layout, and each operation on one is an operation for each lane.
#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "base/text.h"
#include "ir/numbers.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/retype.h"
#include "lower/numbers/vocabulary.h"

namespace tincture::lower {
namespace {

TypeId AsArrays(Types& types, TypeId type) {
  if (IsScalar(type)) return type;
  const uint32_t count = types[type].count;
  return types.Array(AsArrays(types, types[type].element), count);
}

ValueId ConstructWide(Builder& b, const Operation& o) {
  ir::ValueList lanes;
  for (const ValueId part : o.Args()) {
    const uint32_t count = std::max(b.module().types[b.TypeOf(part)].count, 1U);
    for (uint32_t i = 0; i < count; ++i) lanes.push_back(LaneOf(b, part, i));
  }
  lanes.resize(Lanes(o.type), o.args[0]);
  return b.Construct(b.TypeOf(o.value), lanes);
}

ValueId ByLane(Builder& b, const Operation& o, const Operands& args) {
  return FromParts(b, b.TypeOf(o.value), [&](uint32_t lane) {
    Operands lanes;
    for (uint32_t i = 0; i < o.count; ++i) lanes[i] = LaneOf(b, args[i], lane);
    return b.Emit(o.op, ScalarOf(o.type), {lanes.data(), o.count}, o.imm);
  });
}

// Such as "add_vec3f64". The operation and the lanes decide all of its types.
ValueId ByLaneInHelper(Builder& b, const Operation& o) {
  std::string name = StrCat({Info(o.op).name, "_vec", Lanes(o.type), "f64"});
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const FunctionId helper = b.Helper(name, 0, [&] {
    constexpr std::array<std::string_view, 3> kNames = {"a", "b", "c"};
    Operands params;
    for (uint32_t i = 0; i < o.count; ++i) params[i] = b.Param(b.TypeOf(o.args[i]), kNames[i]);
    return ByLane(b, o, params);
  });
  return b.Call(helper, o.Args());
}

ValueId SplitWide(Builder& b, const Operation& o) {
  if (o.op == Op::Member && IsVector(o.operand_type)) return b.Part(o.args[0], o.imm);
  if (o.op == Op::Construct && IsVector(o.type)) return ConstructWide(b, o);
  if (o.op == Op::Swizzle) {
    return FromParts(b, b.TypeOf(o.value), [&](uint32_t lane) { return b.Part(o.args[0], (o.imm >> (2 * lane)) & 3); });
  }
  if (!WorksByLane(o.op) && o.op != Op::Bitcast) return o.value;
  // Integers stay in place, where their lowering can see constant operands.
  const bool is_arithmetic = Info(o.op).signature != ir::Signature::Own && Info(o.op).effect == ir::Effect::Pure;
  return is_arithmetic && ScalarOf(o.operand_type) == kF64 ? ByLaneInHelper(b, o) : ByLane(b, o, o.args);
}

}  // namespace

void SplitWideVectors(Module& module) {
  if (!module.MayHave(ir::kHasInteger64, ir::kHasF64)) return;
  Retype(module, {.flags = ir::kHasInteger64 | ir::kHasF64, .new_type = AsArrays}, SplitWide);
}

}  // namespace tincture::lower
