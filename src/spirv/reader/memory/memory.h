// Pointers and handles: makes their places, and loads and stores through them, whatever shape the memory has.
#ifndef TINCTURE_SPIRV_READER_MEMORY_MEMORY_H_
#define TINCTURE_SPIRV_READER_MEMORY_MEMORY_H_

#include <cstdint>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// An instruction of Group::Memory. It defines its own result.
void EmitMemory(Reader& r, Instruction inst);

// Whether ids of this type are places: pointers, textures, samplers and arrays of the last two.
bool IsPlaceType(const Reader& r, uint32_t type);
// Of an id that is not yet known as a place in this function.
PlaceId FindPlace(Reader& r, uint32_t id);
// "None" unless the id has been given a place in this function.
inline PlaceId DefinedPlace(const Reader& r, uint32_t id) {
  return r.place_of[id].emission == r.values.emission() ? r.place_of[id].place : PlaceId{};
}
inline PlaceId PlaceOf(Reader& r, uint32_t id) {
  return r.place_of[id].emission == r.values.emission() ? r.place_of[id].place : FindPlace(r, id);
}
PlaceId AddPlace(Reader& r, Place place);
inline void DefinePlace(Reader& r, uint32_t id, PlaceId place) { r.place_of[id] = {place, r.values.emission()}; }
inline ValueId Resolve(Reader& r, Operand operand) {
  return operand.value ? r.values.Reach(operand.value) : r.values.Of(operand.id);
}
// Whether a kChoice or kTagged place is its `base`.
ValueId ChoiceCondition(Reader& r, const Place& choice);
// OpCopyObject, OpCompositeExtract, OpSelect or OpUndef whose result is a place.
void EmitPlaceCopy(Reader& r, Instruction inst);

ValueId LoadFrom(Reader& r, uint32_t pointer);
void StoreTo(Reader& r, uint32_t pointer, ValueId value);

// What a texture, a sampler or a sampled image stands for. Both halves of a combined image sampler are the same
// variable; a lone texture or sampler is in both fields. `variable` is zero after an error.
struct Handles {
  ResourceRef texture;
  ResourceRef sampler;
};
Handles HandlesOf(Reader& r, uint32_t id);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_MEMORY_H_
