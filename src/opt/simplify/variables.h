// Decides, in one sweep, which locals, private variables and pointer parameters can give way to plain values.
//
// A variable can where one store reaches each of its loads: that store's block is still open, so it dominates the load,
// no other store lies between them, and no loop that holds the load alone holds a store. It then goes altogether; a
// variable that stays keeps all its loads. One that the author named and assigns more than once stays too, because the
// output should read like the source.
#ifndef TINCTURE_OPT_SIMPLIFY_VARIABLES_H_
#define TINCTURE_OPT_SIMPLIFY_VARIABLES_H_

#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "opt/vocabulary.h"

namespace tincture::opt {

enum class Fate : uint8_t {
  kKept,
  kValue,   // Each load becomes what was last stored. Every store to a part has a constant path.
  kUnread,  // Its stores are dropped.
};

struct Variable {
  ValueId pointer;
  Fate fate = Fate::kKept;
  bool by_value = false;    // A pointer parameter whose callers only need to pass its contents.
  bool lends_name = false;  // To the value that stands for it.
  ValueId contents{};       // For Simplify: what it holds so far.
};

class Variables {
 public:
  Variables(const Module& module, std::span<const FunctionId> functions);

  // For a root, or any other value that the survey saw. Zero is no variable: its entry is a kept one.
  uint32_t IndexOf(ValueId root) const { return root.index < index_.size() ? index_[root] : 0; }
  Variable& operator[](uint32_t index) { return variables_[index]; }

  // Whether this store to a part begins a run that sets all parts, so that what the variable held does not matter.
  bool StartsAfresh(ValueId store) const { return index_[store] != 0; }

 private:
  friend class VariableSurvey;

  using List = SmallVector<Variable, 32>;

  Table<ValueId, uint32_t> index_;
  List variables_;
};

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_SIMPLIFY_VARIABLES_H_
