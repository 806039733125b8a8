// Implements reflect/defaults.h. Derived overrides are sizes, so only integer and boolean operations are known.
#include "reflect/defaults.h"

#include "absl/container/inlined_vector.h"
#include "ir/evaluate.h"
#include "ir/specialization.h"

namespace tincture::reflect {
namespace {

using ir::Op;

constexpr uint32_t kMaxDepth = 256;

}  // namespace

Defaults::Defaults(const ir::Module& module) : module_(module) {
  for (const ir::Override& override : module.overrides) Evaluate(override.initializer, 0);
}

uint32_t Defaults::Evaluate(ir::ValueId value, uint32_t depth) {
  const ir::Inst& inst = module_[value];
  if (inst.arg_count == 0 || depth == kMaxDepth || evaluated_.Find(value.index) != 0) return Bits(value);
  absl::InlinedVector<ir::KnownScalar, 3> operands;
  for (const ir::ValueId arg : module_.Args(inst)) operands.push_back({module_.TypeOf(arg), Evaluate(arg, depth + 1)});
  evaluated_[value.index] = 1;
  return derived_[value.index] = static_cast<uint32_t>(ir::Evaluate(inst.op, inst.type, operands).value_or(0));
}

uint32_t Defaults::Bits(ir::ValueId value) const {
  for (uint32_t depth = 0; depth < kMaxDepth && module_[value].op == Op::Override; ++depth) {
    value = module_.overrides[ir::OverrideId{module_[value].imm}].initializer;
  }
  return module_[value].arg_count == 0 ? module_[value].imm : derived_.Find(value.index);
}

double Defaults::Number(ir::ValueId value) const { return NumberOfBits(Bits(value), module_.TypeOf(value)); }

}  // namespace tincture::reflect
