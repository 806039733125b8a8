// Writes functions, and turns their trees of blocks into structured control flow.
#include <utility>

#include "spirv/writer/emitter.h"

namespace tincture::spirv::writer {

using ir::BlockId;
using ir::Op;
using ir::ValueId;

uint32_t Emitter::FunctionId(ir::FunctionId function) {
  if (function_ids_[function] == 0) {
    function_ids_[function] = NewId();
    wanted_functions_.push_back(function);
  }
  return function_ids_[function];
}

// Textures and samplers are passed as pointers to their variables.
uint32_t Emitter::ParamType(ValueId param) {
  const ir::Inst& inst = module_[param];
  return inst.space == ir::Space::kValue ? Type(inst.type) : PointerType(inst.type, inst.space);
}

void Emitter::EmitFunction(ir::FunctionId id, bool is_vertex_entry) {
  const ir::Function& function = module_.functions[id];
  scratch_.assign(1, Type(function.result));
  for (const ValueId param : function.params) scratch_.emplace_back(ParamType(param));
  const uint32_t signature = UniqueType(spv::Op::OpTypeFunction, scratch_);
  functions_.Add(spv::Op::OpFunction,
                 {Type(function.result), function_ids_[id], spv::FunctionControlMask::MaskNone, signature});
  Name(function_ids_[id], function.name);
  for (const ValueId param : function.params) {
    ids_[param] = NewId();
    functions_.Add(spv::Op::OpFunctionParameter, {ParamType(param), ids_[param]});
    Name(ids_[param], module_[param].name);
  }
  functions_.Add(spv::Op::OpLabel, {NewId()});
  is_open_ = true;
  // WebGPU's points are one pixel. Vulkan's have no size unless the shader gives one.
  if (is_vertex_entry) body_.Add(spv::Op::OpStore, {PointSize(), One(ir::kF32)});
  EmitBlock(function.body);
  if (is_open_) Terminate(function.result ? spv::Op::OpUnreachable : spv::Op::OpReturn, {});
  EndFunction();
}

void Emitter::EndFunction() {
  functions_.Take(body_);
  functions_.Add(spv::Op::OpFunctionEnd, {});
}

void Emitter::EmitBlock(BlockId block) {
  for (const ValueId value : module_.Insts(block)) {
    if (!is_open_ || body_.size() > options_.limits.max_output_bytes / 4) return;
    const ir::Inst& inst = module_[value];
    switch (inst.op) {
      case Op::If: EmitIf(inst); break;
      case Op::Loop: EmitLoop(inst); break;
      case Op::Switch: EmitSwitch(inst); break;
      case Op::Break:
      case Op::Continue:
      case Op::BreakIf:
      case Op::Return:
      case Op::Discard: EmitJump(inst); break;
      default: EmitInst(value);
    }
  }
}

void Emitter::EmitIf(const ir::Inst& inst) {
  const BlockId else_block = module_.SecondBlock(inst);
  const bool has_else = module_.blocks[else_block].count != 0;
  const uint32_t then_label = NewId();
  const uint32_t else_label = NewId();
  Target merge = {has_else ? NewId() : else_label, !has_else};
  body_.Add(spv::Op::OpSelectionMerge, {merge.label, spv::SelectionControlMask::MaskNone});
  Terminate(spv::Op::OpBranchConditional, {Arg(inst, 0), then_label, else_label});
  EmitArm(then_label, ir::Module::FirstBlock(inst), merge);
  if (has_else) EmitArm(else_label, else_block, merge);
  Merge(merge);
}

void Emitter::EmitLoop(const ir::Inst& inst) {
  Target header = {NewId()};
  const uint32_t body = NewId();
  const Target outer_continue = std::exchange(continue_, {NewId()});
  const Target outer_break = std::exchange(break_, {NewId()});
  Branch(header);
  Label(header.label);
  body_.Add(spv::Op::OpLoopMerge, {break_.label, continue_.label, spv::LoopControlMask::MaskNone});
  Terminate(spv::Op::OpBranch, {body});
  EmitArm(body, ir::Module::FirstBlock(inst), continue_);

  const uint32_t outer_header = std::exchange(header_, header.label);
  EmitArm(continue_.label, continue_.is_reached ? module_.SecondBlock(inst) : BlockId{}, header);
  header_ = outer_header;
  continue_ = outer_continue;
  // In the IR, code may follow a loop that nothing leaves.
  Label(std::exchange(break_, outer_break).label);
}

void Emitter::EmitSwitch(const ir::Inst& inst) {
  const Target outer_break = std::exchange(break_, {NewId()});
  uint32_t label = BeginSwitch(inst, break_.label);
  for (BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
    EmitArm(label++, block, break_);
  }
  Merge(std::exchange(break_, outer_break));
}

// Gives the label of the first case. The others follow it.
uint32_t Emitter::BeginSwitch(const ir::Inst& inst, uint32_t merge) {
  const uint32_t first_label = next_id_;
  uint32_t default_label = merge;
  for (BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
    const uint32_t label = NewId();
    if (module_.blocks[block].is_default) default_label = label;
  }
  body_.Add(spv::Op::OpSelectionMerge, {merge, spv::SelectionControlMask::MaskNone});
  Terminate(spv::Op::OpSwitch, {Arg(inst, 0), default_label});
  uint32_t label = first_label;
  for (BlockId block = ir::Module::FirstBlock(inst); block; block = module_.blocks[block].next, ++label) {
    if (label == default_label) continue;
    for (const uint32_t selector : module_.Selectors(block)) {
      body_.Push(selector);
      body_.Push(label);
    }
  }
  return first_label;
}

void Emitter::EmitArm(uint32_t label, BlockId block, Target& next) {
  Label(label);
  EmitBlock(block);
  if (is_open_) Branch(next);
}

void Emitter::EmitJump(const ir::Inst& inst) {
  if (inst.op == Op::Break || inst.op == Op::Continue) {
    Branch(inst.op == Op::Break ? break_ : continue_);
  } else if (inst.op == Op::BreakIf) {
    Terminate(spv::Op::OpBranchConditional, {Arg(inst, 0), break_.label, header_});
  } else if (inst.op == Op::Discard) {
    Terminate(spv::Op::OpKill, {});
  } else if (inst.arg_count == 0) {
    Terminate(spv::Op::OpReturn, {});
  } else {
    Terminate(spv::Op::OpReturnValue, {Arg(inst, 0)});
  }
}

void Emitter::Label(uint32_t label) {
  body_.Add(spv::Op::OpLabel, {label});
  is_open_ = true;
}

void Emitter::Merge(const Target& merge) {
  Label(merge.label);
  // Every block of a continue construct must lead to the back edge, even one that is never reached.
  if (!merge.is_reached && header_ == 0) Terminate(spv::Op::OpUnreachable, {});
}

void Emitter::Terminate(spv::Op op, Words operands) {
  body_.Add(op, operands);
  is_open_ = false;
}

void Emitter::Branch(Target& target) {
  Terminate(spv::Op::OpBranch, {target.label});
  target.is_reached = true;
}

}  // namespace tincture::spirv::writer
