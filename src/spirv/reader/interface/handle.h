// What the reader keeps about resources while it emits. spirv/reader/interface/handles.h and resources.h fill it in.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_HANDLE_H_
#define TINCTURE_SPIRV_READER_INTERFACE_HANDLE_H_

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ir/types.h"
#include "tincture/options.h"

namespace tincture::spirv {

enum class HandleKind : uint8_t { kSampler, kTexture, kStorage, kAttachment, kTexelBuffer };

// The bindings that one variable can become.
enum class HandlePart : uint8_t { kImage, kSampler, kComparisonSampler };

// A variable that holds an image, a sampler, both, or an array of one of these.
struct Handle {
  uint32_t variable = 0;
  HandleKind kind = HandleKind::kSampler;
  bool combined = false;  // It holds both.
  bool paired = false;    // It holds one, and a variable on the same binding holds the other.
  uint16_t usage = 0;     // With what its aliases add.
  uint32_t aliases = 0;   // Nonzero, and the same, for the variables that one entry point uses on one binding.

  // The rest is settled on first use.
  enum class State : uint8_t { kUnused, kReady, kRefused } state = State::kUnused;
  uint32_t count = 0;      // Zero if it is no array.
  uint8_t axes = 0;        // How many coordinates the input gives before the layer,
  bool has_layer = false;  // and whether it gives that.
  bool was_1d = false;
  bool was_cube = false;
  bool as_layers = false;
  bool sign_is_fixed = false;  // By a format, an earlier access or a global.
  TextureHint hint = TextureHint::kInferred;
  ir::Texture texture;  // Of a texel buffer, only the format and the access.
  ir::TypeId component;
  std::array<ir::ValueId, 3> globals;  // Of the first element, by HandlePart.
};

// A global, and a variable that it stands for.
struct AddedResource {
  ir::ValueId global;
  uint32_t variable = 0;
};

// Everything here is sorted as this one type, which keeps the library small.
using SortKey = std::pair<uint64_t, uint64_t>;

struct ResourceTables {
  std::vector<Handle> handles;  // Made all at once. A variable's Def::result is its index, plus one.
  absl::InlinedVector<AddedResource, 16> added;
  std::vector<SortKey> entry_uses;  // See spirv/reader/interface/entry_uses.h.
  bool only_fragment = false;       // Every entry point is a fragment shader. Set with `handles`.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_HANDLE_H_
