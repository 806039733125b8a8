// Implements cli/source_map_paths.h.
#include "cli/source_map_paths.h"

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>

#include "cli/files.h"

namespace tincture::cli {
namespace {

// The module may come from another system, so this goes by the spelling. A colon is that of a drive or a URL, and
// compilers put what is no file in angle brackets.
bool IsRelativeSourceName(std::string_view name) {
  return !name.empty() && name.find_first_of("/\\<") != 0 && name.find(':') == name.npos;
}

// Whether the way from `folder` to `home` leads through the root, and so spells out the absolute path of `home`.
bool SharesOnlyTheRoot(const std::filesystem::path& folder, const std::filesystem::path& home) {
  if (folder.root_path() != home.root_path()) return true;
  if (!home.has_relative_path()) return false;
  return !folder.has_relative_path() || *folder.relative_path().begin() != *home.relative_path().begin();
}

}  // namespace

std::string WithSourcesRelativeTo(const std::string& map_path, std::string map) {
  if (IsStream(map_path) || Inspect(map_path, stdout).is_device) return map;
  const std::filesystem::path folder = std::filesystem::path(ResolvedPath(map_path)).parent_path();
  const std::filesystem::path home = ResolvedPath(".");
  if (folder == home || SharesOnlyTheRoot(folder, home)) return map;

  // In order, since the command knows its own maps by how they start.
  nlohmann::ordered_json json = nlohmann::ordered_json::parse(map, nullptr, false);
  if (json.is_discarded()) return map;
  for (nlohmann::ordered_json& source : json["sources"]) {
    const auto name = source.get<std::string>();
    if (!IsRelativeSourceName(name)) continue;
    source = (home / name).lexically_normal().lexically_relative(folder).generic_string();
  }
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace tincture::cli
