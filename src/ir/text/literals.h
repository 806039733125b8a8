// Scalar constants and names as IR text spells them, both ways.
#ifndef TINCTURE_IR_TEXT_LITERALS_H_
#define TINCTURE_IR_TEXT_LITERALS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ir/module.h"

namespace tincture::ir::text {

// Such as true, -1i, 7u or 0.5f. An infinity or a NaN is bits<f32>(0x7f800000).
std::string LiteralText(TypeId scalar, uint64_t bits);
// The shortest that reads back the same.
std::string DoubleText(double value);

// Takes the suffix off a number and gives the type that it names, or "none" if there is no suffix.
TypeId TakeSuffix(std::string_view& number);
// Decimal or hexadecimal. A negative one is given in two's complement.
std::optional<uint64_t> ParseInteger(std::string_view number);
std::optional<double> ParseDouble(std::string_view number);
// The bits of a number without a suffix, if it fits the type. Hexadecimal may set a signed integer's sign bit.
std::optional<uint64_t> LiteralBits(TypeId scalar, std::string_view number);

// In double quotes, with \xNN for quotes, backslashes and what is not printable ASCII.
std::string Quote(std::string_view raw);
// Takes the text with its quotes.
std::string Unquote(std::string_view quoted);
// Whether a name needs no quotes.
bool IsPlain(std::string_view name);

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_LITERALS_H_
