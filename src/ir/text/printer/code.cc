// Implements ir/text/printer/code.h.
#include "ir/text/printer/code.h"

#include <algorithm>
#include <utility>

#include "ir/rewrite.h"

namespace tincture::ir::text {
namespace {

constexpr size_t kMaxNestedLength = 64;

std::string ImmText(const Inst& inst) {
  std::string text;
  uint32_t rest = inst.imm;
  for (const ImmWord& word : kImmWords) {
    if (!word.suits(inst.op) || (rest & word.mask) != word.bits) continue;
    text += StrCat({"#", word.text});
    rest &= ~word.mask;
  }
  return rest == 0 ? text : StrCat({text, "#", rest});
}

}  // namespace

std::string CodePrinter::Declaration(ValueId value) {
  terms_.MarkLocal(value);
  const Inst& inst = module_[value];
  return StrCat({terms_.Spell(value), ": ",
                 terms_.Spell(FullType{inst.type, inst.op == Op::Local ? Space::kValue : inst.space}),
                 inst.op == Op::Param && inst.imm != 0 ? " read_write" : ""});
}

std::string CodePrinter::PrintFunction(FunctionId id) {
  const Function& function = module_.functions[id];
  terms_.BeginFunction();
  ForEachInst(module_, function.body, [&](ValueId value) {
    terms_.MarkLocal(value);
    for (const ValueId arg : module_.Args(module_[value])) ++uses_[arg];
  });
  std::string params;
  for (const ValueId param : function.params) AppendItem(params, Declaration(param));
  out_ =
      StrCat({"fn ", terms_.Spell(id), "(", params, ")", function.result ? " -> " + terms_.Spell(function.result) : "",
              terms_.Fields(" with ", function), " {\n"});
  for (const ValueId local : function.locals) out_ += StrCat({"  var ", Declaration(local), "\n"});
  PrintBlock(function.body, 1);
  return std::move(out_) + "}\n";
}

void CodePrinter::PrintBlock(BlockId block, size_t depth) {
  for (const ValueId value : module_.Insts(block)) {
    PrintInst(value, depth);
    const Inst& inst = module_[value];
    if (!HasBlocks(inst.op)) continue;
    const bool is_switch = inst.op == Op::Switch;
    for (BlockId inner = Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
      if (PrintBlockHead(inst, inner, depth)) PrintBlock(inner, depth + (is_switch ? 2 : 1));
      if (is_switch) out_.append((depth + 1) * 2, ' ').append("}\n");
    }
    out_.append(depth * 2, ' ').append("}\n");
  }
  for (const Expression& unused : std::exchange(waiting_, {})) PrintLine(unused, depth);
}

// False for a block that is not worth showing.
bool CodePrinter::PrintBlockHead(const Inst& owner, BlockId block, size_t depth) {
  if (owner.op == Op::Switch) {
    const bool is_signed = owner.arg_count != 0 && IsSignedInteger(module_.TypeOf(module_.Arg(owner, 0)));
    std::string list;
    for (const uint32_t selector : module_.Selectors(block)) {
      AppendItem(list, StrCat({is_signed ? int64_t{static_cast<int32_t>(selector)} : int64_t{selector}}));
    }
    if (module_.blocks[block].is_default) AppendItem(list, "default");
    out_.append((depth + 1) * 2, ' ').append(StrCat({"case ", list, " {\n"}));
  } else if (block != Module::FirstBlock(owner)) {
    if (module_.blocks[block].count == 0) return false;
    out_.append(depth * 2, ' ').append(owner.op == Op::If ? "} else {\n" : "} continuing {\n");
  }
  return true;
}

void CodePrinter::PrintInst(ValueId value, size_t depth) {
  const Inst& inst = module_[value];
  Expression expression = Spell(value);
  if (inst.type && !inst.name && uses_[value] == 1 && expression.text.size() <= kMaxNestedLength) {
    waiting_.push_back(std::move(expression));
    return;
  }
  for (const Expression& earlier : std::exchange(waiting_, {})) PrintLine(earlier, depth);
  PrintLine(expression, depth);
}

void CodePrinter::PrintLine(const Expression& expression, size_t depth) {
  const Inst& inst = module_[expression.value];
  out_.append(depth * 2, ' ');
  if (inst.type || inst.name) out_ += terms_.Spell(expression.value) + " = ";
  out_.append(expression.text).append(HasBlocks(inst.op) ? " {\n" : "\n");
}

std::vector<CodePrinter::Expression> CodePrinter::TakeOperands(const Inst& inst) {
  const std::span<const ValueId> args = module_.Args(inst);
  std::vector<Expression> operands(args.size());
  for (size_t i = args.size(); i-- > 0 && !waiting_.empty();) {
    if (waiting_.back().value != args[i]) continue;
    operands[i] = std::move(waiting_.back());
    waiting_.pop_back();
  }
  for (size_t i = 0; i < args.size(); ++i) {
    if (!operands[i].value) operands[i].text = terms_.Spell(args[i]);
  }
  return operands;
}

std::string CodePrinter::Selection(const Inst& inst) const {
  const TypeId whole = module_.TypeOf(inst.first());
  if (IsVector(whole)) {
    const uint32_t lanes = Lanes(inst.type);
    if (ScalarOf(inst.type) != ScalarOf(whole) || (inst.op == Op::Swizzle) != (lanes > 1)) return {};
    std::string letters;
    for (uint32_t i = 0; i < lanes; ++i) letters += "xyzw"[(inst.imm >> (2 * i)) & 3];
    return inst.imm >> (2 * lanes) == 0 ? letters : "";
  }
  const std::span<const Member> members = module_.types.Members(whole);
  if (inst.op != Op::Member || inst.imm >= members.size()) return {};
  // A search of a huge struct at each use would be quadratic.
  constexpr uint32_t kMaxSearched = 256;
  const std::string_view name = module_.Text(members[inst.imm].name);
  const auto name_of = [&](const Member& member) { return module_.Text(member.name); };
  const bool by_name =
      inst.imm < kMaxSearched && IsPlain(name) && std::ranges::count(members.first(inst.imm), name, name_of) == 0;
  return by_name ? std::string(name) : StrCat({inst.imm});
}

// What precedes the operands in parentheses.
std::string CodePrinter::Head(const Inst& inst, bool is_inferred) {
  if (inst.op == Op::Call) return terms_.Spell(FunctionId{inst.imm});
  if (inst.imm == 0 && InferConstructor(module_, inst.type, module_.Args(inst)) == inst.op)
    return terms_.Spell(inst.type);
  return StrCat({Info(inst.op).name, is_inferred ? "" : "<" + terms_.Spell(FullType{inst.type, inst.space}) + ">",
                 ImmText(inst)});
}

CodePrinter::Expression CodePrinter::Spell(ValueId value) {
  using enum Binding;
  const Inst& inst = module_[value];
  if (IsConstant(inst.op)) return {value, terms_.Literal(value)};
  const std::vector<Expression> operands = TakeOperands(inst);
  const OpInfo& info = Info(inst.op);
  const bool is_inferred =
      InferResult(module_, inst.op, module_.Args(inst), inst.imm) == FullType{inst.type, inst.space};

  if (info.operand_count == inst.arg_count && inst.arg_count != 0) {
    const Expression& first = operands[0];
    // A sign before a number, or a dot after it, would be read as part of it.
    const bool is_number = module_.ScalarBits(module_.Arg(inst, 0)).has_value();
    if (!is_number && (inst.op == Op::Swizzle || (inst.op == Op::Member && is_inferred))) {
      const std::string selection = Selection(inst);
      if (!selection.empty()) return {value, StrCat({first.Within(kTight), ".", selection})};
    }
    if (is_inferred && inst.imm == 0) {
      if (inst.op == Op::Index) return {value, StrCat({first.Within(kTight), "[", operands[1].text, "]"})};
      if (kIsOperator[static_cast<size_t>(inst.op)] && IsInfix(info.form)) {
        return {value, StrCat({first.Within(kPrefix), " ", info.wgsl, " ", operands[1].Within(kPrefix)}), kInfix};
      }
      if (info.form == Form::Unary && !is_number) return {value, StrCat({info.wgsl, first.Within(kTight)}), kPrefix};
    }
  }

  std::string list;
  for (const Expression& operand : operands) AppendItem(list, operand.text);
  const std::string_view keyword = WordIn(kControlWords, inst.op);
  if (!keyword.empty()) return {value, StrCat({keyword, list.empty() ? "" : " ", list})};
  return {value, StrCat({Head(inst, is_inferred), "(", list, ")"})};
}

}  // namespace tincture::ir::text
