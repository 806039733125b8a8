// Decides, in one forward sweep over a function, which values are printed where they are used and which get a `let`.
// A value moves to its use if nothing that it reads is written on the way. It is repeated at several uses only if it is
// as cheap as reading a variable. An If that only picks a variable's value becomes `&&`, `||` or `select`.
#ifndef TINCTURE_WGSL_WRITER_SCHEDULE_H_
#define TINCTURE_WGSL_WRITER_SCHEDULE_H_

#include <array>
#include <cstdint>
#include <initializer_list>
#include <vector>

#include "wgsl/writer/plan.h"
#include "wgsl/writer/variables.h"

namespace tincture::wgsl {

class Scheduler {
 public:
  // `keep_names` gives a `let` to each value that has a name.
  Scheduler(Module& module, Plan& plan, bool keep_names);

  // Its callees must have been run. Replaces Plan::statements.
  void Run(FunctionId function);

 private:
  // What an instruction takes over from the operands that are inlined into it.
  struct Operands {
    Memory reads = 0;
    uint32_t cost = 0;
    Traits traits = 0;  // Those that any has.
  };

  void Open(BlockId block);
  void Fill(BlockId block);
  void Leave(BlockId block);
  void Collect(BlockId block, size_t start);
  void Nested(BlockId block);
  bool IsReadByNextStores(const Inst& store, std::span<const ValueId> rest) const;
  void OrderStores(uint32_t position, uint32_t end);

  Operands TakeOperands(Inst& inst);
  bool AreAllConstant(const Inst& inst) const;
  static void Include(const ValuePlan& operand, Operands& operands);
  bool CanMove(ValueId value) const;
  void Pin(ValueId value);
  void Define(ValueId value, const Inst& inst, Operands operands);

  uint32_t FillRun(uint32_t position, uint32_t end);
  void Pure(ValueId value, Inst& inst);
  bool WeighConstants(ValueId value);
  void Load(ValueId value);
  bool Forward(ValueId load);
  void Store(ValueId value);
  void Call(ValueId value);
  void Builtin(ValueId value);
  void Control(ValueId value);
  void If(ValueId value);
  void Loop(ValueId value);
  void ReadOutput();
  void NoteRead(Memory memory);
  void NoteWrite(Memory memory);
  VariableId VariableAt(ValueId root) const;

  ValueId OnlyStore(BlockId block) const;
  bool Collapse(ValueId branch);
  bool BecomeLogical(ValueId branch, ValueId if_true, ValueId if_false);
  void ExtendChain(ValueId logical, ValueId local);
  bool CanSpeculate(ValueId value) const;
  void Become(ValueId value, Op op, TypeId type, std::initializer_list<ValueId> args);

  Module& module_;
  Plan& plan_;
  VariablePlacer placer_;
  bool keep_names_;

  FunctionPlan* function_ = nullptr;
  ValueId local_output_;  // An output that is printed as a variable of this function.
  BlockId block_;
  Time now_ = 0;
  Time loop_start_ = 0;  // Of the innermost loop.
  Time last_write_ = 0;
  std::array<Time, 64> written_{};  // For each bit of Memory.
  std::array<Time, 64> read_{};
  std::vector<ValueId> pending_;  // What may become a statement of an open block.
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_SCHEDULE_H_
