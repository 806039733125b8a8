// A decoded SPIR-V module: an index over its words, made in one scan. Every lookup is total: an id that is out of
// range or undefined finds a blank Def and an empty instruction.
//
// After a successful Decode, instructions tile the words, no id is defined twice, every function is a row of blocks
// that each end in a terminator, and the parts of a composite type precede it and nest within the limit.
#ifndef TINCTURE_SPIRV_BINARY_BINARY_H_
#define TINCTURE_SPIRV_BINARY_BINARY_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/id.h"
#include "spirv/binary/instruction.h"
#include "spirv/binary/opcodes.h"
#include "tincture/options.h"

namespace tincture::spirv {

// A SPIR-V scalar type, or the components of a vector or matrix type.
struct Numeric {
  enum Kind : uint8_t { kNone, kBool, kInt, kFloat };
  Kind kind = kNone;
  bool is_signed = false;
  uint8_t bits = 0;
  uint8_t lanes = 0;  // 1 for a scalar; the rows of a matrix.

  bool is_narrow_int() const { return kind == kInt && bits < 32; }
};

using NoteId = Id<struct NoteTag>;  // One decoration, in a list.

// What the module says about one id. What the id becomes is kept in side tables: see spirv/binary/id_table.h.
struct Def {
  uint32_t offset = 0;  // Of its instruction.
  uint16_t op = 0;
  bool is_used_early = false;  // As part of a type, before it is defined.
  uint32_t type = 0;           // The id of its result type.
  // Its position in the list that Binary has of its kind: blocks, functions, params, variables or spec_constants.
  // A struct has that of its first member.
  uint32_t ordinal = 0;
  uint32_t name = 0;   // The offset of its OpName.
  NoteId notes;        // The first of its decorations.
  Numeric numeric;     // Of a scalar, vector or matrix type.
  uint32_t depth = 0;  // Of a composite type: how deeply it nests.
};

// Everything said about one member of a struct.
struct MemberInfo {
  uint32_t name = 0;  // The offset of its OpMemberName.
  NoteId notes;       // The first of its decorations.
};

enum class ExtendedSet : uint8_t { kOther, kGlsl, kIgnored };

struct BasicBlock {
  uint32_t label = 0;
  uint32_t first = 0;       // The offset after its OpLabel.
  uint32_t merge = 0;       // The offset of its OpSelectionMerge or OpLoopMerge, if any.
  uint32_t terminator = 0;  // An offset.
  bool has_phi = false;
};

struct FunctionDef {
  uint32_t id = 0;
  uint32_t first_param = 0;  // In Binary::params.
  uint32_t param_count = 0;
  uint32_t first_block = 0;  // In Binary::blocks.
  uint32_t block_count = 0;
  uint32_t end = 0;  // The offset of its OpFunctionEnd.
};

struct CallSite {
  uint32_t offset = 0;
  uint32_t caller = 0;  // In Binary::functions.
};

// Ids can be sparse, so tables are indexed by slot. Ids that the module never mentions have slot zero.
using IdSlot = Id<struct IdSlotTag>;
inline IdSlot SlotIn(std::span<const IdSlot> slots, uint32_t id) { return id < slots.size() ? slots[id] : IdSlot{}; }

class Binary {
 public:
  explicit Binary(Pool* memory = nullptr) : pool(memory) {}

  // Returns false after reporting why.
  bool Decode(std::span<const uint32_t> module_words, const Limits& limits, Diagnostics& diagnostics);

  const Def& operator[](uint32_t id) const { return defs_[SlotIn(slots(), id)]; }
  // `offset` is one that the decoder gave, or zero for an empty instruction.
  Instruction At(uint32_t offset) const { return offset == 0 ? Instruction() : Instruction(&words[offset]); }
  Instruction Inst(uint32_t id) const { return At((*this)[id].offset); }

  std::string_view Name(uint32_t id) const { return At((*this)[id].name).String(2); }
  std::string_view MemberName(uint32_t type, uint32_t member) const { return At(Member(type, member).name).String(3); }
  // The decoration's first operand, or zero if it has none.
  std::optional<uint32_t> Decoration(uint32_t id, uint32_t decoration) const {
    return FindNote((*this)[id].notes, decoration);
  }
  std::optional<uint32_t> MemberDecoration(uint32_t type, uint32_t member, uint32_t decoration) const {
    return FindNote(Member(type, member).notes, decoration);
  }
  Numeric NumericType(uint32_t type) const { return (*this)[type].numeric; }
  Numeric NumericOf(uint32_t id) const { return NumericType(TypeOf(id)); }
  uint32_t TypeOf(uint32_t id) const { return (*this)[id].type; }
  ExtendedSet SetOf(uint32_t id) const { return id == glsl_set_ ? ExtendedSet::kGlsl : SetNamedBy(id); }
  bool IsPointer(uint32_t type) const {
    return (*this)[type].op == SpvOpTypePointer || (*this)[type].op == kOpTypeUntypedPointer;
  }
  // Of a pointer type. UniformConstant, which is zero, for another type.
  uint32_t StorageClassOf(uint32_t type) const { return IsPointer(type) ? Inst(type)[2] : 0; }
  // For a message: "'name'" for an id with a name, else "%12".
  std::string Quote(uint32_t id) const;
  // What a pointer type points to. Zero for another type.
  uint32_t Pointee(uint32_t type) const { return (*this)[type].op == SpvOpTypePointer ? Inst(type)[3] : 0; }
  // The type of what a variable holds. Def::op is OpVariable for an untyped one of module scope too.
  uint32_t HeldType(uint32_t variable) const {
    const bool is_untyped = has_untyped_pointers && Inst(variable).op() == kOpUntypedVariable;
    return is_untyped ? Inst(variable)[4] : Pointee(TypeOf(variable));
  }

  std::span<const IdSlot> slots() const { return {slots_.data(), slots_.size()}; }
  size_t slot_count() const { return defs_.size(); }

  Pool* pool;  // For its own tables, and for side tables.
  std::span<const uint32_t> words;
  // Offsets of instructions.
  SmallVector<uint32_t, 8> entry_points{pool};
  SmallVector<uint32_t, 8> execution_modes{pool};  // Sorted by the function that they are for.
  SmallVector<uint32_t, 32> uses{pool};            // Those that bear on what a resource or shared variable must become.
  SmallVector<CallSite, 16> calls{pool};
  // Ids, in order.
  SmallVector<uint32_t, 32> variables{pool};  // Of module scope.
  SmallVector<uint32_t, 16> spec_constants{pool};
  std::vector<uint32_t> late_arrays;  // Array types whose length is a specialization constant.
  SmallVector<uint32_t, 32> params{pool};
  uint32_t workgroup_size = 0;  // The constant that is decorated as that built-in.
  // The offset of an instruction of module scope that we do not know, and that may define ids which seem undefined.
  uint32_t unknown_declaration = 0;

  SmallVector<FunctionDef, 8> functions{pool};
  SmallVector<BasicBlock, 32> blocks{pool};  // The first is blank.
  uint32_t first_function = 0;               // The offset where declarations end.
  bool has_untyped_pointers = false;
  // What it declares decides only how some things are written, never what is supported.
  uint64_t core_capabilities = 0;  // A bit for each of the first 64.
  bool declares_non_uniform = false;
  bool declares_nvidia_derivatives = false;

 private:
  friend class Decoder;
  struct Note {
    uint32_t decoration = 0;
    uint32_t value = 0;
    NoteId next;
  };

  ExtendedSet SetNamedBy(uint32_t id) const;
  MemberInfo Member(uint32_t type, uint32_t member) const {
    const Def& def = (*this)[type];
    return def.op == SpvOpTypeStruct && member < At(def.offset).size() - 2 ? members_[def.ordinal + member]
                                                                           : MemberInfo{};
  }
  std::optional<uint32_t> FindNote(NoteId first, uint32_t decoration) const {
    for (NoteId at = first; at; at = notes_[at].next) {
      if (notes_[at].decoration == decoration) return notes_[at].value;
    }
    return std::nullopt;
  }

  TableStorage<IdSlot> slots_{pool};  // By id.
  Table<IdSlot, Def> defs_{pool};
  Table<NoteId, Note> notes_{pool};
  TableStorage<MemberInfo> members_{pool};
  uint32_t glsl_set_ = UINT32_MAX;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_BINARY_H_
