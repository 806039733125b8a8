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
#include "spirv/reader/constants/constants.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/images/images.h"
#include "spirv/reader/interface/builtins.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/synchronization.h"
#include "tincture/options.h"

namespace tincture::spirv {

class Reader final : public Context {
 public:
  Reader(const Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target);

  std::optional<uint32_t> RequireInteger(uint32_t id, std::string_view purpose) {
    return constants.RequireInteger(id, purpose);
  }

  ValueId BuiltinInput(ir::Builtin builtin) { return builtins.Input(builtin); }

  bool Approximate(Approximation approximation, Pieces message, Pieces help = {}) {
    return diagnostics.Approximate(approximation, b.source(), message, help);
  }

  const Options& options;
  Diagnostics& diagnostics;

  Constants constant_values;
  Builtins builtins;
  VariableUses usage;
  Resources resources;
  Memory memory;
  Images images;
  Places& places = memory.places;
  Shapes& shapes = memory.shapes;
  std::vector<ShapePart>& shape_parts = memory.shapes.parts;
  static constexpr bool read_only_view = false;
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
struct Barriers {
  static void Emit(Context& r, Instruction inst) { EmitBarrier(r, inst); }
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_READER_H_
