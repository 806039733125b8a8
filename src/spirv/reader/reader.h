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
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/synchronization.h"
#include "tincture/options.h"

namespace tincture::spirv {

// The value that a specialization constant has at translation.
struct SpecValue {
  uint64_t bits = 0;
  uint32_t same_as = 0;       // The id of a constant that it merely picks out of a composite.
  bool known = false;         // `bits` is right.
  bool given = false;         // By the caller.
  bool can_override = false;  // WGSL can work it out in an override's initializer.
};

class Reader final : public ConstantSource, public BufferSource, public BuiltinSource, public Context {
 public:
  Reader(const Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target);

  ValueId MakeValue(uint32_t id) override;
  TypeId MakeArray(uint32_t array_type, TypeId element) override;
  std::optional<uint32_t> KnownInteger(uint32_t id) const override;
  // The same for an operand that WGSL needs early: a specialization constant gives its value, with a warning.
  std::optional<uint32_t> RequireInteger(uint32_t id, std::string_view purpose);

  ValueId AddBuffer(uint32_t variable, uint32_t element, ir::Space space, TypeId type) override;
  uint32_t BufferCount(uint32_t variable) override;
  std::span<const uint32_t> AliasesOf(uint32_t variable) const override;
  uint32_t FixedLength(uint32_t array_type) override;
  Root Touch(const Shape& builtin) override;
  void WritePointSize(ValueId variable, ValueId size) override;

  // The Input global of a built-in, which is added to the entry points that reach the current function.
  ValueId BuiltinInput(ir::Builtin builtin);

  bool Approximate(Approximation approximation, Pieces message, Pieces help = {}) {
    return diagnostics.Approximate(approximation, b.source(), message, help);
  }

  const Options& options;
  Diagnostics& diagnostics;

  VariableUses usage;
  Memory memory;
  Places& places = memory.places;
  Shapes& shapes = memory.shapes;
  std::vector<ShapePart>& shape_parts = memory.shapes.parts;
  static constexpr bool read_only_view = false;

  IdTable<uint32_t> handle_of;            // From 1, in `resources.handles`.
  std::vector<uint32_t> aliased_buffers;  // Groups that share a binding, each ended by zero.
  NumberMap alias_group;                  // By variable, where its group starts.
  NumberMap handles;                      // For spirv/reader/images/images.h.

  StringMap layouts;  // What has been made once, by a key.
  ResourceTables resources;

  // For spirv/reader/interface/io.h.
  absl::InlinedVector<ValueId, 16> builtins;
  Table<ir::FunctionId, uint64_t> builtins_used;  // A bit for each of `builtins`.
  std::vector<ValueId> dropped_outputs;           // Private variables that stand for outputs WebGPU lacks.
  ValueId demoted;                                // See DemotedFlag.

  // For spirv/reader/constants/constants.h.
  std::vector<SpecValue> spec_values;
  uint32_t constant_depth = 0;  // Of nested OpSpecConstantOps being emitted.
};

// For the parts that do not take a Memory yet.
inline void EmitMemory(Reader& r, Instruction inst) { r.memory.Emit(inst); }
inline bool IsPlaceType(const Reader& r, uint32_t type) { return IsPlaceType(r.binary, type); }
inline PlaceId DefinedPlace(const Reader& r, uint32_t id) { return r.places.Defined(id); }
inline PlaceId PlaceOf(Reader& r, uint32_t id) { return r.places.Of(id); }
inline PlaceId AddPlace(Reader& r, Place place) { return r.places.Add(place); }
inline void DefinePlace(Reader& r, uint32_t id, PlaceId place) { r.places.Define(id, place); }
inline ValueId Resolve(Reader& r, Operand operand) { return r.places.Resolve(operand); }
inline ValueId ChoiceCondition(Reader& r, const Place& choice) { return r.places.Condition(choice); }
inline void EmitPlaceCopy(Reader& r, Instruction inst) { r.places.ReadCopy(inst); }
inline ValueId LoadFrom(Reader& r, uint32_t pointer) { return r.memory.Load(pointer); }
inline void StoreTo(Reader& r, uint32_t pointer, ValueId value) { r.memory.Store(pointer, value); }
inline Handles HandlesOf(Reader& r, uint32_t id) { return r.memory.HandlesOf(id); }
ValueId EmitAtomic(Reader& r, Instruction inst);
struct Barriers {
  static void Emit(Context& r, Instruction inst) { EmitBarrier(r, inst); }
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_READER_H_
