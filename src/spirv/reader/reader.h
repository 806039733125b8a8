// The state that the parts of the reader still share.
//
// How numbers that WGSL lacks are held as values:
//   8- and 16-bit integers  i32 or u32, extended as the SPIR-V type's signedness says
//   64-bit integers         vec2<u32>, low word first, whatever the signedness; a vector of them is an array
//   doubles                 f32, where that is allowed
#ifndef TINCTURE_SPIRV_READER_READER_H_
#define TINCTURE_SPIRV_READER_READER_H_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/diagnostics.h"
#include "ir/builder.h"
#include "spirv/binary/binary.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/interface/handle.h"
#include "spirv/reader/memory/place.h"
#include "spirv/reader/memory/shape.h"
#include "tincture/options.h"

namespace tincture::spirv {

// A module-scope variable, or one element of an array of buffers, as the walk over its places begins.
struct Root {
  ValueId pointer;  // Or the value itself, for a built-in that is computed.
  ShapeId shape;
  uint32_t access_flags = 0;  // For its loads and stores.
};

// The value that a specialization constant has at translation.
struct SpecValue {
  uint64_t bits = 0;
  uint32_t same_as = 0;       // The id of a constant that it merely picks out of a composite.
  bool known = false;         // `bits` is right.
  bool given = false;         // By the caller.
  bool can_override = false;  // WGSL can work it out in an override's initializer.
};

class Reader final : public ConstantSource, public Context {
 public:
  Reader(const Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target);

  ValueId MakeValue(uint32_t id) override;
  TypeId MakeArray(uint32_t array_type, TypeId element) override;
  std::optional<uint32_t> KnownInteger(uint32_t id) const override;
  // The same for an operand that WGSL needs early: a specialization constant gives its value, with a warning.
  std::optional<uint32_t> RequireInteger(uint32_t id, std::string_view purpose);

  // The Input global of a built-in, which is added to the entry points that reach the current function.
  ValueId BuiltinInput(ir::Builtin builtin);

  bool Approximate(Approximation approximation, Pieces message, Pieces help = {}) {
    return diagnostics.Approximate(approximation, b.source(), message, help);
  }

  const Options& options;
  Diagnostics& diagnostics;

  IdTable<uint16_t> usage;  // See spirv/reader/memory/variable_uses.h.
  // A vertex entry point in a module whose other stages write buffers. It may not see them as writable, so it gets
  // read-only twins of them, and its own instances of functions.
  bool read_only_view = false;

  struct PlaceBinding {
    PlaceId place;
    uint32_t emission = 0;
  };
  IdTable<PlaceBinding> place_of;
  IdTable<uint32_t> root_of;              // From 1, in `roots`.
  IdTable<uint32_t> handle_of;            // From 1, in `resources.handles`.
  std::vector<uint32_t> aliased_buffers;  // Groups that share a binding, each ended by zero.
  NumberMap alias_group;                  // By variable, where its group starts.
  Table<PlaceId, Place> places;
  Table<ShapeId, Shape> shapes;
  std::vector<ShapePart> shape_parts;
  std::vector<Root> roots;
  NumberMap element_roots;   // PairKey(variable, element) -> index in `roots`.
  NumberMap atomic_members;  // From AnalyseUsage.
  NumberMap handles;         // For spirv/reader/images/images.h.
  StringMap layouts;         // For spirv/reader/memory/layout.h: positions, from 1, in the next two.
  absl::InlinedVector<Layout, 16> laid_out;
  std::vector<RawLayout> raw_structs;

  ResourceTables resources;

  // For spirv/reader/interface/io.h.
  absl::InlinedVector<ValueId, 16> builtins;
  Table<ir::FunctionId, uint64_t> builtins_used;  // A bit for each of `builtins`.
  std::vector<ValueId> dropped_outputs;           // Private variables that stand for outputs WebGPU lacks.
  ValueId demoted;                                // See DemotedFlag.

  // For spirv/reader/constants/constants.h.
  std::vector<SpecValue> spec_values;
  uint32_t constant_depth = 0;  // Of nested OpSpecConstantOps being emitted.

  uint32_t described_members = 0;  // So far, for reflection.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_READER_H_
