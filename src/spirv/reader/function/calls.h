// Calls, and the queue of functions that they lead to. WGSL restricts pointer arguments, so a function is emitted
// once for each pattern of places that it is called with: variables of module scope and constant steps are built
// in, indices are passed, and a function variable is passed whole, once however many arguments point into it.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_CALLS_H_
#define TINCTURE_SPIRV_READER_FUNCTION_CALLS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// One emission of a SPIR-V function.
struct Instance {
  uint32_t function = 0;  // In Binary::functions.
  ir::FunctionId target;
  uint32_t first_argument = 0;  // In Calls::arguments.
  bool is_entry_point = false;
};

class Calls {
 public:
  // An OpFunctionCall. Returns its result, if it has one.
  ValueId Emit(Reader& r, Instruction call);
  // Defines the parameters of an instance whose body is about to be emitted.
  void BindParameters(Reader& r, const Instance& instance) const;

  std::vector<Instance> queue;
  // For each parameter of each instance, its ValueId or PlaceId.
  std::vector<uint32_t> arguments;
  ValueId killed;  // The private bool that tells callers to return after an OpKill.

 private:
  // The instances so far. That of the usual pattern is found by its function alone.
  std::vector<uint32_t> usual_;
  StringMap specialized_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_CALLS_H_
