// Tells the command's earlier outputs, which it may replace, from files that could be somebody's source.
#ifndef TINCTURE_CLI_PROVENANCE_H_
#define TINCTURE_CLI_PROVENANCE_H_

#include <string>
#include <string_view>

namespace tincture::cli {

// Lines that mark assembly and C headers as ours. A binary has our generator word.
constexpr std::string_view kAssemblySignature = "; Generator: Tincture\n";
constexpr std::string_view kHeaderSignature = "/* Written by Tincture. Do not edit. */";

// What the file holds, for a message, if it could be a source; otherwise empty. Our WGSL has no mark, so other WGSL
// counts only where it has a comment, which ours never has, and lies beside an input.
std::string_view SourceKindOf(const std::string& path, bool is_beside_input);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_PROVENANCE_H_
