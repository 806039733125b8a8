// Makes types and works out their size and alignment.
#include "ir/types.h"

#include <algorithm>

#include "base/round_up.h"

namespace tincture::ir {
namespace {

constexpr uint32_t kFixedTypeCount = Types::ExchangeResult(kU32).index + 1;
constexpr uint32_t kOverrideArrayKey = 1U << 30;
constexpr uint32_t kTextureKey = 1U << 31;

constexpr uint32_t Saturate(uint64_t size) { return static_cast<uint32_t>(std::min<uint64_t>(size, 0xFFFFFFF0)); }

constexpr Type Simple(TypeKind kind, uint16_t flags, TypeId element, uint32_t count, uint32_t size, uint32_t align) {
  Type type;
  type.kind = kind;
  type.flags = flags;
  type.element = element;
  type.count = count;
  type.size = size;
  type.align = align;
  return type;
}

constexpr uint16_t FlagsOf(TypeId scalar) {
  if (IsNarrowInteger(scalar)) return kHasNarrowInteger;
  if (IsInteger64(scalar)) return kHasInteger64;
  if (scalar == kF64) return kHasF64;
  if (scalar == kF16) return kHasF16;
  return scalar == kBool ? kHasBool : 0;
}

constexpr std::array<Type, kFixedTypeCount> kFixedTypes = [] {
  std::array<Type, kFixedTypeCount> types{};
  for (const ScalarInfo& info : std::span(kScalars).subspan(1)) {
    const TypeId scalar = info.type;
    const uint32_t bytes = info.bits / 8;
    const uint16_t flags = FlagsOf(scalar);
    types[scalar.index] = Simple(TypeKind::kScalar, flags, {}, 0, bytes, bytes);
    for (uint32_t lanes = 2; lanes <= 4; ++lanes) {
      const TypeId vector = VectorOf(scalar, lanes);
      const uint32_t align = bytes == 8 ? bytes : bytes * (lanes == 2 ? 2 : 4);
      types[vector.index] = Simple(TypeKind::kVector, flags, scalar, lanes, bytes * lanes, align);
      for (uint32_t columns = 2; columns <= 4 && IsFloat(scalar); ++columns) {
        types[MatrixOf(vector, columns).index] =
            Simple(TypeKind::kMatrix, flags, vector, columns, RoundUp(bytes * lanes, align) * columns, align);
      }
    }
  }
  for (const TypeId scalar : {kI32, kU32}) {
    types[AtomicOf(scalar).index] = Simple(TypeKind::kAtomic, kHasAtomic, scalar, 0, 4, 4);
    Type& result = types[Types::ExchangeResult(scalar).index];
    result = Simple(TypeKind::kStruct, kUnnameable | kHasBool, {}, 2, 8, 4);
    result.first_member = scalar == kI32 ? 0 : 2;
  }
  types[kPlainSampler.index] = types[kComparisonSampler.index] = Simple(TypeKind::kSampler, kHasHandle, {}, 0, 0, 0);
  return types;
}();

}  // namespace

Types::Types(Pool* pool) : table_(pool, kFixedTypes, kFixedTypes.size() + 32), members_(pool), interned_(pool) {
  for (const TypeId scalar : {kI32, kU32}) {
    members_.push_back({{}, scalar, 0});
    members_.push_back({{}, kBool, 4});
  }
}

TypeId Types::Array(TypeId element, uint32_t count) { return AddArray(element, count, {}); }

TypeId Types::OverrideArray(TypeId element, ValueId length) { return AddArray(element, 0, length); }

void Types::SetLength(TypeId array, ValueId length) {
  table_[array].length = length;
  interned_[PairKey(table_[array].element.index | kOverrideArrayKey, length.index)] = array.index;
}

TypeId Types::AtomicPair() {
  uint32_t& known = interned_[PairKey(kTextureKey | kOverrideArrayKey, 0)];
  if (known == 0) known = table_.Add(Simple(TypeKind::kAtomic, kHasAtomic, VectorOf(kU32, 2), 0, 8, 8)).index;
  return TypeId{known};
}

TypeId Types::AddArray(TypeId element, uint32_t count, ValueId length) {
  if (!element) return {};
  uint32_t& known =
      interned_[length ? PairKey(element.index | kOverrideArrayKey, length.index) : PairKey(element.index, count)];
  if (known == 0) {
    uint16_t flags = table_[element].flags;
    if (count == 0) flags |= length ? kHasOverrideArray : kHasRuntimeArray;
    const uint32_t size = Saturate(uint64_t{Stride(element)} * std::max(count, 1U));
    Type type = Simple(TypeKind::kArray, flags, element, count, size, table_[element].align);
    type.length = length;
    known = table_.Add(type).index;
  }
  return TypeId{known};
}

TypeId Types::TextureOf(const Texture& texture, TypeId scalar) {
  const uint32_t key = static_cast<uint32_t>(texture.dim) | (texture.arrayed ? 1U << 16 : 0) |
                       (texture.formatless ? 1U << 17 : 0) | (texture.combined ? 1U << 18 : 0) |
                       (texture.multisampled ? 8U : 0) | (texture.depth ? 16U : 0) |
                       (static_cast<uint32_t>(texture.access) << 5) | (static_cast<uint32_t>(texture.format) << 8);
  uint32_t& known = interned_[PairKey(scalar.index | kTextureKey, key)];
  if (known == 0) {
    Type type = Simple(TypeKind::kTexture, kHasHandle, scalar, 0, 0, 0);
    type.texture = texture;
    known = table_.Add(type).index;
  }
  return TypeId{known};
}

TypeId Types::Struct(NameId name, std::span<const Member> members) { return AddStruct(name, members, false, 0); }

TypeId Types::LaidOutStruct(NameId name, std::span<const Member> members, uint32_t min_size) {
  return AddStruct(name, members, true, min_size);
}

TypeId Types::AddStruct(NameId name, std::span<const Member> members, bool keep_offsets, uint32_t min_size) {
  Type type = Simple(TypeKind::kStruct, 0, {}, static_cast<uint32_t>(members.size()), 0, 1);
  type.name = name;
  type.first_member = static_cast<uint32_t>(members_.size());
  uint64_t end = 0;
  for (Member member : members) {
    const Type& part = table_[member.type];
    if (!keep_offsets) member.offset = Saturate(RoundUp<uint64_t>(end, part.align));
    end = uint64_t{member.offset} + part.size;
    type.align = std::max(type.align, part.align);
    type.flags |= part.flags;
    members_.push_back(member);
  }
  type.size = Saturate(RoundUp<uint64_t>(std::max<uint64_t>(end, min_size), type.align));
  return table_.Add(type);
}

}  // namespace tincture::ir
