// The interface of a module as SPIRV-Cross reads it. None of the translator's code takes part.
#ifndef TINCTURE_TEST_DIFFERENTIAL_VULKAN_DESCRIBE_H_
#define TINCTURE_TEST_DIFFERENTIAL_VULKAN_DESCRIBE_H_

#include "message.h"

namespace tincture::differential {

// One object per entry point, with the variables that it uses. Throws if SPIRV-Cross cannot read the module.
Json Describe(std::span<const uint32_t> words);

}  // namespace tincture::differential

#endif  // TINCTURE_TEST_DIFFERENTIAL_VULKAN_DESCRIBE_H_
