// Mutations of an input (input.h) that seldom spoil its form. Each follows from its arguments alone.
#ifndef TINCTURE_FUZZERS_MUTATE_H_
#define TINCTURE_FUZZERS_MUTATE_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "input.h"

namespace tincture::fuzz {

class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) { engine_.discard(2); }
  uint32_t Below(size_t bound) { return static_cast<uint32_t>(engine_() % bound); }
  bool OneIn(size_t count) { return Below(count) == 0; }
  template <class Items>
  auto& Among(Items& items) {
    return items[Below(std::size(items))];
  }

 private:
  std::minstd_rand engine_;
};

Bytes Mutate(std::span<const uint8_t> input, Random& random);
// Gives `input` one of the other's instructions, its options, or one of its modules to link with.
Bytes CrossOver(std::span<const uint8_t> input, std::span<const uint8_t> other, Random& random);

// The parts of those two.
void MutateOptions(std::vector<std::string>& lines, Random& random);
// False if the words are no module.
bool MutateModule(Words& words, Random& random);
void GraftInstruction(Words& words, const Words& other, Random& random);

}  // namespace tincture::fuzz

#endif  // TINCTURE_FUZZERS_MUTATE_H_
