// Picks the part of an input to mutate.
#include "mutate.h"

#include "input/words.h"

namespace tincture::fuzz {
namespace {

Bytes MutateBytes(std::span<const uint8_t> input, Random& random) {
  Bytes bytes(input.begin(), input.end());
  if (bytes.empty()) return bytes;
  const auto at = bytes.begin() + random.Below(bytes.size());
  const uint8_t other = random.OneIn(2) ? random.Among(input) : static_cast<uint8_t>(random.Below(256));
  switch (random.Below(8)) {
    case 0: bytes.erase(at, bytes.end()); break;
    case 1: bytes.erase(at); break;
    case 2: bytes.insert(at, other); break;
    default: *at = other;
  }
  return bytes;
}

Words& AnyModule(Input& input, Random& random) { return input.modules[input.modules[1].empty() ? 0 : random.Below(2)]; }

}  // namespace

Bytes Mutate(std::span<const uint8_t> input, Random& random) {
  Input parts = Split(input);
  if (parts.modules[0].empty() || parts.modules[0][0] != input::kMagic) return MutateBytes(input, random);
  do {
    if (random.OneIn(5)) {
      MutateOptions(parts.lines, random);
    } else if (!MutateModule(AnyModule(parts, random), random)) {
      return MutateBytes(input, random);
    }
  } while (random.OneIn(4));
  return Join(parts);
}

Bytes CrossOver(std::span<const uint8_t> input, std::span<const uint8_t> other, Random& random) {
  Input parts = Split(input);
  Input others = Split(other);
  const Words& theirs = AnyModule(others, random);
  switch (random.Below(8)) {
    case 0: parts.lines = others.lines; break;
    case 1: parts.modules[parts.modules[1].empty() ? 1 : random.Below(2)] = theirs; break;
    default: GraftInstruction(AnyModule(parts, random), theirs, random);
  }
  return Join(parts);
}

}  // namespace tincture::fuzz
