// Implements lower/control/kills.h: finds the hazards from the callees up, what lies ahead of each kill and call from
// the callers down, and then adds the returns from the callees up.
#include "lower/control/kills.h"

#include <ranges>
#include <utility>

#include "ir/rewrite.h"

namespace tincture::lower {
namespace {

class KillUnwinder {
 public:
  explicit KillUnwinder(ir::Module& module)
      : module_(module),
        b(module),
        facts_(module.pool, module.functions.size()),
        sites_(module.pool, module.insts.size()) {}

  void Run() {
    const ir::FunctionList order = module_.CalleesFirst();
    for (const ir::FunctionId function : order) Summarise(function);
    for (const ir::FunctionId function : std::views::reverse(order)) {
      if (facts_[function].kills) Survey(module_.functions[function].body, facts_[function].hazard_follows, false);
    }
    ir::Rewriter rewriter(b);
    for (const ir::FunctionId function : order) {
      if (facts_[function].kills) rewriter.Run(function, [&](ir::Builder&, ir::ValueId value) { return Edit(value); });
    }
  }

 private:
  using Op = ir::Op;

  // Of a function, with those that it calls.
  struct Facts {
    bool kills = false;
    bool has_hazard = false;
    bool hazard_follows = false;  // After some call of it.
  };

  enum class Remedy : uint8_t {
    kNone,
    kReturn,          // After this kill, or after this call or loop if it killed.
    kStopContinuing,  // For a loop: it ends at its continuing block, where nothing may return.
    kStopAndReturn,
  };

  static bool Kills(const ir::Inst& inst) { return inst.op == Op::Discard && inst.imm == ir::kKills; }
  bool MayKill(const ir::Inst& inst) const {
    return Kills(inst) || (inst.op == Op::Call && facts_[ir::FunctionId{inst.imm}].kills);
  }
  bool IsHazard(const ir::Inst& inst) const {
    if (inst.op == Op::Call) return facts_[ir::FunctionId{inst.imm}].has_hazard;
    return inst.op == Op::Loop || ir::Info(inst.op).effect == ir::Effect::Subgroup;
  }

  void Summarise(ir::FunctionId function) {
    ir::ForEachInst(module_, module_.functions[function].body, [&](ir::ValueId value) {
      facts_[function].kills |= MayKill(module_[value]);
      facts_[function].has_hazard |= IsHazard(module_[value]);
    });
  }

  struct Findings {
    bool hazard_ahead = false;  // From the start of the block on.
    bool kills = false;
  };

  // Goes backwards through a block, after which a hazard may lie.
  Findings Survey(ir::BlockId block, bool hazard_after, bool in_continuing) {
    Findings found = {hazard_after, false};
    for (const ir::ValueId value : std::views::reverse(module_.Insts(block))) {
      const ir::Inst& inst = module_[value];
      if (MayKill(inst)) {
        found.kills = true;
        if (found.hazard_ahead && !in_continuing) sites_[value] = Remedy::kReturn;
        if (inst.op == Op::Call) facts_[ir::FunctionId{inst.imm}].hazard_follows |= found.hazard_ahead;
      }
      found.hazard_ahead |= IsHazard(inst);
      if (inst.op == Op::Loop) {
        found.kills |= SurveyLoop(value, in_continuing);
      } else if (ir::HasBlocks(inst.op)) {
        const bool after = found.hazard_ahead;
        for (ir::BlockId arm = ir::Module::FirstBlock(inst); arm; arm = module_.blocks[arm].next) {
          const Findings inner = Survey(arm, after, in_continuing);
          found = {found.hazard_ahead || inner.hazard_ahead, found.kills || inner.kills};
        }
      }
    }
    return found;
  }

  // Returns whether it may kill.
  bool SurveyLoop(ir::ValueId loop, bool in_continuing) {
    const bool body_kills = Survey(ir::Module::FirstBlock(module_[loop]), true, in_continuing).kills;
    const bool continuing_kills = Survey(module_.SecondBlock(module_[loop]), true, true).kills;
    if (continuing_kills) sites_[loop] = Remedy::kStopAndReturn;
    if (in_continuing) sites_[loop] = Remedy::kStopContinuing;
    return body_kills || continuing_kills;
  }

  ir::ValueId Edit(ir::ValueId value) {
    const Remedy remedy = sites_[value];
    if (remedy == Remedy::kStopContinuing || remedy == Remedy::kStopAndReturn) StopIfKilled(value);
    if (remedy == Remedy::kNone || remedy == Remedy::kStopContinuing) return value;
    b.Keep(value);
    const bool kills = Kills(module_[value]);
    if (kills && facts_[b.function()].hazard_follows) b.Emit(Op::Store, {}, {Killed(), b.Bool(true)});
    // The optimiser drops the test of a constant, and with it what can no longer run.
    const ir::ValueId returns = kills ? b.Bool(true) : b.Load(Killed());
    const ir::TypeId result = module_.functions[b.function()].result;
    b.If(returns, b.MakeBlock([&] { result ? b.Return(b.Zero(result)) : b.Return(); }));
    return {};
  }

  void StopIfKilled(ir::ValueId loop) {
    const ir::BlockId continuing = module_.SecondBlock(module_[loop]);
    ir::ValueId exits;
    b.Reopen(continuing);
    for (const ir::ValueId value : module_.Insts(continuing)) {
      if (module_[value].op == Op::BreakIf) {
        exits = module_[value].first();
      } else {
        b.Keep(value);
      }
    }
    const ir::ValueId killed = b.Load(Killed());
    b.Emit(Op::BreakIf, {}, {exits ? b.Emit(Op::Or, {exits, killed}) : killed});
    b.Close();
  }

  // The variable that tells callers of a kill.
  ir::ValueId Killed() {
    if (!killed_) killed_ = b.AddGlobal(ir::Space::kPrivate, ir::kBool, module_.AddName("killed"));
    return killed_;
  }

  ir::Module& module_;
  ir::Builder b;
  Table<ir::FunctionId, Facts> facts_;
  Table<ir::ValueId, Remedy> sites_;
  ir::ValueId killed_;
};

}  // namespace

void UnwindKills(ir::Module& module) {
  if (module.MayHave(ir::Op::Discard) && module.MayHave(ir::Op::Loop, ir::Effect::Subgroup)) KillUnwinder(module).Run();
}

}  // namespace tincture::lower
