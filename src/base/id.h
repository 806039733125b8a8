// Typed 32-bit ids, and the vectors that only they can index.
#ifndef TINCTURE_BASE_ID_H_
#define TINCTURE_BASE_ID_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/table_storage.h"

namespace tincture {

// Zero is "none": every table reserves its first slot, so looking up "none" is safe and finds a blank entry.
template <class Tag>
struct Id {
  uint32_t index = 0;
  constexpr explicit operator bool() const { return index != 0; }
  constexpr bool operator==(const Id&) const = default;
};

// It grows: hold ids across an Add, never references.
template <class Key, class T>
class Table {
 public:
  Table() { items_.push_back({}); }
  explicit Table(Pool* pool) : items_(pool) { items_.push_back({}); }
  // A side table with `size` blank entries.
  explicit Table(size_t size, size_t capacity = 0) { Reset(size, capacity); }
  Table(Pool* pool, size_t size, size_t capacity = 0) : items_(pool) { Reset(size, capacity); }
  // The first is the blank entry.
  Table(Pool* pool, std::span<const T> items, size_t capacity) : items_(pool) {
    items_.reserve(capacity);
    items_.append(items);
  }

  Key Add() {
    const Key key{size()};
    items_.emplace_back();
    return key;
  }
  Key Add(T item) {
    const Key key{size()};
    items_.push_back(std::move(item));
    return key;
  }
  T& operator[](Key key) { return items_[key.index]; }
  const T& operator[](Key key) const { return items_[key.index]; }

  // Counts the reserved slot, so it is also the next id's index.
  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  // Makes it `size` blank entries again, in the memory that it has.
  void Reset(size_t size, size_t capacity = 0) {
    items_.clear();
    items_.reserve(std::max(size, capacity));
    items_.resize(size);
  }
  void resize(size_t size) { items_.resize(size); }
  void reserve(size_t capacity) { items_.reserve(capacity); }

  // Iteration skips the reserved slot.
  T* begin() { return items_.data() + 1; }
  T* end() { return items_.data() + size(); }
  const T* begin() const { return items_.data() + 1; }
  const T* end() const { return items_.data() + size(); }

 private:
  std::conditional_t<std::is_trivially_copyable_v<T>, TableStorage<T>, PoolVector<T>> items_;
};

}  // namespace tincture

#endif  // TINCTURE_BASE_ID_H_
