// Turns verified IR into WGSL that Dawn and naga accept, and that reads as if a person wrote it.
#ifndef TINCTURE_WGSL_WRITER_WRITE_H_
#define TINCTURE_WGSL_WRITER_WRITE_H_

#include <string>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "ir/output_names.h"
#include "tincture/options.h"
#include "wgsl/writer/marks.h"

namespace tincture::wgsl {

// What no entry point needs is left out, except overrides that have a specialization id.
// `names` and `marks` may be null. After an error, the result is empty.
std::string Write(const ir::Module& module, const Options& options, Diagnostics& diagnostics, ir::OutputNames* names,
                  Marks* marks = nullptr);

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_WRITE_H_
