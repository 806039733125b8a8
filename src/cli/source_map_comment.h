// The comment by which tools find the source map of a WGSL file.
#ifndef TINCTURE_CLI_SOURCE_MAP_COMMENT_H_
#define TINCTURE_CLI_SOURCE_MAP_COMMENT_H_

#include <string>
#include <string_view>

namespace tincture::cli {

constexpr std::string_view kSourceMapComment = "//# sourceMappingURL=";

// What to add to the WGSL: a line with the map's relative address. Empty if either goes to a stream or a device.
std::string SourceMapComment(const std::string& wgsl_path, const std::string& map_path);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_SOURCE_MAP_COMMENT_H_
