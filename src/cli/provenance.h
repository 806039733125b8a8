// Tells the command's earlier outputs, which it may replace, from files that could be somebody's source.
#ifndef TINCTURE_CLI_PROVENANCE_H_
#define TINCTURE_CLI_PROVENANCE_H_

#include <string>
#include <string_view>

namespace tincture::cli {

// Lines that mark assembly and C headers as ours. A binary has our generator word.
constexpr std::string_view kAssemblySignature = "; Generator: Tincture\n";
constexpr std::string_view kHeaderSignature = "/* Written by Tincture. Do not edit. */";

struct Whereabouts {
  bool is_beside_input = false;
  bool is_unnamed = false;  // The user did not name this file: a batch made up the name.
};

// What the file holds, for a message, if it could be a source; otherwise empty. Our WGSL and JSON have no mark, so
// other WGSL and JSON count only where they lie beside an input and have what ours never has.
std::string_view SourceKindOf(const std::string& path, Whereabouts whereabouts);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_PROVENANCE_H_
