// The steps that Translate() and Link() share.
#ifndef TINCTURE_API_STAGES_H_
#define TINCTURE_API_STAGES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "api/pipeline.h"
#include "base/diagnostics.h"
#include "ir/module.h"

namespace tincture {

// An input's words in the host's byte order and without padding; they lie in `swapped` if the order had to change.
// An input that is too large is refused, and gives no words.
std::span<const uint32_t> InHostOrder(std::span<const uint32_t> words, const Limits& limits,
                                      std::vector<uint32_t>& swapped, Diagnostics& diagnostics);

// A module to read inputs of this size into. It is held to the rules of the target, or of the native interface.
ir::Module EmptyModule(size_t word_count, const Options& options);

// Takes the reader's module through each stage up to `last`, while none has failed.
void RunStagesAfterRead(Stage last, ir::Module& module, const Options& options, Diagnostics& diagnostics,
                        Result& result);

}  // namespace tincture

#endif  // TINCTURE_API_STAGES_H_
