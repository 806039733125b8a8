// Builds a Binary in one scan of the words, checking all that spirv/binary/binary.h promises.
#include <algorithm>
#include <utility>

#include "base/hash_map.h"
#include "spirv/binary/binary.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace tincture::spirv {

class Decoder {
 public:
  Decoder(Binary& binary, const Limits& limits, Diagnostics& diagnostics)
      : binary_(binary), limits_(limits), diagnostics_(diagnostics) {}

  bool Run() {
    if (!Header()) return false;
    const std::span<const uint32_t> words = binary_.words;
    for (size_t at = kHeaderWords; at < words.size() && !diagnostics_.stopped();) {
      at_ = static_cast<uint32_t>(at);
      const Instruction inst(&words[at]);
      if (inst.size() == 0) return Fail({"an instruction has a length of zero"});
      if (inst.size() > words.size() - at) return Fail({"the module is truncated: its last instruction is cut short"});
      at += inst.size();
      if (!in_function_ && Annotation(inst)) continue;
      const OpcodeInfo info = Describe(inst.op());
      Def* def = info.defines == Defines::None ? nullptr : Define(inst, info.defines);
      if (in_block_) {
        BlockInstruction(inst, info.group);
      } else if (def != nullptr || info.defines == Defines::None) {
        OuterInstruction(inst, info.group, def);
      }
    }
    at_ = 0;
    if (in_function_) Fail({"the module is truncated: it ends inside a function"});
    std::ranges::sort(binary_.execution_modes, {},
                      [&](uint32_t offset) { return PairKey(binary_.At(offset)[1], offset); });
    return !diagnostics_.failed();
  }

 private:
  static constexpr uint32_t kHeaderWords = 5;
  static constexpr uint32_t kKnownDecorations = 64;
  static constexpr uint32_t kMaxMembers = 16383;

  // What is known of a type, or of an id that is to be one, before its declaration is whole.
  struct TypeDraft {
    uint32_t depth = 0;
    uint32_t first_member_note = 0;
  };

  // A name or decoration of a member, kept until its struct is declared.
  struct MemberNote {
    uint32_t member = 0;
    uint32_t offset = 0;
    uint32_t group = 0;
    uint32_t next = 0;
  };

  bool Fail(Pieces message) {
    diagnostics_.Invalid(at_, message);
    return false;
  }

  Def* FailOn(uint32_t id, std::string_view fault) {
    Fail({"id %", id, fault});
    return nullptr;
  }

  bool Header() {
    const std::span<const uint32_t> words = binary_.words;
    if (words.empty() || words[0] != SpvMagicNumber) return Fail({"it does not start with the magic number"});
    if (words.size() < kHeaderWords) return Fail({"the module is truncated: its header is cut short"});
    const uint32_t major = (words[1] >> 16) & 0xFF;
    const uint32_t minor = (words[1] >> 8) & 0xFF;
    if (major != 1 || minor > 6) {
      diagnostics_.Unsupported(0, {"SPIR-V ", major, ".", minor, " is not supported; versions 1.0 to 1.6 are"});
      return false;
    }
    if (words[3] > limits_.max_id_bound) {
      diagnostics_.OverLimit(0, "the id bound", "max_id_bound", limits_.max_id_bound);
      return false;
    }
    binary_.slots_.resize(words[3]);
    binary_.defs_.reserve(std::min<size_t>(words[3], words.size() / 3) + 1);
    binary_.defs_.push_back({});
    binary_.notes_.push_back({});
    binary_.blocks.reserve(2 + (words.size() / 64));
    binary_.blocks.push_back({});
    member_notes_.push_back({});
    return true;
  }

  static bool MayStore(Instruction extended) { return extended[4] == GLSLstd450Modf || extended[4] == GLSLstd450Frexp; }

  // The pointer lasts until the next call.
  Def* Mention(uint32_t id) {
    if (id == 0 || id >= binary_.slots_.size()) {
      return FailOn(id, " is outside the module's bound");
    }
    uint32_t& slot = binary_.slots_[id];
    if (slot == 0) {
      slot = static_cast<uint32_t>(binary_.defs_.size());
      binary_.defs_.push_back({});
    }
    return &binary_.defs_[slot];
  }

  Def* Define(Instruction inst, Defines defines) {
    const uint32_t id = inst[defines == Defines::Typed ? 2 : 1];
    Def* def = Mention(id);
    if (def == nullptr) return nullptr;
    if (def->offset != 0 || (inst.op() != SpvOpTypePointer && used_early_.Find(id) != 0)) {
      return FailOn(id, def->offset != 0 ? " is defined twice" : " is part of a type before it is defined");
    }
    def->offset = at_;
    def->op = inst.op();
    if (defines == Defines::Typed) def->type = inst[1];
    return def;
  }

  void BlockInstruction(Instruction inst, Group group) {
    switch (group) {
      case Group::Memory:
        if ((inst.op() == SpvOpStore && IsSharedPointer(inst[1])) || inst.op() == SpvOpCopyMemory) RecordUse();
        break;
      case Group::Image:
      case Group::Atomic: RecordUse(); break;
      case Group::Extended:
        if (MayStore(inst) && IsSharedPointer(inst[6])) RecordUse();
        break;
      case Group::Barrier:
        open_semantics_ = inst.op() == SpvOpControlBarrier ? 0 : open_semantics_ | SemanticsOf(inst[2]);
        break;
      case Group::Call:
        if (inst.op() != SpvOpFunctionCall) break;
        binary_.calls.push_back({at_, static_cast<uint32_t>(binary_.functions.size() - 1)});
        binary_.loose_semantics |= open_semantics_;
        break;
      case Group::Structure: Structure(inst); break;
      case Group::Terminator: EndBlock(); break;
      case Group::Declaration: Fail({OpcodeName(inst.op()), " is inside a function"}); break;
      case Group::Unknown:
      case Group::RayTracing:
      case Group::Mesh:
        // Some of these end a block. The emitter refuses them if an entry point gets that far.
        if (StartsBlockOrEndsFunction(at_ + inst.size())) EndBlock();
        break;
      default: break;
    }
  }

  void RecordUse() { binary_.uses.push_back(at_); }

  bool IsSharedPointer(uint32_t id) const {
    const uint32_t storage = binary_.StorageClassOf(binary_.TypeOf(id));
    return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
           storage == SpvStorageClassWorkgroup;
  }

  uint32_t SemanticsOf(uint32_t id) const { return binary_[id].op == SpvOpConstant ? binary_.Inst(id)[3] : ~0U; }

  bool StartsBlockOrEndsFunction(uint32_t offset) const {
    const uint32_t op = offset < binary_.words.size() ? binary_.words[offset] & 0xFFFF : 0;
    return op == SpvOpLabel || op == SpvOpFunctionEnd;
  }

  void Structure(Instruction inst) {
    if (inst.op() == SpvOpPhi) {
      binary_.blocks.back().has_phi = true;
    } else if (inst.op() == SpvOpLoopMerge || inst.op() == SpvOpSelectionMerge) {
      binary_.blocks.back().merge = at_;
    } else {
      Fail({"block %", binary_.blocks.back().label, " does not end in a branch or a return"});
    }
  }

  void EndBlock() {
    binary_.blocks.back().terminator = at_;
    binary_.loose_semantics |= open_semantics_;
    open_semantics_ = 0;
    in_block_ = false;
  }

  void OuterInstruction(Instruction inst, Group group, Def* def) {
    if (group == Group::Structure) {
      FunctionPart(inst, def);
    } else if (in_function_) {
      if (group != Group::Ignored && group != Group::Extended) Fail({"an instruction is outside every block"});
    } else if (group == Group::Declaration) {
      Declaration(inst, def);
    } else if (inst.op() == SpvOpVariable) {
      def->ordinal = static_cast<uint32_t>(binary_.variables.size());
      binary_.variables.push_back(inst[2]);
    }
  }

  void FunctionPart(Instruction inst, Def* def) {
    const auto next_param = static_cast<uint32_t>(binary_.params.size());
    const auto next_block = static_cast<uint32_t>(binary_.blocks.size());
    if (inst.op() == SpvOpFunction && !in_function_) {
      if (binary_.functions.empty()) binary_.first_function = at_;
      def->ordinal = static_cast<uint32_t>(binary_.functions.size());
      binary_.functions.push_back({.id = inst[2], .first_param = next_param, .first_block = next_block});
      in_function_ = true;
    } else if (inst.op() == SpvOpFunctionParameter && in_function_) {
      def->ordinal = next_param;
      binary_.params.push_back(inst[2]);
      ++binary_.functions.back().param_count;
    } else if (inst.op() == SpvOpLabel && in_function_) {
      def->ordinal = next_block;
      binary_.blocks.push_back({.label = inst[1], .first = at_ + inst.size()});
      ++binary_.functions.back().block_count;
      in_block_ = true;
    } else if (inst.op() == SpvOpFunctionEnd && in_function_) {
      binary_.functions.back().end = at_;
      in_function_ = false;
    } else {
      Fail({OpcodeName(inst.op()), " is out of place"});
    }
  }

  // Returns whether it is a name or a decoration.
  bool Annotation(Instruction inst) {
    if (inst.op() == SpvOpDecorate) {
      Decorate(inst[1], inst[2], inst[3]);
    } else if (inst.op() == SpvOpName) {
      if (inst[1] != 0 && inst[1] < binary_.slots_.size()) Mention(inst[1])->name = at_;
    } else if (inst.op() == SpvOpMemberName || inst.op() == SpvOpMemberDecorate) {
      NoteMember(inst[1], {.member = inst[2], .offset = at_});
    } else {
      return false;
    }
    return true;
  }

  void Declaration(Instruction inst, Def* def) {
    switch (inst.op()) {
      case SpvOpEntryPoint: binary_.entry_points.push_back(at_); break;
      case SpvOpExecutionMode:
      case SpvOpExecutionModeId: binary_.execution_modes.push_back(at_); break;
      case SpvOpExtInstImport:
        if (binary_.SetOf(inst[1]) == ExtendedSet::kGlsl) binary_.glsl_set_ = inst[1];
        break;
      case SpvOpGroupDecorate:
      case SpvOpGroupMemberDecorate: ApplyGroup(inst); break;
      case SpvOpTypeArray:
        if (binary_[inst[3]].op != SpvOpConstant) binary_.late_arrays.push_back(inst[1]);
        [[fallthrough]];
      case SpvOpTypeRuntimeArray: Nest(inst[1], inst[2]); break;
      case SpvOpTypeBool:
      case SpvOpTypeInt:
      case SpvOpTypeFloat: def->numeric = NumericOf(inst); break;
      case SpvOpTypeVector:
      case SpvOpTypeMatrix:
        def->numeric = NumericOf(inst);
        Nest(inst[1], inst[2]);
        break;
      case SpvOpTypeStruct: DeclareStruct(inst); break;
      case SpvOpSpecConstantTrue:
      case SpvOpSpecConstantFalse:
      case SpvOpSpecConstant:
      case SpvOpSpecConstantComposite:
      case SpvOpSpecConstantOp:
      case kOpSpecConstantCompositeReplicate:
        def->ordinal = static_cast<uint32_t>(binary_.spec_constants.size());
        binary_.spec_constants.push_back(inst[2]);
        break;
      default: break;
    }
  }

  Numeric NumericOf(Instruction type) const {
    if (type.op() == SpvOpTypeBool) return {Numeric::kBool, false, 0, 1};
    if (type.op() == SpvOpTypeInt || type.op() == SpvOpTypeFloat) {
      const uint32_t bits = type[2];
      const bool is_int = type.op() == SpvOpTypeInt;
      if (bits != 8 && bits != 16 && bits != 32 && bits != 64) return {};
      return {is_int ? Numeric::kInt : Numeric::kFloat, is_int && type[3] != 0, static_cast<uint8_t>(bits), 1};
    }
    Numeric part = binary_.NumericType(type[2]);
    if (binary_[type[2]].op >= type.op()) return {};
    if (type.op() == SpvOpTypeMatrix) return part;
    if (part.kind == Numeric::kNone || type[3] < 2 || type[3] > 4) return {};
    part.lanes = static_cast<uint8_t>(type[3]);
    return part;
  }

  // A list has each decoration once, which bounds its length.
  void AddNote(uint32_t& first, uint32_t decoration, uint32_t value) {
    if (binary_.FindNote(first, decoration)) return;
    binary_.notes_.push_back({decoration, value, first});
    first = static_cast<uint32_t>(binary_.notes_.size() - 1);
  }

  static bool Matters(uint32_t decoration) {
    if (decoration == SpvDecorationRelaxedPrecision || decoration == SpvDecorationNoContraction) return false;
    return decoration < kKnownDecorations || decoration == SpvDecorationPerVertexKHR;
  }

  void Decorate(uint32_t id, uint32_t decoration, uint32_t value) {
    if (decoration == SpvDecorationNoContraction) binary_.no_contraction = at_;
    if (decoration == SpvDecorationFPRoundingMode) {
      diagnostics_.LostHint(at_, {"WebGPU cannot promise the rounding mode of a conversion"});
    }
    if (decoration == SpvDecorationBuiltIn && value == SpvBuiltInWorkgroupSize) binary_.workgroup_size = id;
    if (!Matters(decoration)) return;
    if (Def* def = Mention(id)) AddNote(def->notes, decoration, value);
  }

  void ApplyGroup(Instruction inst) {
    if (inst.op() == SpvOpGroupMemberDecorate) {
      for (uint32_t i = 2; i < inst.size(); i += 2) NoteMember(inst[i], {.member = inst[i + 1], .group = inst[1]});
      return;
    }
    for (const uint32_t target : inst.From(2)) {
      for (uint32_t at = binary_[inst[1]].notes; at != 0; at = binary_.notes_[at].next) {
        Decorate(target, binary_.notes_[at].decoration, binary_.notes_[at].value);
      }
    }
  }

  // The reference lasts until the next call.
  TypeDraft& DraftOf(uint32_t type) {
    const uint32_t slot = binary_.SlotOf(type);
    if (slot >= drafts_.size()) drafts_.resize(2 * binary_.defs_.size());
    return drafts_[slot];
  }

  void NoteMember(uint32_t type, MemberNote note) {
    Def* def = Mention(type);
    if (def == nullptr) return;
    if (def->offset != 0) {
      Fail({"a member of %", type, " is named or decorated after its definition"});
      return;
    }
    note.next = std::exchange(DraftOf(type).first_member_note, static_cast<uint32_t>(member_notes_.size()));
    member_notes_.push_back(note);
  }

  void DeclareStruct(Instruction inst) {
    const std::span<const uint32_t> member_types = inst.From(2);
    if (member_types.size() > kMaxMembers) Fail({"a struct has more than ", kMaxMembers, " members"});
    for (const uint32_t member : member_types) Nest(inst[1], member);
    const auto first = static_cast<uint32_t>(binary_.members_.size());
    binary_.members_.resize(first + member_types.size());
    Mention(inst[1])->ordinal = first;
    for (uint32_t at = DraftOf(inst[1]).first_member_note; at != 0; at = member_notes_[at].next) {
      const MemberNote& note = member_notes_[at];
      if (note.member >= member_types.size()) continue;
      MemberInfo& member = binary_.members_[first + note.member];
      const Instruction source = binary_.At(note.offset);
      if (source.op() == SpvOpMemberName) member.name = note.offset;
      if (source.op() == SpvOpMemberDecorate && Matters(source[3])) AddNote(member.notes, source[3], source[4]);
      for (uint32_t shared = binary_[note.group].notes; shared != 0; shared = binary_.notes_[shared].next) {
        AddNote(member.notes, binary_.notes_[shared].decoration, binary_.notes_[shared].value);
      }
    }
  }

  // A part may be undefined here, as a forward pointer or a type that we do not know. Only a pointer can follow,
  // and nothing looks through pointers, so types have no cycles.
  void Nest(uint32_t type, uint32_t part_id) {
    Def* part = Mention(part_id);
    if (part == nullptr) return;
    if (part_id == type) Fail({"type %", type, " contains itself"});
    if (part->offset == 0) used_early_[part_id] = 1;
    const uint32_t part_depth = DraftOf(part_id).depth;
    uint32_t& depth = DraftOf(type).depth;
    depth = std::max(depth, part_depth + 1);
    if (depth > limits_.max_type_depth) {
      diagnostics_.OverLimit(at_, "the nesting of types", "max_type_depth", limits_.max_type_depth);
    }
  }

  Binary& binary_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  std::vector<TypeDraft> drafts_;  // By slot.
  std::vector<MemberNote> member_notes_;
  NumberMap used_early_;  // Ids that are part of a type before they are defined.
  uint32_t at_ = 0;
  uint32_t open_semantics_ = 0;  // Of memory barriers since the block's last control barrier.
  bool in_function_ = false;
  bool in_block_ = false;
};

bool Binary::Decode(std::span<const uint32_t> module_words, const Limits& limits, Diagnostics& diagnostics) {
  words = module_words;
  return Decoder(*this, limits, diagnostics).Run();
}

}  // namespace tincture::spirv
