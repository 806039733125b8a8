// Keeps the output within the features of a device that can store numbers under 32 bits, and not compute with them.
//
// Before: where the input only loaded, converted and stored such a kind of number, the reader and the optimiser may
//         have made constants of it, or taken its vectors apart.
// After:  its values have 32 bits, and are converted as they are loaded and stored. Nothing may fold them afterwards.
#include <bit>

#include "base/half.h"
#include "ir/narrow_kinds.h"
#include "ir/packing.h"
#include "ir/rewrite.h"
#include "lower/numbers/retype.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace stored_numbers {
namespace {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

bool IsInterface(const ir::Module& module, ValueId pointer) { return module[pointer].space >= ir::Space::kUniform; }

bool MovesOrConverts(const ir::Module& module, const ir::Inst& inst) {
  if (inst.op == Op::Load || inst.op == Op::Store) {
    return !IsInterface(module, inst.first()) || IsScalarOrVector(module.TypeOf(inst.first()));
  }
  return (inst.op >= Op::Return && inst.op <= Op::Convert) || inst.op == Op::Select;
}

// The kinds whose values cannot simply be held in 32 bits.
ir::NarrowKinds ComputedKinds(const ir::Module& module) {
  const ir::NarrowKindTable kinds(module);
  ir::NarrowKinds computed = 0;
  for (const ir::Override& item : module.overrides) computed |= kinds[module.TypeOf(item.value)];
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      if (MovesOrConverts(module, module[value])) return;
      computed |= kinds[module.TypeOf(value)];
      for (const ValueId arg : module.Args(module[value])) computed |= kinds[module.TypeOf(arg)];
    });
  }
  return computed;
}

TypeId Wide(ir::Types& types, TypeId type) {
  return IsInteger(type) ? WithScalar(type, ir::IntegerOf(IsSignedInteger(type), 32)) : WithSingles(types, type);
}

template <ir::NarrowKinds kKind>
TypeId WideIf(ir::Types& types, TypeId type) {
  return ir::NarrowKindOf(type) == kKind ? Wide(types, type) : type;
}

void WidenConstant(ir::Module& /*module*/, ir::Inst& constant) {
  constant.imm = IsFloat(constant.type) ? std::bit_cast<uint32_t>(HalfToFloat(constant.imm))
                                        : static_cast<uint32_t>(Extend(constant.imm, constant.type));
}

ValueId Replace(ir::Builder& b, const Operation& o) {
  const ir::Module& module = b.module();
  const TypeId wide = b.TypeOf(o.value);
  if (o.op == Op::Convert) {
    if (wide == o.type) return b.TypeOf(o.args[0]) == wide ? o.args[0] : o.value;
    return b.Emit(Op::Convert, wide, {b.Emit(Op::Convert, o.type, {o.args[0]}, o.imm)});
  }
  if ((o.op != Op::Load && o.op != Op::Store) || !IsInterface(module, o.args[0])) return o.value;
  if (o.op == Op::Load) return b.Emit(Op::Convert, wide, {b.Load(o.args[0], o.imm)});
  const ir::Inst stored = module[o.args[1]];
  const bool was_widened = stored.op == Op::Convert && b.TypeOf(stored.first()) == o.operand_type;
  b.Store(o.args[0], was_widened ? stored.first() : b.Emit(Op::Convert, o.operand_type, {o.args[1]}), o.imm);
  return {};
}

}  // namespace
}  // namespace stored_numbers

void WidenStoredNumbers(ir::Module& module) {
  using stored_numbers::WideIf;
  if (!KeepsMemory(module) || !module.MayHave(ir::kHasF16, ir::kHasNarrowInteger)) return;
  const ir::NarrowKinds computed = stored_numbers::ComputedKinds(module);
  const auto widen = [&](ir::Feature lack, ir::NarrowKinds kind, ir::TypeFlag flag, auto new_type) {
    if (!module.MayHave(lack) || !module.MayHave(flag) || (computed & kind) != 0) return;
    Retype(module, {flag, new_type, stored_numbers::WidenConstant, /*spares_buffers=*/true, /*spares_io=*/true},
           stored_numbers::Replace);
  };
  widen(ir::Feature::kNoInt8, ir::kNarrowInt8, ir::kHasNarrowInteger, WideIf<ir::kNarrowInt8>);
  widen(ir::Feature::kNoInt16, ir::kNarrowInt16, ir::kHasNarrowInteger, WideIf<ir::kNarrowInt16>);
  widen(ir::Feature::kNoFloat16, ir::kNarrowFloat16, ir::kHasF16, WideIf<ir::kNarrowFloat16>);
}

}  // namespace tincture::lower
