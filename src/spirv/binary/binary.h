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
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/diagnostics.h"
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

  static Numeric Unpack(uint16_t packed) {
    return {static_cast<Kind>(packed & 3), (packed & 4) != 0, static_cast<uint8_t>(packed >> 8),
            static_cast<uint8_t>((packed >> 3) & 7)};
  }
  uint16_t Pack() const { return static_cast<uint16_t>(kind | (is_signed ? 4 : 0) | (lanes << 3) | (bits << 8)); }

  bool is_narrow_int() const { return kind == kInt && bits < 32; }
  bool is_wide_int() const { return kind == kInt && bits == 64; }
};

// All that is known about one id.
struct Def {
  uint32_t offset = 0;  // Of its instruction.
  uint16_t op = 0;
  uint16_t usage =
      0;  // See spirv/reader/memory/variable_uses.h. For a scalar, vector or matrix type, its packed Numeric.
  uint32_t type = 0;   // Its type's id. For a struct type, where its MemberInfos start; see Binary::TypeOf.
  uint32_t name = 0;   // The offset of its OpName.
  uint32_t notes = 0;  // The first of its decorations.
  // A label's block or a function's index; a pointer type's storage class; another type's depth; a parameter's
  // index in Binary::params; a specialization constant's in Binary::spec_constants; an import's ExtendedSet.
  // Reader::Define sets it to the IR block that lists the value.
  uint32_t index = 0;
  // What the id has become in the IR, and in which emission of a function. See Reader.
  uint32_t result = 0;
  uint32_t owner = 0;
};
static_assert(sizeof(Def) == 32);

// Everything said about one member of a struct.
struct MemberInfo {
  uint32_t name = 0;   // The offset of its OpMemberName.
  uint32_t notes = 0;  // The first of its decorations.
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
  uint32_t loops_and_calls = 0;
  bool kills = false;  // It has an OpKill; AnalyseUsage adds those that call such a function.
};

struct CallSite {
  uint32_t offset = 0;
  uint32_t caller = 0;  // In Binary::functions.
};

class Binary {
 public:
  // Returns false after reporting why.
  bool Decode(std::span<const uint32_t> module_words, const Limits& limits, Diagnostics& diagnostics);

  // References stay good: nothing is added after Decode. Never write to the Def of an undefined id.
  Def& operator[](uint32_t id) { return defs_[SlotOf(id)]; }
  const Def& operator[](uint32_t id) const { return defs_[SlotOf(id)]; }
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
  Numeric NumericType(uint32_t type) const {
    const Def& def = (*this)[type];
    return def.op >= SpvOpTypeBool && def.op <= SpvOpTypeMatrix ? Numeric::Unpack(def.usage) : Numeric{};
  }
  uint32_t TypeOf(uint32_t id) const { return (*this)[id].op == SpvOpTypeStruct ? 0 : (*this)[id].type; }
  ExtendedSet SetOf(uint32_t id) const {
    return (*this)[id].op == SpvOpExtInstImport ? static_cast<ExtendedSet>((*this)[id].index) : ExtendedSet::kOther;
  }
  // What a pointer type points to. Zero for another type.
  uint32_t Pointee(uint32_t type) const { return (*this)[type].op == SpvOpTypePointer ? Inst(type)[3] : 0; }

  std::span<const uint32_t> words;
  // Offsets of instructions.
  absl::InlinedVector<uint32_t, 8> entry_points;
  absl::InlinedVector<uint32_t, 8> execution_modes;
  std::vector<uint32_t> uses;  // Those that bear on what a resource or shared variable must become.
  absl::InlinedVector<CallSite, 16> calls;
  // Ids, in order.
  absl::InlinedVector<uint32_t, 32> variables;  // Of module scope.
  absl::InlinedVector<uint32_t, 16> spec_constants;
  std::vector<uint32_t> late_arrays;  // Array types whose length is a specialization constant.
  absl::InlinedVector<uint32_t, 32> params;
  std::vector<uint32_t> aliased_buffers;  // Groups that share a binding, each ended by zero. A Def::index starts one.
  uint32_t workgroup_size = 0;            // The constant that is decorated as that built-in.

  absl::InlinedVector<FunctionDef, 8> functions;
  absl::InlinedVector<BasicBlock, 32> blocks;  // The first is blank.
  uint32_t first_function = 0;                 // The offset where declarations end.
  bool has_loops = false;
  bool has_kill = false;
  bool has_demote = false;
  bool asks_if_helper = false;
  uint32_t no_contraction = 0;  // The offset of one such decoration.
  // The memory semantics of every OpMemoryBarrier that no OpControlBarrier follows in its block.
  uint32_t loose_semantics = 0;

 private:
  friend class Decoder;
  struct Note {
    uint32_t decoration = 0;
    uint32_t value = 0;
    uint32_t next = 0;
  };

  uint32_t SlotOf(uint32_t id) const { return id < slots_.size() ? slots_[id] : 0; }
  MemberInfo Member(uint32_t type, uint32_t member) const {
    const Def& def = (*this)[type];
    return def.op == SpvOpTypeStruct && member < At(def.offset).size() - 2 ? members_[def.type + member] : MemberInfo{};
  }
  std::optional<uint32_t> FindNote(uint32_t first, uint32_t decoration) const {
    for (uint32_t at = first; at != 0; at = notes_[at].next) {
      if (notes_[at].decoration == decoration) return notes_[at].value;
    }
    return std::nullopt;
  }

  std::vector<uint32_t> slots_;  // By id. Ids can be sparse, so the Defs are packed behind them.
  std::vector<Def> defs_;
  std::vector<Note> notes_;
  std::vector<MemberInfo> members_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_BINARY_H_
