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

// The bits of f32s as halves, each in the low end of a word. `rounding` is not kAny.
ir::ValueId RoundedHalfBits(ir::Builder& b, ir::ValueId floats, ir::Rounding rounding);

}  // namespace tincture::polyfill

#endif  // TINCTURE_POLYFILL_NUMBERS_H_
