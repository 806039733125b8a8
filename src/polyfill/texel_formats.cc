// Implements polyfill/texel_formats.h.
#include "polyfill/texel_formats.h"

#include <array>
#include <string>

#include "base/text.h"

namespace tincture::polyfill {
namespace {

using ir::Builder;
using ir::kF32;
using ir::kU32;
using ir::Op;
using ir::TexelFormat;
using ir::TypeId;
using ir::ValueId;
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
constexpr std::array kPack16 = {Op::Pack2x16Unorm, Op::Pack2x16Snorm};
constexpr std::array<uint32_t, 4> kSwapRedAndBlue = {2, 1, 0, 3};

ValueId Word(Builder& b, ValueId words, uint32_t index) { return b.Slice(words, index, 1); }

// Fills the missing channels with 0, 0, 1.
ValueId Widen(Builder& b, ValueId channels, uint32_t count) {
  const TypeId scalar = ir::ScalarOf(b.TypeOf(channels));
  std::array<ValueId, 4> parts = {b.Slice(channels, 0, count)};
  for (uint32_t lane = count; lane < 4; ++lane) parts[lane - count + 1] = b.Number(scalar, lane == 3 ? 1 : 0);
  return b.Construct(VectorOf(scalar, 4), {parts.data(), 5 - count});
}

// pack2x16float promises nothing for what a half cannot hold, which must become an infinity or stay a NaN.
ValueId PackHalves(Builder& b, ValueId given) {
  const auto build = [&] {
    constexpr TypeId kWords = VectorOf(kU32, 2);
    constexpr uint32_t kLeastOverflow = 0x477FF000;  // 65520
    const auto each = [&](uint32_t bits) { return b.Bits(kWords, bits); };
    const ValueId pair = b.Param(VectorOf(kF32, 2), "pair");
    const ValueId bits = b.Named(b.Reinterpret(pair, kU32), "bits");
    const ValueId magnitude = b.Named(b.Emit(Op::And, {bits, each(0x7FFFFFFF)}), "magnitude");
    const ValueId overflows = b.Named(b.Emit(Op::GreaterEqual, {magnitude, each(kLeastOverflow)}), "overflows");
    const ValueId special = b.Emit(
        Op::Or, {b.Emit(Op::And, {b.Emit(Op::ShiftRight, {bits, each(16)}), each(0x8000)}),
                 b.Emit(Op::Select, {each(0x7C00), each(0x7E00), b.Emit(Op::Greater, {magnitude, each(0x7F800000)})})});
    const ValueId high = b.Named(b.Emit(Op::Select, {b.Zero(kWords), special, overflows}), "special");
    const ValueId finite = b.Emit(Op::Clamp, {b.Emit(Op::Select, {pair, b.Zero(b.TypeOf(pair)), overflows}),
                                              b.Number(b.TypeOf(pair), -65504), b.Number(b.TypeOf(pair), 65504)});
    return b.Emit(Op::Or, {b.Emit(Op::Or, {b.Emit(Op::Pack2x16Float, {finite}), b.Part(high, 0)}),
                           b.Emit(Op::ShiftLeft, {b.Part(high, 1), b.U32(16)})});
  };
  return b.Call(b.Helper("tint_pack_halves", 0, build), {given});
}

// A float with no sign, five bits of exponent and this many of fraction, rounded towards zero.
ValueId PackSmallFloat(Builder& b, ValueId given, uint32_t fraction_bits) {
  const auto build = [&] {
    constexpr uint32_t kInfinity = 0x7F800000, kLeastNormal = 113U << 23, kBiasDifference = 112U << 23;
    const uint32_t infinity = 31U << fraction_bits;
    const ValueId value = b.Param(kF32, "value");
    const ValueId bits = b.Named(b.Reinterpret(value, kU32), "bits");
    const auto pick = [&](ValueId otherwise, ValueId then, Op comparison, ValueId left, uint32_t right) {
      return b.Emit(Op::Select, {otherwise, then, b.Emit(comparison, {left, b.U32(right)})});
    };
    const ValueId normal = b.Emit(
        Op::Min, {b.Emit(Op::ShiftRight, {b.Emit(Op::Sub, {bits, b.U32(kBiasDifference)}), b.U32(23 - fraction_bits)}),
                  b.U32(infinity - 1)});
    const ValueId subnormal = b.Convert(b.Emit(Op::Mul, {value, b.Number(kF32, 1U << (14 + fraction_bits))}), kU32);
    ValueId field = b.Named(pick(normal, subnormal, Op::Less, bits, kLeastNormal), "finite");
    field = pick(field, b.U32(infinity), Op::Equal, bits, kInfinity);
    field = b.Named(pick(field, b.U32(0), Op::Greater, bits, kInfinity), "number");
    const ValueId magnitude = b.Emit(Op::And, {bits, b.U32(0x7FFFFFFF)});
    return pick(field, b.U32(infinity | (1U << (fraction_bits - 1))), Op::Greater, magnitude, kInfinity);
  };
  return b.Call(b.Helper(StrCat({"tint_pack_ufloat", fraction_bits + 5}), 0, build), {given});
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
  const auto pair = [&](uint32_t first) {
    const ValueId channels = b.Slice(texel, first, 2);
    return packing.encoding == Encoding::kFloat ? PackHalves(b, channels) : b.Emit(kPack16[encoding], {channels});
  };
  return packing.info.channels < 4 ? pair(0) : b.Construct(packing.stored(), {pair(0), pair(2)});
}

// Floats of 10 and 11 bits are the top of a 16-bit float, after its sign.
ValueId DecodeField(Builder& b, Encoding encoding, ValueId field, uint32_t bits) {
  if (encoding == Encoding::kInteger) return field;
  if (encoding == Encoding::kUnorm) return b.Emit(Op::Div, {b.Convert(field, kF32), b.Number(kF32, (1 << bits) - 1)});
  return b.Part(b.Emit(Op::Unpack2x16Float, {b.Emit(Op::ShiftLeft, {field, b.U32(15 - bits)})}), 0);
}

ValueId EncodeField(Builder& b, Encoding encoding, ValueId channel, uint32_t bits) {
  if (encoding == Encoding::kInteger) return b.Convert(channel, kU32);
  if (encoding == Encoding::kFloat) return PackSmallFloat(b, channel, bits - 5);
  const ValueId clamped = b.Emit(Op::Clamp, {channel, b.Zero(kF32), b.Number(kF32, 1)});
  return b.Convert(b.Emit(Op::Round, {b.Emit(Op::Mul, {clamped, b.Number(kF32, (1 << bits) - 1)})}), kU32);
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

}  // namespace

TypeId StoredTexelType(TexelFormat format) { return Packing(format).stored(); }

ValueId UnpackTexel(Builder& b, TexelFormat format, ValueId stored) {
  const Packing packing(format);
  if (packing.is_plain()) return Widen(b, stored, packing.info.channels);
  const auto build = [&] {
    const ValueId words = b.Param(packing.stored(), "bits");
    const ValueId channels =
        packing.has_builtin() ? UnpackWithBuiltin(b, packing, words) : UnpackFields(b, packing, words);
    return Widen(b, channels, packing.info.channels);
  };
  return b.Call(b.Helper(StrCat({"tint_unpack_", packing.info.name}), 0, build), {stored});
}

ValueId PackTexel(Builder& b, TexelFormat format, ValueId texel) {
  const Packing packing(format);
  texel = b.Convert(texel, packing.info.component);
  if (packing.is_plain()) return b.Slice(texel, 0, packing.info.channels);
  const auto build = [&] {
    const ValueId value = b.Param(VectorOf(packing.info.component, 4), "texel");
    return packing.has_builtin() ? PackWithBuiltin(b, packing, value) : PackFields(b, packing, value);
  };
  return b.Call(b.Helper(StrCat({"tint_pack_", packing.info.name}), 0, build), {texel});
}

}  // namespace tincture::polyfill
