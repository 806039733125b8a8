// The parts of base/small_vector.h that all element types share.
#include "base/small_vector.h"

#include <utility>

namespace tincture {

void SmallVectorCore::Grow(size_t wanted, size_t item_bytes) { Reallocate(wanted, item_bytes); }

[[gnu::hot]] void SmallVectorCore::Reallocate(size_t wanted, size_t item_bytes) {
  capacity_ = std::max(wanted, capacity_ * 2);
  void* grown = ::operator new(capacity_ * item_bytes);
  std::memcpy(grown, data_, size_ * item_bytes);
  if (on_heap_) ::operator delete(data_);
  data_ = grown;
  on_heap_ = true;
}

void SmallVectorCore::Take(SmallVectorCore& other, void* other_bytes, size_t other_capacity, size_t item_bytes) {
  size_ = std::exchange(other.size_, 0);
  if (!other.on_heap_) {
    std::memcpy(data_, other.data_, size_ * item_bytes);
    return;
  }
  if (on_heap_) ::operator delete(data_);
  data_ = std::exchange(other.data_, other_bytes);
  capacity_ = std::exchange(other.capacity_, other_capacity);
  on_heap_ = std::exchange(other.on_heap_, false);
}

}  // namespace tincture
