// Reads the JSON that describes a device, as docs/targets.md gives it.
#ifndef TINCTURE_CLI_TARGET_FILE_H_
#define TINCTURE_CLI_TARGET_FILE_H_

#include <string>
#include <string_view>

#include "tincture/target.h"

namespace tincture::cli {

// Sets the level of `target` and adds to its lists. Returns what is wrong with the text, or nothing.
std::string ParseTarget(std::string_view text, Target& target);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_TARGET_FILE_H_
