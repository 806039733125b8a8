// Names and decorations.
#include <utility>

#include "spirv/binary/decoder/decoder.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kKnownDecorations = 64;

bool Matters(uint32_t decoration) {
  if (decoration == SpvDecorationRelaxedPrecision) return false;
  return decoration < kKnownDecorations || decoration == SpvDecorationPerVertexKHR;
}

}  // namespace

void Decoder::Decorate(uint32_t id, uint32_t decoration, uint32_t value) {
  if (decoration == SpvDecorationBuiltIn && value == SpvBuiltInWorkgroupSize) binary_.workgroup_size = id;
  if (!Matters(decoration)) return;
  AddNote(Mention(id).notes, decoration, value);
}

void Decoder::ApplyGroup(Instruction inst) {
  if (inst.op() == SpvOpGroupMemberDecorate) {
    for (uint32_t i = 2; i < inst.size(); i += 2)
      NoteMember(inst[i], {.member = inst[i + 1], .group = inst[1], .next = {}});
    return;
  }
  for (const uint32_t target : inst.From(2)) {
    for (NoteId at = binary_[inst[1]].notes; at; at = binary_.notes_[at].next) {
      Decorate(target, binary_.notes_[at].decoration, binary_.notes_[at].value);
    }
  }
}

// A list has each decoration once, which bounds its length.
void Decoder::AddNote(NoteId& first, uint32_t decoration, uint32_t value) {
  if (!binary_.FindNote(first, decoration)) first = binary_.notes_.Add({decoration, value, first});
}

// Until the struct is declared, its ordinal heads the list of these.
void Decoder::NoteMember(uint32_t type, MemberNote note) {
  Def& def = Mention(type);
  if (def.offset != 0) {
    Fail({"a member of %", type, " is named or decorated after its definition"});
    return;
  }
  note.next = MemberNoteId{def.ordinal};
  def.ordinal = member_notes_.Add(note).index;
}

void Decoder::AnnotateMembers(Def& type, uint32_t count) {
  const auto first = static_cast<uint32_t>(binary_.members_.size());
  binary_.members_.resize(first + count);
  for (MemberNoteId at{std::exchange(type.ordinal, first)}; at; at = member_notes_[at].next) {
    const MemberNote& note = member_notes_[at];
    if (note.member >= count) continue;
    MemberInfo& member = binary_.members_[first + note.member];
    const Instruction source = binary_.At(note.offset);
    if (source.op() == SpvOpMemberName) member.name = note.offset;
    if (source.op() == SpvOpMemberDecorate && Matters(source[3])) AddNote(member.notes, source[3], source[4]);
    for (NoteId shared = binary_[note.group].notes; shared; shared = binary_.notes_[shared].next) {
      AddNote(member.notes, binary_.notes_[shared].decoration, binary_.notes_[shared].value);
    }
  }
}

}  // namespace tincture::spirv
