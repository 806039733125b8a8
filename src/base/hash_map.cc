// The library's only instantiations of abseil's hash map.
#include "base/hash_map.h"

#include <new>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace tincture {

template <class Key>
struct HashMap<Key>::Impl {
  using Plain = absl::flat_hash_map<Key, uint32_t>;
  using Allocator = FromPool<typename Plain::value_type>;

  explicit Impl(Pool* pool) : map(Allocator(pool)) {}

  absl::flat_hash_map<Key, uint32_t, typename Plain::hasher, typename Plain::key_equal, Allocator> map;
};

template <class Key>
HashMap<Key>::HashMap(const HashMap& other)
    : pool_(other.pool_), impl_(other.impl_ ? new(Pool::Allocate(pool_, sizeof(Impl))) Impl(*other.impl_) : nullptr) {}

template <class Key>
HashMap<Key>::HashMap(HashMap&& other) noexcept : pool_(other.pool_), impl_(std::exchange(other.impl_, nullptr)) {}

template <class Key>
HashMap<Key>& HashMap<Key>::operator=(HashMap other) noexcept {
  std::swap(impl_, other.impl_);
  return *this;
}

template <class Key>
HashMap<Key>::~HashMap() {
  if (!impl_) return;
  impl_->~Impl();
  Pool::Free(impl_);
}

template <class Key>
uint32_t& HashMap<Key>::operator[](const Key& key) {
  if (!impl_) impl_ = new (Pool::Allocate(pool_, sizeof(Impl))) Impl(pool_);
  return impl_->map[key];
}

template <class Key>
uint32_t HashMap<Key>::Find(const Key& key) const {
  if (!impl_) return 0;
  const auto found = impl_->map.find(key);
  return found == impl_->map.end() ? 0 : found->second;
}

template class HashMap<uint64_t>;
template class HashMap<std::string>;

size_t NumberMap::Position(uint64_t key) const {
  size_t position = 0;
  while (position < count_ && keys_[position] != key) ++position;
  return position;
}

uint32_t& NumberMap::operator[](uint64_t key) {
  const size_t position = Position(key);
  if (position == kFew) return rest_[key];
  if (position == count_) keys_[count_++] = key;
  return values_[position];
}

uint32_t NumberMap::Find(uint64_t key) const {
  const size_t position = Position(key);
  return position == kFew ? rest_.Find(key) : values_[position];
}

}  // namespace tincture
