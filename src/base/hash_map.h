// Hash maps to 32-bit values, for what a dense table cannot index. They are abseil's, whose seeded hash a hostile
// module cannot flood, behind one instantiation each to keep the library small. They offer no iteration, so
// their order cannot reach the output, and they allocate nothing until first used.
#ifndef TINCTURE_BASE_HASH_MAP_H_
#define TINCTURE_BASE_HASH_MAP_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/pool.h"

namespace tincture {

template <class Key>
class HashMap {
 public:
  HashMap() = default;
  explicit HashMap(Pool* pool) : pool_(pool) {}
  HashMap(const HashMap& other);
  HashMap(HashMap&& other) noexcept;
  HashMap& operator=(HashMap other) noexcept;
  ~HashMap();

  // Inserts zero for a new key. The reference lasts until the next insertion.
  uint32_t& operator[](const Key& key);
  // Zero if absent.
  uint32_t Find(const Key& key) const;

 private:
  struct Impl;
  Pool* pool_ = nullptr;
  Impl* impl_ = nullptr;
};

// Most of these stay tiny, so the first few entries are kept in place and searched.
class NumberMap {
 public:
  NumberMap() = default;
  explicit NumberMap(Pool* pool) : rest_(pool) {}

  uint32_t& operator[](uint64_t key);
  uint32_t Find(uint64_t key) const;

 private:
  static constexpr size_t kFew = 8;
  size_t Position(uint64_t key) const;

  size_t count_ = 0;
  std::array<uint64_t, kFew> keys_{};
  std::array<uint32_t, kFew> values_{};
  HashMap<uint64_t> rest_;
};

using StringMap = HashMap<std::string>;

constexpr uint64_t PairKey(uint32_t high, uint32_t low) { return (uint64_t{high} << 32) | low; }

// Extends a StringMap key that is made of numbers.
inline void AppendKey(std::string& key, uint32_t word) {
  for (int shift = 0; shift < 32; shift += 8) key.push_back(static_cast<char>(word >> shift));
}

}  // namespace tincture

#endif  // TINCTURE_BASE_HASH_MAP_H_
