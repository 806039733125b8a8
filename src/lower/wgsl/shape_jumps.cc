// Gives control flow the shape that a person would write.
//
// Before: the module verifies.
// After:  no block ends in a jump that would happen anyway. A loop without a Continue has an empty continuing block,
//         whose instructions now end its body. A switch has its cases in order, with the default last. No control flow
//         is less uniform than it was.
#include <algorithm>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "ir/exits.h"
#include "ir/idioms.h"
#include "lower/wgsl/passes.h"

namespace tincture::lower {
namespace {

using ir::BlockId;
using ir::Exits;
using ir::Inst;
using ir::Module;
using ir::Op;
using ir::ValueId;

class JumpShaper {
 public:
  explicit JumpShaper(Module& module) : module_(module), b_(module) {}

  // `implied` has the jumps that running to the end of the block amounts to. Gives the block's exits.
  Exits Shape(BlockId block, Exits implied) {
    while (module_.blocks[block].count != 0 && (JumpOf(module_[module_.Insts(block).back()]) & implied) != 0) {
      --module_.blocks[block].count;
    }
    Exits exits = ir::kCompletes;
    const uint32_t count = module_.blocks[block].count;
    if (count == 0) return exits;
    // Only a loop needs the exits. Without loops and switches, only the end of a function implies a jump.
    const uint32_t start = module_.MayHave(Op::Switch, Op::Loop) ? 0 : count - 1;
    for (uint32_t i = FindControl(block, start); i < count; i = FindControl(block, i + 1)) {
      exits = (exits & ~ir::kCompletes) | ShapeControl(module_.Insts(block)[i], i + 1 == count ? implied : 0);
    }
    // A branch that held only such jumps.
    if (IsEmptyBranch(module_[module_.Insts(block).back()])) --module_.blocks[block].count;
    return exits;
  }

 private:
  uint32_t FindControl(BlockId block, uint32_t position) const {
    const std::span<const ValueId> insts = module_.Insts(block);
    while (position < insts.size() && Info(module_[insts[position]].op).effect != ir::Effect::Control) ++position;
    return position;
  }

  // None for a Return of a value, which nothing implies.
  static Exits JumpOf(const Inst& inst) {
    if (inst.op == Op::Return) return inst.arg_count == 0 ? ir::kReturns : 0;
    if (inst.op == Op::Break) return ir::kBreaks;
    return inst.op == Op::Continue ? ir::kContinues : 0;
  }

  bool IsEmptyBranch(const Inst& inst) const {
    if (inst.op != Op::If && inst.op != Op::Switch) return false;
    for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) {
      if (module_.blocks[arm].count != 0) return false;
    }
    return true;
  }

  Exits ShapeControl(ValueId value, Exits implied) {
    const Op op = module_[value].op;
    if (op == Op::Loop) return ShapeLoop(Module::FirstBlock(module_[value]));
    if (op == Op::BreakIf) return ir::kCompletes;
    if (!HasBlocks(op)) return op == Op::Return ? ir::kReturns : JumpOf(module_[value]);
    Exits exits = 0;
    for (BlockId arm = Module::FirstBlock(module_[value]); arm; arm = module_.blocks[arm].next) {
      exits |= Shape(arm, op == Op::Switch ? implied | ir::kBreaks : implied);
    }
    if (op == Op::If) return exits;
    SortCases(module_[value]);
    return ir::AfterBreaking(exits);
  }

  void SortCases(Inst& inst) {
    const uint32_t bias = module_.TypeOf(inst.first()) == ir::kI32 ? 1U << 31 : 0;
    SmallVector<uint64_t, 16> cases(module_.pool);
    BlockId next;
    for (BlockId arm = Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) {
      if (module_.blocks[arm].is_default) {
        next = arm;
      } else {
        cases.push_back(PairKey(module_.Selectors(arm)[0] ^ bias, arm.index));
      }
    }
    module_.blocks[next].next = {};
    std::ranges::sort(cases);
    for (; !cases.empty(); cases.pop_back()) {
      const BlockId arm{static_cast<uint32_t>(cases.back())};
      module_.blocks[arm].next = std::exchange(next, arm);
    }
    inst.imm = next.index;
  }

  Exits ShapeLoop(BlockId body) {
    const BlockId continuing = module_.blocks[body].next;
    const Exits exits = Shape(body, ir::kContinues);
    Shape(continuing, 0);
    if ((exits & ir::kContinues) == 0) {
      if ((exits & ir::kCompletes) != 0 && module_.blocks[continuing].count != 0) Append(body, continuing);
      module_.blocks[continuing].count = 0;
    }
    return ir::kCompletes | (exits & ir::kReturns);
  }

  void Append(BlockId body, BlockId continuing) {
    b_.Reopen(body);
    for (const ValueId value : module_.Insts(body)) b_.Keep(value);
    for (const ValueId value : module_.Insts(continuing)) b_.Keep(value);
    if (const Inst last = module_[b_.Pending().back()]; last.op == Op::BreakIf) {
      b_.DropLast();
      b_.SetSource(last.source);
      BreakIf(last.first());
    }
    b_.Close();
  }

  // After `if c { stores }`, a break on `!c` becomes that branch's else.
  void BreakIf(ValueId leaves) {
    const auto negates = [&](ValueId a, ValueId b) { return module_[a].op == Op::Not && module_[a].first() == b; };
    std::span<const ValueId> before = b_.Pending();
    if (!before.empty() && before.back() == leaves) before = before.first(before.size() - 1);
    const Inst branch = module_[before.empty() ? ValueId{} : before.back()];
    if (branch.op == Op::If && module_.blocks[module_.SecondBlock(branch)].count == 0 &&
        module_.blocks[Module::FirstBlock(branch)].count != 0 &&
        (negates(leaves, branch.first()) || negates(branch.first(), leaves)) && Completes(branch)) {
      b_.Reopen(module_.SecondBlock(branch));
      b_.Break();
      b_.Close();
    } else {
      BreakWhen(b_, leaves);
    }
  }

  // A branch that ends in a store, as those for phis do, goes on to what follows it.
  bool Completes(const Inst& branch) const {
    return module_[module_.Insts(Module::FirstBlock(branch)).back()].op == Op::Store;
  }

  Module& module_;
  ir::Builder b_;
};

}  // namespace

void ShapeJumps(Module& module) {
  JumpShaper shaper(module);
  for (const ir::FunctionId function : module.CalleesFirst()) {
    shaper.Shape(module.functions[function].body, ir::kReturns);
  }
}

}  // namespace tincture::lower
