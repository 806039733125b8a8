// A job's addresses are what WebGPU takes: a byte offset in the low word, and the number of a heap in the high word.
// This turns them into the driver's addresses before a run, and back after it.
#ifndef TINCTURE_TEST_DIFFERENTIAL_VULKAN_HEAPS_H_
#define TINCTURE_TEST_DIFFERENTIAL_VULKAN_HEAPS_H_

#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

namespace tincture::differential {

class Heaps {
 public:
  void Add(uint64_t address, uint64_t size) { heaps_.push_back({address, size}); }

  // `places` are the offsets in `bytes` that hold addresses. Null stays null. Without a heap, nothing changes.
  void ToDriver(std::span<uint8_t> bytes, std::span<const uint32_t> places) const {
    if (heaps_.empty()) return;
    for (const size_t place : places) {
      if (place + sizeof(uint64_t) > bytes.size()) throw std::runtime_error("an address lies outside its buffer");
      const uint64_t address = Read(bytes, place);
      if (address != 0) Write(bytes, place, heaps_.at(address >> 32).address + static_cast<uint32_t>(address));
    }
  }

  // A shader may store an address anywhere, so this takes any two words that point into a heap, or just past it.
  void FromDriver(std::span<uint8_t> bytes) const {
    for (uint64_t number = 0; number < heaps_.size(); ++number) {
      for (size_t place = 0; place + sizeof(uint64_t) <= bytes.size(); place += sizeof(uint32_t)) {
        const uint64_t offset = Read(bytes, place) - heaps_[number].address;
        if (offset <= heaps_[number].size) Write(bytes, place, (number << 32) | offset);
      }
    }
  }

 private:
  struct Heap {
    uint64_t address;
    uint64_t size;
  };

  static uint64_t Read(std::span<const uint8_t> bytes, size_t place) {
    uint64_t value = 0;
    std::memcpy(&value, &bytes[place], sizeof value);
    return value;
  }

  static void Write(std::span<uint8_t> bytes, size_t place, uint64_t value) {
    std::memcpy(&bytes[place], &value, sizeof value);
  }

  std::vector<Heap> heaps_;
};

}  // namespace tincture::differential

#endif  // TINCTURE_TEST_DIFFERENTIAL_VULKAN_HEAPS_H_
