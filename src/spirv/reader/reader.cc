// Implements spirv/reader/reader.h.
#include "spirv/reader/reader.h"

namespace tincture::spirv {

Reader::Reader(const Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target)
    : Context(decoded, chosen.limits, constant_values, target, sink),
      options(chosen),
      diagnostics(sink),
      constant_values(*this, chosen.overrides),
      builtins(*this),
      usage(decoded),
      resources(*this, usage, chosen.entry_point),
      memory(*this, usage, resources, builtins),
      images(*this, memory, resources) {
  module.functions.reserve(decoded.functions.size() + decoded.entry_points.size() + 2);
  b.Reserve(decoded.words.size() / 4);
}

}  // namespace tincture::spirv
