// Instructions that build composites and take them apart.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_COMPOSITES_H_
#define TINCTURE_SPIRV_READER_FUNCTION_COMPOSITES_H_

#include <cstdint>
#include <span>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// An instruction of Group::Composite whose result is a value. Returns it.
ValueId EmitComposite(Reader& r, Instruction inst);
ValueId ConstructFromIds(Reader& r, uint32_t type, std::span<const uint32_t> parts);
ValueId Replicate(Reader& r, uint32_t type, uint32_t part);

// An index of any integer type, as an i32 or u32.
ValueId AsIndex(Reader& r, ValueId index);
// Emits `body` for each index of a composite: in a loop if `may_loop` and it is a long array, else in a row.
void ForEachPart(Reader& r, TypeId type, bool may_loop, absl::FunctionRef<void(ValueId)> body);
// Builds a composite from its parts, in the same way.
ValueId BuildFromParts(Reader& r, TypeId type, bool may_loop, absl::FunctionRef<ValueId(ValueId)> part);
// The part at an index, which for a struct must be a constant.
ValueId PartAt(Reader& r, ValueId base, ValueId index);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_COMPOSITES_H_
