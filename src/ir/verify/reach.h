// The verifier's rules for what an entry point reaches through calls: what its stage allows, and one resource a slot.
#ifndef TINCTURE_IR_VERIFY_REACH_H_
#define TINCTURE_IR_VERIFY_REACH_H_

#include <array>
#include <cstdint>
#include <initializer_list>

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
  // The stages, and then compute shaders that have a derivative group.
  enum Kind : uint8_t { kVertex, kFragment, kCompute, kComputeInQuads };
  using Bans = std::array<Witness, 4>;  // By Kind.

  void Ban(std::initializer_list<Kind> kinds, Witness witness);
  bool VerifyStage(const EntryPoint& entry_point) const;
  // Sorts them, and gives the position of the first of two different resources on one slot, or else their number.
  size_t FindSharedSlot(PoolVector<ValueId>& resources) const;
  bool VerifySlots();

  const Module& module_;
  Diagnostics& diagnostics_;
  FunctionId function_;
  Table<FunctionId, Bans> bans_;
  Reach<GlobalId> resources_;
  PoolVector<ValueId> all_resources_{module_.pool};  // With repeats.
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_REACH_H_
