// What --dump-inspector-bindings prints. Scripts parse it, so it has the form and the words of Google's Tint.
#ifndef TINCTURE_CLI_INSPECTOR_H_
#define TINCTURE_CLI_INSPECTOR_H_

#include <string>

#include "tincture/reflection.h"

namespace tincture::cli {

std::string InspectorBindings(const Reflection& reflection);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_INSPECTOR_H_
