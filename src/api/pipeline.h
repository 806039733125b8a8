// The stages behind Translate(), for the command, the tests and the benchmarks. Not part of the public API.
#ifndef TINCTURE_API_PIPELINE_H_
#define TINCTURE_API_PIPELINE_H_

#include <cstdint>
#include <span>

#include "tincture/tincture.h"

namespace tincture {

enum class Stage : uint8_t { kRead, kVerify, kPasses, kWrite };

// Translate(), up to and including `last`. Before kWrite the only output is that of Format::kIr: the IR as it stands.
// Scratch memory comes from `pool`, if there is one.
Result TranslateUntil(Stage last, std::span<const uint32_t> spirv, const Options& options, Pool* pool = nullptr);

}  // namespace tincture

#endif  // TINCTURE_API_PIPELINE_H_
