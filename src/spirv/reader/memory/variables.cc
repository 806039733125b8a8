// Implements spirv/reader/memory/variables.h.
#include "spirv/reader/memory/variables.h"

#include <algorithm>

#include "base/round_up.h"
#include "ir/packing.h"
#include "spirv/binary/names.h"
#include "spirv/reader/constants/spec_graph.h"

namespace tincture::spirv {
namespace {

using ir::Space;

constexpr uint32_t kTileImageStorage = 4172;

bool IsWorkgroupBlock(const Binary& binary, uint32_t variable) {
  return binary.Inst(variable)[3] == SpvStorageClassWorkgroup &&
         binary.Decoration(binary.HeldType(variable), SpvDecorationBlock);
}

// All such blocks start at the same byte.
bool Overlaps(const Binary& binary, uint32_t variable) {
  return IsWorkgroupBlock(binary, variable) && binary.Decoration(variable, SpvDecorationAliased);
}

// Whether what a type of pointer points to, and steps over, has the same bytes with layout decorations as without.
bool LiesAlikeWhenPacked(const Binary& binary, uint32_t pointer_type) {
  const uint32_t size = BytesOfNumbers(binary, binary.Pointee(pointer_type));
  return size != 0 && binary.Decoration(pointer_type, SpvDecorationArrayStride).value_or(size) == size;
}

bool IsNonWritable(const Binary& binary, uint32_t buffer) {
  const uint32_t block = InnermostType(binary, buffer);
  bool holds_for_members = true;
  for (uint32_t i = 0; i + 2 < binary.Inst(block).size(); ++i) {
    holds_for_members &= binary.MemberDecoration(block, i, SpvDecorationNonWritable).has_value();
  }
  return holds_for_members || binary.Decoration(buffer, SpvDecorationNonWritable);
}

uint32_t CellsFor(uint32_t bytes, uint32_t cell_size) {
  return std::max(1U, static_cast<uint32_t>((uint64_t{bytes} + cell_size - 1) / cell_size));
}

}  // namespace

Slot SlotOf(const Binary& binary, uint32_t variable) {
  return {binary.Decoration(variable, SpvDecorationDescriptorSet).value_or(0),
          binary.Decoration(variable, SpvDecorationBinding).value_or(0)};
}

uint32_t InnermostType(const Binary& binary, uint32_t variable) {
  uint32_t type = binary.HeldType(variable);
  while (binary[type].op == SpvOpTypeArray || binary[type].op == SpvOpTypeRuntimeArray) type = binary.Inst(type)[2];
  return type;
}

bool IsBufferArray(const Binary& binary, uint32_t variable) {
  const uint32_t storage = binary.Inst(variable)[3];
  if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer) return false;
  return InnermostType(binary, variable) != binary.HeldType(variable);
}

bool IsInitializedLate(const Binary& binary, uint32_t variable) {
  const uint32_t op = binary[binary.Inst(variable)[4]].op;
  return IsSpecConstant(op) || op == kOpConstantCompositeReplicate;
}

std::optional<IdStack> Variables::Under(uint32_t pointer) {
  has_asked_entry_point_ = true;
  const std::optional<IdStack> anywhere = uses_.VariablesUnder(pointer);
  if (!anywhere) return std::nullopt;
  IdStack here;
  for (const uint32_t variable : *anywhere) {
    if (buffers_.MayBeUsedBy(variable, entry_point_)) here.push_back(variable);
  }
  return here;
}

Root Variables::RootOf(uint32_t variable) {
  if (const std::optional<Root>& known = Known(variable)) return *known;
  const Root root = r.errors.OnBehalfOf(variable, [&] { return Make(variable); });
  SetRoot(variable, root);
  return root;
}

Root Variables::ArrayRoot(uint32_t variable) {
  if (const uint32_t known = array_positions_.Find(variable)) return array_roots_[known - 1];
  array_roots_.push_back(r.errors.OnBehalfOf(variable, [&] { return Make(variable); }));
  array_positions_[variable] = static_cast<uint32_t>(array_roots_.size());
  return array_roots_.back();
}

bool Variables::LiesInArray(uint32_t variable) const {
  const std::span<const uint32_t> views = buffers_.AliasesOf(variable);
  return IsBufferArray(r.binary, views.empty() ? variable : views[0]);
}

uint32_t Variables::NumberOf(uint32_t variable) {
  if (Overlaps(r.binary, variable)) variable = KindsInWorkgroup().overlapping;
  const std::span<const uint32_t> views = buffers_.AliasesOf(variable);
  return r.binary[views.empty() ? variable : views[0]].ordinal + 1;
}

bool Variables::NumbersAliasesApart() {
  if (!numbers_aliases_apart_) {
    numbers_aliases_apart_ = false;
    NumberMap is_taken;
    for (const uint32_t variable : r.binary.variables) {
      const bool is_bound = r.binary.Decoration(variable, SpvDecorationBinding).has_value();
      if (!KeepsMemory(r.module) || !is_bound || (uses_[variable] & kInWords) == 0) continue;
      const Slot slot = SlotOf(r.binary, variable);
      if (is_taken[PairKey(slot.group, slot.binding)]++ != 0) numbers_aliases_apart_ = true;
    }
  }
  return *numbers_aliases_apart_;
}

const Variables::WorkgroupKinds& Variables::KindsInWorkgroup() {
  if (workgroup_kinds_) return *workgroup_kinds_;
  WorkgroupKinds kinds;
  for (const uint32_t variable : r.binary.variables) {
    if (r.binary.Inst(variable)[3] != SpvStorageClassWorkgroup || (uses_[variable] & kInWords) == 0) continue;
    (IsWorkgroupBlock(r.binary, variable) ? kinds.block : kinds.plain) = variable;
    if (Overlaps(r.binary, variable)) kinds.overlapping = variable;
  }
  return workgroup_kinds_.emplace(kinds);
}

RawLayouts& Variables::LayoutsUnder(uint32_t pointer) {
  const uint32_t type = r.binary.TypeOf(pointer);
  if (r.binary.StorageClassOf(type) != SpvStorageClassWorkgroup) return raw_layouts_;
  const WorkgroupKinds& kinds = KindsInWorkgroup();
  if (kinds.block == 0 || kinds.plain == 0) return kinds.plain != 0 ? packed_layouts_ : raw_layouts_;
  const IdStack under = Under(pointer).value_or(IdStack{kinds.block, kinds.plain});
  const auto is_block = [&](uint32_t variable) { return IsWorkgroupBlock(r.binary, variable); };
  if (std::ranges::none_of(under, is_block)) return packed_layouts_;
  if (std::ranges::all_of(under, is_block) || LiesAlikeWhenPacked(r.binary, type)) return raw_layouts_;
  r.errors.Unsupported({"a pointer that reaches both blocks of workgroup memory and variables of another layout"});
  return packed_layouts_;
}

Root Variables::Make(uint32_t variable) {
  switch (const uint32_t storage = r.binary.Inst(variable)[3]) {
    case SpvStorageClassPrivate:
      if (r.binary.Inst(variable).op() == SpvOpVariable) return MakePrivate(variable);
      return {r.errors.Unsupported({"untyped private variables"}), {}};
    case SpvStorageClassWorkgroup: return MakeWorkgroup(variable);
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPushConstant: return MakeBuffer(variable);
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
      return {r.errors.Invalid({r.binary.Quote(variable), " is used but is not in the entry point's interface"}), {}};
    case SpvStorageClassUniformConstant:
      if (!r.types.Of(r.binary.HeldType(variable))) return {};
      return {r.errors.Unsupported({"uniforms outside a block"}, {"put them in a uniform block or in push constants"}),
              {}};
    case SpvStorageClassAtomicCounter: return {r.errors.Unsupported({"atomic counters"}), {}};
    case kTileImageStorage: return {r.errors.Unsupported({"tile images"}), {}};
    default: return {r.errors.Unsupported({Mention(Enumeration::kStorageClass, storage)}), {}};
  }
}

Root Variables::MakePrivate(uint32_t variable) {
  const TypeId type = r.types.Of(r.binary.HeldType(variable));
  const ValueId global = r.b.AddGlobal(Space::kPrivate, type, r.module.AddName(r.binary.Name(variable)));
  const uint32_t initializer = r.binary.Inst(variable)[4];
  if (initializer != 0 && !IsInitializedLate(r.binary, variable)) {
    const ValueId value = r.values.Of(initializer);
    r.module.GlobalOf(global).initializer = value;
  }
  return {global, {}};
}

Root Variables::MakeWorkgroup(uint32_t variable) {
  const uint32_t type = r.binary.HeldType(variable);
  const uint32_t flags = AccessFlags(variable) & ir::kVolatile;
  const auto add = [&](TypeId stored, std::string_view name) {
    return r.b.AddGlobal(Space::kWorkgroup, stored, r.module.AddName(name));
  };
  const bool overlaps = Overlaps(r.binary, variable);
  if (!overlaps && (uses_[variable] & kInWords) == 0)
    return {add(r.types.Of(type), r.binary.Name(variable)), {}, flags};
  if (!IsWorkgroupBlock(r.binary, variable)) {
    const TypeId words = PackedWords(type);
    return {add(words, r.binary.Name(variable)), packed_layouts_.Of(type).shape, flags};
  }
  if (overlaps && !workgroup_blocks_) workgroup_blocks_ = add({}, "shared_blocks");
  const ValueId global = overlaps ? workgroup_blocks_ : add({}, r.binary.Name(variable));
  const RawLayout raw = raw_layouts_.Of(type);
  const uint32_t words = std::max(CellsFor(raw.size, 4), r.module.types[r.b.TypeOf(global)].count);
  r.module[global].type = r.module.types.Array(ir::kU32, words);
  return {global, raw.shape, flags};
}

// An array whose length comes late gets a row of words for each element.
TypeId Variables::PackedWords(uint32_t type) {
  ir::Types& types = r.module.types;
  const ir::Type whole = types[r.types.Of(type)];
  const ValueId length = whole.length;
  if (((length ? types[whole.element].flags : whole.flags) & ir::kHasOverrideArray) != 0) {
    r.errors.Unsupported({"variable pointers into memory where a specialization constant sizes an inner array"},
                         {"give its value with --overrides"});
  }
  const uint32_t words = CellsFor(packed_layouts_.Of(type).least_size, 4);
  if (!length) return types.Array(ir::kU32, words);
  return types.OverrideArray(words == 1 ? ir::kU32 : types.Array(ir::kU32, words), length);
}

Space Variables::SpaceOf(uint32_t buffer) const {
  const uint32_t storage = r.binary.Inst(buffer)[3];
  if (storage == SpvStorageClassPushConstant) return Space::kImmediate;
  const bool is_storage = storage == SpvStorageClassStorageBuffer ||
                          r.binary.Decoration(InnermostType(r.binary, buffer), SpvDecorationBufferBlock);
  return is_storage ? Space::kStorage : Space::kUniform;
}

uint32_t Variables::AccessFlags(uint32_t variable) const {
  return AccessFlagsOf(r.binary, variable) | AccessFlagsOf(r.binary, InnermostType(r.binary, variable));
}

// 64-bit numbers round the size of a struct up to 8 bytes, so its type would claim more than the host's buffer has.
// Only an atomic on 64 bits cannot do with words.
bool Variables::EndsShort(uint32_t buffer, TypeId stored) {
  const ir::Type type = r.module.types[stored];
  if (type.align != 8 || (type.flags & (ir::kHasF64 | ir::kHasInteger64)) == 0) return false;
  if ((type.flags & ir::kHasRuntimeArray) != 0 || (uses_[buffer] & kWideAtomic) != 0 || KeepsMemory(r.module))
    return false;
  return RoundUp<uint64_t>(raw_layouts_.Of(InnermostType(r.binary, buffer)).size, 4) + 4 == type.size;
}

Root Variables::MakeBuffer(uint32_t variable) {
  const uint32_t block = InnermostType(r.binary, variable);
  if (r.binary[block].op != SpvOpTypeStruct) {
    return {r.errors.Invalid({"buffer ", r.binary.Quote(variable), " is not a struct"}), {}};
  }
  const Space space = SpaceOf(variable);
  Layout layout;
  if ((uses_[variable] & kInWords) == 0 && buffers_.AliasesOf(variable).empty()) layout = layouts_.Of(block, space);
  Root root;
  if (layout.stored && !(space == Space::kStorage && EndsShort(variable, layout.stored))) {
    root = {buffers_.AddBuffer(variable, space, layout.stored), layout.shape};
  } else {
    root.shape = raw_layouts_.Of(block).shape;
    root.pointer = DeclareWords(variable, space);
  }
  if (space != Space::kStorage || !root.pointer) return root;
  root.access_flags = AccessFlags(variable);
  ir::Global& global = r.module.GlobalOf(root.pointer);
  if ((uses_[variable] & kWritten) != 0) global.access = ir::Access::kReadWrite;
  global.coherent |= root.access_flags != 0;
  if (!KeepsMemory(r.module)) return root;
  // Another buffer may be bound to the same bytes, and a driver takes read-only memory to be constant.
  if (!IsNonWritable(r.binary, variable)) global.access = ir::Access::kReadWrite;
  global.aliased = r.binary.Decoration(variable, SpvDecorationAliased).has_value();
  return root;
}

// Buffers on one binding share their words.
ValueId Variables::DeclareWords(uint32_t variable, Space space) {
  std::span<const uint32_t> views = buffers_.AliasesOf(variable);
  if (views.empty()) views = {&variable, 1};
  const uint64_t key = PairKey(views[0], space == Space::kStorage ? 1 : 0);
  if (const ValueId known{shared_words_.Find(key)}) return known;
  uint32_t size = 0;
  for (const uint32_t view : views) size = std::max(size, raw_layouts_.Of(InnermostType(r.binary, view)).least_size);
  ir::Types& types = r.module.types;
  const TypeId type = space == Space::kUniform
                          ? types.Array(ir::VectorOf(ir::kU32, 4), CellsFor(size, 16))
                          : types.Array(ir::kU32, space == Space::kStorage ? 0 : CellsFor(size, 4));
  const ValueId words = buffers_.AddBuffer(variable, space, type);
  if (words) r.module.GlobalOf(words).least_size = std::min(size, uint32_t{INT32_MAX});
  shared_words_[key] = words.index;
  return words;
}

}  // namespace tincture::spirv
