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

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
constexpr size_t kMaxSlabBytes = 1;  // It sees the ends of a block only on the heap.
#else
// A shader that needs more makes so few allocations for its size that they do not matter.
constexpr size_t kMaxSlabBytes = size_t{4} << 20;
#endif

// Lets AddressSanitizer know that only the first bytes of a kept block are in use.
void ShowSanitizer([[maybe_unused]] void* memory, [[maybe_unused]] size_t used, [[maybe_unused]] size_t size) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  __asan_poison_memory_region(memory, size);
  __asan_unpoison_memory_region(memory, used);
#endif
}

}  // namespace

void* Pool::Allocate(Pool* pool, size_t bytes) {
  Header* block = nullptr;
  if (pool != nullptr) block = pool->slab_.exists() ? pool->slab_.Take(pool, bytes) : pool->kept_.Take(pool, bytes);
  if (block == nullptr) block = new (::operator new(sizeof(Header) + bytes)) Header{{nullptr}, 0, 0};
  return block + 1;
}

void Pool::Free(void* memory) {
  Header* const block = static_cast<Header*>(memory) - 1;
  if (block->owner == nullptr) return ::operator delete(block);
  block->order == 0 ? block->owner->slab_.GiveBack(block) : block->owner->kept_.GiveBack(block);
}

Pool::Slab::Slab(size_t expected_bytes) : size_(std::min(expected_bytes, kMaxSlabBytes)) {
  start_ = static_cast<std::byte*>(::operator new(size_));
}

Pool::Header* Pool::Slab::Take(Pool* owner, size_t bytes) {
  const size_t headers = 1 + (bytes / sizeof(Header)) + 1;  // Its own, and enough to cover the bytes.
  if (headers > (size_ - used_) / sizeof(Header)) return nullptr;
  const auto cut_bytes = static_cast<uint32_t>(headers * sizeof(Header));
  return new (start_ + std::exchange(used_, used_ + cut_bytes)) Header{{owner}, 0, cut_bytes};
}

// Scratch tables go in the reverse of the order in which they came, so the next pass gets the same memory.
void Pool::Slab::GiveBack(const Header* block) {
  const bool is_last = reinterpret_cast<const std::byte*>(block) + block->cut_bytes == start_ + used_;
  if (is_last) used_ -= block->cut_bytes;
}

Pool::Header* Pool::FreeLists::Take(Pool* owner, size_t bytes) {
  if (bytes > size_t{1} << kLargestOrder) return nullptr;
  constexpr size_t kSmallest = 64;
  const auto order = static_cast<int>(std::bit_width(std::max(bytes, kSmallest) - 1));
  const size_t size = sizeof(Header) + (size_t{1} << order);
  used_ += size;
  most_used_ = std::max(most_used_, used_);
  void* block = free_[order];
  if (block != nullptr) {
    free_[order] = free_[order]->next;
  } else {
    block = ::operator new(size);
    held_ += size;
  }
  Header* const header = new (block) Header{{owner}, order, 0};
  ShowSanitizer(header + 1, bytes, size_t{1} << order);
  return header;
}

void Pool::FreeLists::GiveBack(Header* block) {
  used_ -= sizeof(Header) + (size_t{1} << block->order);
  ShowSanitizer(block + 1, 0, size_t{1} << block->order);
  block->next = std::exchange(free_[block->order], block);
}

void Pool::FreeLists::Trim() {
  if (held_ / kMaxSlack > most_used_) Clear();
}

void Pool::FreeLists::Clear() {
  for (Header*& first : free_) {
    while (first != nullptr) ::operator delete(std::exchange(first, first->next));
  }
  held_ = used_;
}

}  // namespace tincture
