// Instructions that build composites and take them apart.
#ifndef TINCTURE_SPIRV_READER_FUNCTION_COMPOSITES_H_
#define TINCTURE_SPIRV_READER_FUNCTION_COMPOSITES_H_

#include <cstdint>
#include <span>

#include "absl/functional/function_ref.h"
#include "spirv/reader/core/context.h"

namespace tincture::spirv {

// An instruction of Group::Composite whose result is a value. Returns it.
ValueId EmitComposite(Context& r, Instruction inst);
ValueId ConstructFromIds(Context& r, uint32_t type, std::span<const uint32_t> parts);
ValueId Replicate(Context& r, uint32_t type, uint32_t part);

// An index of any integer type, as an i32 or u32.
ValueId AsIndex(Context& r, ValueId index);
// Emits `body` for each index of a composite: in a loop if `may_loop` and it is a long array, else in a row.
void ForEachPart(Context& r, TypeId type, bool may_loop, absl::FunctionRef<void(ValueId)> body);
// Builds a composite from its parts, in the same way.
ValueId BuildFromParts(Context& r, TypeId type, bool may_loop, absl::FunctionRef<ValueId(ValueId)> part);
// Emits `emit(i)` for the i below `count` that `index` selects, and gives its result, which has the type `result`.
// An index out of range selects the last. A constant index emits one call; any other, a switch.
ValueId SwitchOnIndex(Context& r, ValueId index, uint32_t count, TypeId result,
                      absl::FunctionRef<ValueId(uint32_t)> emit);
// The part at an index, which for a struct must be a constant.
ValueId PartAt(Context& r, ValueId base, ValueId index);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_FUNCTION_COMPOSITES_H_
