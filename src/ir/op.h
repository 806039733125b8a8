// The IR's operations and their properties, from ir/ops.def.
#ifndef TINCTURE_IR_OP_H_
#define TINCTURE_IR_OP_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "ir/memory_order.h"

namespace tincture::ir {

enum class Op : uint8_t {
#define OP(name, ...) name,
#include "ir/ops.def"
#undef OP
};

// How WGSL spells it. Special also stands for what it cannot spell.
enum class Form : uint8_t { Special, Call, Unary, Multiplicative, Additive, Shift, Relational, Bitwise };

// The types that it takes and gives. T is a scalar or vector.
enum class Signature : uint8_t {
  Own,  // The verifier has a rule for this operation alone.
  // All operands and the result are one T, of these components.
  Numeric,
  Signed,  // Signed integer or float.
  Integer,
  Logical,  // Integer or bool.
  Bool,
  Float,
  F32,

  Shift,        // (integer T, u32 of as many lanes) -> T
  BitField,     // (integer T..., u32, u32) -> T
  Equality,     // (T, T) -> bool of as many lanes
  Ordering,     // The same, for numeric T.
  FloatTest,    // (float T) -> bool of as many lanes
  BoolReduce,   // (bool vector) -> bool
  FloatReduce,  // (float T...) -> its component
  Pack2,        // (vec2f) -> u32
  Pack4,        // (vec4f) -> u32
  Unpack2,      // (u32) -> vec2f
  Unpack4,      // (u32) -> vec4f
  Lane,         // (numeric T, u32) -> T
  Atomic,       // (pointer, S...) -> S; see ir/ops.def
  Texture,      // As in WGSL.
  Image,        // See ir/image.h.
};

// What constrains its place. Those up to Subgroup may be dropped when their result is unused.
enum class Effect : uint8_t {
  Pure,
  Read,
  Derivative,  // Depends on which invocations run it together; so does Subgroup.
  Subgroup,
  Write,
  Barrier,
  Control,
};

struct OpInfo {
  std::string_view name;
  std::string_view wgsl;
  Form form;
  int8_t operand_count;  // -1 if it varies.
  Signature signature;
  Effect effect;
};

inline constexpr std::array kOps = {
#define OP(name, wgsl, form, count, signature, effect, spirv) \
  OpInfo{#name, wgsl, Form::form, count, Signature::signature, Effect::effect},
#include "ir/ops.def"
#undef OP
};

constexpr const OpInfo& Info(Op op) { return kOps[static_cast<size_t>(op)]; }
constexpr bool IsConstant(Op op) { return op == Op::Constant || op == Op::Composite || op == Op::Zero; }
constexpr bool HasBlocks(Op op) { return op == Op::If || op == Op::Loop || op == Op::Switch; }
constexpr bool IsAtomic(Op op) { return Info(op).signature == Signature::Atomic; }
// Whether its imm is a MemoryOrder.
constexpr bool HasMemoryOrder(Op op) {
  return IsAtomic(op) || op == Op::Fence || op == Op::SubgroupBarrier || op == Op::ControlBarrier;
}
constexpr bool IsStep(Op op) { return op == Op::Member || op == Op::Index; }
// Whether a part of it is at hand without an instruction.
constexpr bool IsBuiltFromParts(Op op) {
  constexpr auto kBit = [](Op each) { return uint64_t{1} << static_cast<int>(each); };
  constexpr uint64_t kBuilt = kBit(Op::Composite) | kBit(Op::Zero) | kBit(Op::Swizzle) | kBit(Op::Construct);
  return op <= Op::Construct && (kBit(op) & kBuilt) != 0;
}
constexpr bool IsJump(Op op) { return op == Op::Break || op == Op::Continue || op == Op::Return; }

// Bits in the imm of a Load or Store.
inline constexpr uint32_t kVolatile = 1;  // It happens exactly as often as written.
inline constexpr uint32_t kCoherent = 2;  // It goes past any cache that other workgroups do not share.
// The imm of an ArrayLength of words, from which a number of smaller elements is worked out.
inline constexpr uint32_t kCountsPartsOfWords = 1;

// The imm of a WordsAt that gives all the memory that the address lies in, so that its low word is a byte offset there.
inline constexpr uint32_t kFromStart = 1;

// The imm of a Discard after which nothing that the invocation computes matters, and it need not run on.
inline constexpr uint32_t kKills = 1;

}  // namespace tincture::ir

#endif  // TINCTURE_IR_OP_H_
