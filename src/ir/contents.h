// A record of what a module may hold, so that a pass with nothing to do costs the test of one bit.
// It only grows: what has since been removed stays recorded.
#ifndef TINCTURE_IR_CONTENTS_H_
#define TINCTURE_IR_CONTENTS_H_

#include <array>
#include <cstdint>

#include "ir/op.h"
#include "ir/types.h"

namespace tincture::ir {

// What no single operation shows. Whoever brings one into a module adds it.
enum class Feature : uint8_t {
#define FEATURE(name, text) name,
#include "ir/features.def"
#undef FEATURE
  kCount,
};

class Contents {
 public:
  // The builder adds the operation of each instruction that it emits. So does a pass that changes one in place.
  void Add(Op op) {
    ops_[static_cast<size_t>(op)] = true;
    effects_[static_cast<size_t>(Info(op).effect)] = true;
  }
  void Add(Feature feature) { features_[static_cast<size_t>(feature)] = true; }
  // The builder adds the flags of the type of each value that it makes. So does a pass that retypes one in place.
  void Add(const Type& type) { type_flags_ |= type.flags; }

  bool Has(TypeFlag flag) const { return (type_flags_ & flag) != 0; }
  bool Has(Op op) const { return ops_[static_cast<size_t>(op)]; }
  bool Has(Effect effect) const { return effects_[static_cast<size_t>(effect)]; }
  bool Has(Feature feature) const { return features_[static_cast<size_t>(feature)]; }

 private:
  std::array<bool, kOps.size()> ops_{};
  std::array<bool, static_cast<size_t>(Feature::kCount)> features_{};
  std::array<bool, static_cast<size_t>(Effect::Control) + 1> effects_{};
  uint32_t type_flags_ = 0;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_CONTENTS_H_
