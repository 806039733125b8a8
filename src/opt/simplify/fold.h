// Rewrites of single values, for Simplify. They do not see through a value that has a name, which would lose it.
#ifndef TINCTURE_OPT_SIMPLIFY_FOLD_H_
#define TINCTURE_OPT_SIMPLIFY_FOLD_H_

#include <cstdint>

#include "opt/vocabulary.h"

namespace tincture::opt {

// A part of a composite value.
ValueId Extract(Builder& b, ValueId whole, uint32_t part);
// A copy of a composite value with one part changed.
ValueId Insert(Builder& b, ValueId whole, uint32_t part, ValueId value);

// A plainer equal of an instruction, or the instruction itself. It is not yet listed.
ValueId Refold(Builder& b, ValueId value);

// The same for a matrix Construct, MatMul, Inverse or Transpose. HLSL compilers leave transposes that
// cancel, and Slang spells them out lane by lane.
ValueId FoldTransposes(Builder& b, ValueId value);

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_SIMPLIFY_FOLD_H_
