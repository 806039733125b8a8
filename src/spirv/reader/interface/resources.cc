// Implements spirv/reader/interface/resources.h.
#include "spirv/reader/interface/resources.h"

#include <algorithm>
#include <utility>

#include "ir/packing.h"
#include "spirv/reader/interface/handle_types.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {
namespace {

// Each element of an array will copy it.
constexpr size_t kLongestName = 512;

// Whether two resources, or the two halves of one, lie on one binding.
bool SharesBindings(const Binary& binary) {
  NumberMap is_taken;
  return std::ranges::any_of(binary.variables, [&](uint32_t variable) {
    if (!IsResource(binary, variable) || binary.Inst(variable)[3] == SpvStorageClassPushConstant) return false;
    const Slot slot = SlotOf(binary, variable);
    return is_taken[PairKey(slot.group, slot.binding)]++ != 0 ||
           binary[InnermostType(binary, variable)].op == SpvOpTypeSampledImage;
  });
}

}  // namespace

Resources::Resources(Context& context, const VariableUses& uses, std::string_view entry_point)
    : r(context),
      uses_(uses),
      entry_uses_(context),
      lists_users_(context.binary.entry_points.size() > 1 && SharesBindings(context.binary)),
      globals_(context.binary.variables.size()) {
  if (!KeepsMemory(r.module)) aliases_.Find(r.binary, entry_uses_, entry_point);
}

ir::Origin Resources::OriginOf(uint32_t variable) {
  const Binary& binary = r.binary;
  const uint32_t storage = binary.Inst(variable)[3];
  const uint32_t type = InnermostType(binary, variable);
  ir::Origin origin;
  if (storage == SpvStorageClassUniformConstant) {
    DescribeHandle(binary, variable, uses_[variable], origin);
  } else {
    origin.role = storage == SpvStorageClassPushConstant ? ir::Role::kPushConstants : ir::Role::kBuffer;
    origin.block_name = r.module.AddName(binary.Name(type).substr(0, kLongestName));
  }
  origin.name = r.module.AddName(binary.Name(variable).substr(0, kLongestName));
  if (!origin.name) origin.name = origin.block_name;
  origin.variable = variable;
  origin.slot = SlotOf(binary, variable);
  if (lists_users_) origin.users = entry_uses_.Of(variable);
  return origin;
}

// Nothing if it is no array, and zero if any dimension is unsized.
std::optional<uint32_t> Resources::LengthOf(uint32_t variable) {
  const uint32_t innermost = InnermostType(r.binary, variable);
  uint32_t type = r.binary.HeldType(variable);
  if (type == innermost) return std::nullopt;
  uint64_t count = 1;
  for (; type != innermost; type = r.binary.Inst(type)[2]) {
    const uint32_t length = r.binary[type].op == SpvOpTypeArray ? r.constants.ArrayLength(type) : 0;
    count = std::min<uint64_t>(count * length, UINT32_MAX);
  }
  return static_cast<uint32_t>(count);
}

// It has room for every alias.
TypeId Resources::WholeType(uint32_t variable, TypeId element) {
  const uint32_t held = r.binary.HeldType(variable);
  const uint32_t innermost = InnermostType(r.binary, variable);
  if (held != innermost && r.binary.declares_non_uniform) r.module.contents.Add(ir::Feature::kNonUniformIndices);
  if (KeepsMemory(r.module) && r.binary[held].op == SpvOpTypeArray && r.binary.Inst(held)[2] == innermost) {
    return r.constants.MakeArray(held, element);
  }
  std::optional<uint32_t> length = LengthOf(variable);
  for (const uint32_t view : aliases_.Of(variable)) {
    const std::optional<uint32_t> other = LengthOf(view);
    length = length == 0U || other == 0U ? 0U : std::max(length, other);
  }
  return length ? r.module.types.Array(element, *length) : element;
}

ValueId Resources::Add(uint32_t variable, ir::Origin origin, ir::Space space, TypeId element) {
  const TypeId type = WholeType(variable, element);
  if (space == ir::Space::kImmediate && type != element)
    r.errors.Invalid({"the push constants are an array of blocks"});
  const ValueId value = r.b.AddGlobal(space, type, origin.name);
  r.module[value].source = r.binary[variable].offset;
  ir::Global& global = r.module.GlobalOf(value);
  global.is_resource_array = type != element;
  global.slot = origin.slot;
  global.origin = std::move(origin);
  return globals_[r.binary[variable].ordinal] = value;
}

ValueId Resources::AddBuffer(uint32_t variable, ir::Space space, TypeId type) {
  return Add(variable, OriginOf(variable), space, type);
}

ValueId Resources::Handle(uint32_t variable, std::optional<bool> is_signed) {
  if (!IsResource(r.binary, variable)) return {};
  if (const ValueId known = globals_[r.binary[variable].ordinal]) return known;
  ir::Origin origin = OriginOf(variable);
  if (origin.role == ir::Role::kNone) {
    return r.errors.Invalid({"an image instruction is given something that is no image or sampler"});
  }
  const TypeId type =
      r.errors.OnBehalfOf(variable, [&] { return HandleType(r, variable, uses_[variable], is_signed); });
  if (!type) return {};
  const ValueId handle = Add(variable, std::move(origin), ir::Space::kHandle, type);
  ir::Global& global = r.module.GlobalOf(handle);
  if (!global.origin.storage) return handle;
  const uint32_t flags = AccessFlagsOf(r.binary, variable);
  global.coherent = flags != 0;
  global.is_volatile = (flags & ir::kVolatile) != 0;
  if (!KeepsMemory(r.module)) return handle;
  // Another descriptor may name the same texels, and a driver takes read-only memory to be constant.
  if (!r.binary.Decoration(variable, SpvDecorationNonWritable)) global.access = ir::Access::kReadWrite;
  global.aliased = r.binary.Decoration(variable, SpvDecorationAliased).has_value();
  return handle;
}

void Resources::ListUnused(const Places& places) {
  for (const uint32_t variable : r.binary.variables) {
    if (!IsResource(r.binary, variable) || globals_[r.binary[variable].ordinal]) continue;
    ir::Origin origin = OriginOf(variable);
    origin.is_mentioned = places.WasDefined(variable);
    origin.is_view = !aliases_.Of(variable).empty();
    if (origin.role != ir::Role::kNone) r.module.unused_resources.push_back(std::move(origin));
  }
}

void Resources::DescribeBuffers(RawLayouts& layouts) {
  for (const ValueId global : globals_) {
    if (!global || r.module[global].space == ir::Space::kHandle) continue;
    const uint32_t block = InnermostType(r.binary, r.module.GlobalOf(global).origin.variable);
    r.module.GlobalOf(global).origin.members = layouts.DescribeMembers(block);
  }
}

}  // namespace tincture::spirv
