// Implements ir/verify/interface.h.
#include "ir/verify/interface.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/round_up.h"
#include "ir/io.h"
#include "ir/packing.h"
#include "ir/text/print.h"

namespace tincture::ir {
namespace {

// SPIR-V has the first two as well.
constexpr uint32_t kMaxTypeDepth = 255;
constexpr uint32_t kMaxMembers = 16383;
constexpr uint32_t kMaxTypeSize = 0x7FFFFFFF;

const char* TextureFault(const Type& type) {
  const Texture& texture = type.texture;
  if (type.element != kF32 && type.element != kI32 && type.element != kU32 && !IsInteger64(type.element))
    return "texels must be 32-bit numbers or 64-bit integers";
  bool exists = !texture.arrayed || (texture.dim != Dim::k3d && texture.dim != Dim::kBuffer);
  if (texture.depth) exists &= type.element == kF32 && !texture.is_storage();
  if (texture.multisampled) exists &= texture.dim == Dim::k2d || texture.dim == Dim::kSubpass;
  if (texture.format != TexelFormat::none && type.element != Info(texture.format).component) {
    return "the format does not match the sampled type";
  }
  return exists ? nullptr : "there is no such texture";
}

// The TypeFlag bits that a type may not have there.
uint16_t BannedFlags(Space space) {
  constexpr uint16_t kNeverStored = kHasHandle | kUnnameable;
  constexpr uint16_t kNotConstructible = kNeverStored | kHasAtomic | kHasRuntimeArray | kHasOverrideArray;
  switch (space) {
    case Space::kHandle: return static_cast<uint16_t>(~kHasHandle);
    case Space::kWorkgroup: return kNeverStored | kHasRuntimeArray;
    case Space::kStorage: return kNeverStored | kHasBool | kHasOverrideArray;
    case Space::kUniform:
    case Space::kImmediate: return kNotConstructible | kHasBool;
    default: return kNotConstructible;
  }
}

std::string_view FlagText(uint16_t flags) {
  if ((flags & kHasHandle) != 0) return "a texture or sampler";
  if ((flags & kHasRuntimeArray) != 0) return "an array without a length";
  if ((flags & kHasOverrideArray) != 0) return "an array whose length is a specialization constant";
  if ((flags & kHasAtomic) != 0) return "an atomic";
  return (flags & kHasBool) != 0 ? "a bool" : "such data";
}

// The inputs, or the outputs, of one entry point.
class IoRules {
 public:
  IoRules(const Module& module, const EntryPoint& entry_point, Space space, Diagnostics& diagnostics)
      : module_(module),
        diagnostics_(diagnostics),
        variables_(space == Space::kInput ? entry_point.inputs : entry_point.outputs),
        stage_(entry_point.stage),
        space_(space),
        site_(SiteOf(stage_, space)) {}

  bool Verify() {
    for (uint32_t i = 0; i < variables_.size(); ++i) {
      const Inst& variable = module_[variables_[i]];
      if (variable.op != Op::Global || variable.space != space_) return Fail(i, {"is not a variable of that kind"});
      const Io& io = module_.GlobalOf(variables_[i]).io;
      if (!(io.builtin == Builtin::kNone ? VerifyLocation(i, io) : VerifyBuiltin(i, io.builtin))) return false;
    }
    return VerifyNoneOverlap();
  }

 private:
  // The words of one location that a variable takes.
  struct Words {
    uint64_t first;  // The location, the blend source and the component.
    uint32_t index;  // Of the variable.
    uint32_t count;
    auto operator<=>(const Words&) const = default;
  };

  std::string Subject(uint32_t index) const {
    return StrCat({"the ", StageName(stage_), " ", SpaceName(space_), " ",
                   QuotedName(module_, module_[variables_[index]].name), " "});
  }
  bool Fail(uint32_t index, Pieces message) const {
    diagnostics_.Invalid(module_[variables_[index]].source, {Subject(index), StrCat(message)});
    return false;
  }

  TypeId TypeInLocation(uint32_t index) const {
    const TypeId type = module_.TypeOf(variables_[index]);
    return module_.GlobalOf(variables_[index]).io.per_vertex ? module_.types[type].element : type;
  }

  bool VerifyBuiltin(uint32_t index, Builtin builtin) {
    const TypeId type = module_.TypeOf(variables_[index]);
    const uint64_t bit = uint64_t{1} << static_cast<uint32_t>(builtin);
    static_assert(kBuiltins.size() <= 64);
    if ((Info(builtin).in_vulkan & site_) == 0) {
      return Fail(index, {"is the built-in ", BuiltinName(builtin), ", which has no meaning there"});
    }
    if ((builtins_ & bit) != 0) return Fail(index, {"repeats the built-in ", BuiltinName(builtin)});
    builtins_ |= bit;
    return SuitsBuiltin(module_.types, type, builtin) ||
           Fail(index, {"is the built-in ", BuiltinName(builtin), ", which cannot be ", TypeText(module_, type)});
  }

  bool VerifyLocation(uint32_t index, const Io& io) {
    if (io.per_vertex && site_ != kFragmentIn) return Fail(index, {"cannot be per vertex"});
    const TypeId type = TypeInLocation(index);
    if (stage_ == Stage::kCompute) {
      return Fail(index, {"has a location, but a compute shader has no location ", SpaceName(space_), "s"});
    }
    if (io.location > INT32_MAX) return Fail(index, {"has a location that is out of range"});
    if (!IsScalarOrVector(type) || IsBool(type)) {
      return Fail(index, {"has a location, so it must hold numbers, not ", TypeText(module_, type)});
    }
    if (io.blend_source && (site_ != kFragmentOut || *io.blend_source > 1))
      return Fail(index, {"has a bad blend index"});
    const uint32_t count = Lanes(type) * (BitWidth(type) == 64 ? 2 : 1);
    if (io.component + std::min(count, 4U) > 4) return Fail(index, {"does not fit its location"});
    const uint32_t within = (io.blend_source.value_or(0) << 2) | io.component;
    taken_.push_back({PairKey(io.location, within), index, std::min(count, 4U)});
    if (count > 4) taken_.push_back({PairKey(io.location + 1, within), index, count - 4});
    return true;
  }

  // Variables that share a location hold one kind of number.
  bool VerifyNoneOverlap() {
    std::ranges::sort(taken_);
    for (size_t i = 1; i < taken_.size(); ++i) {
      const auto [earlier_lane, earlier, earlier_count] = taken_[i - 1];
      const auto [lane, index, count] = taken_[i];
      if (lane >> 2 != earlier_lane >> 2) continue;
      const Inst& other = module_[variables_[earlier]];
      const TypeId type = TypeInLocation(index);
      const TypeId other_type = TypeInLocation(earlier);
      const bool is_alike = ScalarOf(type) == ScalarOf(other_type) || (IsInteger(type) && IsInteger(other_type));
      if (is_alike && lane >= earlier_lane + earlier_count) continue;
      return Fail(index, {"shares location ", lane >> 32, " with ", QuotedName(module_, other.name)});
    }
    return true;
  }

  const Module& module_;
  Diagnostics& diagnostics_;
  const PoolVector<ValueId>& variables_;
  Stage stage_;
  Space space_;
  Sites site_;
  uint64_t builtins_ = 0;
  absl::InlinedVector<Words, 16> taken_;
};

bool VerifyWorkgroupSize(const Module& module, const EntryPoint& entry_point, Diagnostics& diagnostics) {
  uint64_t invocations = 1;
  for (const ValueId size : entry_point.workgroup_size) {
    const Inst& inst = module[size];
    if (inst.op == Op::Constant) invocations *= inst.imm <= INT32_MAX ? inst.imm : 0;
    const bool is_integer = (inst.op == Op::Constant || inst.op == Op::Override) && IsInteger(inst.type);
    if (is_integer && invocations != 0 && invocations <= UINT32_MAX) continue;
    diagnostics.Invalid(module.functions[entry_point.function].source,
                        {"the workgroup size of ", QuotedName(module, entry_point.name),
                         " must be three positive integers whose product fits 32 bits"});
    return false;
  }
  return true;
}

}  // namespace

TypeRules::TypeRules(const Module& module, Diagnostics& diagnostics)
    : module_(module), diagnostics_(diagnostics), facts_(module.pool, module.types.size()) {
  facts_[TypeId{}].fault = "a type is missing";
  for (TypeId id{Types::ExchangeResult(kU32).index + 1}; id.index < facts_.size(); ++id.index) {
    const Type& type = module.types[id];
    Facts& facts = facts_[id];
    if (type.kind == TypeKind::kTexture) {
      facts.fault = TextureFault(type);
      continue;
    }
    if (type.kind == TypeKind::kAtomic) continue;
    facts = type.kind == TypeKind::kArray ? ArrayFacts(type) : StructFacts(id);
    if ((type.flags & kHasHandle) != 0) facts.fault = "it holds a texture or sampler";
    if (type.size > kMaxTypeSize) facts.fault = "it takes 2 GiB or more";
    if (facts.depth > kMaxTypeDepth - 2) facts.fault = "it is nested too deeply";
  }
}

void TypeRules::AddPart(Facts& whole, TypeId part) const {
  const Facts& facts = facts_[part];
  if (facts.fault != nullptr) whole.fault = facts.fault;
  whole.depth = std::max(whole.depth, static_cast<uint16_t>(std::min<uint32_t>(facts.depth + 1, kMaxTypeDepth)));
  whole.breaks_uniform_layout |= facts.breaks_uniform_layout;
}

TypeRules::Facts TypeRules::ArrayFacts(const Type& array) const {
  Facts facts;
  AddPart(facts, array.element);
  if ((module_.types[array.element].flags & kHasRuntimeArray) != 0) facts.fault = "its elements have no fixed size";
  if (array.length && (module_[array.length].op != Op::Override || !IsInteger(module_.TypeOf(array.length)))) {
    facts.fault = "its length is not an integer";
  }
  facts.breaks_uniform_layout |= !Allows(Packing::kInRows, module_.types.Stride(array.element));
  return facts;
}

TypeRules::Facts TypeRules::StructFacts(TypeId type) const {
  Facts facts;
  const std::span<const Member> members = module_.types.Members(type);
  const bool is_kept = KeepsMemory(module_);
  uint64_t end = 0;
  uint64_t uniform_end = 0;
  for (const Member& member : members) {
    const Type& part = module_.types[member.type];
    AddPart(facts, member.type);
    if (!member.type) return facts;
    if ((part.flags & kHasOverrideArray) != 0 && !is_kept) {
      facts.fault = "a specialization constant sizes one of its members";
    }
    const bool is_last_array = part.kind == TypeKind::kArray && &member == &members.back();
    if ((part.flags & kHasRuntimeArray) != 0 && !is_last_array) {
      facts.fault = "only the last member of a buffer can be an array without a length";
    }
    if (member.offset < end || member.offset != RoundUp(member.offset, part.align)) {
      facts.fault = "its members overlap or are misaligned";
    }
    const bool is_aggregate = part.kind == TypeKind::kArray || part.kind == TypeKind::kStruct;
    facts.breaks_uniform_layout |=
        member.offset < uniform_end || (is_aggregate && !Allows(Packing::kInRows, member.offset));
    end = uint64_t{member.offset} + part.size;
    uniform_end = part.kind == TypeKind::kStruct ? PackedSize(Packing::kInRows, end) : end;
  }
  if (members.empty() || (members[0].offset != 0 && !is_kept)) facts.fault = "it has no member at offset 0";
  if (members.size() > kMaxMembers) facts.fault = "it has more than 16383 members";
  return facts;
}

bool TypeRules::VerifyAny(TypeId type, Space space, uint32_t source) const {
  const Facts& facts = facts_[type];
  const uint16_t flags = module_.types[type].flags;
  const uint16_t banned = flags & BannedFlags(space) & ~(KeepsMemory(module_) ? kHasOverrideArray : 0);
  if (type && facts.fault != nullptr) {
    diagnostics_.Unsupported(source, {"the output cannot have the type ", TypeText(module_, type), ": ", facts.fault});
  } else if (!type || (space == Space::kHandle && flags != kHasHandle)) {
    diagnostics_.Invalid(source, {"a variable or value has no usable type"});
  } else if (banned != 0) {
    diagnostics_.Invalid(source, {"a ", SpaceName(space), space == Space::kValue ? "" : " variable", " of type ",
                                  TypeText(module_, type), " cannot hold ", FlagText(banned)});
  } else if (space == Space::kUniform && facts.breaks_uniform_layout && PackingOf(module_, space) == Packing::kInRows) {
    diagnostics_.Unsupported(source, {"the layout of ", TypeText(module_, type), " does not suit a uniform buffer"});
  } else {
    return true;
  }
  return false;
}

bool VerifyEntryPointNames(const Module& module, Diagnostics& diagnostics) {
  if (module.entry_points.size() < 2) return true;
  StringMap stages;
  for (const EntryPoint& entry_point : module.entry_points) {
    uint32_t& seen = stages[std::string(module.Text(entry_point.name))];
    const uint32_t stage = 1U << static_cast<uint32_t>(entry_point.stage);
    if ((std::exchange(seen, seen | stage) & stage) == 0) continue;
    diagnostics.Invalid(
        module.functions[entry_point.function].source,
        {"two ", StageName(entry_point.stage), " entry points are called ", QuotedName(module, entry_point.name)});
    return false;
  }
  return true;
}

bool VerifyEntryPointInterface(const Module& module, const EntryPoint& entry_point, Diagnostics& diagnostics) {
  return IoRules(module, entry_point, Space::kInput, diagnostics).Verify() &&
         IoRules(module, entry_point, Space::kOutput, diagnostics).Verify() &&
         (entry_point.stage != Stage::kCompute || VerifyWorkgroupSize(module, entry_point, diagnostics));
}

}  // namespace tincture::ir
