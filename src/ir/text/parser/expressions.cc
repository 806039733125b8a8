// Reads expressions. Their instructions are listed from left to right, operands first.
#include <algorithm>
#include <array>
#include <utility>

#include "ir/text/parser/parser.h"

namespace tincture::ir::text {
namespace {

// Lists of operations, by the first character of a spelling. Op::None ends each list.
class OpIndex {
 public:
  // `spell` gives an empty text for an operation that is to be left out.
  template <class Spell>
  constexpr explicit OpIndex(Spell spell) {
    for (size_t op = kOps.size(); --op > 0;) {
      const std::string_view text = spell(op);
      if (!text.empty()) next_[op] = std::exchange(first_[static_cast<uint8_t>(text[0])], static_cast<Op>(op));
    }
  }

  Op First(char initial) const { return first_[static_cast<uint8_t>(initial)]; }
  Op Next(Op op) const { return next_[static_cast<size_t>(op)]; }

 private:
  std::array<Op, 256> first_{};
  std::array<Op, kOps.size()> next_{};
};

constexpr OpIndex kOpsBySign([](size_t op) { return kIsOperator[op] ? kOps[op].wgsl : std::string_view(); });
constexpr OpIndex kOpsByName([](size_t op) { return kOps[op].name; });

}  // namespace

// The one with the longest sign that the text starts with.
Op Parser::PeekOperator(bool infix) {
  Op found = Op::None;
  for (Op op = kOpsBySign.First(in_.Peek()); op != Op::None; op = kOpsBySign.Next(op)) {
    const OpInfo& info = Info(op);
    if (IsInfix(info.form) != infix || info.wgsl.size() <= Info(found).wgsl.size()) continue;
    if (in_.Ahead().starts_with(info.wgsl)) found = op;
  }
  return found;
}

Parser::Operand Parser::ReadInfix(Form loosest) {
  Operand left = ReadPrefix();
  for (Op previous = Op::None;;) {
    const Op op = PeekOperator(/*infix=*/true);
    const Form form = Info(op).form;
    if (op == Op::None || form > loosest) return left;
    if (form == Form::Bitwise && Info(previous).form == form && previous != op) {
      in_.Fail({"mixing '", Info(previous).wgsl, "' and '", Info(op).wgsl, "' needs parentheses"});
    }
    in_.Take(Info(op).wgsl);
    if (in_.Peek() == '\n') in_.SkipLineEnds();
    const std::array operands = {left, ReadInfix(static_cast<Form>(static_cast<int>(form) - 1))};
    left = {Apply(op, operands), {}};
    previous = op;
  }
}

Parser::Operand Parser::ReadPrefix() {
  const Document::Nesting nesting(document_, in_);
  if (const Op op = PeekOperator(/*infix=*/false); op != Op::None && !in_.AtNumber()) {
    in_.Take(Info(op).wgsl);
    const Operand operand = ReadPrefix();
    return {Apply(op, {&operand, 1}), {}};
  }
  Operand operand = ReadPrimary();
  for (;;) {
    if (in_.Take(".")) {
      operand = {ReadSelection(Settle(operand, {})), {}};
    } else if (in_.Take("[")) {
      const std::array operands = {operand, ReadInfix(Form::Bitwise)};
      in_.Expect("]");
      operand = {Apply(Op::Index, operands), {}};
    } else {
      return operand;
    }
  }
}

Parser::Operand Parser::ReadPrimary() {
  if (in_.AtNumber()) {
    std::string_view number = in_.Number();
    const TypeId type = TakeSuffix(number);
    return type ? Operand{Settle({{}, number}, type), {}} : Operand{{}, number};
  }
  if (const std::string_view label = in_.Label('%'); !label.empty()) {
    const uint32_t local = labels_.Find(std::string(label));
    return {ValueId{local != 0 ? local : document_.Resolve(label, in_)}, {}};
  }
  if (in_.Peek() == '@') return {ReadCall(), {}};
  if (in_.Peek() == '$') return {ReadConstructor(), {}};
  if (in_.Peek() != '(') return ReadWord();
  const Operands operands = ReadOperands();
  if (operands.size() == 1) return operands[0];
  in_.Fail({"expected one value in parentheses"});
  return {};
}

Parser::Operand Parser::ReadWord() {
  const std::string_view word = in_.PeekWord();
  if (word.empty()) in_.FailExpecting("a value");
  if (in_.failed() || in_.TakeWord("none")) return {};
  if (word == "true" || word == "false") return {builder_.Bool(in_.Word() == "true"), {}};
  if (in_.TakeWord("bits")) {
    in_.Expect("<");
    const TypeId type = ReadType();
    in_.Expect(">(");
    const uint64_t bits = in_.Integer();
    in_.Expect(")");
    return {Splat(type, bits), {}};
  }
  Op op = kOpsByName.First(word[0]);
  while (op != Op::None && Info(op).name != word) op = kOpsByName.Next(op);
  if (op == Op::None) return {ReadConstructor(), {}};
  in_.Take(word);
  return {ReadOperation(op), {}};
}

ValueId Parser::ReadSelection(ValueId whole) {
  const Operand base = {whole, {}};
  const TypeId type = module_.TypeOf(whole);
  const std::string_view word = in_.Word();
  if (const std::optional<uint64_t> index = ParseInteger(word))
    return Apply(Op::Member, {&base, 1}, static_cast<uint32_t>(*index));
  const std::span<const Member> members = module_.types.Members(type);
  for (uint32_t i = 0; i < members.size() && !word.empty(); ++i) {
    if (module_.Text(members[i].name) == word) return Apply(Op::Member, {&base, 1}, i);
  }
  constexpr std::string_view kLetters = "xyzw";
  if (!IsVector(type) || word.empty() || word.size() > 4 ||
      word.find_first_not_of(kLetters) != std::string_view::npos) {
    in_.Fail({"this value has no part '", word, "'"});
    return {};
  }
  const auto count = static_cast<uint32_t>(word.size());
  uint32_t lanes = 0;
  for (uint32_t i = 0; i < count; ++i) lanes |= static_cast<uint32_t>(kLetters.find(word[i])) << (2 * i);
  if (count == 1) return Apply(Op::Member, {&base, 1}, lanes);
  return Apply(Op::Swizzle, {&base, 1}, lanes, FullType{VectorOf(ScalarOf(type), count)});
}

Parser::Operands Parser::ReadOperands() {
  Operands operands;
  in_.Expect("(");
  in_.List(")", [&] { operands.push_back(ReadInfix(Form::Bitwise)); });
  if (operands.size() > UINT16_MAX) in_.Fail({"there are too many operands"});
  return operands;
}

ValueId Parser::ReadCall() {
  const std::string_view label = in_.Label('@');
  TypeId generic;
  if (in_.Take("<")) {
    generic = ReadType();
    in_.Expect(">");
  }
  const Operands operands = ReadOperands();
  if (!generic && !operands.empty() && document_.IsGeneric(label)) generic = module_.TypeOf(operands[0].value);
  const FunctionId callee{document_.Resolve(label, in_, generic)};
  if (!builder_.function()) in_.Fail({"a call must be in a function"});
  if (operands.size() != module_.functions[callee].params.size())
    in_.Fail({label, " takes another number of arguments"});
  if (in_.failed()) return {};
  ValueList args;
  for (const Operand& operand : operands) {
    args.push_back(Settle(operand, module_.TypeOf(module_.functions[callee].params[args.size()])));
  }
  return builder_.Call(callee, args);
}

ValueId Parser::ReadConstructor() {
  const TypeId type = ReadType();
  const Operands operands = ReadOperands();
  if (IsScalarOrVector(type) && operands.size() == 1 && !operands[0].number.empty()) return Settle(operands[0], type);
  ValueList args;
  for (const Operand& operand : operands) {
    args.push_back(Settle(operand, module_.types.Part(type, static_cast<uint32_t>(args.size()))));
  }
  const Op op = InferConstructor(module_, type, args);
  if (op == Op::Zero) return builder_.Zero(type);
  return op == Op::Composite ? Composite(type, args) : builder_.Emit(op, type, args);
}

// After its name: Name<type>#imm(operands), where the type and the imm are optional.
ValueId Parser::ReadOperation(Op op) {
  if (op <= Op::Call && op != Op::Discard) in_.Fail({Info(op).name, " is not written as an operation"});
  std::optional<FullType> type;
  if (in_.Take("<")) {
    type = ReadFullType();
    in_.Expect(">");
  }
  uint32_t imm = 0;
  while (in_.Take("#")) {
    const auto word =
        std::ranges::find_if(kImmWords, [&](const ImmWord& each) { return each.suits(op) && in_.TakeWord(each.text); });
    imm |= word != kImmWords.end() ? word->bits : static_cast<uint32_t>(in_.Integer());
  }
  return Apply(op, ReadOperands(), imm, type);
}

ValueId Parser::Apply(Op op, std::span<const Operand> operands, uint32_t imm, std::optional<FullType> type) {
  ValueList typed;
  for (const Operand& operand : operands) typed.push_back(operand.value);
  ValueList args = typed;
  for (uint32_t i = 0; i < args.size(); ++i) {
    if (!args[i]) args[i] = Settle(operands[i], InferOperand(module_, op, typed, i));
  }
  if (in_.failed()) return {};
  const FullType result = type ? *type : InferResult(module_, op, args, imm);
  const ValueId value = builder_.Emit(op, result.type, args, imm);
  module_[value].space = result.space;
  return value;
}

ValueId Parser::Settle(Operand operand, TypeId type) {
  if (operand.number.empty()) return operand.value;
  if (!IsScalarOrVector(type)) {
    in_.Fail({"the number ", operand.number, " needs a suffix here, such as u, i or f"});
    return {};
  }
  const std::optional<uint64_t> bits = LiteralBits(ScalarOf(type), operand.number);
  if (!bits) in_.Fail({operand.number, " is not a value of ", ScalarName(type)});
  return Splat(type, bits.value_or(0));
}

ValueId Parser::Splat(TypeId type, uint64_t bits) {
  const ValueId scalar = builder_.Constant(ScalarOf(type), bits);
  return IsVector(type) ? Composite(type, {scalar}) : scalar;
}

ValueId Parser::Composite(TypeId type, Values parts) {
  ValueList all(parts.begin(), parts.end());
  all.resize(module_.types[type].count, parts[0]);
  Inst inst;
  inst.op = Op::Composite;
  inst.type = type;
  inst.source = builder_.source();
  module_.SetArgs(inst, all);
  module_.contents.Add(module_.types[type]);
  return module_.insts.Add(inst);
}

}  // namespace tincture::ir::text
