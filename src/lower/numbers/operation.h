// The sweep that the passes on numbers share, and what they often emit.
#ifndef TINCTURE_LOWER_NUMBERS_OPERATION_H_
#define TINCTURE_LOWER_NUMBERS_OPERATION_H_

#include <array>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "ir/builder.h"

namespace tincture::lower {

using Operands = std::array<ir::ValueId, 4>;

// A copy of an instruction, which lasts while the module grows.
struct Operation {
  ir::Values Args() const { return {args.data(), count}; }

  ir::ValueId value;
  ir::Op op = ir::Op::None;
  uint32_t imm = 0;
  ir::TypeId type;
  ir::TypeId operand_type;  // Of the first.
  Operands args;            // The first four, which is all that an operation on numbers has.
  uint32_t count = 0;
};

// Gives `operation.value` to keep the instruction, or a value to stand for it, which takes over its name.
using Replace = absl::FunctionRef<ir::ValueId(ir::Builder&, const Operation&)>;

// Visits the instructions that entry points reach, and those that give overrides their values. For the latter no
// block is open, so nothing can be called.
void ReplaceOperations(ir::Module& module, Replace replace);

// One lane of a vector. A scalar stands for all lanes.
ir::ValueId LaneOf(ir::Builder& b, ir::ValueId value, uint32_t lane);
// A scalar or a composite, from its parts.
ir::ValueId FromParts(ir::Builder& b, ir::TypeId type, absl::FunctionRef<ir::ValueId(uint32_t)> part);
// Combines the lanes of a vector, from the first on.
ir::ValueId ReduceLanes(ir::Builder& b, ir::Op op, ir::ValueId vector);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_NUMBERS_OPERATION_H_
