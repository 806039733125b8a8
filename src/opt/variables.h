// Decides, in one sweep, which locals, private variables and pointer parameters can give way to plain values.
//
// A variable can where each of its loads sees one store, the last before it in the text, and that store's value is in
// scope. It then goes altogether; a variable that stays keeps all its loads. One that the author named and assigns
// more than once stays too, because the output should read like the source.
//
// A temporary that stays, and ends by being copied to a variable that is idle meanwhile, becomes that variable. That
// removes glslang's copies of `out` and `inout` arguments, and a phi that only feeds another.
#ifndef TINCTURE_OPT_VARIABLES_H_
#define TINCTURE_OPT_VARIABLES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "ir/module.h"

namespace tincture::ir {

enum class Fate : uint8_t {
  kKept,
  kValue,   // Each load becomes what was last stored. Every store to a part has a constant path.
  kUnread,  // Its stores are dropped.
};

struct Variable {
  ValueId pointer;
  ValueId merged_into{};  // The Local or Param that takes over all its uses.
  Fate fate = Fate::kKept;
  bool by_value = false;    // A pointer parameter whose callers only need to pass its contents.
  bool lends_name = false;  // To the value that stands for it.
  uint32_t reads = 0;       // Loads, and calls that take it.
  ValueId contents{};       // For Simplify: what it holds so far.
};

class Variables {
 public:
  // It turns stores that are overwritten unread, and the copies that merging saves, into Op::None.
  Variables(Module& module, std::span<const FunctionId> functions);

  // For a root, or any other value that the survey saw. Zero is no variable: its entry is a kept one.
  uint32_t IndexOf(ValueId root) const { return root.index < index_.size() ? index_[root] : 0; }
  Variable& operator[](uint32_t index) { return variables_[index]; }
  std::span<const Variable> all() const { return variables_; }

  // Whether this store to a part begins a run that sets all parts, so that what the variable held does not matter.
  bool StartsAfresh(ValueId store) const { return index_[store] != 0; }

 private:
  friend class VariableSurvey;

  Table<ValueId, uint32_t> index_;
  std::vector<Variable> variables_;
};

// Which part a Member or Index selects, or UINT32_MAX if that is not a constant in range.
inline uint32_t ConstantPart(const Module& module, const Inst& step) {
  if (step.op == Op::Member) return step.imm;
  const Inst& index = module[step.second()];
  const bool in_range = index.imm < module.types[module.TypeOf(step.first())].count;
  return index.op == Op::Constant && in_range ? index.imm : UINT32_MAX;
}

}  // namespace tincture::ir

#endif  // TINCTURE_OPT_VARIABLES_H_
