// Keys under which things that are alike meet, for the passes that make one declaration of several.
#ifndef TINCTURE_IR_ANALYSIS_LIKENESS_H_
#define TINCTURE_IR_ANALYSIS_LIKENESS_H_

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "base/hash_map.h"
#include "ir/module.h"

namespace tincture::ir {

// All that decides whether two things are alike.
class Likeness {
 public:
  explicit Likeness(const Module& module) : module_(module) {}

  template <class... Words>
  void Add(Words... words) {
    (AppendKey(key_, static_cast<uint32_t>(words)), ...);
  }
  void AddName(NameId name) {
    Add(module_.Text(name).size());
    key_ += module_.Text(name);
  }
  // Its name, signature and code. `add_outer` is called for each operand that the function does not define.
  void AddFunction(const Function& function, absl::FunctionRef<void(ValueId)> add_outer);

  // The first that was alike, which may be this one.
  template <class Key>
  Key FirstOf(StringMap& seen, Key id) const {
    uint32_t& first = seen[key_];
    if (first == 0) first = id.index;
    return Key{first};
  }

 private:
  void AddBlock(BlockId block, absl::FunctionRef<void(ValueId)> add_outer);
  void AddInst(ValueId value, absl::FunctionRef<void(ValueId)> add_outer);

  const Module& module_;
  std::string key_;
  NumberMap numbers_;  // Of a function's own values, in order of definition.
  uint32_t last_number_ = 0;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_LIKENESS_H_
