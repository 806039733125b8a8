// The IR's types: Vulkan's numbers, images and composites, and WGSL's atomics. A composite has one layout, by WGSL's
// rules. Two types are equal when their ids are; structs are nominal.
// There are no pointer types: an instruction that gives a pointer has the pointee's type and an address space.
// Every query is total. Asked of a type that it does not suit, it gives "none" or zero.
#ifndef TINCTURE_IR_TYPES_H_
#define TINCTURE_IR_TYPES_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "base/id.h"
#include "base/round_up.h"

namespace tincture::ir {

using TypeId = Id<struct TypeTag>;    // "None" is also the type of an instruction that gives nothing.
using ValueId = Id<struct ValueTag>;  // Names both an instruction and its result.
using NameId = Id<struct NameTag>;    // See Module::Text.

// Scalars, vectors, matrices, atomics and samplers have fixed ids, so most type questions are arithmetic.
// A scalar is followed by its vectors of 2, 3 and 4 lanes.
inline constexpr TypeId kBool{1}, kI8{5}, kU8{9}, kI16{13}, kU16{17}, kI32{21}, kU32{25}, kI64{29}, kU64{33};
inline constexpr TypeId kF16{37}, kF32{41}, kF64{45};
inline constexpr uint32_t kFirstMatrix = 49;
inline constexpr TypeId kAtomicI32{76}, kAtomicU32{77}, kPlainSampler{78}, kComparisonSampler{79};

struct ScalarInfo {
  TypeId type;
  std::string_view name;
  uint32_t bits = 0;  // A bool takes the room of 32.
};
inline constexpr auto kScalars = std::to_array<ScalarInfo>({{},
                                                            {kBool, "bool", 32},
                                                            {kI8, "i8", 8},
                                                            {kU8, "u8", 8},
                                                            {kI16, "i16", 16},
                                                            {kU16, "u16", 16},
                                                            {kI32, "i32", 32},
                                                            {kU32, "u32", 32},
                                                            {kI64, "i64", 64},
                                                            {kU64, "u64", 64},
                                                            {kF16, "f16", 16},
                                                            {kF32, "f32", 32},
                                                            {kF64, "f64", 64}});

constexpr bool IsScalarOrVector(TypeId type) { return type.index - 1 < kFirstMatrix - 1; }
// 1 for a scalar.
constexpr uint32_t Lanes(TypeId type) { return IsScalarOrVector(type) ? ((type.index - 1) % 4) + 1 : 0; }
constexpr bool IsScalar(TypeId type) { return Lanes(type) == 1; }
constexpr bool IsVector(TypeId type) { return Lanes(type) > 1; }
constexpr bool IsMatrix(TypeId type) { return type.index >= kFirstMatrix && type.index < kAtomicI32.index; }
// These three look at the component of a scalar, vector or matrix.
constexpr TypeId ScalarOf(TypeId type) {
  if (IsMatrix(type)) return TypeId{kF16.index + (4 * ((type.index - kFirstMatrix) / 9))};
  return IsScalarOrVector(type) ? TypeId{type.index - Lanes(type) + 1} : TypeId{};
}
constexpr uint32_t BitWidth(TypeId type) { return kScalars[(ScalarOf(type).index + 3) / 4].bits; }
constexpr std::string_view ScalarName(TypeId type) { return kScalars[(ScalarOf(type).index + 3) / 4].name; }
// The scalar itself for one lane.
constexpr TypeId VectorOf(TypeId scalar, uint32_t lanes) {
  return IsScalar(scalar) && lanes - 1 < 4 ? TypeId{scalar.index + lanes - 1} : TypeId{};
}
constexpr TypeId WithScalar(TypeId type, TypeId scalar) { return VectorOf(scalar, Lanes(type)); }
// These look at the component of a scalar or vector.
constexpr bool IsBool(TypeId type) { return type.index - kBool.index < 4; }
constexpr bool IsInteger(TypeId type) { return type.index - kI8.index < 32; }
constexpr bool IsSignedInteger(TypeId type) { return IsInteger(type) && ((type.index - kI8.index) & 4) == 0; }
constexpr bool IsNarrowInteger(TypeId type) { return type.index - kI8.index < 16; }
constexpr bool IsInteger32(TypeId type) { return type.index - kI32.index < 8; }
constexpr bool IsInteger64(TypeId type) { return type.index - kI64.index < 8; }
constexpr bool IsFloat(TypeId type) { return type.index - kF16.index < 12; }
constexpr TypeId IntegerOf(bool is_signed, uint32_t bits) {
  if (bits < 8 || bits > 64 || !std::has_single_bit(bits)) return {};
  return TypeId{(is_signed ? kI8 : kU8).index + (8 * static_cast<uint32_t>(std::countr_zero(bits / 8)))};
}
// An integer scalar or vector of the same width and lanes.
constexpr TypeId WithSign(TypeId type, bool is_signed) {
  return IsInteger(type) ? TypeId{kI8.index + ((type.index - kI8.index) & ~4U) + (is_signed ? 0 : 4)} : TypeId{};
}
// The bits of an integer, extended to 64 as its type says.
constexpr uint64_t Extend(uint64_t bits, TypeId type) {
  const uint64_t sign = IsSignedInteger(type) ? uint64_t{1} << (BitWidth(type) - 1) : 0;
  return (bits ^ sign) - sign;
}
constexpr TypeId MatrixOf(TypeId column, uint32_t columns) {
  if (!IsFloat(column) || !IsVector(column) || columns < 2 || columns > 4) return {};
  return TypeId{kFirstMatrix + (9 * ((column.index - kF16.index) / 4)) + ((columns - 2) * 3) + Lanes(column) - 2};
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
enum class Dim : uint8_t { k1d, k2d, k3d, kCube, kBuffer, kSubpass };

// Any image that Vulkan has.
struct Texture {
  Dim dim = Dim::k2d;
  bool arrayed = false;
  bool multisampled = false;
  bool depth = false;                      // Until it is inferred from use, only what the input claims.
  TexelFormat format = TexelFormat::none;  // Given for storage textures, and only for them.
  Access access = Access::kRead;
  bool formatless = false;  // A storage image that declares no format.
  bool combined = false;    // It comes with a sampler.

  constexpr bool is_storage() const { return format != TexelFormat::none || formatless; }
};

enum class TypeKind : uint8_t { kNone, kScalar, kVector, kMatrix, kAtomic, kSampler, kTexture, kArray, kStruct };

// What a type is or holds, at any depth.
enum TypeFlag : uint16_t {
  kHasBool = 1,
  kHasF16 = 2,
  kHasAtomic = 4,
  kHasRuntimeArray = 8,
  kHasOverrideArray = 16,
  kHasHandle = 32,
  kUnnameable = 64,  // The result of a builtin.
  kHasNarrowInteger = 128,
  kHasInteger64 = 256,
  kHasF64 = 512,
};
// The flags that say only which scalars there are, and forbid nothing but a bool in a buffer.
inline constexpr uint16_t kScalarFlags = kHasBool | kHasF16 | kHasNarrowInteger | kHasInteger64 | kHasF64;

struct Member {
  NameId name;
  TypeId type;
  uint32_t offset = 0;
};

// A vector or matrix of 64-bit numbers is laid out as an array of them: aligned to 8, with no padding. That is what
// it is lowered to, so lowering moves nothing.
struct Type {
  TypeKind kind = TypeKind::kNone;
  Texture texture;
  uint16_t flags = 0;
  TypeId element;      // A vector's scalar, a matrix's column, an array's element, an atomic's or texture's scalar.
  uint32_t count = 0;  // Lanes, columns, elements or members. Zero for an array that is sized late.
  uint32_t size = 0;   // In bytes by WGSL's rules, saturating. A late-sized array counts one element.
  uint32_t align = 0;
  uint32_t first_member = 0;
  ValueId length;  // The Override that sizes an array.
  NameId name;     // Of a struct.
};

class Types {
 public:
  explicit Types(Pool* pool = nullptr);

  const Type& operator[](TypeId type) const { return table_[type]; }
  // A type's parts have lower ids than it has.
  uint32_t size() const { return table_.size(); }

  // A count of zero makes a runtime-sized array. The stride is always WGSL's own: see Stride.
  TypeId Array(TypeId element, uint32_t count);
  TypeId OverrideArray(TypeId element, ValueId length);
  // Gives such an array another override for its length, in every value that has the type.
  void SetLength(TypeId array, ValueId length);
  // atomic<vec2<u32>>, which holds 64 bits.
  TypeId AtomicPair();
  TypeId TextureOf(const Texture& texture, TypeId scalar);
  // Ignores the members' offsets and gives them WGSL's.
  TypeId Struct(NameId name, std::span<const Member> members);
  // Offsets ascend from zero, suit each member's alignment and do not overlap. The struct is padded to `min_size`.
  TypeId LaidOutStruct(NameId name, std::span<const Member> members, uint32_t min_size);
  // What atomicCompareExchangeWeak gives: members 0, `old_value`, and 1, `exchanged`. They have no NameId.
  static constexpr TypeId ExchangeResult(TypeId scalar) { return TypeId{scalar == kI32 ? 80U : 81U}; }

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
  bool IsConstructible(TypeId type) const { return type && (table_[type].flags & ~kScalarFlags) == 0; }

 private:
  TypeId AddArray(TypeId element, uint32_t count, ValueId length);
  TypeId AddStruct(NameId name, std::span<const Member> members, bool keep_offsets, uint32_t min_size);

  Table<TypeId, Type> table_;
  TableStorage<Member> members_;
  NumberMap interned_;
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_TYPES_H_
