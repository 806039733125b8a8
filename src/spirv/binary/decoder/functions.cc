// Functions and their blocks.
#include "spirv/binary/decoder/decoder.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace tincture::spirv {

void Decoder::Function(Instruction start, Def& def) {
  if (binary_.functions.empty()) binary_.first_function = at_;
  def.ordinal = static_cast<uint32_t>(binary_.functions.size());
  FunctionDef& function = binary_.functions.emplace_back();
  function.id = start[2];
  function.first_param = static_cast<uint32_t>(binary_.params.size());
  function.first_block = static_cast<uint32_t>(binary_.blocks.size());
  for (Instruction inst; Advance(inst);) {
    const OpcodeInfo info = Describe(inst.op());
    Def& part = Define(inst, info.defines);
    if (inst.op() == SpvOpLabel) {
      part.ordinal = function.first_block + function.block_count++;
      Block(binary_.blocks.emplace_back(BasicBlock{.label = inst[1], .first = next_}));
    } else if (inst.op() == SpvOpFunctionParameter) {
      part.ordinal = function.first_param + function.param_count++;
      binary_.params.push_back(inst[2]);
    } else if (inst.op() == SpvOpFunctionEnd) {
      function.end = at_;
      return;
    } else if (info.group == Group::Structure) {
      Fail({OpcodeName(inst.op()), " is out of place"});
    } else if (info.group != Group::Ignored && info.group != Group::Extended) {
      Fail({"an instruction is outside every block"});
    }
  }
  at_ = 0;
  Fail({"the module is truncated: it ends inside a function"});
}

void Decoder::Block(BasicBlock& block) {
  for (Instruction inst; Advance(inst);) {
    const OpcodeInfo info = Describe(inst.op());
    Define(inst, info.defines);
    if (info.group == Group::Arithmetic || info.group == Group::Composite) continue;
    switch (info.group) {
      case Group::Memory:
        if (inst.op() == SpvOpStore ? IsSharedPointer(inst[1]) : inst.op() == SpvOpCopyMemory) NoteUse();
        break;
      case Group::Image:
      case Group::Atomic: NoteUse(); break;
      case Group::Extended:
        if ((inst[4] == GLSLstd450Modf || inst[4] == GLSLstd450Frexp) && IsSharedPointer(inst[6])) NoteUse();
        break;
      case Group::Call:
        if (inst.op() != SpvOpFunctionCall) break;
        binary_.calls.push_back({at_, static_cast<uint32_t>(binary_.functions.size() - 1)});
        break;
      case Group::Structure:
        if (inst.op() == SpvOpPhi) {
          block.has_phi = true;
        } else if (inst.op() == SpvOpLoopMerge || inst.op() == SpvOpSelectionMerge) {
          block.merge = at_;
        } else {
          Fail({"block %", block.label, " does not end in a branch or a return"});
        }
        break;
      case Group::Terminator: block.terminator = at_; return;
      case Group::Declaration: Fail({OpcodeName(inst.op()), " is inside a function"}); break;
      case Group::Unknown:
      case Group::RayTracing:
      case Group::Mesh:
        // Some of these end a block. The emitter refuses them if an entry point gets that far.
        if (!StartsBlockOrEndsFunction(next_)) break;
        block.terminator = at_;
        return;
      default: break;
    }
  }
}

void Decoder::NoteUse() { binary_.uses.push_back(at_); }

bool Decoder::IsSharedPointer(uint32_t id) const {
  const uint32_t storage = binary_.StorageClassOf(binary_.TypeOf(id));
  return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer ||
         storage == SpvStorageClassWorkgroup;
}

bool Decoder::StartsBlockOrEndsFunction(uint32_t offset) const {
  const uint32_t op = offset < binary_.words.size() ? binary_.words[offset] & 0xFFFF : 0;
  return op == SpvOpLabel || op == SpvOpFunctionEnd;
}

}  // namespace tincture::spirv
