// A place is what a SPIR-V pointer, texture or sampler stands for: a root and a path. Places emit nothing. Each load,
// store or call walks its place afresh, so a pointer needs no hoisting, and layout is dealt with in one walk.
#ifndef TINCTURE_SPIRV_READER_MEMORY_PLACES_H_
#define TINCTURE_SPIRV_READER_MEMORY_PLACES_H_

#include <cstdint>

#include "spirv/binary/id_table.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/survey/uses.h"

namespace tincture::spirv {

using PlaceId = Id<struct PlaceTag>;

// A SPIR-V id, to be looked up where it is used, or else an IR value.
struct Operand {
  uint32_t id = 0;
  ir::ValueId value;
};

enum class PlaceKind : uint8_t {
  kNone,
  kVariable,  // The module-scope variable `operand.id`.
  kLocal,     // The Local or pointer Param `operand.value`.
  kStep,      // Part `operand` of `base`.
  kChoice,    // `base` if `operand` is true, else `other`.
  kTagged,    // `base` if the Local `operand.value` holds the number `operand.id`, else `other`.
  kPair,      // The texture `base` with the sampler `other`.
  kAddress,   // What the value `operand` points to. `operand.id` is always a pointer that it follows from.
  kView,      // The words at `base`, in the shape `operand.id`.
};

struct Place {
  PlaceKind kind = PlaceKind::kNone;
  bool in_words = false;  // It lies in memory that any type can be read from, and so can be a value.
  uint16_t depth = 0;
  PlaceId base = {};
  PlaceId other = {};
  Operand operand = {};
};

// Whether ids of this type are places: pointers, textures, samplers and arrays of the last two.
bool IsPlaceType(const Binary& binary, uint32_t type);

// All places, and the place of each id in the function that is being read.
class Places {
 public:
  Places(Context& context, const VariableUses& uses)
      : r(context),
        uses_(uses),
        places_(context.module.pool, 1, 8 + (context.binary.words.size() / 16)),
        bindings_(context.binary) {}

  const Place& operator[](PlaceId place) const { return places_[place]; }

  // Whether the result of an instruction is a place rather than a value.
  bool IsResult(Instruction inst) const { return !r.types.Known(inst[1]) && IsResultOfOddType(inst); }
  // Whether it copies a place. An address stays one, since its value would not tell how a matrix there is laid out.
  bool IsCopy(Instruction inst) const { return IsResult(inst) || (inst.op() == SpvOpCopyObject && Defined(inst[3])); }

  PlaceId Of(uint32_t id) { return bindings_[id].emission == r.values.emission() ? bindings_[id].place : Find(id); }
  // "None" unless the id has been given a place in this function.
  PlaceId Defined(uint32_t id) const {
    return bindings_[id].emission == r.values.emission() ? bindings_[id].place : PlaceId{};
  }
  // Whether it has been given one in any function.
  bool WasDefined(uint32_t id) const { return bindings_[id].emission != 0; }
  void Define(uint32_t id, PlaceId place) { bindings_[id] = {place, r.values.emission()}; }

  // Both work out `in_words` and `depth`, and give "none" after refusing a depth that is too great.
  PlaceId Add(Place place);
  PlaceId Step(PlaceId base, Operand index);

  ValueId Resolve(Operand operand) { return operand.value ? r.values.Reach(operand.value) : r.values.Of(operand.id); }
  // Whether a kChoice or kTagged place is its `base`.
  ValueId Condition(const Place& choice);
  // The module-scope variable that a place starts from, if any.
  uint32_t VariableUnder(PlaceId place) const;

  // These define the result of an instruction that makes one place from others.
  // OpAccessChain or OpInBoundsAccessChain.
  void ReadAccessChain(Instruction inst);
  // OpCopyObject, OpCompositeExtract, OpSelect, OpUndef, OpSampledImage or OpImage.
  void ReadCopy(Instruction inst);

 private:
  struct Binding {
    PlaceId place;
    uint32_t emission = 0;
  };

  PlaceId Find(uint32_t id);
  PlaceId DeclareLocal(uint32_t id);
  bool IsResultOfOddType(Instruction inst) const;
  PlaceId HalfOf(uint32_t id);

  Context& r;
  const VariableUses& uses_;
  Table<PlaceId, Place> places_;
  IdTable<Binding> bindings_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_PLACES_H_
