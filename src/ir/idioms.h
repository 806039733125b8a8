// The shapes of control flow that the reader and several passes emit.
#ifndef TINCTURE_IR_IDIOMS_H_
#define TINCTURE_IR_IDIOMS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "ir/builder.h"

namespace tincture::ir {

void BreakWhen(Builder& b, ValueId condition);

// How many elements an array has, as a u32. Not for one that is sized by its buffer.
ValueId LengthOf(Builder& b, TypeId array);

// Integer scalars of one type.
struct Counting {
  ValueId first;
  ValueId end;
  ValueId step;
  std::string_view name = "i";
};

// for (i = first; i < end; i += step) body(i)
void EmitCountedLoop(Builder& b, const Counting& counting, absl::FunctionRef<void(ValueId)> body);
// The same over the u32s below `count`.
void EmitCountedLoop(Builder& b, uint32_t count, absl::FunctionRef<void(ValueId)> body);

// A switch that gives what `emit` gives for the case that runs, of type `result` or none. There must be a case. The
// last is the default, so it also takes a selector that names no other.
ValueId EmitChoice(Builder& b, ValueId selector, std::span<const uint32_t> cases, TypeId result,
                   absl::FunctionRef<ValueId(uint32_t position)> emit);
// The same for the cases below `count`.
ValueId EmitChoice(Builder& b, ValueId selector, uint32_t count, TypeId result,
                   absl::FunctionRef<ValueId(uint32_t position)> emit);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_IDIOMS_H_
