// The verifier's rules for types, variables and what an entry point declares. Each reports why if it returns false.
#ifndef TINCTURE_IR_VERIFY_INTERFACE_H_
#define TINCTURE_IR_VERIFY_INTERFACE_H_

#include <cstdint>

#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture::ir {

class TypeRules {
 public:
  TypeRules(const Module& module, Diagnostics& diagnostics);

  // Whether a value, or a variable in `space`, may have this type.
  bool Verify(TypeId type, Space space, uint32_t source) const {
    const bool is_plain =
        type.index - 1 < kAtomicI32.index - 1 && (space == Space::kValue || space == Space::kFunction);
    return is_plain || VerifyAny(type, space, source);
  }

 private:
  struct Facts {
    const char* fault = nullptr;  // Why nothing may have this type.
    uint16_t depth = 0;
    bool breaks_uniform_layout = false;
  };

  Facts ArrayFacts(const Type& array) const;
  Facts StructFacts(TypeId type) const;
  void AddPart(Facts& whole, TypeId part) const;
  bool VerifyAny(TypeId type, Space space, uint32_t source) const;

  const Module& module_;
  Diagnostics& diagnostics_;
  Table<TypeId, Facts> facts_;
};

bool VerifyEntryPointNames(const Module& module, Diagnostics& diagnostics);

// Its inputs, outputs and workgroup size, all of which are verified values.
bool VerifyEntryPointInterface(const Module& module, const EntryPoint& entry_point, Diagnostics& diagnostics);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_INTERFACE_H_
