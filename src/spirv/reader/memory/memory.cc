// Reads loads, stores and the other instructions of Group::Memory.
#include "spirv/reader/memory/memory.h"

#include "ir/idioms.h"
#include "spirv/reader/function/composites.h"
#include "spirv/reader/memory/raw/words.h"

namespace tincture::spirv {
namespace {

// Beside the IR's flags, until the variable is known: the access takes part in ordering between invocations.
constexpr uint32_t kNonPrivate = 1U << 31;

}  // namespace

void Memory::Emit(Instruction inst) {
  switch (inst.op()) {
    case SpvOpLoad: return ReadLoad(inst);
    case SpvOpStore: return ReadStore(inst);
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: return places.ReadAccessChain(inst);
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr: return pointers.ReadCast(inst);
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff: return pointers.ReadComparison(inst);
    case SpvOpCopyMemorySized: return ReadSizedCopy(inst);
    case kOpUntypedVariable: r.errors.Unsupported({"untyped variables in functions"}); return;
    case kOpUntypedArrayLength:
    case SpvOpArrayLength: return ReadArrayLength(inst);
    case SpvOpCopyMemory: return ReadCopy(inst);
    case SpvOpVariable:
      // Without an initializer it is declared on first use. Either way it starts as zero.
      if (inst[4] != 0 && r.binary[inst[4]].op != SpvOpConstantNull) Store(inst[2], r.values.Of(inst[4]));
      return;
    case SpvOpSampledImage:
    case SpvOpImage: return places.ReadCopy(inst);
    case SpvOpImageTexelPointer: return;  // It is read by the atomic that uses it.
    default: return pointers.ReadChain(inst);
  }
}

// Reads the memory operands at `word`, and moves past them.
uint32_t Memory::AccessFlags(Instruction inst, uint32_t& word) {
  const uint32_t mask = inst[word++];
  if (mask == 0) return 0;
  if ((mask & SpvMemoryAccessAlignedMask) != 0) ++word;
  // With no scope of its own, it is a fence that says how far the access is seen.
  uint32_t flags = (mask & SpvMemoryAccessNonPrivatePointerMask) != 0 ? kNonPrivate | ir::kCoherent : 0;
  for (const uint32_t scoped : {SpvMemoryAccessMakePointerAvailableMask, SpvMemoryAccessMakePointerVisibleMask}) {
    if ((mask & scoped) == 0) continue;
    const uint32_t scope = r.constants.KnownInteger(inst[word++]).value_or(SpvScopeDevice);
    if (scope >= SpvScopeWorkgroup && scope <= SpvScopeInvocation) flags &= ~ir::kCoherent;
  }
  return flags | ((mask & SpvMemoryAccessVolatileMask) != 0 ? ir::kVolatile : 0);
}

// Vulkan wants an address aligned for its type, yet glslang can promise less in the memory operands at `word`, and
// drivers then move smaller pieces. Even an aligned byte or short does not show that the struct round it is aligned.
// Zero if the access starts a word.
uint16_t Memory::PieceFor(Instruction inst, uint32_t word, uint32_t pointer) const {
  const uint32_t alignment = (inst[word] & SpvMemoryAccessAlignedMask) != 0 ? inst[word + 1] : 4;
  if (alignment >= 4 || r.binary.StorageClassOf(r.binary.TypeOf(pointer)) != SpvStorageClassPhysicalStorageBuffer)
    return 0;
  return alignment == 2 ? 2 : 1;
}

inline Memory::Access Memory::AccessOf(Instruction inst, uint32_t word, uint32_t pointer) {
  if (inst[word] == 0) return {};
  const uint16_t piece = PieceFor(inst, word, pointer);
  return {AccessFlags(inst, word), piece};
}

// Leaves a cursor the flags that mean something in its kind of memory, and records them in the module.
Cursor Memory::Qualified(Cursor cursor, uint32_t access_flags) {
  cursor.access_flags |= access_flags;
  if (cursor.access_flags == 0) return cursor;
  const ir::Space space = r.module[cursor.pointer].space;
  const ValueId root = r.module.Root(cursor.pointer);
  if (r.module[root].op == Op::WordsAt) {
    cursor.access_flags |= ir::kCoherent;
  } else if (space == ir::Space::kStorage) {
    r.module.GlobalOf(root).coherent = true;
  }
  cursor.access_flags &= space == ir::Space::kStorage ? ir::kVolatile | ir::kCoherent : ir::kVolatile;
  const bool is_shared = space == ir::Space::kStorage || space == ir::Space::kWorkgroup;
  if (is_shared && cursor.access_flags != 0) r.module.contents.Add(ir::Feature::kCoherentAccess);
  return cursor;
}

ValueId Memory::LoadAt(PlaceId place, TypeId type, uint32_t access_flags, uint16_t piece) {
  if (const ValueId pointer = PlainPointer(place, access_flags)) return r.b.Load(pointer);
  const auto load = [&](const Cursor& cursor) { return cursors_.Load(Qualified(cursor, access_flags)); };
  return Visit(place, nullptr, {type, true, load, piece});
}

void Memory::StoreAt(PlaceId place, ValueId value, uint32_t access_flags, uint16_t piece) {
  if (const ValueId pointer = PlainPointer(place, access_flags)) return StoreThrough(r.b, pointer, value, 0);
  const auto store = [&](const Cursor& cursor) {
    cursors_.Store(Qualified(cursor, access_flags), value);
    return ValueId{};
  };
  Visit(place, nullptr, {{}, false, store, piece});
}

ValueId Memory::Load(uint32_t pointer) {
  const PlaceId place = places.Of(pointer);
  return LoadAt(place, r.types.Of(r.binary.Pointee(r.binary.TypeOf(pointer))));
}

void Memory::ReadLoad(Instruction inst) {
  const PlaceId place = pointers.PlaceAs(inst[3], inst[1]);
  TypeId type = r.types.Known(inst[1]);
  if (!type) {
    if (!r.binary.IsPointer(inst[1]) && IsPlaceType(r.binary, inst[1])) return places.Define(inst[2], place);
    type = r.errors.OnBehalfOf(places.VariableUnder(place), [&] { return r.types.Of(inst[1]); });
  }
  const Access access = AccessOf(inst, 4, inst[3]);
  const ValueId value = type ? LoadAt(place, type, access.flags, access.piece) : ValueId{};
  if (!type || r.b.TypeOf(value) != type) {
    r.errors.Invalid({"a load does not have the type that its pointer points to"});
  }
  r.values.Define(inst[2], value);
}

void Memory::ReadStore(Instruction inst) {
  const PlaceId place = pointers.PlaceAs(inst[1], r.binary.TypeOf(inst[2]));
  if (places.Defined(inst[2])) r.types.Of(r.binary.TypeOf(inst[2]));
  const Access access = AccessOf(inst, 3, inst[1]);
  StoreAt(place, r.values.Of(inst[2]), access.flags, access.piece);
}

// One set of memory operands, at `word`, is for both pointers. Of two, the first is for the target.
Memory::CopyAccess Memory::AccessOfCopy(Instruction inst, uint32_t word) {
  uint32_t second = word;
  AccessFlags(inst, second);
  const uint32_t source_word = second < inst.size() ? second : word;
  const auto starts_word = [&](uint32_t at) {
    return (inst[at] & SpvMemoryAccessAlignedMask) != 0 && inst[at + 1] >= 4;
  };
  return {AccessOf(inst, word, inst[1]), AccessOf(inst, source_word, inst[2]),
          starts_word(word) && starts_word(source_word)};
}

void Memory::ReadCopy(Instruction inst) {
  uint32_t type = r.binary.Pointee(r.binary.TypeOf(inst[2]));
  if (type == 0) type = r.binary.Pointee(r.binary.TypeOf(inst[1]));
  const CopyAccess access = AccessOfCopy(inst, 3);
  const PlaceId source = pointers.PlaceAs(inst[2], type);
  const ValueId value = LoadAt(source, r.types.Of(type), access.source.flags, access.source.piece);
  StoreAt(pointers.PlaceAs(inst[1], type), value, access.target.flags, access.target.piece);
}

// The bytes of a function's or a private variable have no stated order, except within one number or vector.
void Memory::CopyOwnValue(Instruction inst, const CopyAccess& access) {
  const auto is_own = [&](uint32_t pointer) { return !places[places.Of(pointer)].in_words; };
  const uint32_t source_type = r.binary.Pointee(r.binary.TypeOf(is_own(inst[2]) ? inst[2] : inst[1]));
  const uint32_t target_type = r.binary.Pointee(r.binary.TypeOf(is_own(inst[1]) ? inst[1] : inst[2]));
  const uint32_t size = BytesOfNumbers(r.binary, source_type);
  if (size == 0 || BytesOfNumbers(r.binary, target_type) != size || r.constants.KnownInteger(inst[3]) != size) {
    r.errors.Unsupported({"copies by size of a function's or private memory, other than of one number or vector"});
    return;
  }
  const auto typed = [&](uint32_t pointer, uint32_t type) {
    return is_own(pointer) ? places.Of(pointer) : pointers.View(places.Of(pointer), pointer, type);
  };
  const uint16_t piece = access.start_words ? 0 : 1;
  const ValueId value = LoadAt(typed(inst[2], source_type), r.types.Of(source_type), access.source.flags, piece);
  const ValueId bits = r.b.Bitcast(value, r.types.Of(target_type));
  StoreAt(typed(inst[1], target_type), bits, access.target.flags, piece);
}

// It copies words where the size and the operands say that they are whole, and otherwise bytes.
void Memory::ReadSizedCopy(Instruction inst) {
  const CopyAccess access = AccessOfCopy(inst, 4);
  const PlaceId target = places.Of(inst[1]);
  const PlaceId source = places.Of(inst[2]);
  if (!places[target].in_words || !places[source].in_words) return CopyOwnValue(inst, access);
  const bool has_words = access.start_words && r.constants.KnownInteger(inst[3]).value_or(1) % 4 == 0;
  const uint32_t unit = has_words ? 4 : 1;
  const uint16_t piece = has_words ? 0 : 1;
  ir::Builder& b = r.b;
  const ValueId given = r.values.Of(inst[3]);
  const ValueId size = b.Convert(AsIndex(r, b.Convert(given, ir::WithSign(b.TypeOf(given), false))), ir::kU32);
  const ValueId count = has_words ? b.Emit(Op::Div, {size, b.U32(unit)}) : size;
  const ValueId counter = b.Local(ir::kU32, "i");
  b.Store(counter, b.U32(0));
  r.values.OpenBlock();
  const ValueId index = b.Load(counter);
  BreakWhen(b, b.Emit(Op::GreaterEqual, {index, count}));
  const ValueId bits = At(source, ir::kU32, piece, [&](const Cursor& start) {
    return LoadRawBits(b, StepRawElement(b, Qualified(start, access.source.flags), index, unit), 8 * unit);
  });
  At(target, {}, piece, [&](const Cursor& start) {
    const ValueId low = has_words ? bits : b.Emit(Op::And, {bits, b.U32(UINT8_MAX)});
    StoreRawBits(b, StepRawElement(b, Qualified(start, access.target.flags), index, unit), 8 * unit, low);
    return ValueId{};
  });
  b.Store(counter, b.Emit(Op::Add, {index, b.U32(1)}));
  b.Loop(r.values.CloseBlock());
}

void Memory::ReadArrayLength(Instruction inst) {
  const bool is_untyped = inst.op() == kOpUntypedArrayLength;
  const uint32_t pointer = inst[is_untyped ? 4 : 3];
  if (!IsPlaceType(r.binary, r.binary.TypeOf(pointer))) r.errors.Invalid({"an array behind an address has no length"});
  const ValueId length = At(pointers.PlaceAs(pointer, inst[3]), ir::kU32, [&](const Cursor& block) {
    return cursors_.Length(cursors_.Step(block, r.b.U32(inst[is_untyped ? 5 : 4])));
  });
  r.values.Define(inst[2], r.b.Convert(length, r.types.Of(inst[1])));
}

}  // namespace tincture::spirv
