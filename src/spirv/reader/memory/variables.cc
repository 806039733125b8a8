// Implements spirv/reader/memory/variables.h.
#include "spirv/reader/memory/variables.h"

#include <algorithm>
#include <string>

#include "spirv/reader/constants/constants.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/layout.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

using ir::Space;

constexpr uint32_t kTileImageStorage = 4172;

uint32_t StoreType(const Reader& r, uint32_t variable) { return r.binary.Pointee(r.binary.TypeOf(variable)); }

bool IsDecoratedOrHasMember(const Reader& r, uint32_t variable, uint32_t block, uint32_t decoration) {
  if (r.binary.Decoration(variable, decoration)) return true;
  for (uint32_t i = 0; i + 2 < r.binary.Inst(block).size(); ++i) {
    if (r.binary.MemberDecoration(block, i, decoration)) return true;
  }
  return false;
}

Space BufferSpace(const Reader& r, uint32_t storage, uint32_t block) {
  if (storage == SpvStorageClassPushConstant) {
    if (r.options.compat_tint || r.options.push_constants == PushConstants::kImmediate) return Space::kImmediate;
    return r.options.push_constants == PushConstants::kStorage ? Space::kStorage : Space::kUniform;
  }
  const bool is_storage =
      storage == SpvStorageClassStorageBuffer || r.binary.Decoration(block, SpvDecorationBufferBlock);
  return is_storage ? Space::kStorage : Space::kUniform;
}

bool HoldsArray(const ir::Types& types, TypeId type, uint32_t& budget) {
  if (budget == 0 || types[type].kind == ir::TypeKind::kArray) return true;
  --budget;
  return std::ranges::any_of(types.Members(type),
                             [&](const ir::Member& member) { return HoldsArray(types, member.type, budget); });
}

class BufferMaker {
 public:
  BufferMaker(Reader& reader, uint32_t variable, uint32_t element)
      : r(reader),
        variable_(variable),
        element_(element),
        storage_(reader.binary.Inst(variable)[3]),
        block_(ResourceType(reader, variable)),
        usage_(reader.usage[variable] & (reader.read_only_view ? kAliased : UINT16_MAX)),
        space_(BufferSpace(reader, storage_, block_)) {}

  Root Make() {
    if (r.binary[block_].op != SpvOpTypeStruct)
      return {r.errors.Invalid({"buffer ", r.binary.Quote(variable_), " is not a struct"}), {}};
    Layout layout;
    if ((usage_ & kAliased) == 0) {
      layout = LayOut(r, block_, space_ == Space::kUniform ? LayoutRules::kUniform : LayoutRules::kStorage, usage_);
    }
    if (space_ == Space::kImmediate) CheckImmediate(layout.stored);
    Root root = layout.stored ? Root{Declare(layout.stored), layout.shape} : MakeRaw();
    if (space_ == Space::kStorage && root.pointer) Qualify(root);
    return root;
  }

 private:
  ValueId Declare(TypeId type) {
    const ir::Role role = storage_ == SpvStorageClassPushConstant ? ir::Role::kPushConstants : ir::Role::kBuffer;
    const ValueId global = AddResource(r, variable_, element_, role, space_, type);
    if (!global) return {};
    const bool writable = space_ == Space::kStorage && role == ir::Role::kBuffer && (usage_ & kWritten) != 0;
    r.module.GlobalOf(global).access = writable ? ir::Access::kReadWrite : ir::Access::kRead;
    if (r.options.reflect) {
      std::vector<ir::HostMember> members = DescribeMembers(r, block_);
      r.module.GlobalOf(global).origin.members = std::move(members);
    }
    return global;
  }

  void CheckImmediate(TypeId stored) {
    uint32_t budget = 1024;
    if (stored && !HoldsArray(r.module.types, stored, budget)) return;
    r.diagnostics.BadOption(
        r.b.source(), {"push constants ", r.binary.Quote(variable_), " need an array, and immediate data holds none"},
        {"use --push-constants uniform or storage"});
  }

  void Qualify(Root& root) {
    const bool is_volatile = IsDecoratedOrHasMember(r, variable_, block_, SpvDecorationVolatile);
    if (!is_volatile && !IsDecoratedOrHasMember(r, variable_, block_, SpvDecorationCoherent)) return;
    if (is_volatile) root.access_flags = ir::kVolatile;
    r.module.GlobalOf(root.pointer).coherent = true;
    if (r.options.format == Format::kWgsl && (usage_ & kWritten) != 0) {
      r.diagnostics.LostHint(r.b.source(),
                             {"WGSL cannot promise that other workgroups see writes to the coherent buffer ",
                              r.binary.Quote(variable_), " during a dispatch"});
    }
  }

  TypeId WordsType(const RawLayout& raw) const {
    ir::Types& types = r.module.types;
    if (space_ != Space::kStorage) {
      return types.Array(ir::VectorOf(ir::kU32, 4), std::max(1U, static_cast<uint32_t>((raw.size + 15) / 16)));
    }
    // A store to part of a word must leave the rest to other invocations.
    const bool atomic = (usage_ & kAtomic) != 0 || ((usage_ & kWritten) != 0 && raw.has_narrow_scalars);
    return types.Array(atomic ? ir::kAtomicU32 : ir::kU32, 0);
  }

  Root MakeRaw() {
    const RawLayout raw = LayOutRaw(r, block_);
    if ((usage_ & kAliased) == 0) return {Declare(WordsType(raw)), raw.shape};
    const uint32_t first_view = r.alias_group.Find(variable_);
    std::string key = space_ == Space::kStorage ? "s" : "u";
    key.push_back((usage_ & kWritten) != 0 ? 'w' : 'r');
    AppendKey(key, first_view);
    AppendKey(key, element_);
    ValueId shared{r.layouts.Find(key)};
    if (!shared) {
      shared = Declare(WordsType(UnionOfViews(first_view)));
      r.layouts[key] = shared.index;
    }
    return {shared, raw.shape};
  }

  RawLayout UnionOfViews(uint32_t first_view) {
    RawLayout all;
    for (size_t i = first_view; r.aliased_buffers[i] != 0; ++i) {
      const RawLayout view = LayOutRaw(r, ResourceType(r, r.aliased_buffers[i]));
      all.size = std::max(all.size, view.size);
      all.has_narrow_scalars |= view.has_narrow_scalars;
    }
    return all;
  }

  Reader& r;
  uint32_t variable_;
  uint32_t element_;
  uint32_t storage_;
  uint32_t block_;
  uint16_t usage_;
  Space space_;
};

Root MakePrivate(Reader& r, uint32_t variable) {
  const TypeId type = r.types.Of(StoreType(r, variable));
  const ValueId global = r.b.AddGlobal(Space::kPrivate, type, r.module.AddName(r.binary.Name(variable)));
  if (const uint32_t initializer = r.binary.Inst(variable)[4]; initializer != 0 && !IsInitializedLate(r, variable)) {
    const ValueId value = r.values.Of(initializer);
    r.module.GlobalOf(global).initializer = value;
  }
  return {global, {}};
}

Root MakeWorkgroup(Reader& r, uint32_t variable) {
  const uint32_t type = StoreType(r, variable);
  if (r.binary.Decoration(type, SpvDecorationBlock) && r.binary.Decoration(variable, SpvDecorationAliased)) {
    return {r.errors.Unsupported({"overlapping blocks of workgroup memory"}), {}};
  }
  const Layout layout = LayOut(r, type, LayoutRules::kAnywhere, r.usage[variable]);
  const TypeId stored = layout.stored ? layout.stored : r.types.Of(type);
  return {r.b.AddGlobal(Space::kWorkgroup, stored, r.module.AddName(r.binary.Name(variable))),
          layout.stored ? layout.shape : ShapeId{}};
}

Root MakeRoot(Reader& r, uint32_t variable, uint32_t element) {
  switch (const uint32_t storage = r.binary.Inst(variable)[3]) {
    case SpvStorageClassPrivate: return MakePrivate(r, variable);
    case SpvStorageClassWorkgroup: return MakeWorkgroup(r, variable);
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPushConstant: return BufferMaker(r, variable, element).Make();
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
      return {r.errors.Invalid({r.binary.Quote(variable), " is used but is not in the entry point's interface"}), {}};
    case SpvStorageClassUniformConstant:
      if (!r.types.Of(StoreType(r, variable))) return {};
      return {r.errors.Unsupported({"uniforms outside a block"}, {"put them in a uniform block or in push constants"}),
              {}};
    case SpvStorageClassAtomicCounter: return {r.errors.Unsupported({"atomic counters"}), {}};
    case kTileImageStorage: return {r.errors.Unsupported({"tile images"}), {}};
    default: return {r.errors.Unsupported({"storage class ", storage}), {}};
  }
}

bool NeedsReadOnlyTwin(const Reader& r, uint32_t variable) {
  if (!r.read_only_view || (r.usage[variable] & kWritten) == 0) return false;
  const uint32_t storage = r.binary.Inst(variable)[3];
  return storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer;
}

Root MakeNamedRoot(Reader& r, uint32_t variable, uint32_t element) {
  return r.errors.OnBehalfOf(variable, [&] { return MakeRoot(r, variable, element); });
}

}  // namespace

void SetRoot(Reader& r, uint32_t variable, Root root) {
  r.roots.push_back(root);
  r.root_of[variable] = static_cast<uint32_t>(r.roots.size());
}

Root RootOf(Reader& r, uint32_t variable) {
  // These are only ever refused.
  if (r.binary.Inst(variable)[3] == SpvStorageClassUniformConstant) return MakeNamedRoot(r, variable, 0);
  if (NeedsReadOnlyTwin(r, variable)) return ElementRoot(r, variable, 0);
  if (r.root_of[variable] == 0) SetRoot(r, variable, MakeNamedRoot(r, variable, 0));
  return r.roots[r.root_of[variable] - 1];
}

bool IsBufferArray(const Reader& r, uint32_t variable) {
  const uint32_t storage = r.binary.Inst(variable)[3];
  if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer) return false;
  const uint32_t op = r.binary[StoreType(r, variable)].op;
  return op == SpvOpTypeArray || op == SpvOpTypeRuntimeArray;
}

Root ElementRoot(Reader& r, uint32_t variable, uint32_t element) {
  const uint64_t key = PairKey(variable, (element << 1) | (NeedsReadOnlyTwin(r, variable) ? 1 : 0));
  if (const uint32_t known = r.element_roots.Find(key)) return r.roots[known - 1];
  const Root root = MakeNamedRoot(r, variable, element);
  r.roots.push_back(root);
  r.element_roots[key] = static_cast<uint32_t>(r.roots.size());
  return root;
}

bool IsInitializedLate(const Reader& r, uint32_t variable) {
  const uint32_t op = r.binary[r.binary.Inst(variable)[4]].op;
  return IsSpecConstant(op) || op == kOpConstantCompositeReplicate;
}

}  // namespace tincture::spirv
