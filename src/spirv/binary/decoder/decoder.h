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
    inst = Instruction(&binary_.words[at_]);
    next_ += inst.size();
    return inst.size() - 1 < end_ - at_ || RefuseSize(inst.size());
  }
  // The reference lasts until the next call. After an error it is to a spare.
  Def& Mention(uint32_t id) {
    if (id == 0 || id >= binary_.slots_.size()) return RefuseId(id, " is outside the module's bound");
    IdSlot& slot = binary_.slots_[id];
    if (!slot) slot = binary_.defs_.Add();
    return binary_.defs_[slot];
  }
  // Gives the spare for an instruction that defines nothing.
  Def& Define(Instruction inst, Defines defines) {
    if (defines == Defines::None) return spare_;
    const uint32_t id = inst[static_cast<uint32_t>(defines)];
    Def& def = Mention(id);
    if (def.offset != 0) return RefuseId(id, " is defined twice");
    if (def.is_used_early && !MayBeUsedEarly(inst)) return RefuseId(id, " is part of a type before it is defined");
    def.offset = at_;
    def.op = static_cast<uint16_t>(inst.op());
    if (defines == Defines::Typed) def.type = inst[1];
    return def;
  }
  static bool MayBeUsedEarly(Instruction inst);
  // These end the scan. Fail and RefuseSize return false.
  bool Fail(Pieces message);
  bool RefuseSize(uint32_t size);
  Def& RefuseId(uint32_t id, std::string_view fault);

  // Returns whether it is a name or a decoration.
  bool Annotation(Instruction inst);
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
  void NoteUse(Instruction inst, Group group);
  bool IsSharedPointer(uint32_t id) const;
  bool StartsBlockOrEndsFunction(uint32_t offset) const;

  Binary& binary_;
  const Limits& limits_;
  Diagnostics& diagnostics_;
  Table<MemberNoteId, MemberNote> member_notes_;
  Def spare_;
  // Offsets: of the current instruction, of the next, and where the scan stops.
  uint32_t at_ = 0;
  uint32_t next_ = 0;
  uint32_t end_ = 0;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_DECODER_DECODER_H_
