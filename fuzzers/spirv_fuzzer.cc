// SPIR-V to SPIR-V.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tincture::fuzz::CheckSpirv({data, size});
  return 0;
}
