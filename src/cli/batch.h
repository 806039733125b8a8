// Batch mode: many inputs on several threads. Files and messages are the same for any number of threads.
#ifndef TINCTURE_CLI_BATCH_H_
#define TINCTURE_CLI_BATCH_H_

#include "cli/console.h"
#include "cli/settings.h"

namespace tincture::cli {

// Carries on past a failure, and returns whether there was none.
bool RunBatch(const Settings& settings, Console& console);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_BATCH_H_
