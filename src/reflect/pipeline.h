// Joins the descriptions of a linked module's stages into that of their pipeline.
#ifndef TINCTURE_REFLECT_PIPELINE_H_
#define TINCTURE_REFLECT_PIPELINE_H_

#include "base/device.h"
#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"
#include "tincture/reflection.h"

namespace tincture::reflect {

// `stages` describes the module's entry points. The result lacks their names, which the writer has yet to choose.
// It reports the limits and features that belong to a pipeline and not to a stage.
Reflection::Pipeline DescribePipeline(const ir::Module& module, std::span<const Reflection::EntryPoint> stages,
                                      const LinkOptions& options, const Device& device, Diagnostics& diagnostics);

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_PIPELINE_H_
