// Tells the host about a module: the Reflection, and where it passes the limits and features of its target or, with
// none, WebGPU's default limits.
// A writer consumes its module, so this takes two steps:
//
//   reflect::Draft draft = reflect::Describe(module, options, diagnostics);  // After MakeUniform.
//   ... write, which fills in `names` ...
//   result.reflection = reflect::Finish(std::move(draft), names);
#ifndef TINCTURE_REFLECT_REFLECT_H_
#define TINCTURE_REFLECT_REFLECT_H_

#include <vector>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "ir/output_names.h"
#include "tincture/options.h"
#include "tincture/reflection.h"

namespace tincture::reflect {

// A reflection that lacks the output's names. It may be empty unless Options::reflect is set.
struct Draft {
  Reflection reflection;
  // What each resource and override is, through all entry points in order.
  std::vector<ir::GlobalId> resources;
  std::vector<ir::OverrideId> overrides;
  std::vector<ir::OverrideId> size_overrides;  // One, or "none", for each axis of each entry point.
};

// Call it with or without Options::reflect: it makes the checks.
Draft Describe(const ir::Module& module, const Options& options, Diagnostics& diagnostics);
Reflection Finish(Draft draft, const ir::OutputNames& names);

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_REFLECT_H_
