// Implements spirv/reader/reader.h.
#include "spirv/reader/reader.h"

namespace tincture::spirv {

Reader::Reader(const Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target)
    : Context(decoded, chosen.limits, *this, target, sink),
      options(chosen),
      diagnostics(sink),
      usage(decoded),
      place_of(decoded),
      root_of(decoded),
      handle_of(decoded),
      places(1, 8 + (decoded.words.size() / 16)),
      shapes(1, 16) {
  module.functions.reserve(decoded.functions.size() + decoded.entry_points.size() + 2);
  b.Reserve(decoded.words.size() / 4);
  roots.reserve(decoded.variables.size());
}

}  // namespace tincture::spirv
