// The reader's stages in order.
#include "spirv/reader/read.h"

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/interface/entry_points.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/variable_uses.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {

void ReadInto(ir::Module& module, std::span<const uint32_t> words, const Options& options, Diagnostics& diagnostics) {
  Binary binary;
  if (!binary.Decode(words, options.limits, diagnostics)) return;
  Reader r(binary, options, diagnostics, module);

  FunctionEmitter emitter(r);
  EntryPoints(r, r.constant_values, r.memory, r.builtins, emitter).Read(options.entry_point);
  if (r.errors.Exhausted() || diagnostics.failed()) return;
  r.resources.ListUnused();
  if (options.reflect) r.resources.DescribeBuffers(r.memory.raw_layouts);
}

ir::Module Read(std::span<const uint32_t> words, const Options& options, Diagnostics& diagnostics) {
  ir::Module module(32 + (words.size() / 4));
  ReadInto(module, words, options, diagnostics);
  return module;
}

}  // namespace tincture::spirv
