// Bounds on what a WGSL compiler gets when it evaluates a constant or override expression, whatever the host sets the
// overrides to. They are wide enough for any rounding.
#ifndef TINCTURE_LOWER_WGSL_CONSTANT_BOUNDS_H_
#define TINCTURE_LOWER_WGSL_CONSTANT_BOUNDS_H_

#include <array>
#include <optional>
#include <span>

#include "ir/module.h"

namespace tincture::lower {

struct Bounds {
  double low = 0;
  double high = 0;

  bool IsWithin(double least, double most) const { return low >= least && high <= most; }
  bool Holds(double number) const { return low <= number && number <= high; }
};

// By lane. A scalar has its range in every lane, and a vector repeats its last. Other types have no bounds.
using LaneBounds = std::array<Bounds, 4>;

// Of a Constant, Composite, Zero or Override. Nothing for an infinity or a NaN, which WGSL makes only at run time.
std::optional<LaneBounds> BoundsOfLeaf(const ir::Module& module, ir::ValueId leaf);

// Of a pure operation, given those of its first four operands. Nothing if evaluating it could be an error. What WGSL
// checks even at run time, such as an integer divisor, is taken to have passed.
std::optional<LaneBounds> BoundsOfResult(const ir::Module& module, const ir::Inst& inst,
                                         std::span<const LaneBounds> operands);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_WGSL_CONSTANT_BOUNDS_H_
