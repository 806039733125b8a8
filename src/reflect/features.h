// Refuses a module that, after every way round has been taken, still needs a feature that the target lacks.
#ifndef TINCTURE_REFLECT_FEATURES_H_
#define TINCTURE_REFLECT_FEATURES_H_

#include "base/device.h"
#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"
#include "tincture/reflection.h"

namespace tincture::reflect {

void CheckFeatures(const ir::Module& module, const Reflection& reflection, const Device& device, Format format,
                   Diagnostics& diagnostics);

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_FEATURES_H_
