// Implements base/pool.h.
#include "base/pool.h"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "absl/base/config.h"

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace tincture {
namespace {

// Enough for an ordinary shader. A larger one makes so few allocations for its size that they do not matter.
size_t SlabBytes([[maybe_unused]] size_t input_bytes) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  return 1;  // It sees the ends of a block only on the heap.
#else
  constexpr size_t kKiB = 1024;
  return (24 * kKiB) + (24 * std::min(input_bytes, 160 * kKiB));
#endif
}

// Lets AddressSanitizer know that only the first bytes of a kept block are in use.
void ShowSanitizer([[maybe_unused]] void* memory, [[maybe_unused]] size_t used, [[maybe_unused]] size_t size) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  __asan_poison_memory_region(memory, size);
  __asan_unpoison_memory_region(memory, used);
#endif
}

}  // namespace

Pool::Pool(size_t input_bytes)
    : slab_(static_cast<std::byte*>(::operator new(SlabBytes(input_bytes)))), slab_bytes_(SlabBytes(input_bytes)) {}

Pool::~Pool() {
  if (held_ != 0) Clear();
  ::operator delete(slab_);
}

void* Pool::Allocate(Pool* pool, size_t bytes) {
  const size_t headers = 1 + (bytes / sizeof(Header)) + 1;  // Its own, and enough to cover the bytes.
  if (pool != nullptr && headers <= (pool->slab_bytes_ - pool->slab_used_) / sizeof(Header)) {
    const auto cut_bytes = static_cast<uint32_t>(headers * sizeof(Header));
    pool->slab_used_ += cut_bytes;
    return new (pool->slab_ + pool->slab_used_ - cut_bytes) Header{{pool}, 0, cut_bytes} + 1;
  }
  if (pool == nullptr || pool->slab_ != nullptr || bytes > size_t{1} << kLargestOrder) {
    return new (::operator new(sizeof(Header) + bytes)) Header{{nullptr}, 0, 0} + 1;
  }
  constexpr size_t kSmallest = 64;
  const auto order = static_cast<int>(std::bit_width(std::max(bytes, kSmallest) - 1));
  const size_t size = sizeof(Header) + (size_t{1} << order);
  pool->used_ += size;
  pool->most_used_ = std::max(pool->most_used_, pool->used_);
  void* block = pool->free_[order];
  if (block != nullptr) {
    pool->free_[order] = pool->free_[order]->next;
  } else {
    block = ::operator new(size);
    pool->held_ += size;
  }
  Header* const header = new (block) Header{{pool}, order, 0};
  ShowSanitizer(header + 1, bytes, size_t{1} << order);
  return header + 1;
}

void Pool::Free(void* memory) {
  Header* const block = static_cast<Header*>(memory) - 1;
  Pool* const pool = block->owner;
  if (pool == nullptr) return ::operator delete(block);
  if (block->order == 0) {
    // Scratch tables go in the reverse of the order in which they came, so the next pass gets the same memory.
    const bool is_last = reinterpret_cast<std::byte*>(block) + block->cut_bytes == pool->slab_ + pool->slab_used_;
    if (is_last) pool->slab_used_ -= block->cut_bytes;
    return;
  }
  pool->used_ -= sizeof(Header) + (size_t{1} << block->order);
  ShowSanitizer(memory, 0, size_t{1} << block->order);
  block->next = std::exchange(pool->free_[block->order], block);
}

void Pool::Trim() {
  if (held_ / kMaxSlack > most_used_) Clear();
}

void Pool::Clear() {
  for (Header*& first : free_) {
    while (first != nullptr) ::operator delete(std::exchange(first, first->next));
  }
  held_ = used_;
}

}  // namespace tincture
