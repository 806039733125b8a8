// The cases of one OpSwitch. The IR has no fallthrough, so cases that fall into one another become one case, in which
// each runs under a test of the selector.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_CASES_H_
#define TINCTURE_SPIRV_READER_FUNCTION_CASES_H_

#include <cstdint>
#include <span>

#include "spirv/cfg/cfg.h"
#include "spirv/reader/core/context.h"

namespace tincture::spirv {

struct Case {
  Edge edge;  // From the header.
  uint32_t first_selector = 0;
  uint32_t selector_count = 0;
  bool is_default = false;
  ir::BlockId body;
};

class Cases {
 public:
  // Emits what the selector needs.
  Cases(Context& r, const Cfg& cfg, NodeId header);

  // One for each target, in the order of their blocks.
  std::span<Case> list() { return cases_; }
  // Emits the Switch, once each case has its body.
  void EmitSwitch();

 private:
  std::span<const uint32_t> SelectorsOf(const Case& entry) const {
    return std::span(selectors_).subspan(entry.first_selector, entry.selector_count);
  }
  ir::BlockId Chain(std::span<const Case* const> chain);
  ValueId AddTests(ValueId test, const Case& entry, Op compare, Op join);

  ir::Builder& b;
  const Cfg& cfg_;
  ValueId selector_;  // An i32 or u32.
  PoolVector<Case> cases_;
  PoolVector<uint32_t> selectors_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_CASES_H_
