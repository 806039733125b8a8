// A vector of plain data that starts in its own bytes. Most shaders are small, and a translation has dozens of tables,
// so allocation would otherwise be a sixth of its time. Unlike absl::InlinedVector it reads an element with no branch,
// and all element types share the code that grows it.
#ifndef TINCTURE_BASE_SMALL_VECTOR_H_
#define TINCTURE_BASE_SMALL_VECTOR_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "base/inline.h"

namespace tincture {

class SmallVectorCore {
 public:
  SmallVectorCore(const SmallVectorCore&) = delete;
  SmallVectorCore& operator=(const SmallVectorCore&) = delete;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == capacity_; }
  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  // To no more than its size.
  void Truncate(size_t size) { size_ = size; }

 protected:
  SmallVectorCore(void* own_bytes, size_t capacity) : data_(own_bytes), capacity_(capacity) {}
  ~SmallVectorCore() {
    if (on_heap_) ::operator delete(data_);
  }

  [[gnu::noinline, gnu::cold]] void Grow(size_t wanted, size_t item_bytes);
  // Not cold itself, which would make the compiler choose a slow way to copy.
  [[gnu::noinline]] void Reallocate(size_t wanted, size_t item_bytes);
  // Leaves `other` empty, in `other_bytes`, which hold `other_capacity` items.
  [[gnu::noinline]] void Take(SmallVectorCore& other, void* other_bytes, size_t other_capacity, size_t item_bytes);

  void* data_;
  size_t size_ = 0;
  size_t capacity_;
  bool on_heap_ = false;
};

inline constexpr size_t kSmallVectorBytes = 512;

// Compilers clear such items one by one, where memset is several times as fast.
template <class T>
constexpr bool IsBlankAllZeros() {
  if constexpr (std::is_class_v<T> && sizeof(std::array<T, 1>) == sizeof(uint32_t) &&
                std::has_unique_object_representations_v<T>) {
    return std::bit_cast<uint32_t>(T{}) == 0;
  }
  return std::is_scalar_v<T>;
}

template <class T, size_t kInline = std::max<size_t>(kSmallVectorBytes / sizeof(std::array<T, 1>), 1)>
class SmallVector : public SmallVectorCore {
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr size_t kItemBytes = sizeof(std::array<T, 1>);

 public:
  using value_type = T;

  TINCTURE_INLINE SmallVector() : SmallVectorCore(&bytes_, kInline) {}
  explicit SmallVector(size_t size) : SmallVector() { resize(size); }
  explicit SmallVector(std::span<const T> items) : SmallVector() {
    if (!items.empty()) std::memcpy(Extend(items.size()), items.data(), items.size_bytes());
  }
  SmallVector(const SmallVector& other) : SmallVector() { append(other.begin(), other.end()); }
  SmallVector(SmallVector&& other) noexcept : SmallVector() { Take(other, &other.bytes_, kInline, kItemBytes); }
  SmallVector& operator=(SmallVector other) noexcept {
    Take(other, &other.bytes_, kInline, kItemBytes);
    return *this;
  }
  ~SmallVector() = default;

  T* data() { return static_cast<T*>(data_); }
  const T* data() const { return static_cast<const T*>(data_); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  TINCTURE_INLINE T& operator[](size_t index) { return data()[Checked(index)]; }
  TINCTURE_INLINE const T& operator[](size_t index) const { return data()[Checked(index)]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }

  TINCTURE_INLINE void reserve(size_t capacity) {
    if (capacity > capacity_) [[unlikely]]
      Grow(capacity, kItemBytes);
  }
  TINCTURE_INLINE void push_back(T item) {
    if (full()) [[unlikely]]
      Grow(size_ + 1, kItemBytes);
    unchecked_push_back(item);
  }
  TINCTURE_INLINE void emplace_back() { new (Extend(1)) T(); }
  TINCTURE_INLINE void unchecked_push_back(T item) { new (data() + size_++) T(item); }
  // Adds items that the caller must set.
  TINCTURE_INLINE T* Extend(size_t count) {
    reserve(size_ + count);
    return data() + std::exchange(size_, size_ + count);
  }
  void resize(size_t size) {
    reserve(size);
    if constexpr (IsBlankAllZeros<T>()) {
      if (size > size_) std::memset(static_cast<void*>(end()), 0, (size - size_) * kItemBytes);
    } else {
      if (size > size_) std::uninitialized_value_construct(end(), data() + size);
    }
    size_ = size;
  }
  // The items are not this vector's own.
  template <class Iterator>
  void append(Iterator first, Iterator last) {
    std::uninitialized_copy(first, last, Extend(static_cast<size_t>(last - first)));
  }

 private:
  // Sanitizers cannot see a read past the end that stays within the capacity.
  TINCTURE_INLINE size_t Checked(size_t index) const {
#if defined(_GLIBCXX_ASSERTIONS) || defined(TINCTURE_VERIFY_PASSES)
    if (index >= size_) __builtin_trap();
#endif
    return index;
  }

  alignas(T) std::array<std::byte, kInline * kItemBytes> bytes_;
};

}  // namespace tincture

#endif  // TINCTURE_BASE_SMALL_VECTOR_H_
