// The one form of a store to part of a word, whose other parts other invocations may be storing to.
#ifndef TINCTURE_IR_PART_STORE_H_
#define TINCTURE_IR_PART_STORE_H_

#include "ir/builder.h"
#include "ir/memory_order.h"

namespace tincture::ir {

// `bits` has none of the bits of `kept`.
inline void EmitPartStore(Builder& b, ValueId word, ValueId kept, ValueId bits) {
  b.Emit(Op::AtomicAnd, kU32, {word, kept}, kClearsPart);
  b.Emit(Op::AtomicOr, kU32, {word, bits});
}

}  // namespace tincture::ir

#endif  // TINCTURE_IR_PART_STORE_H_
