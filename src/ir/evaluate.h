// The one constant folder: what an operation gives for scalars that are known, with the IR's meaning.
#ifndef TINCTURE_IR_EVALUATE_H_
#define TINCTURE_IR_EVALUATE_H_

#include <cstdint>
#include <optional>
#include <span>

#include "ir/op.h"
#include "ir/types.h"

namespace tincture::ir {

struct KnownScalar {
  TypeId type;
  uint64_t bits = 0;  // Extended with zeros.
};

// The bits of a result of type `result`, extended with zeros. It knows the operators, Abs, Min, Max and Clamp on bools
// and on integers of every width, and Select, Bitcast and the conversions that are exact. For anything else, which
// includes all that rounds and all that is ill-typed, it gives nothing.
std::optional<uint64_t> Evaluate(Op op, TypeId result, std::span<const KnownScalar> operands);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_EVALUATE_H_
