// Finds the line of embedded source text that a position names, by following the text's `#line` directives.
#ifndef TINCTURE_SPIRV_BINARY_SOURCE_LINES_H_
#define TINCTURE_SPIRV_BINARY_SOURCE_LINES_H_

#include <string_view>
#include <vector>

namespace tincture::spirv {

// The lines of a file's embedded text, each with its end, at the numbers that `#line` directives give them: line 1 is
// first, and a number that no line has is empty. It leaves out what they assign to other files, and what glslang puts
// before the user's text. There are none if the numbers are in doubt, as docs/source-maps.md defines it.
std::vector<std::string_view> NumberSourceLines(std::string_view text, std::string_view file_name);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_SOURCE_LINES_H_
