// Removes a construct that runs once and exists to be broken out of, such as the `switch 0 { default: }` that
// spirv-opt wraps around a function with early returns. What follows `if c { break; }` moves into its else.
#ifndef TINCTURE_OPT_SIMPLIFY_BREAKS_H_
#define TINCTURE_OPT_SIMPLIFY_BREAKS_H_

#include <cstdint>

#include "opt/vocabulary.h"

namespace tincture::opt {

class BreakRemover {
 public:
  static constexpr uint32_t kImpossible = 1U << 16;

  // `exits` covers all blocks in the construct, and is kept current as to kBreaks.
  BreakRemover(Builder& builder, Table<BlockId, Exits>& exits)
      : b_(builder), module_(builder.module()), exits_(exits) {}

  // How many levels of nesting it adds at most to do without breaks, or kImpossible or more.
  uint32_t AddedDepth(BlockId body) const { return AddedDepth(RangeOf(body), 0); }
  // Lists the contents of `body` in the open block.
  void Splice(BlockId body) { Splice(RangeOf(body)); }

 private:
  // Of Module::listed.
  struct Range {
    uint32_t first = 0;
    uint32_t end = 0;
  };

  Range RangeOf(BlockId block) const;
  // The position of the first instruction that is or holds a break.
  uint32_t FindBreak(Range range) const;
  // What follows that position, unless it is only a break.
  Range RestAfter(Range range, uint32_t position) const;
  uint32_t AddedDepth(Range range, uint32_t so_far) const;
  void Splice(Range range);

  Builder& b_;
  Module& module_;
  Table<BlockId, Exits>& exits_;
};

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_SIMPLIFY_BREAKS_H_
