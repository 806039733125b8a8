// The verifier's rules for what an entry point reaches through calls: what its stage allows, and one resource a slot.
#ifndef TINCTURE_IR_VERIFY_REACH_H_
#define TINCTURE_IR_VERIFY_REACH_H_

#include <array>
#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "ir/analysis/reach.h"
#include "ir/module.h"

namespace tincture::ir {

// It is told what each function does, callees first.
class ReachRules {
 public:
  ReachRules(const Module& module, Diagnostics& diagnostics);

  void BeginFunction(FunctionId function);
  void NoteOperation(ValueId value);
  // Once for each function that names it.
  void NoteGlobal(ValueId global, ValueId user);
  void NoteCall(FunctionId callee);

  // After all functions. Reports why if it returns false.
  bool Verify();

 private:
  // An operation or a variable, and the instruction to point at.
  struct Witness {
    ValueId what;
    ValueId where;
  };
  using Bans = std::array<Witness, 3>;  // By Stage.

  void Ban(Stage stage, Witness witness);
  void BanInWebGpu(Stage stage, Witness witness);
  bool VerifyStage(const EntryPoint& entry_point) const;
  // Sorts them, and gives the position of the first of two different resources on one slot, or else their number.
  size_t FindSharedSlot(std::vector<ValueId>& resources) const;
  bool VerifySlots();

  const Module& module_;
  Diagnostics& diagnostics_;
  FunctionId function_;
  Table<FunctionId, Bans> bans_;
  Reach<GlobalId> resources_;
  std::vector<ValueId> all_resources_;  // With repeats.
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_REACH_H_
