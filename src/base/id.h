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

#include "base/small_vector.h"

namespace tincture {

// Zero is "none": every table reserves its first slot, so looking up "none" is safe and finds a blank entry.
template <class Tag>
struct Id {
  uint32_t index = 0;
  constexpr explicit operator bool() const { return index != 0; }
  constexpr bool operator==(const Id&) const = default;
};

// A table that is not growing. In a local variable it stays in a register across calls, where the table would be
// read again.
template <class Key, class T>
class TableView {
 public:
  explicit TableView(std::span<T> items) : items_(items) {}
  TINCTURE_INLINE T& operator[](Key key) const { return items_[key.index]; }

 private:
  std::span<T> items_;
};

// It grows: hold ids across an Add, never references. Plain data allocates nothing up to `kInline` entries.
template <class Key, class T, size_t kInline = std::max<size_t>(kSmallVectorBytes / sizeof(T), 4)>
class Table {
 public:
  Table() : Table(1) {}
  // A side table with `size` blank entries.
  explicit Table(size_t size, size_t capacity = 0) {
    if (capacity > size) items_.reserve(capacity);
    items_.resize(size);
  }
  // The first is the blank entry.
  explicit Table(std::span<const T> items) : items_(items) {}

  TINCTURE_INLINE Key Add(T item) {
    items_.push_back(std::move(item));
    return Key{size() - 1};
  }
  // A blank entry, made in place.
  TINCTURE_INLINE Key Add() {
    items_.emplace_back();
    return Key{size() - 1};
  }
  TINCTURE_INLINE T& operator[](Key key) { return items_[key.index]; }
  TINCTURE_INLINE const T& operator[](Key key) const { return items_[key.index]; }

  auto view() { return TableView<Key, T>(items_); }
  auto view() const { return TableView<Key, const T>(items_); }

  // Counts the reserved slot, so it is also the next id's index.
  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  bool full() const { return items_.full(); }
  void resize(size_t size) { items_.resize(size); }
  void reserve(size_t capacity) { items_.reserve(capacity); }

  // Iteration skips the reserved slot.
  auto begin() { return items_.begin() + 1; }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin() + 1; }
  auto end() const { return items_.end(); }

 private:
  std::conditional_t<std::is_trivially_copyable_v<T>, SmallVector<T, kInline>, std::vector<T>> items_;
};

template <class T>
constexpr T RoundUp(T value, T multiple) {
  return multiple == 0 ? value : (value + multiple - 1) / multiple * multiple;
}

}  // namespace tincture

#endif  // TINCTURE_BASE_ID_H_
