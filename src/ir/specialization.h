// What the reader and the passes must agree on about the values of specialization constants.
#ifndef TINCTURE_IR_SPECIALIZATION_H_
#define TINCTURE_IR_SPECIALIZATION_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/types.h"

namespace tincture::ir {

// Whether a key of Options::overrides means this constant: its name, its id, or "spec" and its id.
bool KeyMeans(std::string_view key, std::string_view name, uint32_t spec_id);

// The bits of a scalar with this value, or nothing if the type cannot hold it. Floats are rounded.
std::optional<uint64_t> BitsOfNumber(double value, TypeId scalar);
double NumberOfBits(uint64_t bits, TypeId scalar);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_SPECIALIZATION_H_
