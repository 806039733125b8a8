// Writes a version 3 source map (ECMA-426): from the WGSL, by way of the input's instructions, to the shader's source.
#ifndef TINCTURE_API_SOURCE_MAP_H_
#define TINCTURE_API_SOURCE_MAP_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "tincture/options.h"
#include "wgsl/writer/marks.h"

namespace tincture {

// The words of a translation's inputs. Only a link has a second, whose sources follow those of the first.
using Inputs = std::array<std::span<const uint32_t>, 2>;

constexpr std::string_view kSourceMapStart = R"({"version":3,"names":[],"sources":[)";

// It warns of an input that gives no position. A map that would pass the limit on output is refused.
std::string WriteSourceMap(std::string_view text, std::span<const wgsl::Mark> marks, const Inputs& inputs,
                           const Limits& limits, Diagnostics& diagnostics);

}  // namespace tincture

#endif  // TINCTURE_API_SOURCE_MAP_H_
