// Implements spirv/reader/images/texel_buffers.h. Channels of 32 bits are held as they are. Any other format is held as
// packed words: a vec2<u32> for 8 bytes, else a u32, which texels of one or two bytes share.
#include "spirv/reader/images/texel_buffers.h"

#include <array>
#include <string>

#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {
namespace {

using ir::Builder;
using ir::kF32;
using ir::kU32;
using ir::TexelFormat;
using ir::VectorOf;

enum class Encoding : uint8_t { kUnorm, kSnorm, kFloat, kInteger };

struct Packing {
  explicit Packing(TexelFormat texel_format) : format(texel_format), info(Info(texel_format)) {
    const auto even = static_cast<uint8_t>(info.bytes * 8 / info.channels);
    bits = {even, even, even, even};
    if (format == TexelFormat::rgb10a2uint || format == TexelFormat::rgb10a2unorm) bits = {10, 10, 10, 2};
    if (format == TexelFormat::rg11b10ufloat) bits = {11, 11, 10, 0};
    if (info.name.ends_with("unorm")) encoding = Encoding::kUnorm;
    if (info.name.ends_with("snorm")) encoding = Encoding::kSnorm;
    if (info.name.ends_with("float")) encoding = Encoding::kFloat;
  }

  bool is_plain() const { return bits[0] == 32; }
  bool shares_words() const { return info.bytes < 4; }
  // Whether WGSL's pack and unpack functions do the job.
  bool has_builtin() const { return encoding != Encoding::kInteger && bits[0] % 8 == 0; }
  TypeId stored() const {
    return is_plain() ? VectorOf(info.component, info.channels) : VectorOf(kU32, info.bytes == 8 ? 2 : 1);
  }

  TexelFormat format;
  const ir::TexelFormatInfo& info;
  std::array<uint8_t, 4> bits{};
  Encoding encoding = Encoding::kInteger;
};

// By Encoding.
constexpr std::array kUnpack8 = {Op::Unpack4x8Unorm, Op::Unpack4x8Snorm};
constexpr std::array kPack8 = {Op::Pack4x8Unorm, Op::Pack4x8Snorm};
constexpr std::array kUnpack16 = {Op::Unpack2x16Unorm, Op::Unpack2x16Snorm, Op::Unpack2x16Float};
constexpr std::array kPack16 = {Op::Pack2x16Unorm, Op::Pack2x16Snorm, Op::Pack2x16Float};
constexpr std::array<uint32_t, 4> kSwapRedAndBlue = {2, 1, 0, 3};

// Texels that share a word are written with atomics, so that neighbours do not race.
bool IsAtomic(const Handle& image) {
  return (image.usage & kAtomic) != 0 || ((image.usage & kWritten) != 0 && Info(image.texture.format).bytes < 4);
}

ValueId Word(Builder& b, ValueId words, uint32_t index) { return b.Slice(words, index, 1); }

// Fills the missing channels with 0, 0, 1.
ValueId Widen(Builder& b, ValueId channels, uint32_t count) {
  const TypeId scalar = ir::ScalarOf(b.TypeOf(channels));
  std::array<ValueId, 4> parts = {b.Slice(channels, 0, count)};
  for (uint32_t lane = count; lane < 4; ++lane) parts[lane - count + 1] = b.Number(scalar, lane == 3 ? 1 : 0);
  return b.Construct(VectorOf(scalar, 4), {parts.data(), 5 - count});
}

ValueId UnpackWithBuiltin(Builder& b, const Packing& packing, ValueId words) {
  const auto encoding = static_cast<size_t>(packing.encoding);
  if (packing.bits[0] == 8) {
    const ValueId channels = b.Emit(kUnpack8[encoding], {words});
    return packing.format == TexelFormat::bgra8unorm ? b.Swizzle(channels, kSwapRedAndBlue) : channels;
  }
  const ValueId low = b.Emit(kUnpack16[encoding], {Word(b, words, 0)});
  if (packing.info.channels < 4) return low;
  return b.Construct(VectorOf(kF32, 4), {low, b.Emit(kUnpack16[encoding], {Word(b, words, 1)})});
}

ValueId PackWithBuiltin(Builder& b, const Packing& packing, ValueId texel) {
  const auto encoding = static_cast<size_t>(packing.encoding);
  if (packing.format == TexelFormat::bgra8unorm) texel = b.Swizzle(texel, kSwapRedAndBlue);
  if (packing.bits[0] == 8) return b.Emit(kPack8[encoding], {texel});
  const ValueId low = b.Emit(kPack16[encoding], {b.Slice(texel, 0, 2)});
  if (packing.info.channels < 4) return low;
  return b.Construct(packing.stored(), {low, b.Emit(kPack16[encoding], {b.Slice(texel, 2, 2)})});
}

// Floats of 10 and 11 bits are the top of a 16-bit float, after its sign.
ValueId DecodeField(Builder& b, Encoding encoding, ValueId field, uint32_t bits) {
  if (encoding == Encoding::kInteger) return field;
  if (encoding == Encoding::kUnorm) return b.Emit(Op::Div, {b.Convert(field, kF32), b.Number(kF32, (1 << bits) - 1)});
  return b.Part(b.Emit(Op::Unpack2x16Float, {b.Emit(Op::ShiftLeft, {field, b.U32(15 - bits)})}), 0);
}

ValueId EncodeField(Builder& b, Encoding encoding, ValueId channel, uint32_t bits) {
  if (encoding == Encoding::kInteger) return b.Convert(channel, kU32);
  constexpr double kLargestHalf = 65504;
  const double largest = encoding == Encoding::kUnorm ? 1 : kLargestHalf;
  const ValueId clamped = b.Emit(Op::Clamp, {channel, b.Zero(kF32), b.Number(kF32, largest)});
  if (encoding == Encoding::kUnorm) {
    return b.Convert(b.Emit(Op::Round, {b.Emit(Op::Mul, {clamped, b.Number(kF32, (1 << bits) - 1)})}), kU32);
  }
  return b.Emit(Op::ShiftRight, {b.Emit(Op::Pack2x16Float, {b.Splat(clamped, 2)}), b.U32(15 - bits)});
}

ValueId UnpackFields(Builder& b, const Packing& packing, ValueId words) {
  const TypeId integer = packing.info.component == ir::kI32 ? ir::kI32 : kU32;
  std::array<ValueId, 4> channels;
  for (uint32_t i = 0, at = 0; i < packing.info.channels; at += packing.bits[i++]) {
    const ValueId field =
        b.Emit(Op::ExtractBits, {b.Convert(Word(b, words, at / 32), integer), b.U32(at % 32), b.U32(packing.bits[i])});
    channels[i] = DecodeField(b, packing.encoding, field, packing.bits[i]);
  }
  return b.Construct(VectorOf(packing.info.component, packing.info.channels), {channels.data(), packing.info.channels});
}

ValueId PackFields(Builder& b, const Packing& packing, ValueId texel) {
  std::array<ValueId, 2> words;
  for (uint32_t i = 0, at = 0; i < packing.info.channels; at += packing.bits[i++]) {
    const ValueId field = EncodeField(b, packing.encoding, b.Part(texel, i), packing.bits[i]);
    ValueId& word = words[at / 32];
    word = word ? b.Emit(Op::InsertBits, {word, field, b.U32(at % 32), b.U32(packing.bits[i])}) : field;
  }
  return b.Construct(packing.stored(), {words.data(), ir::Lanes(packing.stored())});
}

// Both ignore or leave garbage in the bits above a texel that shares its word.
ValueId Unpack(Builder& b, const Packing& packing, ValueId stored) {
  if (packing.is_plain()) return Widen(b, b.Reinterpret(stored, packing.info.component), packing.info.channels);
  const auto build = [&] {
    const ValueId words = b.Param(packing.stored(), "bits");
    const ValueId channels =
        packing.has_builtin() ? UnpackWithBuiltin(b, packing, words) : UnpackFields(b, packing, words);
    return Widen(b, channels, packing.info.channels);
  };
  return b.Call(b.Helper(StrCat({"tint_unpack_", packing.info.name}), 0, build), {stored});
}

ValueId Pack(Builder& b, const Packing& packing, ValueId texel) {
  if (packing.is_plain()) return b.Slice(texel, 0, packing.info.channels);
  const auto build = [&] {
    const ValueId value = b.Param(VectorOf(packing.info.component, 4), "texel");
    return packing.has_builtin() ? PackWithBuiltin(b, packing, value) : PackFields(b, packing, value);
  };
  return b.Call(b.Helper(StrCat({"tint_pack_", packing.info.name}), 0, build), {texel});
}

struct TexelPlace {
  ValueId pointer;
  ValueId shift;  // In bits, for a texel that shares its word.
};

TexelPlace Locate(Builder& b, const Packing& packing, ValueId buffer, ValueId index) {
  if (!packing.shares_words()) return {b.Index(buffer, index), {}};
  const ValueId texel = b.Convert(index, kU32);
  const ValueId per_word = b.U32(4U / packing.info.bytes);
  return {b.Index(buffer, b.Emit(Op::Div, {texel, per_word})),
          b.Emit(Op::Mul, {b.Emit(Op::Rem, {texel, per_word}), b.U32(8U * packing.info.bytes)})};
}

}  // namespace

TypeId TexelBufferType(Reader& r, const Handle& image) {
  const TypeId stored = Packing(image.texture.format).stored();
  if (IsAtomic(image) && !ir::IsScalar(stored)) {
    r.diagnostics.BadOption(r.b.source(),
                            {"a texel buffer with atomics cannot have the format ", Info(image.texture.format).name});
  }
  return r.module.types.Array(IsAtomic(image) ? ir::AtomicOf(stored) : stored, 0);
}

ValueId LoadBufferTexel(Reader& r, const Handle& image, ValueId buffer, ValueId index) {
  Builder& b = r.b;
  const Packing packing(image.texture.format);
  const auto [pointer, shift] = Locate(b, packing, buffer, index);
  const ValueId stored = IsAtomic(image) ? b.Emit(Op::AtomicLoad, {pointer}) : b.Load(pointer);
  return Unpack(b, packing, shift ? b.Emit(Op::ShiftRight, {stored, shift}) : stored);
}

void StoreBufferTexel(Reader& r, const Handle& image, ValueId buffer, ValueId index, ValueId texel) {
  Builder& b = r.b;
  const Packing packing(image.texture.format);
  const ValueId stored = Pack(b, packing, texel);
  const auto [pointer, shift] = Locate(b, packing, buffer, index);
  if (shift) {
    const ValueId mask = b.Emit(Op::ShiftLeft, {b.U32((1U << (8U * packing.info.bytes)) - 1), shift});
    b.Emit(Op::AtomicAnd, {pointer, b.Emit(Op::Complement, {mask})});
    b.Emit(Op::AtomicOr, {pointer, b.Emit(Op::And, {b.Emit(Op::ShiftLeft, {stored, shift}), mask})});
  } else if (IsAtomic(image)) {
    b.Emit(Op::AtomicStore, {pointer, b.Reinterpret(stored, r.module.types[b.TypeOf(pointer)].element)});
  } else {
    b.Store(pointer, stored);
  }
}

ValueId CountBufferTexels(Reader& r, const Handle& image, ValueId buffer) {
  const ValueId length = r.b.Emit(Op::ArrayLength, kU32, {buffer});
  const uint32_t bytes = Info(image.texture.format).bytes;
  return bytes < 4 ? r.b.Emit(Op::Mul, {length, r.b.U32(4 / bytes)}) : length;
}

}  // namespace tincture::spirv
