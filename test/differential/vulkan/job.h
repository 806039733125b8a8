// Runs a job, as job.mjs defines it, on Vulkan.
#ifndef TINCTURE_TEST_DIFFERENTIAL_VULKAN_JOB_H_
#define TINCTURE_TEST_DIFFERENTIAL_VULKAN_JOB_H_

#include <map>
#include <string>

#include "pipeline.h"

namespace tincture::differential {

// Recent pipelines by their `key`: one shader runs on several inputs, and compiling it is most of the cost.
using PipelineCache = std::map<std::string, Pipeline>;

// The reply has the final bytes of each buffer and texture that is marked `read`, and null for the others.
Message RunJob(const Device& device, PipelineCache& pipelines, const Message& request);

}  // namespace tincture::differential

#endif  // TINCTURE_TEST_DIFFERENTIAL_VULKAN_JOB_H_
