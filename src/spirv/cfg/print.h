// Control-flow graphs as text, for tests and for debugging. Each construct is a heading over what it holds, and each
// block is a line with its edges:
//
//   loop %head, merge %done, continue %next
//     %head -> %body forward, %done loop-break
//     %body -> %next continue
//     continuing %next
//       %next -> %head back
//   %done
#ifndef TINCTURE_SPIRV_CFG_PRINT_H_
#define TINCTURE_SPIRV_CFG_PRINT_H_

#include <string>

#include "base/diagnostics.h"
#include "spirv/binary/binary.h"
#include "spirv/cfg/cfg.h"

namespace tincture::spirv {

std::string Print(const Cfg& cfg, const Binary& binary);

// Builds and prints the graph of every function that has a body, up to the first error.
std::string PrintCfgs(const Binary& binary, const Limits& limits, Diagnostics& diagnostics);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_CFG_PRINT_H_
