// The libraries of helpers for numbers. Each source file says how its values are held.
#ifndef TINCTURE_POLYFILL_NUMBERS_H_
#define TINCTURE_POLYFILL_NUMBERS_H_

#include "ir/numbers.h"
#include "polyfill/library.h"

namespace tincture::polyfill {

extern const Library kFloats;    // Float operations that WGSL lacks.
extern const Library kMatrices;  // Inverses.
extern const Library kHalves;    // Between f32 and the bits of halves.
extern const Library kIntegers;  // Integer operations that WGSL lacks, at any width.
extern const Library kWords;     // 64-bit integers as pairs of words.
extern const Library kDoubles;   // Doubles as 64-bit integers.
extern const Library kBallots;

// These call helpers that real shaders often need. They are built directly, since parsing their text would add a fifth
// to a small translation. `op` is Min or Max, and gives the other operand where one is a NaN.
ir::ValueId FloatFloorMod(ir::Builder& b, ir::ValueId x, ir::ValueId y);
ir::ValueId NanMinOrMax(ir::Builder& b, ir::Op op, ir::ValueId x, ir::ValueId y);
// In these only `x` may be a NaN.
ir::ValueId NanBounded(ir::Builder& b, ir::Op op, ir::ValueId x, ir::ValueId bound);
ir::ValueId NanClamp(ir::Builder& b, ir::ValueId x, ir::ValueId low, ir::ValueId high);
ir::ValueId NanSaturate(ir::Builder& b, ir::ValueId x);

// The bits of f32s as halves, each in the low end of a word. `rounding` is not kAny.
ir::ValueId RoundedHalfBits(ir::Builder& b, ir::ValueId floats, ir::Rounding rounding);

}  // namespace tincture::polyfill

#endif  // TINCTURE_POLYFILL_NUMBERS_H_
