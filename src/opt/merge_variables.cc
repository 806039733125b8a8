// Implements opt/merge_variables.h. One backward walk of a function finds its copies, and which variables clash.
#include "opt/merge_variables.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ir/analysis/liveness.h"
#include "ir/rewrite.h"
#include "opt/temporaries.h"
#include "opt/vocabulary.h"

namespace tincture::opt {
namespace {

using ir::Liveness;

// A shorter branch that sets a temporary may be printed as `select`, which merging would prevent.
constexpr uint32_t kMinMergedBranchLength = 16;

class VariableMerger {
 public:
  explicit VariableMerger(Module& module) : module_(module), liveness_(module) {}

  void Run(FunctionId id) {
    Function& function = module_.functions[id];
    liveness_.Begin(id);
    if (liveness_.slot_count() == 1) return;
    Describe(function);
    Walk(function.body);
    // The caller writes the parameters. Locals all start as zero, so they do not clash there.
    for (const ValueId param : function.params) NoteWrite(param);
    liveness_.End();

    bool has_merged = false;
    for (const Copy& copy : copies_) has_merged |= Merge(copy);
    if (has_merged) Rename(function);
  }

 private:
  // Variables that have become one.
  struct Group {
    ValueId variable;
    Liveness::Slot leader = 0;
    Liveness::Set members;
    Liveness::Set clashes;  // What is live where a member is written, or goes to the same call.
    bool is_passed = false;
  };
  struct Copy {
    Liveness::Slot from = 0;
    Liveness::Slot to = 0;
    bool follows_long_branch = false;
  };

  void Describe(const Function& function) {
    copies_.clear();
    groups_.assign(liveness_.slot_count(), {});
    for (const std::span<const ValueId> variables : {std::span(function.params), std::span(function.locals)}) {
      for (const ValueId variable : variables) {
        const Liveness::Slot slot = liveness_.SlotOf(variable);
        groups_[slot] = {variable, slot, Liveness::Set().set(slot), {}};
      }
    }
  }

  Group& GroupOf(ValueId pointer) { return groups_[liveness_.SlotOf(module_.Root(pointer))]; }
  void NoteWrite(ValueId pointer) { GroupOf(pointer).clashes |= liveness_.live(); }

  // Returns the number of instructions under the block.
  uint32_t Walk(BlockId block) {
    const std::span<const ValueId> insts = module_.Insts(block);
    auto length = static_cast<uint32_t>(insts.size());
    size_t first_unmeasured = copies_.size();
    for (size_t i = insts.size(); i-- > 0;) {
      const Inst& inst = module_[insts[i]];
      if (Info(inst.op).effect == Effect::Pure) continue;
      if (!HasBlocks(inst.op)) {
        NoteAccesses(inst);
        liveness_.StepOver(inst);
        continue;
      }
      const size_t end = copies_.size();
      uint32_t inner = 0;
      liveness_.StepThrough(inst, [&](BlockId arm) { inner += Walk(arm); });
      for (size_t copy = first_unmeasured; copy < end; ++copy) {
        copies_[copy].follows_long_branch = inner >= kMinMergedBranchLength;
      }
      first_unmeasured = copies_.size();
      length += inner;
    }
    return length;
  }

  void NoteAccesses(const Inst& inst) {
    if (inst.op == Op::Load && inst.imm == 0) return;
    if (inst.op == Op::Store && inst.imm == 0) {
      NoteWrite(inst.first());
      const Inst& stored = module_[inst.second()];
      const Copy copy = {liveness_.SlotOf(stored.op == Op::Load ? stored.first() : ValueId{}),
                         liveness_.SlotOf(inst.first())};
      if (copy.from != 0 && copy.to != 0) copies_.push_back(copy);
      return;
    }
    Liveness::Set others;
    for (const ValueId arg : module_.Args(inst)) {
      if (module_[arg].space != Space::kFunction) continue;
      Group& group = GroupOf(arg);
      // Only a call is understood. A volatile access or any other keeps its variable apart.
      group.clashes |= inst.op == Op::Call ? liveness_.live() | others : ~Liveness::Set();
      group.is_passed = true;
      others |= group.members;
    }
  }

  Group& LeaderOf(Liveness::Slot slot) {
    while (groups_[slot].leader != slot) slot = groups_[slot].leader;
    return groups_[slot];
  }

  bool IsSpare(const Group& group) const {
    return module_[group.variable].op == Op::Local && IsTemporary(module_, group.variable);
  }

  bool Merge(const Copy& copy) {
    Group& from = LeaderOf(copy.from);
    Group& to = LeaderOf(copy.to);
    if (&from == &to || (from.clashes & to.members).any() || (to.clashes & from.members).any()) return false;
    const bool is_no_expression = copy.follows_long_branch && module_.TypeOf(from.variable) != ir::kBool;
    if (IsSpare(from) && (from.is_passed || is_no_expression)) {
      Absorb(to, from);
    } else if (IsSpare(to) && to.is_passed) {
      Absorb(from, to);
    } else {
      return false;
    }
    return true;
  }

  static void Absorb(Group& leader, Group& spare) {
    spare.leader = leader.leader;
    leader.members |= spare.members;
    leader.clashes |= spare.clashes;
    leader.is_passed |= spare.is_passed;
  }

  void Rename(const Function& function) {
    ForEachInst(module_, function.body, [&](ValueId value) {
      module_.ForEachSlot(module_[value], [&](ValueId& arg) {
        if (const Liveness::Slot slot = liveness_.SlotOf(arg)) arg = LeaderOf(slot).variable;
      });
    });
  }

  Module& module_;
  Liveness liveness_;
  PoolVector<Group> groups_{module_.pool};  // By slot.
  PoolVector<Copy> copies_{module_.pool};   // The last first, so that a chain of copies ends in its last variable.
};

}  // namespace

void MergeVariables(Module& module) {
  VariableMerger merger(module);
  for (const FunctionId function : module.CalleesFirst()) merger.Run(function);
}

}  // namespace tincture::opt
