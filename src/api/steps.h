// The steps that Translate() and Link() share.
#ifndef TINCTURE_API_STEPS_H_
#define TINCTURE_API_STEPS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "api/source_map.h"
#include "api/translate.h"
#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture {

// An input's words in the host's byte order and without padding; they lie in `swapped` if the order had to change.
// An input that is too large is refused, and gives no words.
std::span<const uint32_t> InHostOrder(std::span<const uint32_t> words, const Limits& limits,
                                      std::vector<uint32_t>& swapped, Diagnostics& diagnostics);

// A module to read inputs of this size into. It is held to the rules of the target, or of the native interface.
ir::Module EmptyModule(size_t word_count, const Options& options, Pool* pool = nullptr);

// Takes the reader's module through each step up to `last`, while none has failed.
void RunStepsAfterRead(Step last, ir::Module& module, const Inputs& inputs, const Options& options,
                       Diagnostics& diagnostics, Result& result);

// Link(), with scratch memory from `pool`, which may be null.
Result LinkIn(Pool* pool, std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options);

}  // namespace tincture

#endif  // TINCTURE_API_STEPS_H_
