// Implements base/table_storage.h.
#include "base/table_storage.h"

#include <utility>

namespace tincture {

void TableBytes::Grow(size_t capacity, size_t entry_bytes) {
  capacity_ = std::max(capacity, 2 * capacity_);
  void* const old = std::exchange(data_, Pool::Allocate(pool_, capacity_ * entry_bytes));
  std::memcpy(data_, old, size_ * entry_bytes);
  if (old != &own_) Pool::Free(old);
}

void TableBytes::Take(TableBytes& other, size_t entry_bytes) {
  size_ = std::exchange(other.size_, 0);
  if (other.data_ == &other.own_) {
    std::memcpy(data_, other.data_, size_ * entry_bytes);
    return;
  }
  if (data_ != &own_) Pool::Free(data_);
  data_ = std::exchange(other.data_, &other.own_);
  capacity_ = std::exchange(other.capacity_, kOwnBytes / entry_bytes);
}

}  // namespace tincture
