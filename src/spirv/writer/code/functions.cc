// Implements spirv/writer/code/functions.h.
#include "spirv/writer/code/functions.h"

#include <utility>
#include <vector>

#include "ir/analysis/use_counts.h"
#include "spirv/writer/code/memory.h"
#include "spirv/writer/code/operations.h"

namespace tincture::spirv::writer {
namespace {

using ir::BlockId;
using ir::Op;
using ir::ValueId;

class FunctionWriter {
 public:
  FunctionWriter(Code& code, Diagnostics& diagnostics)
      : code_(code),
        module_(code.module),
        diagnostics_(diagnostics),
        memory_(code),
        uses_(module_),
        ids_(module_.functions.size()) {}

  Table<ir::FunctionId, uint32_t> Run() && {
    for (const ir::EntryPoint& entry : module_.entry_points) IdOf(entry.function);
    // The list grows as it is worked off.
    for (size_t i = 0; i < wanted_.size() && !code_.out.IsFull(); ++i) EmitFunction(wanted_[i]);
    memory_.EmitCopyFunctions();
    return std::move(ids_);
  }

 private:
  // Where a Break or Continue goes.
  struct Target {
    uint32_t label = 0;
    bool is_reached = false;
  };

  uint32_t IdOf(ir::FunctionId function);
  uint32_t ParamType(ValueId param);
  void EmitFunction(ir::FunctionId id);
  void EmitBlock(BlockId block);
  void EmitIf(const ir::Inst& inst);
  void EmitLoop(const ir::Inst& inst);
  void EmitSwitch(const ir::Inst& inst);
  uint32_t BeginSwitch(const ir::Inst& inst, uint32_t merge);
  void EmitArm(uint32_t label, BlockId block, Target& next);
  void EmitJump(const ir::Inst& inst);
  uint32_t EmitOperation(const ir::Inst& inst);
  uint32_t EmitCall(const ir::Inst& inst);
  void Merge(const Target& merge);
  void Branch(Target& target);

  Code& code_;
  const ir::Module& module_;
  Diagnostics& diagnostics_;
  Memory memory_;
  ir::UseCounts uses_;
  Table<ir::FunctionId, uint32_t> ids_;
  ir::FunctionList wanted_;
  Target break_;
  Target continue_;
  uint32_t header_ = 0;  // Of the loop whose continuing block is being written, or zero outside all of them.
};

uint32_t FunctionWriter::IdOf(ir::FunctionId function) {
  if (ids_[function] == 0) {
    ids_[function] = code_.out.NewId();
    wanted_.push_back(function);
  }
  return ids_[function];
}

// Textures and samplers are passed as pointers to their variables.
uint32_t FunctionWriter::ParamType(ValueId param) {
  const ir::Inst& inst = module_[param];
  return inst.space == ir::Space::kValue ? code_.declarations.Type(inst.type)
                                         : code_.declarations.PointerType(inst.type, inst.space);
}

void FunctionWriter::EmitFunction(ir::FunctionId id) {
  const ir::Function& function = module_.functions[id];
  Output& out = code_.out;
  absl::InlinedVector<Word, 8> types = {code_.declarations.Type(function.result)};
  for (const ValueId param : function.params) types.emplace_back(ParamType(param));
  const uint32_t signature = code_.declarations.UniqueType(spv::Op::OpTypeFunction, types);
  out.functions.Add(spv::Op::OpFunction, {types[0], ids_[id], spv::FunctionControlMask::MaskNone, signature});
  out.Name(ids_[id], module_.Text(function.name));
  for (const ValueId param : function.params) {
    code_.declarations.SetId(param, out.NewId());
    out.functions.Add(spv::Op::OpFunctionParameter, {ParamType(param), code_.Id(param)});
  }
  code_.BeginBody();
  EmitBlock(function.body);
  if (code_.is_open()) code_.Terminate(function.result ? spv::Op::OpUnreachable : spv::Op::OpReturn, {});
  code_.EndFunction();
}

void FunctionWriter::EmitBlock(BlockId block) {
  for (const ValueId value : module_.Insts(block)) {
    if (!code_.is_open() || code_.out.IsFull()) return;
    const ir::Inst& inst = module_[value];
    if (inst.space != ir::Space::kValue || !uses_.IsNeeded(value)) continue;
    switch (inst.op) {
      case Op::If: EmitIf(inst); break;
      case Op::Loop: EmitLoop(inst); break;
      case Op::Switch: EmitSwitch(inst); break;
      case Op::Break:
      case Op::Continue:
      case Op::BreakIf:
      case Op::Return:
      case Op::Discard: EmitJump(inst); break;
      default: code_.declarations.SetId(value, EmitOperation(inst));
    }
  }
}

uint32_t FunctionWriter::EmitOperation(const ir::Inst& inst) {
  if (const uint32_t id = EmitValue(code_, inst)) return id;
  switch (inst.op) {
    case Op::Load: return memory_.EmitLoad(inst);
    case Op::Store: memory_.EmitStore(inst); return 0;
    case Op::ArrayLength: return memory_.EmitArrayLength(inst);
    case Op::InterpolateAt: return memory_.EmitInterpolation(inst);
    case Op::Call: return EmitCall(inst);
    case Op::WorkgroupBarrier:
    case Op::StorageBarrier:
    case Op::TextureBarrier:
    case Op::ControlBarrier:
    case Op::SubgroupBarrier:
    case Op::Fence: EmitBarrier(code_, inst.op, inst.imm); return 0;
    default: break;
  }
  if (Info(inst.op).signature == ir::Signature::Texture) return EmitTexture(code_, memory_, inst);
  if (Info(inst.op).signature == ir::Signature::Image) return EmitImage(code_, memory_, inst);
  if (IsAtomic(inst.op)) return EmitAtomic(code_, memory_, inst);
  if (const uint32_t id = EmitSubgroup(code_, inst)) return id;
  diagnostics_.Internal(inst.source, {"the SPIR-V writer has no form of ", Info(inst.op).name});
  return code_.out.NewId();
}

uint32_t FunctionWriter::EmitCall(const ir::Inst& inst) {
  absl::InlinedVector<uint32_t, 8> args;
  for (const ValueId arg : module_.Args(inst)) {
    args.push_back(module_[arg].space == ir::Space::kValue ? code_.Id(arg) : memory_.Address(arg).id);
  }
  const uint32_t id = code_.Result(spv::Op::OpFunctionCall, inst.type, {IdOf(ir::FunctionId{inst.imm})});
  for (const uint32_t arg : args) code_.Push(arg);
  return id;
}

void FunctionWriter::EmitJump(const ir::Inst& inst) {
  if (inst.op == Op::Break || inst.op == Op::Continue) {
    Branch(inst.op == Op::Break ? break_ : continue_);
  } else if (inst.op == Op::BreakIf) {
    code_.Terminate(spv::Op::OpBranchConditional, {code_.Arg(inst, 0), break_.label, header_});
  } else if (inst.op == Op::Discard && inst.imm == ir::kKills) {
    code_.Terminate(spv::Op::OpKill, {});
  } else if (inst.op == Op::Discard) {
    code_.out.Require(spv::Capability::DemoteToHelperInvocation);
    code_.Add(spv::Op::OpDemoteToHelperInvocation, {});
  } else if (inst.arg_count == 0) {
    code_.Terminate(spv::Op::OpReturn, {});
  } else {
    code_.Terminate(spv::Op::OpReturnValue, {code_.Arg(inst, 0)});
  }
}

void FunctionWriter::EmitIf(const ir::Inst& inst) {
  const BlockId else_block = module_.SecondBlock(inst);
  const bool has_else = module_.blocks[else_block].count != 0;
  const uint32_t then_label = code_.out.NewId();
  const uint32_t else_label = code_.out.NewId();
  Target merge = {has_else ? code_.out.NewId() : else_label, !has_else};
  code_.Add(spv::Op::OpSelectionMerge, {merge.label, spv::SelectionControlMask::MaskNone});
  code_.Terminate(spv::Op::OpBranchConditional, {code_.Arg(inst, 0), then_label, else_label});
  EmitArm(then_label, ir::Module::FirstBlock(inst), merge);
  if (has_else) EmitArm(else_label, else_block, merge);
  Merge(merge);
}

void FunctionWriter::EmitLoop(const ir::Inst& inst) {
  Target header = {code_.out.NewId()};
  const uint32_t body = code_.out.NewId();
  const Target outer_continue = std::exchange(continue_, {code_.out.NewId()});
  const Target outer_break = std::exchange(break_, {code_.out.NewId()});
  Branch(header);
  code_.Label(header.label);
  code_.Add(spv::Op::OpLoopMerge, {break_.label, continue_.label, spv::LoopControlMask::MaskNone});
  code_.Terminate(spv::Op::OpBranch, {body});
  EmitArm(body, ir::Module::FirstBlock(inst), continue_);

  const uint32_t outer_header = std::exchange(header_, header.label);
  EmitArm(continue_.label, continue_.is_reached ? module_.SecondBlock(inst) : BlockId{}, header);
  header_ = outer_header;
  continue_ = outer_continue;
  // In the IR, code may follow a loop that nothing leaves.
  code_.Label(std::exchange(break_, outer_break).label);
}

void FunctionWriter::EmitSwitch(const ir::Inst& inst) {
  const Target outer_break = std::exchange(break_, {code_.out.NewId()});
  uint32_t label = BeginSwitch(inst, break_.label);
  for (BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
    EmitArm(label++, block, break_);
  }
  Merge(std::exchange(break_, outer_break));
}

// Gives the label of the first case. The others follow it.
uint32_t FunctionWriter::BeginSwitch(const ir::Inst& inst, uint32_t merge) {
  uint32_t first_label = 0;
  uint32_t default_label = merge;
  for (BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
    const uint32_t label = code_.out.NewId();
    if (first_label == 0) first_label = label;
    if (module_.blocks[block].is_default) default_label = label;
  }
  code_.Add(spv::Op::OpSelectionMerge, {merge, spv::SelectionControlMask::MaskNone});
  code_.Terminate(spv::Op::OpSwitch, {code_.Arg(inst, 0), default_label});
  uint32_t label = first_label;
  for (BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next, ++label) {
    if (label == default_label) continue;
    for (const uint32_t selector : module_.Selectors(block)) {
      code_.Push(selector);
      code_.Push(label);
    }
  }
  return first_label;
}

void FunctionWriter::EmitArm(uint32_t label, BlockId block, Target& next) {
  code_.Label(label);
  EmitBlock(block);
  if (code_.is_open()) Branch(next);
}

void FunctionWriter::Merge(const Target& merge) {
  code_.Label(merge.label);
  // Every block of a continue construct must lead to the back edge, even one that is never reached.
  if (!merge.is_reached && header_ == 0) code_.Terminate(spv::Op::OpUnreachable, {});
}

void FunctionWriter::Branch(Target& target) {
  code_.Terminate(spv::Op::OpBranch, {target.label});
  target.is_reached = true;
}

}  // namespace

Table<ir::FunctionId, uint32_t> WriteFunctions(Code& code, Diagnostics& diagnostics) {
  return FunctionWriter(code, diagnostics).Run();
}

}  // namespace tincture::spirv::writer
