// Implements cli/source_map_comment.h.
#include "cli/source_map_comment.h"

#include <cstdint>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "cli/files.h"

namespace tincture::cli {

std::string SourceMapComment(const std::string& wgsl_path, const std::string& map_path) {
  for (const std::string* path : {&wgsl_path, &map_path}) {
    if (IsStream(*path) || Inspect(*path, stdout).is_device) return {};
  }
  const std::filesystem::path folder = std::filesystem::path(ResolvedPath(wgsl_path)).parent_path();
  const std::string address = std::filesystem::path(ResolvedPath(map_path)).lexically_relative(folder).generic_string();
  if (address.empty()) return {};  // They are on different drives.

  // Nothing is left that could end the comment, or mean something in a URL.
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string comment(kSourceMapComment);
  for (const char c : address) {
    const auto byte = static_cast<uint8_t>(c);
    if (absl::ascii_isalnum(byte) || std::string_view("/.-_~").find(c) != std::string_view::npos) {
      comment += c;
    } else {
      comment += {'%', kHex[byte >> 4], kHex[byte & 15]};
    }
  }
  return comment + '\n';
}

}  // namespace tincture::cli
