// Typed 32-bit ids, and the vectors that only they can index.
#ifndef TINCTURE_BASE_ID_H_
#define TINCTURE_BASE_ID_H_

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace tincture {

// Zero is "none": every table reserves its first slot, so looking up "none" is safe and finds a blank entry.
template <class Tag>
struct Id {
  uint32_t index = 0;
  constexpr explicit operator bool() const { return index != 0; }
  constexpr bool operator==(const Id&) const = default;
};

// It grows: hold ids across an Add, never references.
//
// Most shaders are small and a translation has dozens of tables, so each starts in its own bytes. It remembers where
// its entries lie, which spares every lookup the test of whether they have moved to the heap.
template <class Key, class T>
class Table {
 public:
  Table() : Table(1) {}
  // A side table with `size` blank entries.
  explicit Table(size_t size, size_t capacity = 0) { Reset(size, capacity); }
  // The first is the blank entry.
  explicit Table(std::span<const T> items) : items_(items.begin(), items.end()), data_(items_.data()) {}
  Table(const Table& other) : items_(other.items_), data_(items_.data()) {}
  Table(Table&& other) noexcept : items_(std::move(other.items_)), data_(items_.data()) {}
  Table& operator=(Table other) noexcept {
    items_ = std::move(other.items_);
    data_ = items_.data();
    return *this;
  }
  ~Table() = default;

  Key Add() { return Emplace(); }
  Key Add(T item) { return Emplace(std::move(item)); }
  T& operator[](Key key) { return data_[Checked(key)]; }
  const T& operator[](Key key) const { return data_[Checked(key)]; }

  // Counts the reserved slot, so it is also the next id's index.
  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  // Makes it `size` blank entries again, in the memory that it has.
  void Reset(size_t size, size_t capacity = 0) {
    items_.resize(0);
    reserve(capacity);
    resize(size);
  }
  void resize(size_t size) {
    items_.resize(size);
    data_ = items_.data();
  }
  void reserve(size_t capacity) {
    items_.reserve(capacity);
    data_ = items_.data();
  }

  // Iteration skips the reserved slot.
  T* begin() { return data_ + 1; }
  T* end() { return data_ + size(); }
  const T* begin() const { return data_ + 1; }
  const T* end() const { return data_ + size(); }

 private:
  static constexpr size_t kOwnBytes = 1024;

  template <class... Arguments>
  Key Emplace(Arguments&&... arguments) {
    const Key key{size()};
    data_ = &items_.emplace_back(std::forward<Arguments>(arguments)...) - key.index;
    return key;
  }
  uint32_t Checked(Key key) const {
    assert(key.index < size());
    return key.index;
  }

  absl::InlinedVector<T, std::max<size_t>(kOwnBytes / sizeof(std::array<T, 1>), 1)> items_;
  T* data_ = nullptr;
};

template <class T>
constexpr T RoundUp(T value, T multiple) {
  return multiple == 0 ? value : (value + multiple - 1) / multiple * multiple;
}

}  // namespace tincture

#endif  // TINCTURE_BASE_ID_H_
