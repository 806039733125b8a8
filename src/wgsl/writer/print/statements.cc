// Prints blocks and statements. Each variable and `let` gets its name where it is declared.
#include <algorithm>

#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {
namespace {

constexpr uint32_t kIndent = 2;
constexpr Time kEnd = UINT32_MAX;

}  // namespace

uint32_t Printer::OpenBrace() {
  out_ << " {\n";
  indent_ += kIndent;
  return names_.OpenScope();
}

void Printer::CloseBrace(uint32_t scope) {
  names_.CloseScope(scope);
  indent_ -= kIndent;
  Line();
  out_ << '}';
}

void Printer::Braced(BlockId block) {
  if (plan_.blocks[block].count == 0) {
    out_ << " {}";
    return;
  }
  const uint32_t scope = OpenBrace();
  Statements(block);
  CloseBrace(scope);
}

void Printer::BracedBreak() {
  const uint32_t scope = OpenBrace();
  Line();
  out_ << "break;\n";
  CloseBrace(scope);
  out_ << '\n';
}

void Printer::Statements(BlockId block, uint32_t skip) {
  for (const ValueId value : plan_.Statements(block).subspan(skip)) {
    if (IsOverLimit()) return;
    if (plan_[value].inlined) continue;
    if (plan_.blocks[block].declarations) DeclareUpTo(block, plan_[value].time);
    Statement(value);
  }
  if (plan_.blocks[block].declarations) DeclareUpTo(block, kEnd);
}

void Printer::DeclareUpTo(BlockId block, Time time) {
  VariableId& next = plan_.blocks[block].declarations;
  for (; next && plan_.variables[next].first_time <= time; next = plan_.variables[next].next) {
    const ValueId variable = plan_.variables[next].value;
    NameLocal(variable);
    From(module_[variable].source);
    Line();
    out_ << "var ";
    Put(plan_[variable].name);
    out_ << ": ";
    Type(module_.TypeOf(variable));
    out_ << ";\n";
  }
}

void Printer::Statement(ValueId value) {
  const Inst& inst = module_[value];
  From(inst.source);
  if (plan_.OpOf(value) == Op::If) return If(value);
  if (inst.op == Op::Switch) return Switch(value);
  if (inst.op == Op::Loop) return Loop(value);
  if (inst.op == Op::Return) return Return(inst.arg_count != 0 ? module_.Arg(inst, 0) : ValueId{});
  if (plan_[value].returns) return Return(inst.second());
  Line();
  switch (inst.op) {
    case Op::Store: Assignment(value); break;
    case Op::Break: out_ << "break"; break;
    case Op::Continue: out_ << "continue"; break;
    case Op::Discard: out_ << "discard"; break;
    case Op::BreakIf:
      out_ << "break if ";
      Value(module_.Arg(inst, 0));
      break;
    default: Let(value);
  }
  out_ << ";\n";
}

void Printer::Let(ValueId value) {
  const Op op = module_[value].op;
  if (plan_[value].uses != 0) {
    NameLocal(value);
    out_ << "let ";
    Put(plan_[value].name);
    out_ << " = ";
  } else if (op == Op::Load || op == Op::AtomicLoad || op == Op::WorkgroupUniformLoad) {
    out_ << "_ = ";
  }
  Expression(value, Level::kAny);
}

void Printer::Assignment(ValueId store) {
  const ValueId pointer = module_[store].first();
  const ValueId value = plan_.Stored(store);
  if (plan_[store].declares) {
    const Variable& variable = plan_.VariableOf(pointer);
    const TypeId type = module_.TypeOf(pointer);
    const bool is_array = module_.types[type].kind == ir::TypeKind::kArray;
    const bool fixed =
        variable.stores == 1 && !variable.partly_stored && !is_array && !ShowsConstant(module_, plan_, value);
    NameLocal(pointer);
    if (fixed) {
      out_ << "let ";
    } else {
      out_ << "var ";
    }
  }
  Reference(pointer, Level::kAny);
  if (CompoundAssignment(pointer, value)) return;
  out_ << " = ";
  Value(value);
}

bool Printer::CompoundAssignment(ValueId pointer, ValueId value) {
  const Inst& inst = module_[value];
  const ValuePlan& plan = plan_[value];
  const ir::Form form = Info(inst.op).form;
  if (!plan.inlined || form <= ir::Form::Unary || form == ir::Form::Relational || plan.short_circuit) return false;
  const ValueId left = plan_.Shown(inst.first());
  if (module_[left].op != Op::Load || !plan_[left].inlined || !IsSame(module_.Arg(left, 0), pointer)) return false;
  const Inst& right = module_[module_.Arg(inst, 1)];
  if (form == ir::Form::Additive && right.op == Op::Constant && IsInteger(right.type) && right.imm == 1) {
    out_ << Info(inst.op).wgsl << Info(inst.op).wgsl;
  } else {
    out_ << ' ' << Info(inst.op).wgsl << "= ";
    BinaryOperand(value, 1, Level::kAny);
  }
  return true;
}

// Whether two parts of one statement surely give the same value or place.
bool Printer::IsSame(ValueId a, ValueId b) const {
  if (a == b) return true;
  const Inst& first = module_[a];
  const Inst& second = module_[b];
  if (first.op != second.op || first.type != second.type || first.imm != second.imm) return false;
  if (first.op == Op::Constant) return true;
  if (!plan_[a].inlined || !plan_[b].inlined || plan_[a].has_effect() || first.arg_count != second.arg_count)
    return false;
  for (uint32_t i = 0; i < first.arg_count; ++i) {
    if (!IsSame(module_.Arg(first, i), module_.Arg(second, i))) return false;
  }
  return true;
}

ValueId Printer::LoneIf(BlockId block) const {
  const BlockPlan& plan = plan_.blocks[block];
  const ValueId value = plan.count == 1 && !plan.declarations ? plan_.Statements(block)[0] : ValueId{};
  return plan_.OpOf(value) == Op::If ? value : ValueId{};
}

void Printer::If(ValueId value) {
  Line();
  for (bool is_first = true;; is_first = false) {
    BlockId taken = Module::FirstBlock(module_[value]);
    BlockId other = module_.SecondBlock(module_[value]);
    const BlockPlan& then_plan = plan_.blocks[taken];
    const BlockPlan& else_plan = plan_.blocks[other];
    const bool else_is_guard = is_first && !else_plan.completes && !LoneIf(other) &&
                               (then_plan.completes || else_plan.count < then_plan.count);
    const bool negate = then_plan.count == 0 || else_is_guard;
    if (negate) std::swap(taken, other);
    out_ << "if ";
    Condition(module_.Arg(value, 0), negate, Level::kAny);
    Braced(taken);
    if (is_first && !plan_.blocks[taken].completes) {
      out_ << '\n';
      return Statements(other);
    }
    if (plan_.blocks[other].count == 0) break;
    out_ << " else";
    value = LoneIf(other);
    if (!value) {
      Braced(other);
      break;
    }
    out_ << ' ';
    From(module_[value].source);
  }
  out_ << '\n';
}

void Printer::Switch(ValueId value) {
  const Inst& inst = module_[value];
  const ValueId selector = plan_.Shown(inst.first());
  const BlockId first = Module::FirstBlock(inst);
  if (!module_.blocks[first].next && !plan_[value].has_break && !plan_[selector].has_effect()) return Statements(first);
  Line();
  out_ << "switch ";
  Value(selector);
  const uint32_t scope = OpenBrace();
  for (BlockId arm = first; arm; arm = module_.blocks[arm].next) {
    Line();
    const auto selectors = module_.Selectors(arm);
    if (!selectors.empty()) out_ << "case ";
    for (size_t i = 0; i < selectors.size(); ++i) {
      Scalar(module_.TypeOf(inst.first()), selectors[i], Level::kAny, Literal::kPlain);
      if (i + 1 < selectors.size() || module_.blocks[arm].is_default) out_ << ", ";
    }
    if (module_.blocks[arm].is_default) out_ << "default";
    Braced(arm);
    out_ << '\n';
  }
  CloseBrace(scope);
  out_ << '\n';
}

void Printer::LoopHeader(const LoopPlan& loop) {
  if (loop.update) {
    out_ << "for (";
    if (loop.init) {
      From(module_[loop.init].source);
      Assignment(loop.init);
    }
    out_ << "; ";
  } else {
    out_ << "while ";
  }
  From(module_[loop.test].source);
  Condition(module_.Arg(loop.test, 0), loop.test_negated, Level::kAny);
  if (!loop.update) return;
  out_ << "; ";
  From(module_[loop.update].source);
  Assignment(loop.update);
  out_ << ')';
}

void Printer::Loop(ValueId value) {
  const LoopPlan& loop = plan_.LoopOf(value);
  const BlockId body = Module::FirstBlock(module_[value]);
  const BlockId continuing = module_.SecondBlock(module_[value]);
  const uint32_t scope = names_.OpenScope();
  Line();
  if (loop.test) {
    LoopHeader(loop);
    OpenBrace();
    const Inst& test = module_[loop.test];
    DeclareUpTo(body, plan_[loop.test].time);
    Statements(loop.test_negated ? module_.SecondBlock(test) : Module::FirstBlock(test));
    Statements(body, 1);
  } else {
    out_ << "loop";
    OpenBrace();
    // WGSL rejects a loop with no exit, and warns of code after one that is only left by returning.
    if (!plan_[value].has_break) {
      Line();
      out_ << "if false";
      BracedBreak();
    }
    Statements(body);
    if (plan_.blocks[continuing].count != 0) {
      Line();
      out_ << "continuing";
      Braced(continuing);
      out_ << '\n';
    }
  }
  CloseBrace(scope);
  out_ << '\n';
}

void Printer::Return(ValueId result) {
  const ir::EntryPoint* entry_point = plan_.functions[function_].entry_point;
  const TypeId type = module_.functions[function_].result;
  Line();
  out_ << "return";
  if (result) {
    out_ << ' ';
    Value(result);
  } else if (type) {
    out_ << ' ';
    Type(type);
    out_ << "()";
  } else if (entry_point != nullptr && !entry_point->outputs.empty()) {
    out_ << ' ';
    EntryPointResult(*entry_point);
  }
  out_ << ";\n";
}

}  // namespace tincture::wgsl
