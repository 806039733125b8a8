// Short paths for the instructions that make up most of a shader, in their plainest forms. Each gives just what the
// general code would, and leaves to it any form that needs more thought or is invalid.
#ifndef TINCTURE_SPIRV_READER_COMMON_INSTRUCTIONS_H_
#define TINCTURE_SPIRV_READER_COMMON_INSTRUCTIONS_H_

#include <cstdint>

#include "spirv/reader/arithmetic.h"
#include "spirv/reader/memory.h"
#include "spirv/reader/reader.h"

namespace tincture::spirv {

// The Local or Param, if the pointer is the whole of one that has been met. Else "none".
TINCTURE_INLINE ValueId WholeLocal(const Reader& r, uint32_t pointer) {
  const Def& def = r.binary[pointer];
  if (def.owner != (r.emission | kOwnsPlace)) return {};
  const Place& place = r.places[PlaceId{def.result}];
  return place.kind == PlaceKind::kLocal ? place.operand.value : ValueId{};
}

// Whether the SPIR-V type has been met and became this one.
TINCTURE_INLINE bool IsKnownAs(const Reader& r, uint32_t type, TypeId known) {
  const Def& def = r.binary[type];
  return def.owner == Reader::kOwnsType && def.result == known.index;
}

TINCTURE_INLINE bool EmitLoadOfLocal(Reader& r, Instruction inst) {
  const ValueId local = WholeLocal(r, inst[3]);
  const TypeId type = r.b.TypeOf(local);
  if (!type || !IsKnownAs(r, inst[1], type)) return false;
  r.DefineInOpenBlock(inst[2], r.b.EmitCommon(Op::Load, type, local, {}, 1));
  return true;
}

TINCTURE_INLINE bool EmitStoreToLocal(Reader& r, Instruction inst) {
  // Most variables are first met here.
  if (const Def& def = r.binary[inst[1]]; def.op == SpvOpVariable && def.offset > r.binary.first_function)
    PlaceOf(r, inst[1]);
  const ValueId local = WholeLocal(r, inst[1]);
  if (!local || (r.binary[inst[2]].owner & kOwnsPlace) != 0) return false;
  r.b.EmitCommon(Op::Store, {}, local, r.Value(inst[2]), 2);
  return true;
}

TINCTURE_INLINE bool EmitPlainBinary(Reader& r, Instruction inst, Op op) {
  const ValueId left = r.Value(inst[3]);
  const ValueId right = r.Value(inst[4]);
  r.DefineInOpenBlock(inst[2], r.b.EmitCommon(op, r.Type(inst[1]), left, right, 2));
  return true;
}

// Where both operands have one type of 32-bit integer that suits the opcode, so that nothing needs a cast.
TINCTURE_INLINE bool EmitWordBinary(Reader& r, Instruction inst, const PlainBinary& rule) {
  const Def& left = r.binary[inst[3]];
  const Def& right = r.binary[inst[4]];
  if (!r.IsAtHand(left) || !r.IsAtHand(right) || left.type != right.type || r.NumericType(left.type).bits != 32)
    return false;
  const TypeId type = r.b.TypeOf(ValueId{left.result});
  if (!(type == ir::kI32 ? rule.takes_signed : type == ir::kU32 && rule.takes_unsigned)) return false;
  const TypeId result = ir::Info(rule.op).form == ir::Form::Relational ? ir::kBool : type;
  if (!IsKnownAs(r, inst[1], result)) return false;
  r.DefineInOpenBlock(inst[2], r.b.EmitCommon(rule.op, result, ValueId{left.result}, ValueId{right.result}, 2));
  return true;
}

TINCTURE_INLINE bool EmitLaneExtract(Reader& r, Instruction inst) {
  const Def& vector = r.binary[inst[3]];
  if (!r.IsAtHand(vector)) return false;
  const ValueId whole{vector.result};
  const TypeId type = r.b.TypeOf(whole);
  if (!ir::IsVector(type) || inst[4] >= ir::Lanes(type) || !IsKnownAs(r, inst[1], ir::ScalarOf(type))) return false;
  const ValueId lane = r.b.Part(whole, inst[4]);
  r.Define(inst[2], lane);
  return r.b.TypeOf(lane) == ir::ScalarOf(type);  // It may be an ill-typed operand of the vector.
}

// Returns whether it has emitted the instruction.
TINCTURE_INLINE bool EmitCommonInstruction(Reader& r, Instruction inst) {
  if (inst.size() == 5) {
    if (inst.op() >= kPlainBinaries.size()) return false;
    const PlainBinary& rule = kPlainBinaries[inst.op()];
    if (rule.takes_any) return EmitPlainBinary(r, inst, rule.op);
    if (rule.op != Op::None) return EmitWordBinary(r, inst, rule);
    return inst.op() == SpvOpCompositeExtract && EmitLaneExtract(r, inst);
  }
  if (inst.size() == 4) {
    // A variable without an initializer is declared on first use.
    return inst.op() == SpvOpLoad ? EmitLoadOfLocal(r, inst) : inst.op() == SpvOpVariable;
  }
  return inst.size() == 3 && inst.op() == SpvOpStore && EmitStoreToLocal(r, inst);
}

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_COMMON_INSTRUCTIONS_H_
