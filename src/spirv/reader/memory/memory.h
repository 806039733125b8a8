// Pointers and handles: owns their places and the variables that those start from, and loads and stores through them,
// whatever shape the memory has.
#ifndef TINCTURE_SPIRV_READER_MEMORY_MEMORY_H_
#define TINCTURE_SPIRV_READER_MEMORY_MEMORY_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/cursor.h"
#include "spirv/reader/memory/places.h"
#include "spirv/reader/memory/pointers.h"
#include "spirv/reader/memory/raw/layout.h"
#include "spirv/reader/memory/shapes.h"
#include "spirv/reader/memory/sources.h"
#include "spirv/reader/memory/survey/uses.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {

// One resource, or one of an array of them.
struct ResourceRef {
  uint32_t variable = 0;
  ValueId index;  // Into the flattened array, as an i32 or u32. "None" if the variable is no array.
};

// What a texture, a sampler or a sampled image stands for. Both halves of a combined image sampler are the same
// variable; a lone texture or sampler is in both fields. `variable` is zero after an error.
struct Handles {
  ResourceRef texture;
  ResourceRef sampler;
};

class Memory {
 public:
  // The sources need not be constructed yet.
  Memory(Context& context, VariableUses& uses, BufferSource& buffers, BuiltinSource& builtins)
      : places(context, uses),
        shapes(context.module.pool),
        raw_layouts(context, shapes),
        variables(context, shapes, raw_layouts, uses, buffers),
        pointers(context, places, shapes, variables),
        r(context),
        uses_(uses),
        cursors_(context, shapes, builtins) {}

  // An instruction of Group::Memory. It defines its own result.
  void Emit(Instruction inst);

  // Through the pointer with this id.
  ValueId Load(uint32_t pointer);
  void Store(uint32_t pointer, ValueId value) { StoreAt(places.Of(pointer), value); }
  // `access_flags` are the imm of an IR load or store.
  ValueId LoadAt(PlaceId place, TypeId type, uint32_t access_flags = 0, uint16_t piece = 0);
  void StoreAt(PlaceId place, ValueId value, uint32_t access_flags = 0, uint16_t piece = 0);
  // Calls `use` with the cursor at a place, and gives its result, which has the type `result`. Where the place depends
  // on a choice or on an index into separate variables, it calls `use` under each case.
  ValueId At(PlaceId place, TypeId result, absl::FunctionRef<ValueId(const Cursor&)> use) {
    return At(place, result, 0, use);
  }
  // The same where the place may not start a word. `piece` is as in a Cursor.
  ValueId At(PlaceId place, TypeId result, uint16_t piece, absl::FunctionRef<ValueId(const Cursor&)> use);

  Handles HandlesOf(uint32_t id);

  Places places;
  Shapes shapes;
  RawLayouts raw_layouts;
  Variables variables;
  Pointers pointers;

 private:
  // The steps still to take, linked through the stack.
  struct Path {
    Operand index;
    const Path* next = nullptr;
    ShapeId view = {};  // In place of an index.
  };
  // What is to be done at the end of a walk.
  struct Errand {
    TypeId result;
    bool only_loads = false;  // Then a whole input may be loaded and indexed, where a write would need a switch.
    absl::FunctionRef<ValueId(const Cursor&)> use;
    uint16_t piece = 0;  // As in a Cursor.
  };
  // What the memory operands of a load or store ask for.
  struct Access {
    uint32_t flags = 0;
    uint16_t piece = 0;
  };
  struct CopyAccess {
    Access target;
    Access source;
    bool start_words = false;  // Both pointers are said to.
  };

  // memory.cc
  void ReadLoad(Instruction inst);
  void ReadStore(Instruction inst);
  void ReadCopy(Instruction inst);
  void ReadSizedCopy(Instruction inst);
  void ReadArrayLength(Instruction inst);
  uint32_t AccessFlags(Instruction inst, uint32_t& word);
  void CopyOwnValue(Instruction inst, const CopyAccess& access);
  uint16_t PieceFor(Instruction inst, uint32_t word, uint32_t pointer) const;
  Access AccessOf(Instruction inst, uint32_t word, uint32_t pointer);
  CopyAccess AccessOfCopy(Instruction inst, uint32_t word);
  Cursor Qualified(Cursor cursor, uint32_t access_flags);

  // walk.cc
  // The walk for most places, which lie in a variable that is kept as it is. For any other it gives "none" and emits
  // nothing. With Visit alone, a translation runs about 1.5% more machine instructions.
  ValueId PlainPointer(PlaceId id, uint32_t access_flags) {
    const Place& place = places[id];
    if (place.kind == PlaceKind::kLocal) return place.operand.value;
    if (place.kind == PlaceKind::kStep) return PlainStep(id, access_flags);
    return place.kind == PlaceKind::kVariable ? PlainVariable(place.operand.id, access_flags) : ValueId{};
  }
  ValueId PlainStep(PlaceId id, uint32_t access_flags);
  ValueId PlainVariable(uint32_t variable, uint32_t access_flags);
  ValueId Visit(PlaceId id, const Path* path, const Errand& errand);
  ValueId VisitVariable(uint32_t variable, const Path* path, const Errand& errand);
  ValueId VisitAddress(Operand address, const Path* path, const Errand& errand);
  ValueId Choose(Place place, const Path* path, const Errand& errand);
  ValueId Descend(Cursor cursor, const Path* path, const Errand& errand);
  ValueId FlatIndex(uint32_t variable, const Path*& path);
  ResourceRef ResourceAt(PlaceId id, const Path* path);

  Context& r;
  VariableUses& uses_;
  Cursors cursors_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_MEMORY_H_
