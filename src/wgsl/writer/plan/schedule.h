// Decides, in one forward sweep over a function, which values are printed where they are used and which get a `let`.
// A value moves to its use if nothing that it reads is written on the way. It is repeated at several uses only if it is
// as cheap as reading a variable. An If that only picks a variable's value is spelled `&&`, `||` or `select`.
// The methods are in the files of this folder, as grouped below.
#ifndef TINCTURE_WGSL_WRITER_PLAN_SCHEDULE_H_
#define TINCTURE_WGSL_WRITER_PLAN_SCHEDULE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "base/table_storage.h"
#include "ir/exits.h"
#include "wgsl/writer/plan/plan.h"
#include "wgsl/writer/plan/variables.h"

namespace tincture::wgsl {

class Scheduler {
 public:
  // `keep_names` gives a `let` to each value that has a name.
  Scheduler(const Module& module, Plan& plan, bool keep_names);

  // Its callees must have been run. Replaces Plan::statements.
  void Run(FunctionId function);

 private:
  // What an instruction takes over from the operands that are inlined into it.
  struct Operands {
    Memory reads = 0;
    uint32_t cost = 0;
    Traits traits = 0;  // Those that any has.
  };

  // In tokens. Longer expressions are hard to read, and this also keeps their depth within what compilers accept.
  static constexpr uint32_t kMaxInlinedCost = 80;
  // `select` evaluates both sides.
  static constexpr uint32_t kMaxSpeculatedCost = 24;

  // blocks.cc. With `then_returns`, running to the end of the block or instruction leaves the function.
  void Open(BlockId block);
  ir::Exits Fill(BlockId block, bool then_returns);
  void Leave(BlockId block);
  void Collect(BlockId block, size_t start);
  ir::Exits Nested(BlockId block, bool then_returns);
  bool ReturnsAfter(uint32_t position, uint32_t end, bool then_returns) const;
  bool IsReadByNextStores(const Inst& store, std::span<const ValueId> rest) const;
  size_t FirstToStore(std::span<const ValueId> stores) const;
  uint32_t StoreInBestOrder(std::span<const ValueId> rest);
  ir::Exits Control(ValueId value, bool then_returns);
  ir::Exits Branch(ValueId value, bool then_returns);
  ir::Exits Loop(ValueId value);
  void ReadOutput();

  // values.cc
  uint32_t FillRun(uint32_t position, uint32_t end, bool then_returns);
  const ValuePlan& Settle(ValueId operand);
  void Take(ValueId operand, Operands& operands);
  Operands TakeLongList(const Inst& inst);
  Operands TakeOperands(const Inst& inst);
  Operands TakePureOperands(ValueId value, const Inst& inst);
  void TakeCondition(const Inst& inst);
  static void Include(const ValuePlan& operand, Operands& operands);
  bool CanMove(ValueId value) const;
  void Pin(ValueId value);
  void Define(ValueId value, const Inst& inst, Operands operands);
  void DefineConditional(ValueId branch);
  void Guard(Operands& operands);
  void NoteConstants(ValueId value, std::span<const ValueId> args);
  Operands Pure(ValueId value, const Inst& inst);
  Operands Load(const Inst& inst);
  bool Forward(ValueId load, ValueId next);
  void Store(ValueId value, ValueId stored);
  Operands Call(const Inst& inst);
  Operands Builtin(const Inst& inst);
  void NoteRead(Memory memory);
  void NoteWrite(Memory memory);
  VariableId VariableAt(ValueId root) const;

  // conditionals.cc
  ValueId FindHeader(const Inst& branch) const;
  ValueId OnlyStore(BlockId block) const;
  bool IsSmallAndPrivate(ValueId value) const;
  bool SpellAsExpression(ValueId branch, ValueId header);
  std::optional<Conditional> AsLogical(ValueId condition, ValueId if_true, ValueId if_false) const;
  void ExtendChain(Conditional& logical, ValueId local);

  const Module& module_;
  Plan& plan_;
  VariablePlacer placer_;
  bool keep_names_;

  FunctionPlan* function_ = nullptr;
  ValueId only_output_;   // The output that this function returns as it is.
  ValueId local_output_;  // The same, if it is printed as a variable of this function.
  BlockId block_;
  ValueId loop_;  // The innermost.
  uint32_t nesting_ = 0;
  Time now_ = 0;
  Time loop_start_ = 0;  // Of the innermost loop.
  Time last_write_ = 0;
  std::array<Time, 64> written_{};  // For each bit of Memory.
  std::array<Time, 64> read_{};
  TableStorage<ValueId> pending_{module_.pool};  // What may become a statement of an open block.
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_PLAN_SCHEDULE_H_
