// SPIR-V to WGSL.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tincture::fuzz::CheckWgsl({data, size});
  return 0;
}
