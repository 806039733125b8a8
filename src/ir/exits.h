// The ways in which control can leave a block or an instruction.
#ifndef TINCTURE_IR_EXITS_H_
#define TINCTURE_IR_EXITS_H_

#include <cstdint>

namespace tincture::ir {

using Exits = uint8_t;
inline constexpr Exits kCompletes = 1, kBreaks = 2, kContinues = 4, kReturns = 8;

// Those of a construct that breaks refer to, given those of its blocks.
constexpr Exits AfterBreaking(Exits exits) { return (exits & kBreaks) != 0 ? (exits & ~kBreaks) | kCompletes : exits; }

}  // namespace tincture::ir

#endif  // TINCTURE_IR_EXITS_H_
