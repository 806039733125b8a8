// Where the working memory of a translation comes from. A container takes a pool when it is made, usually
// `module.pool`; if that is null, it uses the heap. A block knows where it came from, so containers of any origin can
// be moved into each other. None may outlive its pool.
#ifndef TINCTURE_BASE_POOL_H_
#define TINCTURE_BASE_POOL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "absl/container/inlined_vector.h"

namespace tincture {

class Pool {
 public:
  // For many translations. It keeps the blocks that one frees, for the next to use again.
  Pool() = default;
  // For one translation. It cuts blocks from a single allocation of about this size, and leaves to the heap what does
  // not fit there.
  explicit Pool(size_t expected_bytes) : slab_(expected_bytes) {}

  static void* Allocate(Pool* pool, size_t bytes);
  static void Free(void* memory);

  // For the end of a translation.
  void Trim() { kept_.Trim(); }
  size_t held_bytes() const { return kept_.held_bytes(); }

 private:
  struct alignas(std::max_align_t) Header {
    union {
      Pool* owner;   // While it is in use. Null if it goes back to the heap.
      Header* next;  // While it is free.
    };
    int order;           // Zero if it is cut from the slab.
    uint32_t cut_bytes;  // If so: its size, with this header.
  };

  // Each of these two gives null for a block that it does not serve.
  class Slab {
   public:
    Slab() = default;
    explicit Slab(size_t expected_bytes);
    Slab(const Slab&) = delete;
    Slab& operator=(const Slab&) = delete;
    ~Slab() { ::operator delete(start_); }

    bool exists() const { return start_ != nullptr; }
    Header* Take(Pool* owner, size_t bytes);
    void GiveBack(const Header* block);

   private:
    std::byte* start_ = nullptr;
    size_t size_ = 0;
    size_t used_ = 0;
  };

  class FreeLists {
   public:
    FreeLists() = default;
    FreeLists(const FreeLists&) = delete;
    FreeLists& operator=(const FreeLists&) = delete;
    ~FreeLists() {
      if (held_ != 0) Clear();
    }

    Header* Take(Pool* owner, size_t bytes);
    void GiveBack(Header* block);
    // Blocks of one size do not serve for another, so modules of different shapes could pile them up: this holds the
    // lists to kMaxSlack times the most that was ever in use at once.
    void Trim();
    size_t held_bytes() const { return held_; }

   private:
    static constexpr size_t kMaxSlack = 4;
    // Sizes are powers of two. A larger block is not kept, since rounding it up would waste too much.
    static constexpr int kLargestOrder = 24;

    void Clear();

    std::array<Header*, kLargestOrder + 1> free_{};
    size_t held_ = 0;
    size_t used_ = 0;
    size_t most_used_ = 0;
  };

  Slab slab_;
  FreeLists kept_;
};

// sizeof(T), in a form that clang-tidy does not take for a slip where T is a pointer.
template <class T>
inline constexpr size_t kBytesOf = sizeof(std::array<T, 1>);

// NOLINTBEGIN(readability-identifier-naming, google-explicit-constructor): as the standard has it for an allocator.
template <class T>
struct FromPool {
  using value_type = T;
  using is_always_equal = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;

  FromPool() = default;
  FromPool(Pool* source) : pool(source) {}
  template <class Other>
  FromPool(const FromPool<Other>& other) : pool(other.pool) {}

  T* allocate(size_t count) const { return static_cast<T*>(Pool::Allocate(pool, count * kBytesOf<T>)); }
  void deallocate(T* memory, size_t /*count*/) const { Pool::Free(static_cast<void*>(memory)); }
  bool operator==(const FromPool& /*other*/) const { return true; }

  Pool* pool = nullptr;
};
// NOLINTEND(readability-identifier-naming, google-explicit-constructor)

// The pool is the last argument of their constructors.
template <class T>
using PoolVector = std::vector<T, FromPool<T>>;
template <class T, size_t kInlined>
using SmallVector = absl::InlinedVector<T, kInlined, FromPool<T>>;

}  // namespace tincture

#endif  // TINCTURE_BASE_POOL_H_
