// Calls, and the queue of functions that they lead to. The IR restricts pointer arguments, so a function is emitted
// once for each pattern of places that it is called with: variables of module scope and constant steps are built
// in, indices are passed, and a function variable is passed whole, once however many arguments point into it.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_CALLS_H_
#define TINCTURE_SPIRV_READER_FUNCTION_CALLS_H_

#include <cstdint>
#include <optional>
#include <span>

#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/places.h"

namespace tincture::spirv {

// One emission of a SPIR-V function.
struct Instance {
  uint32_t function = 0;  // In Binary::functions.
  ir::FunctionId target;
  uint32_t first_argument = 0;  // In Calls::arguments_.
};

class PlacePattern;

class Calls {
 public:
  Calls(Context& context, Places& places) : r(context), places_(places) {}

  // An OpFunctionCall. Returns its result, if it has one.
  ValueId Emit(Instruction call);
  // The oldest instance that has been called and whose body is still to be emitted.
  std::optional<Instance> TakeWaiting();
  // Defines the parameters of an instance whose body is about to be emitted.
  void BindParameters(const Instance& instance);
  // Later calls get new instances.
  void ForgetInstances();

 private:
  ir::FunctionId Declare(Instruction call, PlacePattern& pattern);

  Context& r;
  Places& places_;
  TableStorage<Instance> instances_{r.module.pool};
  size_t taken_ = 0;
  TableStorage<uint32_t> arguments_{r.module.pool};  // For each parameter of each instance, its ValueId or PlaceId.
  // The instances so far. That of the usual pattern is found by its function alone.
  TableStorage<uint32_t> usual_{r.module.pool};
  StringMap specialized_{r.module.pool};
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_CALLS_H_
