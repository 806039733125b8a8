// Wraps an output in a header that C99 and C++ compile: one array, of characters for text and of words for SPIR-V.
#ifndef TINCTURE_CLI_C_HEADER_H_
#define TINCTURE_CLI_C_HEADER_H_

#include <string>
#include <string_view>

namespace tincture::cli {

// Whether an array can have this name.
bool IsCIdentifier(std::string_view name);

// The name of the array in the header at `path`: blur.frag.wgsl.h holds blur_frag_wgsl.
std::string CIdentifierFor(const std::string& path);

// The array ends with a zero.
std::string TextAsCHeader(std::string_view name, std::string_view text);
// `bytes` are words in the host's order.
std::string WordsAsCHeader(std::string_view name, std::string_view bytes);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_C_HEADER_H_
