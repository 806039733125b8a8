// Replaces a kind of number by another throughout a module.
#ifndef TINCTURE_LOWER_NUMBERS_RETYPE_H_
#define TINCTURE_LOWER_NUMBERS_RETYPE_H_

#include <cstdint>

#include "ir/module.h"
#include "lower/numbers/operation.h"

namespace tincture::lower {

struct Retyping {
  // A type that has none of these TypeFlags stays.
  uint16_t flags = 0;
  // For a scalar, vector or matrix that has one. Arrays and structs follow their parts, and a struct keeps its offsets
  // where no member changes its size or alignment.
  ir::TypeId (*new_type)(ir::Types& types, ir::TypeId type) = nullptr;
  // Mends a scalar constant, which still has its old type. Null if its bits serve as they are.
  void (*mend_constant)(ir::Module& module, ir::Inst& constant) = nullptr;
  // Whether pointers into buffers keep their types.
  bool spares_buffers = false;
  bool spares_io = false;  // Likewise for inputs and outputs.
};

// A `new_type` that keeps the shape, and has f32s.
ir::TypeId WithSingles(ir::Types& types, ir::TypeId type);

// `replace` sees each instruction whose result or first operand had a type that changes. The Operation has the old
// types; the instruction itself and its operands have the new.
void Retype(ir::Module& module, const Retyping& retyping, Replace replace);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_NUMBERS_RETYPE_H_
