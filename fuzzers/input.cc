// Implements input.h.
#include "input.h"

#include <algorithm>
#include <cstring>

#include "input/words.h"

namespace tincture::fuzz {

std::vector<std::string> SplitLines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!line.empty()) lines.emplace_back(line);
  }
  return lines;
}

Input Split(std::span<const uint8_t> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::string_view magic(reinterpret_cast<const char*>(&input::kMagic), sizeof(input::kMagic));
  const size_t found = text.find(magic);
  const size_t start = found == std::string_view::npos ? 0 : found;
  Input input{SplitLines(text.substr(0, start)), {}};
  auto& [first, second] = input.modules;
  first.resize((text.size() - start) / sizeof(uint32_t));
  if (first.empty()) return input;
  std::memcpy(first.data(), text.data() + start, first.size() * sizeof(uint32_t));
  const auto end = std::find(first.begin() + 1, first.end(), input::kMagic);
  second.assign(end, first.end());
  // With no spare room, so that ASan sees a read past the end.
  first = Words(first.begin(), end);
  return input;
}

Bytes Join(const Input& input) {
  Bytes bytes;
  for (const std::string& line : input.lines) {
    bytes.insert(bytes.end(), line.begin(), line.end());
    bytes.push_back('\n');
  }
  for (const Words& words : input.modules) {
    const auto* const begin = reinterpret_cast<const uint8_t*>(words.data());
    bytes.insert(bytes.end(), begin, begin + (words.size() * sizeof(uint32_t)));
  }
  return bytes;
}

}  // namespace tincture::fuzz
