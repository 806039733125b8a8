// Makes a source map's names lead to their files from where the map is written.
#ifndef TINCTURE_CLI_SOURCE_MAP_PATHS_H_
#define TINCTURE_CLI_SOURCE_MAP_PATHS_H_

#include <string>

namespace tincture::cli {

// Takes the library's map, whose relative names are read from the working directory. Adds no absolute path.
std::string WithSourcesRelativeTo(const std::string& map_path, std::string map);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_SOURCE_MAP_PATHS_H_
