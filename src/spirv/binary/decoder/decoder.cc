// The header, the scan of what lies outside functions, and how a scan fails.
#include "spirv/binary/decoder/decoder.h"

#include <algorithm>

#include "base/hash_map.h"

namespace tincture::spirv {

bool Decoder::Run() {
  if (!Header()) return false;
  for (Instruction inst; Advance(inst);) {
    if (Annotation(inst)) continue;
    const OpcodeInfo info = Describe(inst.op());
    Def& def = Define(inst, info.defines);
    if (info.group == Group::Declaration) {
      Declaration(inst, def);
    } else if (inst.op() == SpvOpVariable || inst.op() == kOpUntypedVariable) {
      def.op = SpvOpVariable;
      def.ordinal = static_cast<uint32_t>(binary_.variables.size());
      binary_.variables.push_back(inst[2]);
    } else if (inst.op() == SpvOpFunction) {
      Function(inst, def);
    } else if (info.group == Group::Structure) {
      Fail({OpcodeName(inst.op()), " is out of place"});
    } else if (info.group == Group::Unknown && info.defines == Defines::None) {
      binary_.unknown_declaration = at_;
    }
  }
  std::ranges::sort(binary_.execution_modes, {},
                    [&](uint32_t offset) { return PairKey(binary_.At(offset)[1], offset); });
  return !diagnostics_.failed();
}

bool Decoder::Header() {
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
  binary_.notes_.reserve(words.size() / 32);
  binary_.blocks.reserve(2 + (words.size() / 64));
  binary_.blocks.push_back({});
  words_ = words.data();
  slots_ = binary_.slots_.data();
  last_id_ = std::max(words[3], 1U) - 1;
  next_ = kHeaderWords;
  end_ = static_cast<uint32_t>(words.size());
  return true;
}

Def& Decoder::DefineMentioned(Instruction inst, uint32_t id) {
  Def& def = binary_.defs_[slots_[id]];
  if (def.offset != 0) return RefuseId(id, " is defined twice");
  if (!def.is_used_early || inst.op() == SpvOpTypePointer || inst.op() == kOpTypeUntypedPointer) return def;
  return RefuseId(id, " is part of a type before it is defined");
}

bool Decoder::Fail(Pieces message) {
  diagnostics_.Invalid(at_, message);
  end_ = 0;
  return false;
}

bool Decoder::RefuseSize(uint32_t size) {
  return Fail({size == 0 ? "an instruction has a length of zero"
                         : "the module is truncated: its last instruction is cut short"});
}

Def& Decoder::RefuseId(uint32_t id, std::string_view fault) {
  Fail({"id %", id, fault});
  return spare_ = {};
}

bool Binary::Decode(std::span<const uint32_t> module_words, const Limits& limits, Diagnostics& diagnostics) {
  words = module_words;
  return Decoder(*this, limits, diagnostics).Run();
}

}  // namespace tincture::spirv
