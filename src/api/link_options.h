// Checks Options::link against the call and the stages that it is given with.
#ifndef TINCTURE_API_LINK_OPTIONS_H_
#define TINCTURE_API_LINK_OPTIONS_H_

#include "base/diagnostics.h"
#include "ir/interface.h"
#include "tincture/options.h"

namespace tincture {

// For Link(): reports the values that no shader could make right.
void CheckLinkOptions(const Options& options, Diagnostics& diagnostics);
// For Link(): reports those that mean nothing to a pipeline that ends in this stage.
void CheckLinkOptionsSuit(const LinkOptions& options, ir::Stage last_stage, Diagnostics& diagnostics);
// For Translate(), which would ignore them.
void RefuseLinkOptions(const LinkOptions& options, Diagnostics& diagnostics);

}  // namespace tincture

#endif  // TINCTURE_API_LINK_OPTIONS_H_
