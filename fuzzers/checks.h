// What the fuzzers demand of one input. Each check aborts with a message if the library breaks a promise.
#ifndef TINCTURE_FUZZERS_CHECKS_H_
#define TINCTURE_FUZZERS_CHECKS_H_

#include <cstdint>
#include <span>
#include <string>

namespace tincture::fuzz {

// These two take the form of input.h. The first gives the WGSL, or nothing if the input is refused.
std::string CheckWgsl(std::span<const uint8_t> input);
void CheckSpirv(std::span<const uint8_t> input);
// The input is a file in any form that the command reads, or else lines of `option=value`.
void CheckText(std::span<const uint8_t> input);

}  // namespace tincture::fuzz

#endif  // TINCTURE_FUZZERS_CHECKS_H_
