// Implements base/utf8.h.
#include "base/utf8.h"

#include <array>

namespace tincture {
namespace {

// The length of the well-formed UTF-8 character of two or more bytes that starts `text`, or zero.
size_t MultibyteLength(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = size_t{2} + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (text.size() < length) return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if ((byte & 0xC0) != 0x80) return 0;
    code = (code << 6) | (byte & 0x3FU);
  }
  constexpr std::array<uint32_t, 3> kLeast = {0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code >= kLeast[length - 2] && code <= 0x10FFFF && !surrogate ? length : 0;
}

}  // namespace

void AppendJsonString(std::string& json, std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  json += '"';
  while (!text.empty()) {
    const auto byte = static_cast<uint8_t>(text[0]);
    const size_t length = MultibyteLength(text);
    if (length != 0) {
      json += text.substr(0, length);
    } else if (byte >= 0x80) {
      json += "\\ufffd";
    } else if (byte < 0x20 || byte == 0x7F) {
      json += {'\\', 'u', '0', '0', kHex[byte >> 4], kHex[byte & 15]};
    } else {
      if (byte == '"' || byte == '\\') json += '\\';
      json += text[0];
    }
    text.remove_prefix(length != 0 ? length : 1);
  }
  json += '"';
}

uint32_t Utf16Length(std::string_view text) {
  uint32_t units = 0;
  while (!text.empty()) {
    const size_t length = MultibyteLength(text);
    units += length == 4 ? 2 : 1;
    text.remove_prefix(length != 0 ? length : 1);
  }
  return units;
}

}  // namespace tincture
