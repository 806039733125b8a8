// Prints expressions with only the parentheses that WGSL's grammar needs. It recurses no deeper than the scheduler's
// cap on the size of an expression.
#include <algorithm>

#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {
namespace {

// Wraps what is printed during its life, if need be.
class Parentheses {
 public:
  Parentheses(Output& out, bool needed) : out_(needed ? &out : nullptr) {
    if (needed) out << '(';
  }
  Parentheses(const Parentheses&) = delete;
  Parentheses& operator=(const Parentheses&) = delete;
  ~Parentheses() {
    if (out_ != nullptr) *out_ << ')';
  }

 private:
  Output* out_;
};

constexpr std::string_view kLaneNames = "xyzw";

constexpr auto kSpellings = [] {
  std::array<Word, ir::kOps.size()> spellings;
  for (size_t op = 0; op < spellings.size(); ++op) spellings[op] = Word(ir::kOps[op].wgsl);
  return spellings;
}();

// Exact for integers and booleans only.
Op Opposite(Op comparison) {
  switch (comparison) {
    case Op::Equal: return Op::NotEqual;
    case Op::NotEqual: return Op::Equal;
    case Op::Less: return Op::GreaterEqual;
    case Op::LessEqual: return Op::Greater;
    case Op::Greater: return Op::LessEqual;
    default: return Op::Less;
  }
}

bool SecondOperandGivesType(const Module& module, const Inst& inst) {
  return inst.arg_count > 1 && Info(inst.op).form != ir::Form::Shift && module[module.Arg(inst, 1)].op != Op::Constant;
}

}  // namespace

void Printer::ConstantValue(ValueId value, Level limit, Literal literal) {
  const Inst& inst = module_[value];
  if (inst.op == Op::Constant) return Scalar(inst.type, inst.imm, limit, literal);
  ConstantUse(value);
}

void Printer::MarkedExpression(ValueId value, Level limit) {
  const uint32_t outer = marks_->last_source();
  From(module_[value].source);
  Expression(value, limit);
  From(outer);
}

void Printer::Expression(ValueId value, Level limit) {
  const Inst& inst = module_[value];
  if (marks_ != nullptr && marks_->last_source() != inst.source) return MarkedExpression(value, limit);
  const ir::Form form = Info(inst.op).form;
  if (form > ir::Form::Unary) return Binary(value, inst.op, limit);
  if (inst.op == Op::Load)
    return plan_[value].forwarded ? Value(plan_.Shown(value), limit) : Reference(inst.first(), limit);
  if (inst.op == Op::Member && inst.space == Space::kValue && IsVector(module_.TypeOf(inst.first()))) return Lane(inst);
  if (IsStep(inst.op) || inst.op == Op::Swizzle) return Part(value, limit);
  if (inst.op == Op::Construct) return Construct(value, limit);
  if (form == ir::Form::Call) return Call(value);
  OtherExpression(value, limit);
}

void Printer::OtherExpression(ValueId value, Level limit) {
  const Inst& inst = module_[value];
  switch (inst.op) {
    case Op::Convert: Type(inst.type); return Arguments(value);
    case Op::Bitcast:
      out_ << "bitcast<";
      Type(inst.type);
      out_ << '>';
      return Arguments(value);
    case Op::Call: Put(plan_.functions[FunctionId{inst.imm}].name); return Arguments(value);
    case Op::If: return IfExpression(value, limit);
    default: return Unary(value, limit);
  }
}

// The first operand of a const-expression may have to give it its type.
void Printer::Operand(ValueId user, uint32_t index, Level limit, Literal literal) {
  const bool gives_type =
      index == 0 && plan_[user].has_constant_operands && !SecondOperandGivesType(module_, module_[user]);
  Value(module_.Arg(user, index), limit, gives_type ? Literal::kSuffixed : literal);
}

void Printer::Condition(ValueId value, bool negate, Level limit) {
  if (!negate) return Value(value, limit);
  value = plan_.Shown(value);
  const Inst& inst = module_[value];
  if (plan_[value].inlined) {
    if (plan_.OpOf(value) == Op::Not) return Condition(plan_.FirstOperand(value), plan_.IsNegated(value), limit);
    if (Info(inst.op).form == ir::Form::Relational && !IsFloat(module_.TypeOf(module_.Arg(inst, 0)))) {
      return Binary(value, Opposite(inst.op), limit);
    }
  }
  const Parentheses parentheses(out_, limit < Level::kUnary);
  out_ << '!';
  Value(value, Level::kUnary);
}

void Printer::Unary(ValueId value, Level limit) {
  const Inst& inst = module_[value];
  if (inst.op == Op::Not) return Condition(inst.first(), true, limit);
  const Parentheses parentheses(out_, limit < Level::kUnary);
  out_ << Info(inst.op).wgsl;
  Operand(value, 0, inst.op == Op::Negate ? Level::kPrimary : Level::kUnary);
}

// How an operator binds, the loosest that each operand may be, and its spelling between spaces.
struct Printer::Infix {
  Level level = Level::kLoose;
  Level left = Level::kUnary;
  Level right = Level::kUnary;
  uint8_t size = 0;
  std::array<char, 4> text{};
};

constexpr Printer::Infix Printer::InfixOf(Op op) {
  const std::string_view sign = Info(op).wgsl;
  Infix infix;
  if (Info(op).form <= ir::Form::Unary) return infix;
  infix.size = static_cast<uint8_t>(sign.size() + 2);
  infix.text = {' ', sign.front(), sign.size() > 1 ? sign.back() : ' ', ' '};
  switch (Info(op).form) {
    case ir::Form::Multiplicative: infix.level = infix.left = Level::kMultiplicative; break;
    case ir::Form::Additive:
      infix.level = infix.left = Level::kAdditive;
      infix.right = Level::kMultiplicative;
      break;
    case ir::Form::Shift: infix.level = Level::kShift; break;
    case ir::Form::Relational:
      infix.level = Level::kRelational;
      infix.left = Level::kShift;
      infix.right = op == Op::Less ? Level::kAdditive : Level::kShift;  // `a < b >> c` holds a template list.
      break;
    default: break;
  }
  return infix;
}

// `op` is the value's own, or the opposite comparison.
void Printer::Binary(ValueId value, Op op, Level limit) {
  static constexpr auto kInfixes = [] {
    std::array<Infix, ir::kOps.size()> infixes;
    for (size_t each = 0; each < infixes.size(); ++each) infixes[each] = InfixOf(static_cast<Op>(each));
    return infixes;
  }();
  const Infix& infix = kInfixes[static_cast<size_t>(op)];
  if (infix.level == Level::kLoose) return Bitwise(value, infix, limit);
  const Inst& inst = module_[value];
  const bool is_wrapped = infix.level > limit || (op == Op::Less && limit == Level::kListItem);
  // Only these call for more than printing an operand as it is: a constant that gives the type, and a splat.
  const auto is_special = [&](ValueId operand) {
    return plan_[value].has_constant_operands || (IsVector(inst.type) && IsBuiltFromParts(module_[operand].op));
  };
  if (is_wrapped) out_ << '(';
  is_special(inst.first()) ? BinaryOperand(value, 0, infix.left) : Value(inst.first(), infix.left);
  out_.Append(infix.text, infix.size);
  is_special(inst.second()) ? BinaryOperand(value, 1, infix.right) : Value(inst.second(), infix.right);
  if (is_wrapped) out_ << ')';
}

void Printer::IfExpression(ValueId branch, Level limit) {
  const Conditional& conditional = plan_.ConditionalOf(branch);
  const auto [first, second, third] = conditional.operands;
  if (conditional.op == Op::Not) return Condition(first, !conditional.negated, limit);
  if (conditional.op != Op::Select) return ShortCircuit(conditional, limit);
  const bool gives_type = plan_[branch].has_constant_operands && module_[second].op == Op::Constant;
  out_ << "select(";
  Value(first, Level::kListItem, gives_type ? Literal::kSuffixed : Literal::kPlain);
  out_ << ", ";
  Value(second, Level::kListItem);
  out_ << ", ";
  Value(third);
  out_ << ')';
}

void Printer::ShortCircuit(const Conditional& logical, Level limit) {
  const auto level_of = [&](ValueId operand) {
    const bool chains = plan_[operand].inlined && plan_[operand].short_circuit && plan_.OpOf(operand) == logical.op;
    return chains ? Level::kAny : Level::kRelational;
  };
  const auto [left, right, unused] = logical.operands;
  const Parentheses parentheses(out_, limit < Level::kLoose || limit == Level::kListItem);
  Condition(left, logical.negated, logical.negated ? Level::kRelational : level_of(left));
  out_ << std::string_view(logical.op == Op::And ? " && " : " || ");
  Value(right, level_of(right));
}

void Printer::Bitwise(ValueId value, Infix infix, Level limit) {
  const Inst& inst = module_[value];
  const ValueId left = plan_.Shown(inst.first());
  if (plan_[value].short_circuit) {
    return ShortCircuit({inst.op, false, inst.type, {left, plan_.Shown(inst.second())}}, limit);
  }
  const bool chains = plan_[left].inlined && module_[left].op == inst.op && !plan_[left].short_circuit;
  const Parentheses parentheses(out_, infix.level > limit);
  Operand(value, 0, chains ? Level::kAny : infix.left, Literal::kMask);
  out_.Append(infix.text, infix.size);
  Operand(value, 1, infix.right, Literal::kMask);
}

// Arithmetic takes a scalar on either side of a vector.
void Printer::BinaryOperand(ValueId user, uint32_t index, Level limit) {
  const Inst& inst = module_[user];
  const bool mixes = inst.op >= Op::Add && inst.op <= Op::Rem && IsVector(inst.type);
  if (mixes && IsSplat(module_.Arg(inst, index)) && (index == 1 || !IsSplat(module_.Arg(inst, 1))) &&
      SplatOperand(user, index, limit))
    return;
  Operand(user, index, limit, Info(inst.op).form == ir::Form::Bitwise ? Literal::kMask : Literal::kPlain);
}

// Of a Constant, Composite or Zero that is a scalar or vector.
uint32_t Printer::LaneBits(ValueId constant, uint32_t lane) const {
  const Inst& inst = module_[constant];
  if (inst.op == Op::Composite) return module_[module_.Arg(inst, lane)].imm;
  return inst.op == Op::Constant ? inst.imm : 0;
}

bool Printer::IsSplat(ValueId value) const {
  const Inst& inst = module_[value];
  if (!IsVector(inst.type)) return false;
  if (inst.op == Op::Construct)
    return plan_[value].inlined && inst.arg_count == 1 && IsScalar(module_.TypeOf(module_.Arg(inst, 0)));
  if (inst.op != Op::Composite) return inst.op == Op::Zero;
  for (uint32_t lane = 1; lane < inst.arg_count; ++lane) {
    if (LaneBits(value, lane) != LaneBits(value, 0)) return false;
  }
  return true;
}

// Prints only the scalar, if the operand is a splat.
bool Printer::SplatOperand(ValueId user, uint32_t index, Level limit) {
  const ValueId operand = module_.Arg(user, index);
  if (!IsSplat(operand)) return false;
  if (module_[operand].op == Op::Construct) {
    Value(module_.Arg(operand, 0), limit);
  } else {
    Scalar(ScalarOf(module_.TypeOf(operand)), LaneBits(operand, 0), limit, Literal::kPlain);
  }
  return true;
}

void Printer::Call(ValueId value) {
  const Op op = module_[value].op;
  if (Info(op).effect == ir::Effect::Subgroup) extensions_ |= kSubgroups;
  out_ << kSpellings[static_cast<size_t>(op)];
  Arguments(value);
  if (op == Op::ModfFract || op == Op::FrexpFract) out_ << ".fract";
  if (op == Op::ModfWhole) out_ << ".whole";
  if (op == Op::FrexpExp) out_ << ".exp";
}

void Printer::Arguments(ValueId value) {
  const Inst& inst = module_[value];
  const bool last_may_be_scalar = inst.op == Op::Mix || inst.op == Op::Select;
  out_ << '(';
  const std::span<const ValueId> args = module_.Args(inst);
  for (uint32_t i = 0; i < args.size(); ++i) {
    const bool is_last = i + 1 == args.size();
    if (i != 0) out_ << ", ";
    if (IsPointer(module_[args[i]].space)) {
      Address(args[i]);
    } else if (!(is_last && last_may_be_scalar && SplatOperand(value, i, Level::kAny))) {
      Operand(value, i, is_last ? Level::kAny : Level::kListItem);
    }
  }
  out_ << ')';
}

// Prints a wrapper's Construct or Composite as its operand, unless that could be a literal, which needs the type.
bool Printer::Unwrap(ValueId value, Level limit) {
  if (!types_[module_.TypeOf(value)].is_wrapper || IsScalar(module_.TypeOf(module_.Arg(value, 0)))) return false;
  Value(module_.Arg(value, 0), limit);
  return true;
}

void Printer::Construct(ValueId value, Level limit) {
  const Inst& inst = module_[value];
  if (types_[inst.type].is_wrapper && Unwrap(value, limit)) return;
  const Literal literal = options_.minify ? Literal::kTyped : Literal::kPlain;
  Constructor(inst.type);
  for (uint32_t i = 0; i < inst.arg_count; ++i) {
    if (i != 0) out_ << ", ";
    Value(module_.Arg(inst, i), i + 1 == inst.arg_count ? Level::kAny : Level::kListItem, literal);
  }
  out_ << ')';
}

// The commonest Part.
void Printer::Lane(const Inst& inst) {
  Value(inst.first(), Level::kPrimary);
  out_.Append({'.', kLaneNames[inst.imm]}, 2);
}

// Of a value or of a pointer.
void Printer::Part(ValueId value, Level limit) {
  const Inst& inst = module_[value];
  const ValueId base = inst.first();
  const TypeId whole = module_.TypeOf(base);
  const bool is_whole = types_[whole].is_wrapper;
  if (IsPointer(inst.space)) {
    is_whole ? Reference(base, limit) : WholeOfPart(base);
  } else {
    Value(base, is_whole ? limit : Level::kPrimary);
  }
  if (is_whole) return;
  if (inst.op == Op::Index) {
    ValueId index = inst.second();
    out_ << '[';
    // Either kind of integer will do.
    const bool is_cast = module_[index].op == Op::Convert && plan_[index].inlined && !plan_[index].looks_constant();
    if (is_cast && IsInteger(module_.TypeOf(module_.Arg(index, 0)))) index = module_.Arg(index, 0);
    Value(index, Level::kAny, Literal::kTyped);
    out_ << ']';
    return;
  }
  if (inst.op == Op::Member && IsVector(whole)) return out_.Append({'.', kLaneNames[inst.imm]}, 2);
  out_ << '.';
  if (inst.op == Op::Swizzle) {
    const auto lane = [&](uint32_t index) { return kLaneNames[(inst.imm >> (2 * index)) & 3]; };
    out_.Append({lane(0), lane(1), lane(2), lane(3)}, Lanes(inst.type));
  } else if ((module_.types[whole].flags & ir::kUnnameable) != 0) {
    out_ << std::string_view(inst.imm == 0 ? "old_value" : "exchanged");
  } else {
    Put(MemberName(whole, inst.imm));
  }
}

void Printer::WholeOfPart(ValueId pointer) {
  if (!module_.MayHave(ir::Feature::kPointerParts)) return Reference(pointer, Level::kPrimary);
  while (IsStep(module_[pointer].op) && types_[module_.TypeOf(module_[pointer].first())].is_wrapper) {
    pointer = module_[pointer].first();
  }
  IsStep(module_[pointer].op) ? Part(pointer, Level::kPrimary) : Put(plan_[pointer].name);
}

void Printer::Reference(ValueId pointer, Level limit) {
  const Op op = module_[pointer].op;
  if (!IsLeaf(op)) return Part(pointer, limit);
  if (op != Op::Param) return Put(plan_[pointer].name);
  Dereference(pointer, limit);
}

void Printer::Dereference(ValueId pointer, Level limit) {
  const Parentheses parentheses(out_, limit < Level::kUnary);
  out_ << '*';
  Put(plan_[pointer].name);
}

void Printer::Address(ValueId pointer) {
  if (module_[pointer].op == Op::Param) return Put(plan_[pointer].name);
  out_ << '&';
  Reference(pointer, Level::kUnary);
}

}  // namespace tincture::wgsl
