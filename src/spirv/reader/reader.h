// The state that the parts of the reader share, and the questions that all of them ask: what an id's type and value
// have become. Types, constants, variables and functions are made on first use, so what no entry point uses is
// neither translated nor refused. After an error a question is answered with "none", which the builder accepts.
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
#include "spirv/reader/interface/handle.h"
#include "spirv/reader/memory/place.h"
#include "spirv/reader/memory/shape.h"
#include "tincture/options.h"

namespace tincture::spirv {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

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

// Def::owner for an id whose `result` is a PlaceId has this bit set.
inline constexpr uint32_t kOwnsPlace = 1U << 31;
// And this one for a specialization expression that is computed in a function.
inline constexpr uint32_t kOwnsExpression = 1U << 30;

class Reader {
 public:
  Reader(Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target);

  // The value of an id, usable in the open block. Ask again in another block, and after a store to a phi.
  ValueId Value(uint32_t id) {
    const Def& def = binary[id];
    return IsAtHand(def) ? ValueId{def.result} : FindValue(id);
  }
  // Whether it is a constant that has been made, or a value of the open block. They come in no order, so one test
  // serves both.
  bool IsAtHand(const Def& def) const {
    return std::min(def.owner ^ kOwnsGlobal, (def.owner ^ emission) | (def.index ^ b.open_block().index)) == 0;
  }
  // `value` itself if it is visible in the open block, else a load of a variable that its definition will set.
  ValueId Reach(ValueId value);
  // Records the value of a result id, and gives it the id's name.
  void Define(uint32_t id, ValueId value) { DefineIn(module[value].block, id, value); }
  void DefineInOpenBlock(uint32_t id, ValueId value) { DefineIn(b.open_block(), id, value); }

  // The type that values of a SPIR-V type have. It refuses a type that has no values in WGSL.
  TypeId Type(uint32_t type) {
    const Def& def = binary[type];
    return def.owner == kOwnsType ? TypeId{def.result} : MakeType(type);
  }
  Numeric NumericType(uint32_t type) const { return binary.NumericType(type); }
  Numeric NumericOf(uint32_t id) const { return NumericType(binary.TypeOf(id)); }
  // The low word of an id that is an integer constant at translation. It emits nothing.
  std::optional<uint32_t> KnownInteger(uint32_t id);
  // The same for an operand that WGSL needs early: a specialization constant gives its value, with a warning.
  std::optional<uint32_t> RequireInteger(uint32_t id, std::string_view purpose);

  // The Input global of a built-in, which is added to the entry points that reach the current function.
  ValueId BuiltinInput(ir::Builtin builtin);
  // Emits `emit(i)` for the i below `count` that `index` selects, and gives its result, which has the type `result`.
  // An index out of range selects the last. A constant index emits one call; any other, a switch.
  ValueId SwitchOnIndex(ValueId index, uint32_t count, TypeId result, absl::FunctionRef<ValueId(uint32_t)> emit);

  // "'name'" for an id with a name, else "%12".
  std::string Quote(uint32_t id) const;
  // These report at the current instruction and give "none". Unsupported says "WebGPU has no <feature>".
  ValueId Invalid(Pieces message);
  ValueId Unsupported(Pieces feature, Pieces help = {});
  bool Approximate(Approximation approximation, Pieces message, Pieces help = {}) {
    return diagnostics.Approximate(approximation, b.source(), message, help);
  }
  // Whether to give up, after a fatal error or too many instructions. Ask in any loop that the input does not bound.
  bool Exhausted() { return (diagnostics.stopped() || module.insts.size() > max_insts_) && ReportTooLarge(); }

  Binary& binary;
  const Options& options;
  Diagnostics& diagnostics;
  ir::Module& module;
  ir::Builder b;

  // The function being emitted. Def::owner is `emission` for its ids, and kOwnsGlobal or kOwnsType for the module's.
  static constexpr uint32_t kOwnsGlobal = 1, kOwnsType = 2;
  uint32_t emission = kOwnsType + 1;
  // A vertex entry point in a module whose other stages write buffers. It may not see them as writable, so it gets
  // read-only twins of them, and its own instances of functions.
  bool read_only_view = false;
  // By block: values below this id are visible. It is all of them while the block is open.
  Table<ir::BlockId, uint32_t> visible_below;
  std::vector<std::pair<ValueId, ValueId>> hoisted;  // Values that outlive their block, and their variables.
  NumberMap hoisted_index;

  Table<PlaceId, Place> places;
  Table<ShapeId, Shape> shapes;
  std::vector<ShapePart> shape_parts;
  std::vector<Root> roots;   // A variable's Def::result indexes it.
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

  uint32_t subject = 0;            // The variable whose type is being made, to name in a refusal.
  uint32_t described_members = 0;  // So far, for reflection.
  std::vector<ValueId> scratch;    // A stack of operand lists; see OperandList.

 private:
  void DefineIn(ir::BlockId block, uint32_t id, ValueId value) {
    Def& def = binary[id];
    def.result = value.index;
    def.owner = emission;
    def.index = block.index;
    if (def.name != 0) NameValue(id, value);
  }
  ValueId FindValue(uint32_t id);
  void NameValue(uint32_t id, ValueId value);
  TypeId MakeType(uint32_t type);
  // Unless reading has stopped already. Returns true.
  bool ReportTooLarge();

  uint32_t max_insts_;
};

// A list of values of any length that costs no allocation. Lists nest: only the newest may be added to.
class OperandList {
 public:
  explicit OperandList(Reader& r) : stack_(r.scratch), start_(stack_.size()) {}
  OperandList(const OperandList&) = delete;
  OperandList& operator=(const OperandList&) = delete;
  ~OperandList() { stack_.resize(start_); }

  void Add(ValueId value) { stack_.push_back(value); }
  // Lasts until any list is added to.
  ir::Values values() const { return {stack_.data() + start_, stack_.size() - start_}; }

 private:
  std::vector<ValueId>& stack_;
  size_t start_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_READER_H_
