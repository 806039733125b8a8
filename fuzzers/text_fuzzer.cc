// The text forms of input, and of options.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tincture::fuzz::CheckText({data, size});
  return 0;
}
