// Builds a Binary in one scan of the words, checking all that spirv/binary/binary.h promises. Each section of a module
// has a file in this folder.
#ifndef TINCTURE_SPIRV_BINARY_DECODER_DECODER_H_
#define TINCTURE_SPIRV_BINARY_DECODER_DECODER_H_

#include <cstdint>
#include <string_view>

#include "spirv/binary/binary.h"

namespace tincture::spirv {

class Decoder {
 public:
  Decoder(Binary& binary, const Limits& limits, Diagnostics& diagnostics)
      : binary_(binary), limits_(limits), diagnostics_(diagnostics) {}

  bool Run();

 private:
  using MemberNoteId = Id<struct MemberNoteTag>;
  // A name or decoration of a member, kept until its struct is declared.
  struct MemberNote {
    uint32_t member = 0;
    uint32_t offset = 0;
    uint32_t group = 0;
    MemberNoteId next;
  };

  bool Header();
  // Moves on to the next instruction. False at the end of the module, and after an error.
  bool Advance(Instruction& inst) {
    at_ = next_;
    if (at_ >= end_) return false;
    inst = Instruction(words_ + at_);
    next_ += inst.size();
    return inst.size() - 1 < end_ - at_ || RefuseSize(inst.size());
  }
  bool IsInBound(uint32_t id) const { return id - 1 < last_id_; }
  // The reference lasts until the next call. After an error it is to a spare.
  Def& Mention(uint32_t id) {
    if (!IsInBound(id)) return RefuseId(id, " is outside the module's bound");
    IdSlot& slot = slots_[id];
    if (!slot) slot = binary_.defs_.Add();
    return binary_.defs_[slot];
  }
  // Gives the spare for an instruction that defines nothing.
  Def& Define(Instruction inst, Defines defines) {
    if (defines == Defines::None) return spare_;
    const uint32_t id = inst[static_cast<uint32_t>(defines)];
    if (!IsInBound(id)) return RefuseId(id, " is outside the module's bound");
    Def& def = slots_[id] ? DefineMentioned(inst, id) : binary_.defs_[slots_[id] = binary_.defs_.Add()];
    def.offset = at_;
    def.op = static_cast<uint16_t>(inst.op());
    if (defines == Defines::Typed) def.type = inst[1];
    return def;
  }
  Def& DefineMentioned(Instruction inst, uint32_t id);
  // These end the scan. Fail and RefuseSize return false.
  bool Fail(Pieces message);
  bool RefuseSize(uint32_t size);
  Def& RefuseId(uint32_t id, std::string_view fault);

  // Returns whether it is a name or a decoration.
  bool Annotation(Instruction inst) {
    if (inst.op() == SpvOpName) {
      if (IsInBound(inst[1])) Mention(inst[1]).name = at_;
    } else if (inst.op() == SpvOpDecorate) {
      Decorate(inst[1], inst[2], inst[3]);
    } else if (inst.op() == SpvOpMemberName || inst.op() == SpvOpMemberDecorate) {
      NoteMember(inst[1], {.member = inst[2], .offset = at_, .next = {}});
    } else {
      return false;
    }
    return true;
  }
  void Decorate(uint32_t id, uint32_t decoration, uint32_t value);
  void ApplyGroup(Instruction inst);
  void AddNote(NoteId& first, uint32_t decoration, uint32_t value);
  void NoteMember(uint32_t type, MemberNote note);
  void AnnotateMembers(Def& type, uint32_t count);

  void Declaration(Instruction inst, Def& def);
  Numeric NumericOf(Instruction type) const;
  void DeclareStruct(Instruction inst);
  void Nest(uint32_t type, uint32_t part);

  void Function(Instruction start, Def& def);
  void Block(BasicBlock& block);
  void NoteUse();
  bool IsSharedPointer(uint32_t id) const;
  bool StartsBlockOrEndsFunction(uint32_t offset) const;

  Binary& binary_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  Table<MemberNoteId, MemberNote> member_notes_;
  Def spare_;
  // Those of `binary_`, which stay where they are once the header is read.
  const uint32_t* words_ = nullptr;
  IdSlot* slots_ = nullptr;
  uint32_t last_id_ = 0;
  // Offsets: of the current instruction, of the next, and where the scan stops.
  uint32_t at_ = 0;
  uint32_t next_ = 0;
  uint32_t end_ = 0;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_DECODER_DECODER_H_
