// Emits IR operations as if WGSL had integers of every width, so that a polyfill is written once for all of them.
// Values are held as spirv/reader/reader.h says.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_CALCULATOR_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_CALCULATOR_H_

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

using Operands = std::array<ValueId, 4>;

inline constexpr TypeId kWordPair = ir::VectorOf(ir::kU32, 2);

constexpr Numeric IntegerOf(bool is_signed, uint32_t bits, uint32_t lanes = 1) {
  return {Numeric::kInt, is_signed, static_cast<uint8_t>(bits), static_cast<uint8_t>(lanes)};
}
constexpr Numeric WithSign(Numeric type, bool is_signed) { return IntegerOf(is_signed, type.bits, type.lanes); }
constexpr Numeric OneLane(Numeric type) { return {type.kind, type.is_signed, type.bits, 1}; }

// An operand: a value, or a whole number that takes the type that its position calls for.
struct Term {
  // NOLINTBEGIN(google-explicit-constructor): lists of terms are written as plain values.
  Term(ValueId id) : value(id) {}
  template <std::integral T>
  Term(T literal) : is_number(true), number(static_cast<int64_t>(literal)) {}
  // NOLINTEND(google-explicit-constructor)

  ValueId value;
  bool is_number = false;
  int64_t number = 0;
};

class Calculator {
 public:
  // Without a type, or with one that WGSL has, operands mean what their IR types say.
  explicit Calculator(Reader& reader, Numeric numeric = {}) : r(reader), b(reader.b), type(numeric) {}

  // Operands and the result are of `type`, but for conditions, and for shift counts, offsets and widths, which are u32.
  // Nest calls only inside the braces, where C++ fixes their order.
  ValueId operator()(Op op, std::initializer_list<Term> terms) const;
  ValueId Apply(Op op, const Operands& operands) const;
  // For an integer `type`.
  ValueId Constant(int64_t number) const;
  ValueId FromBool(ValueId condition) const;

  // Calls a helper that is built once for each type. `signature` names it and its parameters: "floor_mod(a, b)".
  // With no block open there is nowhere to put a call, so the body is emitted in its place.
  ValueId Call(std::string_view signature, uint32_t variant, ir::Values args,
               absl::FunctionRef<ValueId(const Operands&)> body) const;
  template <class... Params>
  ValueId Call(std::string_view signature, ValueId (*body)(const Calculator&, Params...), ir::Values args) const {
    return Call(signature, 0, args, [&](const Operands& params) {
      return [&]<size_t... I>(std::index_sequence<I...>) {
        return body(*this, params[I]...);
      }(std::index_sequence_for<Params...>());
    });
  }
  // A loop over the u32s below `count`. Only for a helper, where its counter starts at zero.
  void Repeat(ValueId count, absl::FunctionRef<void(ValueId)> body) const;

  // One lane of a value of `type`, and a value made from its lanes.
  ValueId Lane(ValueId value, uint32_t index) const { return type.lanes > 1 ? b.Part(value, index) : value; }
  ValueId FromLanes(absl::FunctionRef<ValueId(uint32_t)> lane) const;
  // Combines the lanes of a value of `type`.
  ValueId Reduce(Op op, ValueId value) const;

  Reader& r;
  ir::Builder& b;
  Numeric type;

 private:
  ValueId ApplyNarrow(Op op, const Operands& operands) const;
  ValueId ApplyWide(Op op, const Operands& operands) const;
};

// Whether an operand is a shift count, or a bit field's offset or width.
constexpr bool IsBitPosition(Op op, uint32_t index) {
  const ir::OpInfo& info = ir::Info(op);
  if (info.signature == ir::Signature::Shift) return index == 1;
  return info.signature == ir::Signature::BitField && static_cast<int>(index) + 2 >= info.operand_count;
}

// The value of `type` that has the low bits of an i32 or u32.
ValueId Wrap(Reader& r, ValueId words, Numeric type);
// Converts between integer types of as many lanes, extending as `is_signed` says, whatever the types do.
ValueId Resize(Reader& r, ValueId value, Numeric from, bool is_signed, Numeric to);
// The value of an integer id, converted in the same way.
ValueId IntegerAs(Reader& r, uint32_t id, bool is_signed, Numeric to);
// The same, as u32.
ValueId UnsignedWords(Reader& r, uint32_t id);
// Whether a value is a constant with this number in every lane.
bool IsConstantOf(const ir::Module& module, ValueId value, uint32_t number);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_CALCULATOR_H_
