// The names that a writer gave to what the host can see, for reflection.
#ifndef TINCTURE_IR_OUTPUT_NAMES_H_
#define TINCTURE_IR_OUTPUT_NAMES_H_

#include <string>
#include <vector>

#include "ir/interface.h"

namespace tincture::ir {

// An empty name means that the output does not declare it.
struct OutputNames {
  std::vector<std::string> entry_points;
  Table<GlobalId, std::string> globals;
  Table<OverrideId, std::string> overrides;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_OUTPUT_NAMES_H_
