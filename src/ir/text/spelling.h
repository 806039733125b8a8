// The words of IR text, in tables that serve both the printer and the parser. docs/ir.md describes the language.
#ifndef TINCTURE_IR_TEXT_SPELLING_H_
#define TINCTURE_IR_TEXT_SPELLING_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "ir/image.h"
#include "ir/module.h"
#include "ir/numbers.h"

namespace tincture::ir::text {

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool IsWordCharacter(char c) { return IsLetter(c) || IsDigit(c) || c == '_'; }

template <class Value>
struct Word {
  Value value;
  std::string_view text;
};

// An enumerator that has no word here is written as its number.
template <class Enum>
inline constexpr std::array<Word<Enum>, 0> kWords{};

// clang-format off
template <>
inline constexpr auto kWords<Space> = std::to_array<Word<Space>>({
    {Space::kValue, "value"},
    {Space::kHandle, "handle"},
    {Space::kFunction, "function"},
    {Space::kPrivate, "private"},
    {Space::kWorkgroup, "workgroup"},
    {Space::kUniform, "uniform"},
    {Space::kStorage, "storage"},
    {Space::kImmediate, "immediate"},
    {Space::kInput, "input"},
    {Space::kOutput, "output"},
});
template <>
inline constexpr auto kWords<Stage> = std::to_array<Word<Stage>>({
    {Stage::kVertex, "vertex"}, {Stage::kFragment, "fragment"}, {Stage::kCompute, "compute"},
});
template <>
inline constexpr auto kWords<Access> = std::to_array<Word<Access>>({
    {Access::kRead, "read"}, {Access::kWrite, "write"}, {Access::kReadWrite, "read_write"},
});
template <>
inline constexpr auto kWords<Dim> = std::to_array<Word<Dim>>({
    {Dim::k1d, "1d"}, {Dim::k2d, "2d"}, {Dim::k3d, "3d"}, {Dim::kCube, "cube"}, {Dim::kBuffer, "buffer"},
    {Dim::kSubpass, "subpass"},
});
template <>
inline constexpr auto kWords<Interpolation> = std::to_array<Word<Interpolation>>({
    {Interpolation::kPerspective, "perspective"}, {Interpolation::kLinear, "linear"}, {Interpolation::kFlat, "flat"},
});
template <>
inline constexpr auto kWords<Sampling> = std::to_array<Word<Sampling>>({
    {Sampling::kCenter, "center"}, {Sampling::kCentroid, "centroid"}, {Sampling::kSample, "sample"},
});
template <>
inline constexpr auto kWords<Role> = std::to_array<Word<Role>>({
    {Role::kNone, "none"},
    {Role::kBuffer, "buffer"},
    {Role::kTexture, "texture"},
    {Role::kSampler, "sampler"},
    {Role::kCombinedTexture, "combined_texture"},
    {Role::kCombinedSampler, "combined_sampler"},
    {Role::kPushConstants, "push_constants"},
    {Role::kInputAttachment, "input_attachment"},
    {Role::kTexelBuffer, "texel_buffer"},
    {Role::kImageBuffer, "image_buffer"},
    {Role::kHeap, "heap"},
});
template <>
inline constexpr auto kWords<TextureHint> = std::to_array<Word<TextureHint>>({
    {TextureHint::kInferred, "inferred"}, {TextureHint::kUnfilterable, "unfilterable"}, {TextureHint::kDepth, "depth"},
});
template <>
inline constexpr auto kWords<Feature> = std::to_array<Word<Feature>>({
#define FEATURE(name, text) {Feature::name, text},
#include "ir/features.def"
#undef FEATURE
});
template <>
inline constexpr auto kWords<Builtin> = std::to_array<Word<Builtin>>({
#define BUILTIN(name, text, ...) {Builtin::name, text},
#include "ir/builtins.def"
#undef BUILTIN
});
template <>
inline constexpr auto kWords<ModeKind> = std::to_array<Word<ModeKind>>({
#define MODE(name, text, ...) {ModeKind::name, text},
#include "ir/modes.def"
#undef MODE
});
template <>
inline constexpr auto kWords<TexelFormat> = std::to_array<Word<TexelFormat>>({
#define TEXEL_FORMAT(name, ...) {TexelFormat::name, #name},
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
});

// The types that are one word, other than scalars, vectors and matrices.
inline constexpr auto kTypeWords = std::to_array<Word<TypeId>>({
    {TypeId{}, "void"},
    {kPlainSampler, "sampler"},
    {kComparisonSampler, "sampler_comparison"},
    {Types::ExchangeResult(kI32), "exchange_result_i32"},
    {Types::ExchangeResult(kU32), "exchange_result_u32"},
});

// The suffix of a literal, a vector or a matrix is the scalar's name, as in 1u64 and vec2u64, unless it is here.
inline constexpr auto kShortSuffixes = std::to_array<Word<TypeId>>({
    {kBool, "b"}, {kI32, "i"}, {kU32, "u"}, {kF32, "f"}, {kF16, "h"},
});

// A word for some bits of an instruction's imm, as in Load#volatile(%p). Bits that have none are written as a number.
struct ImmWord {
  bool (*suits)(Op op);
  std::string_view text;
  uint32_t bits;
  uint32_t mask = bits;
};
template <Op... kAny>
constexpr bool IsOneOf(Op op) { return ((op == kAny) || ...); }
constexpr uint32_t ScopeBits(Scope scope) { return MemoryOrder{.scope = scope}.Pack(); }
constexpr bool HasImageOperands(Op op) { return Info(op).signature == Signature::Image; }
constexpr ImmWord ImageWord(size_t bit) { return {HasImageOperands, kImageOperands[bit].name, 1U << bit}; }
static_assert(kImageOperands.size() == 15);
constexpr bool IsArithmetic(Op op) { return op >= Op::Add && op < Op::Dpdx; }
constexpr ImmWord RoundingWord(std::string_view text, Rounding rounding) {
  return {IsOneOf<Op::Convert, Op::Pack2x16Float>, text, static_cast<uint32_t>(rounding), kRoundingMask};
}
constexpr ImmWord QueryWord(std::string_view text, BallotQuery query) {
  return {IsOneOf<Op::BallotQuery>, text, static_cast<uint32_t>(query), 7};
}
inline constexpr auto kImmWords = std::to_array<ImmWord>({
    ImageWord(0), ImageWord(1), ImageWord(2), ImageWord(3), ImageWord(4), ImageWord(5), ImageWord(6), ImageWord(7),
    ImageWord(8), ImageWord(9), ImageWord(10), ImageWord(11), ImageWord(12), ImageWord(13), ImageWord(14),
    {IsOneOf<Op::Load, Op::Store>, "volatile", kVolatile},
    {IsOneOf<Op::Load, Op::Store>, "coherent", kCoherent},
    {IsOneOf<Op::Discard>, "kills", kKills},
    {IsOneOf<Op::ArrayLength>, "counts_parts", kCountsPartsOfWords},
    {IsOneOf<Op::WordsAt>, "from_start", kFromStart},
    {IsArithmetic, "precise", kPrecise},
    {IsArithmetic, "keeps_special_values", kKeepsSpecialValues},
    RoundingWord("nearest", Rounding::kNearestEven), RoundingWord("toward_zero", Rounding::kTowardZero),
    RoundingWord("up", Rounding::kUp), RoundingWord("down", Rounding::kDown),
    {IsOneOf<Op::SubgroupScan>, "mul", Scan::kMul, Scan::kCombineMask},
    {IsOneOf<Op::SubgroupScan>, "min", Scan::kMin, Scan::kCombineMask},
    {IsOneOf<Op::SubgroupScan>, "max", Scan::kMax, Scan::kCombineMask},
    {IsOneOf<Op::SubgroupScan>, "and", Scan::kAnd, Scan::kCombineMask},
    {IsOneOf<Op::SubgroupScan>, "or", Scan::kOr, Scan::kCombineMask},
    {IsOneOf<Op::SubgroupScan>, "xor", Scan::kXor, Scan::kCombineMask},
    {IsOneOf<Op::SubgroupScan>, "inclusive", Scan::kInclusive, Scan::kSpanMask},
    {IsOneOf<Op::SubgroupScan>, "exclusive", Scan::kExclusive, Scan::kSpanMask},
    {IsOneOf<Op::SubgroupScan>, "quad", Scan::kQuad, Scan::kSpanMask},
    QueryWord("inclusive", BallotQuery::kCountInclusive), QueryWord("exclusive", BallotQuery::kCountExclusive),
    QueryWord("first", BallotQuery::kFirst), QueryWord("last", BallotQuery::kLast), QueryWord("own", BallotQuery::kOwnBit),
    {IsOneOf<Op::AtomicAnd>, "clears_part", kClearsPart},
    {HasMemoryOrder, "workgroup", kFenceWorkgroup},
    {HasMemoryOrder, "storage", kFenceStorage},
    {HasMemoryOrder, "texture", kFenceTexture},
    {HasMemoryOrder, "acquire", MemoryOrder{.acquire = true}.Pack()},
    {HasMemoryOrder, "release", MemoryOrder{.release = true}.Pack()},
    {HasMemoryOrder, "in_workgroup", ScopeBits(Scope::kWorkgroup), ScopeBits(Scope::kInvocation)},
    {HasMemoryOrder, "in_subgroup", ScopeBits(Scope::kSubgroup), ScopeBits(Scope::kInvocation)},
    {HasMemoryOrder, "in_invocation", ScopeBits(Scope::kInvocation), ScopeBits(Scope::kInvocation)},
});

// The statements that start with a keyword.
inline constexpr auto kControlWords = std::to_array<Word<Op>>({
    {Op::If, "if"}, {Op::Loop, "loop"}, {Op::Switch, "switch"}, {Op::Break, "break"}, {Op::Continue, "continue"},
    {Op::BreakIf, "break_if"}, {Op::Return, "return"},
});
// clang-format on

// Empty if there is none.
template <class Value, size_t kCount>
constexpr std::string_view WordIn(const std::array<Word<Value>, kCount>& words, Value value) {
  for (const Word<Value>& word : words) {
    if (word.value == value) return word.text;
  }
  return {};
}
template <class Enum>
std::string_view WordFor(Enum value) {
  return WordIn(kWords<Enum>, value);
}

constexpr std::string_view SuffixOf(TypeId type) {
  const std::string_view suffix = WordIn(kShortSuffixes, ScalarOf(type));
  return suffix.empty() ? ScalarName(type) : suffix;
}

// Operators are WGSL's, from ir/ops.def. Where operations share a sign, it stands for the first of them.
constexpr bool IsInfix(Form form) { return form >= Form::Multiplicative; }
inline constexpr auto kIsOperator = [] {
  std::array<bool, kOps.size()> is_operator{};
  for (size_t op = 0; op < kOps.size(); ++op) {
    is_operator[op] = kOps[op].form >= Form::Unary;
    for (size_t earlier = 0; earlier < op && is_operator[op]; ++earlier) {
      is_operator[op] = kOps[earlier].form != kOps[op].form || kOps[earlier].wgsl != kOps[op].wgsl;
    }
  }
  return is_operator;
}();

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_SPELLING_H_
