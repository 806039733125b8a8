// libFuzzer's hooks for mutate.h.
#include <algorithm>

#include "mutate.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

// Zero if it does not fit.
size_t Write(const tincture::fuzz::Bytes& bytes, uint8_t* out, size_t max_size) {
  if (bytes.size() > max_size) return 0;
  std::ranges::copy(bytes, out);
  return bytes.size();
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  tincture::fuzz::Random random(seed);
  const size_t written = random.OneIn(32) ? 0 : Write(Mutate({data, size}, random), data, max_size);
  return written != 0 ? written : LLVMFuzzerMutate(data, size, max_size);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other_data,
                                            size_t other_size, uint8_t* out, size_t max_size, unsigned seed) {
  tincture::fuzz::Random random(seed);
  return Write(CrossOver({data, size}, {other_data, other_size}, random), out, max_size);
}
