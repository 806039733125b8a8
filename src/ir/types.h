// The IR's types, which are WGSL's. Two types are equal when their ids are; structs are nominal. There are no
// pointer types: an instruction that gives a pointer has the pointee's type and an address space.
// Every query is total. Asked of a type that it does not suit, it gives "none" or zero.
#ifndef TINCTURE_IR_TYPES_H_
#define TINCTURE_IR_TYPES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "base/id.h"

namespace tincture::ir {

using TypeId = Id<struct TypeTag>;    // "None" is also the type of an instruction that gives nothing.
using ValueId = Id<struct ValueTag>;  // Names both an instruction and its result.
using NameId = Id<struct NameTag>;    // See Module::Text.

// Scalars, vectors, matrices, atomics and samplers have fixed ids, so most type questions are arithmetic.
// A scalar is followed by its vectors of 2, 3 and 4 lanes.
inline constexpr TypeId kBool{1}, kI32{5}, kU32{9}, kF32{13}, kF16{17};
inline constexpr uint32_t kFirstMatrix = 21;
inline constexpr TypeId kAtomicI32{39}, kAtomicU32{40}, kPlainSampler{41}, kComparisonSampler{42};

constexpr bool IsScalarOrVector(TypeId type) { return type.index - 1 < kFirstMatrix - 1; }
// 1 for a scalar.
constexpr uint32_t Lanes(TypeId type) { return IsScalarOrVector(type) ? ((type.index - 1) % 4) + 1 : 0; }
constexpr bool IsScalar(TypeId type) { return Lanes(type) == 1; }
// A bit for each id, so that there is no branch.
constexpr bool IsVector(TypeId type) { return ((0b1110'1110'1110'1110'1110'0U >> std::min(type.index, 31U)) & 1) != 0; }
constexpr bool IsMatrix(TypeId type) { return type.index >= kFirstMatrix && type.index < kAtomicI32.index; }
// The component of a scalar, vector or matrix.
constexpr TypeId ScalarOf(TypeId type) {
  if (IsMatrix(type)) return type.index < kFirstMatrix + 9 ? kF32 : kF16;
  return IsScalarOrVector(type) ? TypeId{type.index - Lanes(type) + 1} : TypeId{};
}
// The scalar itself for one lane.
constexpr TypeId VectorOf(TypeId scalar, uint32_t lanes) {
  return IsScalar(scalar) && lanes - 1 < 4 ? TypeId{scalar.index + lanes - 1} : TypeId{};
}
constexpr TypeId WithScalar(TypeId type, TypeId scalar) { return VectorOf(scalar, Lanes(type)); }
// These four look at the component of a scalar or vector.
constexpr bool IsBool(TypeId type) { return type.index - kBool.index < 4; }
constexpr bool IsInteger(TypeId type) { return type.index - kI32.index < 8; }
constexpr bool IsSignedInteger(TypeId type) { return type.index - kI32.index < 4; }
constexpr bool IsFloat(TypeId type) { return type.index - kF32.index < 8; }
constexpr TypeId MatrixOf(TypeId column, uint32_t columns) {
  if (!IsFloat(column) || !IsVector(column) || columns < 2 || columns > 4) return {};
  return TypeId{kFirstMatrix + (ScalarOf(column) == kF16 ? 9 : 0) + ((columns - 2) * 3) + Lanes(column) - 2};
}
constexpr TypeId AtomicOf(TypeId scalar) { return scalar == kI32 ? kAtomicI32 : kAtomicU32; }

enum class TexelFormat : uint8_t {
  none,
#define TEXEL_FORMAT(name, ...) name,
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
};

struct TexelFormatInfo {
  std::string_view name;
  TypeId component;
  uint8_t channels = 0;
  uint8_t bytes = 0;
  bool tier1 = false;
};
inline constexpr std::array kTexelFormats = {
    TexelFormatInfo{},
#define TEXEL_FORMAT(name, spirv, component, channels, bytes, tier1) \
  TexelFormatInfo{#name, component, channels, bytes, tier1},
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
};
constexpr const TexelFormatInfo& Info(TexelFormat format) { return kTexelFormats[static_cast<size_t>(format)]; }

enum class Access : uint8_t { kRead, kWrite, kReadWrite };
enum class Dim : uint8_t { k1d, k2d, k3d, kCube };

struct Texture {
  Dim dim = Dim::k2d;
  bool arrayed = false;
  bool multisampled = false;
  bool depth = false;
  TexelFormat format = TexelFormat::none;  // Given for storage textures, and only for them.
  Access access = Access::kRead;

  bool is_storage() const { return format != TexelFormat::none; }
};

enum class TypeKind : uint8_t { kNone, kScalar, kVector, kMatrix, kAtomic, kSampler, kTexture, kArray, kStruct };

// What a type is or holds, at any depth.
enum TypeFlag : uint8_t {
  kHasBool = 1,
  kHasF16 = 2,
  kHasAtomic = 4,
  kHasRuntimeArray = 8,
  kHasOverrideArray = 16,
  kHasHandle = 32,
  kUnnameable = 64,  // The result of a builtin.
};

struct Member {
  NameId name;
  TypeId type;
  uint32_t offset = 0;
};

struct Type {
  TypeKind kind = TypeKind::kNone;
  uint8_t flags = 0;
  Texture texture;
  TypeId element;      // A vector's scalar, a matrix's column, an array's element, an atomic's or texture's scalar.
  uint32_t count = 0;  // Lanes, columns, elements or members. Zero for an array that is sized late.
  uint32_t size = 0;   // In bytes by WGSL's rules, saturating. A late-sized array counts one element.
  uint32_t align = 0;
  uint32_t first_member = 0;
  ValueId length;  // The Override that sizes a workgroup array.
  NameId name;     // Of a struct.
};

class Types {
 public:
  Types();

  const Type& operator[](TypeId type) const { return table_[type]; }
  // A type's parts have lower ids than it has.
  uint32_t size() const { return table_.size(); }

  // A count of zero makes a runtime-sized array. The stride is always WGSL's own: see Stride.
  TypeId Array(TypeId element, uint32_t count);
  TypeId OverrideArray(TypeId element, ValueId length);
  TypeId TextureOf(const Texture& texture, TypeId scalar);
  // Ignores the members' offsets and gives them WGSL's.
  TypeId Struct(NameId name, std::span<const Member> members);
  // Offsets ascend from zero, suit each member's alignment and do not overlap. The struct is padded to `min_size`.
  TypeId LaidOutStruct(NameId name, std::span<const Member> members, uint32_t min_size);
  // What atomicCompareExchangeWeak gives: members 0, `old_value`, and 1, `exchanged`. They have no NameId.
  static constexpr TypeId ExchangeResult(TypeId scalar) { return TypeId{scalar == kI32 ? 43U : 44U}; }

  // Lasts until the next struct is made.
  std::span<const Member> Members(TypeId type) const {
    const Type& info = table_[type];
    return {members_.data() + info.first_member, info.kind == TypeKind::kStruct ? info.count : 0};
  }
  // The type of a composite's lane, column, element or member.
  TypeId Part(TypeId type, uint32_t index) const {
    const Type& info = table_[type];
    if (info.kind == TypeKind::kStruct) return index < info.count ? members_[info.first_member + index].type : TypeId{};
    return IsIndexable(type) ? info.element : TypeId{};
  }
  bool IsIndexable(TypeId type) const {
    const TypeKind kind = table_[type].kind;
    return kind == TypeKind::kVector || kind == TypeKind::kMatrix || kind == TypeKind::kArray;
  }
  // The distance between elements of this type in an array, or columns in a matrix.
  uint32_t Stride(TypeId element) const { return RoundUp(table_[element].size, table_[element].align); }
  // Whether it can be loaded, stored, built, passed and returned.
  bool IsConstructible(TypeId type) const { return type && (table_[type].flags & ~(kHasBool | kHasF16)) == 0; }

 private:
  TypeId AddArray(TypeId element, uint32_t count, ValueId length);
  TypeId AddStruct(NameId name, std::span<const Member> members, bool keep_offsets, uint32_t min_size);

  Table<TypeId, Type> table_;
  std::vector<Member> members_;
  NumberMap interned_;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_TYPES_H_
