// Implements lower/target/workgroups/joint_code.h.
#include "lower/target/workgroups/joint_code.h"

#include <algorithm>

#include "ir/rewrite.h"
#include "lower/target/workgroups/turns.h"

namespace tincture::lower {

using ir::Op;
using ir::ValueId;

JointCode::JointCode(const ir::Module& module)
    : module_(module),
      uniformity_(module, ir::UniformityAnalysis::Precision::kFull, ir::UniformityAnalysis::SharedLoads::kDivergent),
      is_joint_(module.insts.size()),
      functions_(module.functions.size()) {
  for (const ir::FunctionId function : module.CalleesFirst()) Survey(function);
}

bool JointCode::Waits(const ir::Inst& inst) const {
  return ir::Info(inst.op).effect == ir::Effect::Barrier ||
         (inst.op == Op::Call && uniformity_.HasBarrier(ir::FunctionId{inst.imm}));
}

// Marks barriers, the returns that have one later in the text or in a loop around them, and what holds either.
// Returns whether the block holds any.
bool JointCode::MarkWaits(ir::BlockId block, bool in_waiting_loop) {
  bool holds_any = false;
  for (const ValueId value : module_.Insts(block)) {
    const ir::Inst& inst = module_[value];
    bool is_joint = Waits(inst) || (inst.op == Op::Return && (in_waiting_loop || waits_ahead_ != 0));
    if (Waits(inst)) --waits_ahead_;
    if (ir::HasBlocks(inst.op)) {
      const bool waits_again = in_waiting_loop || (inst.op == Op::Loop && uniformity_.HasBarrier(value));
      for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        is_joint |= MarkWaits(inner, waits_again);
      }
    }
    is_joint_[value] = is_joint;
    holds_any |= is_joint;
  }
  return holds_any;
}

// Marks continues, or else breaks, whose construct is joint, and what holds them. `is_target_joint` is of the construct
// that one in this block refers to. Returns whether the block holds any.
bool JointCode::MarkJumps(ir::BlockId block, Op jump, bool is_target_joint) {
  bool holds_any = false;
  for (const ValueId value : module_.Insts(block)) {
    const ir::Inst& inst = module_[value];
    bool is_joint = is_target_joint && (inst.op == jump || (inst.op == Op::BreakIf && jump == Op::Break));
    if (ir::HasBlocks(inst.op)) {
      const bool is_target = inst.op == Op::Loop || (inst.op == Op::Switch && jump == Op::Break);
      for (ir::BlockId inner = ir::Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
        is_joint |= MarkJumps(inner, jump, is_target ? is_joint_[value] : is_target_joint);
      }
    }
    is_joint_[value] |= is_joint;
    holds_any |= is_joint;
  }
  return holds_any;
}

void JointCode::Survey(ir::FunctionId function) {
  const ir::BlockId body = module_.functions[function].body;
  ir::ForEachInst(module_, body, [&](ValueId value) { waits_ahead_ += Waits(module_[value]) ? 1 : 0; });
  MarkWaits(body, false);
  // A continue can make a switch joint, and so its breaks.
  MarkJumps(body, Op::Continue, false);
  MarkJumps(body, Op::Break, false);

  Facts& facts = functions_[function];
  facts.is_unsound = uniformity_.HasBarrier(function) && uniformity_.StartsDivergent(function);
  bool may_have_returned = false;
  ir::ForEachInst(module_, body, [&](ValueId value) {
    const ir::Inst& inst = module_[value];
    if (is_joint_[value]) {
      facts.is_unsound |= may_have_returned || (ir::HasBlocks(inst.op) && uniformity_.DivergesInside(value));
    }
    may_have_returned |= inst.op == Op::Return && !is_joint_[value];
    facts.is_unsound |= ir::Info(inst.op).effect == ir::Effect::Subgroup;
    if (inst.op == Op::Call) {
      facts.is_unsound |= functions_[ir::FunctionId{inst.imm}].is_unsound;
      facts.has_own_state |= functions_[ir::FunctionId{inst.imm}].has_own_state;
    }
    for (const ValueId arg : module_.Args(inst)) {
      if (module_[arg].op != Op::Global) continue;
      const ir::Builtin builtin = module_.GlobalOf(arg).io.builtin;
      facts.has_own_state |= module_[arg].space == ir::Space::kPrivate || IsIdInWorkgroup(builtin);
      facts.is_unsound |= builtin >= ir::Builtin::kSubgroupInvocationId;
    }
  });
}

}  // namespace tincture::lower
