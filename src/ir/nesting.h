// How deeply WGSL compilers let statements nest, which a pass keeps to and the writer checks.
#ifndef TINCTURE_IR_NESTING_H_
#define TINCTURE_IR_NESTING_H_

#include <cstdint>

#include "ir/op.h"

namespace tincture::ir {

// Dawn counts two levels for an `if` or a loop and three for a `switch`, and stops at 127. Printing may add a few.
inline constexpr uint32_t kMaxWgslNesting = 120;
constexpr uint32_t NestingCost(Op op) { return op == Op::Switch ? 3 : 2; }

}  // namespace tincture::ir

#endif  // TINCTURE_IR_NESTING_H_
