// Translate() step by step, for the command, the tests and the benchmarks. Not part of the public API.
#ifndef TINCTURE_API_TRANSLATE_H_
#define TINCTURE_API_TRANSLATE_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "tincture/tincture.h"

namespace tincture {

enum class Step : uint8_t { kRead, kVerify, kPasses, kWrite };

// The scratch memory that an ordinary module of this size and with this many ids needs.
size_t ExpectedWorkingBytes(std::span<const uint32_t> spirv);

// Translate(), up to and including `last`. Before kWrite the only output is that of Format::kIr: the IR as it stands.
// Scratch memory comes from `pool`, if there is one.
Result TranslateUntil(Step last, std::span<const uint32_t> spirv, const Options& options, Pool* pool = nullptr);

}  // namespace tincture

#endif  // TINCTURE_API_TRANSLATE_H_
