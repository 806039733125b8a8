// Reads one declaration of IR text by recursive descent. After an error its methods give "none" and soon return.
#ifndef TINCTURE_IR_TEXT_PARSER_PARSER_H_
#define TINCTURE_IR_TEXT_PARSER_PARSER_H_

#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "ir/builder.h"
#include "ir/text/fields.h"
#include "ir/text/inference.h"
#include "ir/text/literals.h"
#include "ir/text/parser/document.h"
#include "ir/text/parser/scanner.h"
#include "ir/text/spelling.h"

namespace tincture::ir::text {

class Parser {
 public:
  // `generic` is what T stands for.
  Parser(Document& document, Scanner scanner, TypeId generic)
      : document_(document), module_(document.module()), builder_(module_), in_(scanner), generic_(generic) {
    builder_.SetSource(document.SourceOf(scanner));
  }

  const Scanner& scanner() const { return in_; }

  // Declarations, from after the label.
  ValueId ReadOverride(NameId name);
  TypeId ReadStruct(NameId name);
  ValueId ReadConst(NameId name);
  ValueId ReadGlobalHead(NameId name);
  void ReadGlobalFields(ValueId global);
  FunctionId ReadFunctionHead(NameId name);
  // Starts where the head does.
  void ReadFunctionBody(FunctionId function);
  void ReadEntryPoint();
  void ReadFeatures();
  // If braces follow. `record` is not in a table that reading can grow.
  template <class Record>
  void ReadFields(Record& record);
  // Checks that only another declaration follows.
  void EndDeclaration();

 private:
  // A value, or a number that has yet to learn its type.
  struct Operand {
    ValueId value;
    std::string_view number;
  };
  using Operands = absl::InlinedVector<Operand, 4>;

  // Fields.
  void Read(NameId& name) { name = module_.AddName(Unquote(in_.Quoted())); }
  void Read(std::string_view& text);
  void Read(TypeId& type) { type = ReadType(); }
  void Read(ValueId& value) { value = ReadValue(); }
  void Read(FunctionId& function);
  template <class T>
  void Read(T& value);
  template <class Enum>
  Enum ReadEnum();
  template <class Visit>
  void ReadSignature(Function& function, Visit&& visit_param);

  // Types.
  FullType ReadFullType();
  TypeId ReadType();
  TypeId ReadNumericType(std::string_view word);
  TypeId ReadTypeArguments(std::string_view word);

  // Statements.
  BlockId ReadBlock();
  void ReadStatement();
  void ReadVariable();
  ValueId ReadControl(Op op);
  ValueId ReadSwitch();
  void Bind(std::string_view label, ValueId value) { labels_[std::string(label)] = value.index; }

  // Expressions.
  ValueId ReadValue(TypeId expected = {}) { return Settle(ReadInfix(Form::Bitwise), expected); }
  Operand ReadInfix(Form loosest);
  Operand ReadPrefix();
  Operand ReadPrimary();
  Operand ReadWord();
  ValueId ReadSelection(ValueId whole);
  ValueId ReadCall();
  ValueId ReadConstructor();
  ValueId ReadOperation(Op op);
  Operands ReadOperands();
  Op PeekOperator(bool infix);
  ValueId Settle(Operand operand, TypeId type);
  ValueId Splat(TypeId type, uint64_t bits);
  ValueId Composite(TypeId type, Values parts);
  ValueId Apply(Op op, std::span<const Operand> operands, uint32_t imm = 0, std::optional<FullType> type = {});

  Document& document_;
  Module& module_;
  Builder builder_;
  Scanner in_;
  TypeId generic_;
  StringMap labels_;  // Of the function's values.
};

template <class Enum>
Enum Parser::ReadEnum() {
  for (uint32_t number = 0; number <= UINT8_MAX; ++number) {
    const std::string_view word = WordFor(static_cast<Enum>(number));
    if (!word.empty() && in_.TakeWord(word)) return static_cast<Enum>(number);
  }
  if (!in_.AtNumber()) in_.FailExpecting("one of this field's words");
  return static_cast<Enum>(in_.Integer());
}

template <class T>
void Parser::Read(T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = in_.TakeWord("true");
    if (!value && !in_.TakeWord("false")) in_.FailExpecting("true or false");
  } else if constexpr (std::is_enum_v<T>) {
    value = ReadEnum<T>();
  } else if constexpr (std::is_integral_v<T>) {
    const uint64_t number = in_.Integer();
    value = static_cast<T>(number);
    if (static_cast<uint64_t>(value) != number) in_.Fail({"a number is out of range"});
  } else if constexpr (std::is_floating_point_v<T>) {
    const std::optional<double> number = ParseDouble(in_.Number());
    if (!number) in_.Fail({"expected a number"});
    value = static_cast<T>(number.value_or(0));
  } else if constexpr (IsOptional<T>) {
    value.reset();
    if (!in_.TakeWord("none")) Read(value.emplace(typename T::value_type()));
  } else if constexpr (IsList<T>) {
    size_t count = 0;
    in_.Expect("[");
    in_.List("]", [&] {
      if constexpr (requires { value.resize(0); }) value.resize(count + 1);
      if (count == value.size()) return in_.Fail({"this list has too many items"});
      this->Read(value[count++]);
    });
  } else {
    if (in_.Peek() != '{') in_.FailExpecting("'{'");
    ReadFields(value);
  }
}

template <class Record>
void Parser::ReadFields(Record& record) {
  if (!in_.Take("{")) return;
  const Document::Nesting nesting(document_, in_);
  in_.List("}", [&] {
    const std::string_view word = in_.Word();
    bool is_known = false;
    Describe(std::type_identity<Record>(), [&](std::string_view name, auto member) {
      if (name != word) return;
      is_known = true;
      if constexpr (std::is_same_v<decltype(member), bool Record::*>) {
        record.*member = true;
        if (in_.Peek() != ':') return;
      }
      in_.Expect(":");
      this->Read(record.*member);
    });
    if (!is_known) in_.Fail({"there is no field '", word, "' here"});
  });
}

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_PARSER_PARSER_H_
