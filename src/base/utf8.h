// Text from a module, which should be UTF-8 and may be any bytes. Each byte of an ill-formed character counts as
// U+FFFD.
#ifndef TINCTURE_BASE_UTF8_H_
#define TINCTURE_BASE_UTF8_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace tincture {

// With its quotes.
void AppendJsonString(std::string& json, std::string_view text);

// Its length as JavaScript counts.
uint32_t Utf16Length(std::string_view text);

}  // namespace tincture

#endif  // TINCTURE_BASE_UTF8_H_
