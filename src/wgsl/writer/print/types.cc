// Prints types. A struct gets its names when it is first mentioned, and only those that have names are declared.
#include <array>

#include "base/round_up.h"
#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {
namespace {

// naga's bound.
constexpr uint32_t kMaxTypeBytes = 1U << 30;

// By TypeId, each with a space after it. A type that WGSL lacks is a dash.
constexpr std::string_view kFixedNameList =
    " bool vec2<bool> vec3<bool> vec4<bool> - - - - - - - - - - - - - - - - i32 vec2i vec3i vec4i "
    "u32 vec2u vec3u vec4u - - - - - - - - f16 vec2h vec3h vec4h f32 vec2f vec3f vec4f - - - - "
    "mat2x2h mat2x3h mat2x4h mat3x2h mat3x3h mat3x4h mat4x2h mat4x3h mat4x4h "
    "mat2x2f mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f - - - - - - - - - "
    "atomic<i32> atomic<u32> sampler sampler_comparison ";

constexpr auto kFixedNames = [] {
  std::array<Word, ir::kComparisonSampler.index + 1> names;
  std::string_view rest = kFixedNameList;
  for (Word& name : names) {
    name = Word(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(name.size() + 1);
  }
  return names;
}();

}  // namespace

// SPIR-V makes compilers wrap a buffer's contents in a struct, and Slang wraps arrays and matrices too. Such a struct
// is left out where it adds neither padding nor a name that the author chose.
void Printer::FindWrappers() {
  const auto only_member = [&](TypeId type) -> const ir::Member* {
    const auto members = module_.types.Members(type);
    return members.size() == 1 && module_.types[members[0].type].size == module_.types[type].size ? members.data()
                                                                                                  : nullptr;
  };
  for (TypeId type{kFixedNames.size()}; type.index < types_.size(); ++type.index) {
    const ir::Member* member = only_member(type);
    if (member == nullptr) continue;
    const std::string_view name = module_.Text(module_.types[type].name);
    types_[type].is_wrapper = (!member->name && !IsScalarOrVector(member->type)) || name.starts_with("_Array_") ||
                              name.starts_with("_MatrixStorage_");
  }
  for (const ir::Global& global : module_.globals) {
    const Inst& inst = module_[global.value];
    const ir::Member* member = only_member(inst.type);
    if (member == nullptr || inst.space < Space::kUniform) continue;
    const std::string_view name = module_.Text(member->name);
    types_[inst.type].is_wrapper |=
        IsAnonymous(global.value) || name.empty() || name.starts_with("__") || name == Wish(global.value);
  }
}

void Printer::Type(TypeId type) {
  if (type.index >= kFixedNames.size()) return MadeType(type);
  if ((module_.types[type].flags & ir::kHasF16) != 0) extensions_ |= kF16;
  out_ << kFixedNames[type.index];
}

void Printer::MadeType(TypeId type) {
  if (types_[type].is_wrapper) return Type(module_.types.Part(type, 0));
  const ir::Type& info = module_.types[type];
  if (info.size > kMaxTypeBytes && !diagnostics_.failed()) {
    diagnostics_.Unsupported(0, {"a type takes more than 1 GiB, which WGSL compilers do not accept"});
  }
  if (info.kind == ir::TypeKind::kStruct) return Put(StructNames(type).name);
  if (info.kind == ir::TypeKind::kTexture) return TextureType(info);
  if (info.kind == ir::TypeKind::kAtomic) {
    extensions_ |= kAtomicPairs;
    out_ << "atomic<vec2u>";
    return;
  }
  out_ << "array<";
  Type(info.element);
  if (info.count != 0) out_ << ", " << info.count;
  if (info.length) {
    out_ << ", ";
    Put(plan_[info.length].name);
  }
  out_ << '>';
}

void Printer::TextureType(const ir::Type& type) {
  constexpr std::array<std::string_view, 4> kDims = {"1d", "2d", "3d", "cube"};
  constexpr std::array<std::string_view, 3> kAccesses = {"read", "write", "read_write"};
  const ir::Texture& texture = type.texture;
  out_ << "texture_";
  if (texture.is_storage()) out_ << "storage_";
  if (texture.depth) out_ << "depth_";
  if (texture.multisampled) out_ << "multisampled_";
  out_ << kDims[static_cast<size_t>(texture.dim)];
  if (texture.arrayed) out_ << "_array";
  if (texture.is_storage()) {
    out_ << '<' << Info(texture.format).name << ", " << kAccesses[static_cast<size_t>(texture.access)] << '>';
  } else if (!texture.depth) {
    out_ << '<' << kFixedNames[type.element.index] << '>';
  }
}

const Printer::TypeNames& Printer::StructNames(TypeId type, std::string_view role) {
  TypeNames& names = types_[type];
  if (names.name) return names;
  names.name = names_.Claim(module_.Text(module_.types[type].name), role, Scope::kModule);
  names.first_member = static_cast<uint32_t>(members_.size());
  names_.BeginStruct();
  for (const ir::Member& member : module_.types.Members(type)) {
    const auto index = static_cast<uint32_t>(members_.size() - names.first_member);
    const Name name = names_.ClaimIfWished(module_.Text(member.name), Scope::kMember);
    members_.push_back(name ? name : ClaimWithNumber("m", index, Scope::kMember));
  }
  for (const ir::Member& member : module_.types.Members(type)) NameStructsIn(member.type);
  return names;
}

void Printer::NameStructsIn(TypeId type, std::string_view role) {
  for (; types_[type].is_wrapper || module_.types[type].kind == ir::TypeKind::kArray;
       type = module_.types.Part(type, 0)) {
    if (!types_[type].is_wrapper) role = "Element";
  }
  if (module_.types[type].kind == ir::TypeKind::kStruct) StructNames(type, role);
}

Name Printer::MemberName(TypeId type, uint32_t index) {
  const uint32_t first = types_[type].name ? types_[type].first_member : StructNames(type).first_member;
  return members_[first + index];
}

void Printer::DeclareStruct(TypeId type) {
  const auto members = module_.types.Members(type);
  out_ << "struct ";
  Put(types_[type].name);
  out_ << " {\n";
  for (uint32_t i = 0; i < members.size(); ++i) {
    // A member is padded where what follows it does not start as early as it could.
    const bool is_last = i + 1 == members.size();
    const uint32_t next = is_last ? module_.types[type].size : members[i + 1].offset;
    const uint32_t align = module_.types[is_last ? type : members[i + 1].type].align;
    const ir::Type& info = module_.types[members[i].type];
    out_ << "  ";
    if (RoundUp(members[i].offset + info.size, align) < next && (info.flags & ir::kHasRuntimeArray) == 0) {
      out_ << "@size(" << next - members[i].offset << ") ";
    }
    Put(MemberName(type, i));
    out_ << ": ";
    Type(members[i].type);
    out_ << ",\n";
  }
  out_ << "}\n\n";
}

}  // namespace tincture::wgsl
