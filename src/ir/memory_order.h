// What an atomic, a fence or a barrier promises about other accesses. It is packed into the instruction's imm, where
// zero is a relaxed atomic, which promises nothing.
#ifndef TINCTURE_IR_MEMORY_ORDER_H_
#define TINCTURE_IR_MEMORY_ORDER_H_

#include <cstdint>

namespace tincture::ir {

// The invocations that take part, from the most to the fewest.
enum class Scope : uint8_t { kDevice, kWorkgroup, kSubgroup, kInvocation };

// Kinds of memory, as bits.
inline constexpr uint32_t kFenceWorkgroup = 1, kFenceStorage = 2, kFenceTexture = 4;

// In the imm of a relaxed AtomicAnd: it and the AtomicOr that follows stand for a plain store to part of the word.
inline constexpr uint32_t kClearsPart = 128;

struct MemoryOrder {
  uint32_t memory = 0;   // The kinds of memory whose accesses it orders.
  bool acquire = false;  // Later accesses stay after it.
  bool release = false;  // Earlier accesses stay before it.
  Scope scope = Scope::kDevice;

  static constexpr MemoryOrder Unpack(uint32_t imm) {
    return {imm & 7, (imm & 8) != 0, (imm & 16) != 0, static_cast<Scope>((imm >> 5) & 3)};
  }
  constexpr uint32_t Pack() const {
    return memory | (acquire ? 8 : 0) | (release ? 16 : 0) | (static_cast<uint32_t>(scope) << 5);
  }

  constexpr bool OrdersAnything() const { return memory != 0 && (acquire || release) && scope != Scope::kInvocation; }
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_MEMORY_ORDER_H_
