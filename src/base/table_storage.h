// The memory under a Table of plain records. Most shaders are small and a translation has dozens of tables, so each
// starts in its own bytes. absl::InlinedVector does that too, but it tests where its entries lie at every access, and
// clears and copies them one by one. With this class a translation runs several percent fewer machine instructions.
#ifndef TINCTURE_BASE_TABLE_STORAGE_H_
#define TINCTURE_BASE_TABLE_STORAGE_H_

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>

#include "base/pool.h"

namespace tincture {

// What does not depend on the type of the entries.
class TableBytes {
 public:
  TableBytes(const TableBytes&) = delete;
  TableBytes& operator=(const TableBytes&) = delete;

 protected:
  static constexpr size_t kOwnBytes = 2048;

  // It leaves its own bytes unset.
  TableBytes(Pool* pool, size_t entry_bytes) : data_(&own_), capacity_(kOwnBytes / entry_bytes), pool_(pool) {}
  ~TableBytes() {
    if (data_ != &own_) Pool::Free(data_);
  }

  // Makes room for at least this many entries.
  void Grow(size_t capacity, size_t entry_bytes);
  // Leaves `other` empty.
  void Take(TableBytes& other, size_t entry_bytes);

  void* data_;
  size_t size_ = 0;
  size_t capacity_;
  Pool* pool_;
  alignas(std::max_align_t) std::array<std::byte, kOwnBytes> own_;
};

// As much of std::vector as a Table needs. The few lists that grow with every instruction use it too.
template <class T>
class TableStorage : TableBytes {
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr size_t kBytes = kBytesOf<T>;

 public:
  TableStorage() : TableStorage(nullptr) {}
  explicit TableStorage(Pool* pool) : TableBytes(pool, kBytes) {}
  TableStorage(const T* first, const T* last) : TableStorage() { append({first, last}); }
  TableStorage(const TableStorage& other) : TableStorage(other.pool_) { append({other.data(), other.size_}); }
  TableStorage(TableStorage&& other) noexcept : TableStorage(other.pool_) { Take(other, kBytes); }
  TableStorage& operator=(TableStorage other) noexcept {
    Take(other, kBytes);
    return *this;
  }
  ~TableStorage() = default;

  T* data() const { return static_cast<T*>(data_); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) const {
    assert(index < size_);
    return data()[index];
  }

  void clear() { size_ = 0; }
  void reserve(size_t capacity) {
    if (capacity > capacity_) Grow(capacity, kBytes);
  }
  void push_back(T entry) {
    if (size_ == capacity_) Grow(size_ + 1, kBytes);
    std::construct_at(data() + size_++, entry);
  }
  void emplace_back() {
    if (size_ == capacity_) Grow(size_ + 1, kBytes);
    Clear(data() + size_++, 1);
  }
  // The entries are not its own.
  void append(std::span<const T> entries) {
    reserve(size_ + entries.size());
    // std::uninitialized_copy would go one by one, since the records have default values.
    if (!entries.empty()) std::memcpy(static_cast<void*>(end()), entries.data(), entries.size_bytes());
    size_ += entries.size();
  }
  T pop_back() { return data()[--size_]; }
  void resize(size_t size) {
    reserve(size);
    if (size > size_) Clear(data() + size_, size - size_);
    size_ = size;
  }

 private:
  // Compilers fold the test, but left to themselves they would clear most records field by field.
  static void Clear(T* first, size_t count) {
    constexpr std::array<std::byte, kBytes> kZeros{};
    static constexpr T kBlank{};
    if (std::memcmp(static_cast<const void*>(&kBlank), &kZeros, kBytes) == 0) {
      std::memset(static_cast<void*>(first), 0, count * kBytes);
    } else {
      std::uninitialized_fill_n(first, count, kBlank);
    }
  }
};

}  // namespace tincture

#endif  // TINCTURE_BASE_TABLE_STORAGE_H_
