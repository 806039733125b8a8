// Says who chooses a name first, and what each nameless thing is called.
#include <algorithm>

#include "wgsl/writer/names/identifiers.h"
#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {
namespace {

// In tokens.
constexpr uint32_t kMaxInlineTableCost = 32;

std::string_view GlobalRole(const Inst& inst, const ir::Global& global) {
  if (global.origin.role == ir::Role::kPushConstants) return "constants";
  switch (inst.space) {
    case Space::kHandle: return inst.type == ir::kPlainSampler || inst.type == ir::kComparisonSampler ? "samp" : "tex";
    case Space::kWorkgroup: return "tile";
    case Space::kUniform: return "uniforms";
    case Space::kStorage: return "buffer";
    default: return "global";
  }
}

std::string_view StructRole(const Inst& inst, const ir::Global& global) {
  if (global.origin.role == ir::Role::kPushConstants) return "Constants";
  if (inst.space == Space::kUniform) return "Uniforms";
  return inst.space == Space::kStorage ? "Buffer" : "Struct";
}

}  // namespace

// What the host refers to by name goes first.
void Printer::NameModuleScope() {
  const auto claim_for_host = [&](ir::NameId wish, std::string_view role) {
    const std::string_view text = module_.Text(wish);
    return options_.rename_all ? names_.Claim(text, role, Scope::kModule)
                               : names_.ClaimAsWished(text, role, Scope::kModule);
  };
  // Names that can stay as they are must not be taken by others that had to change.
  for (const bool only_legal : {true, false}) {
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      Name& name = plan_.functions[entry_point.function].name;
      if (!name && (!only_legal || module_.entry_points.size() == 1 || IsIdentifier(module_.Text(entry_point.name))))
        name = claim_for_host(entry_point.name, "main");
    }
  }
  for (const bool by_id : {false, true}) {
    for (const ir::Override& item : module_.overrides) {
      if (plan_[item.value].uses == 0 || by_id != item.keeps_id()) continue;
      const std::string role = item.spec_id ? StrCat({"spec", *item.spec_id}) : "size";
      plan_[item.value].name =
          by_id ? names_.Claim(Wish(item.value), role, Scope::kModule) : claim_for_host(module_[item.value].name, role);
    }
  }
  for (const ir::Global& global : module_.globals) {
    const ValuePlan& plan = plan_[global.value];
    if (module_[global.value].space >= Space::kInput ? plan.escapes : plan.uses != 0) NameGlobal(global);
  }
  for (const ir::EntryPoint& entry_point : module_.entry_points) {
    if (std::ranges::none_of(entry_point.outputs, [&](ValueId output) { return plan_[output].escapes; })) continue;
    for (const ValueId output : entry_point.outputs) {
      if (!plan_[output].name) NameGlobal(module_.GlobalOf(output));
    }
  }
  for (FunctionId id{1}; id.index < module_.functions.size(); ++id.index) {
    FunctionPlan& plan = plan_.functions[id];
    if (plan.live && !plan.name)
      plan.name = names_.Claim(module_.Text(module_.functions[id].name), "func", Scope::kModule);
  }
  for (const ir::Global& global : module_.globals) {
    if (plan_[global.value].name)
      NameStructsIn(module_.TypeOf(global.value), StructRole(module_[global.value], global));
  }
  for (const ValueId table : plan_.tables) {
    ValuePlan& plan = plan_[table];
    if (plan.uses == 1 && plan.cost <= kMaxInlineTableCost && (!module_[table].name || options_.minify)) continue;
    plan.name = names_.Claim(Wish(table), "table", Scope::kModule);
    plan.cost = 1;
  }
}

// The reader names a block without an instance name after its type.
bool Printer::IsAnonymous(ValueId global) const {
  return !module_[global].name || Wish(global) == module_.Text(module_.types[module_.TypeOf(global)].name);
}

void Printer::NameGlobal(const ir::Global& global) {
  const Inst& inst = module_[global.value];
  if (inst.space >= Space::kInput) {
    plan_[global.value].name = ClaimForIo(global.value, Scope::kModule);
    return;
  }
  std::string scratch;
  std::string_view wish = Wish(global.value);
  if (IsAnonymous(global.value) && types_[inst.type].is_wrapper && module_.types.Members(inst.type)[0].name) {
    wish = module_.Text(module_.types.Members(inst.type)[0].name);
  } else if (IsAnonymous(global.value)) {
    // A block without an instance name: `UBO` gives `ubo`, and `LightData` gives `lightData`.
    scratch = module_.Text(module_.types[inst.type].name);
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    for (size_t i = 0; i < scratch.size() && !is_lower(scratch[i]); ++i) {
      const bool starts_word = i > 0 && i + 1 < scratch.size() && is_lower(scratch[i + 1]);
      if (scratch[i] >= 'A' && scratch[i] <= 'Z' && !starts_word) scratch[i] = static_cast<char>(scratch[i] | 0x20);
    }
    wish = scratch;
  }
  plan_[global.value].name = names_.Claim(wish, GlobalRole(inst, global), Scope::kModule);
  if (global.initializer && !plan_[global.initializer].constant) late_initialized_.push_back(global.value);
}

// Neither GLSL's names for built-ins nor Slang's for a result mean anything in WGSL.
std::string_view Printer::IoWish(ValueId global) const {
  const std::string_view wish = Wish(global);
  if (wish.starts_with("entryPointParam_") && wish.find('.') == std::string_view::npos) return {};
  return module_.GlobalOf(global).io.builtin != ir::Builtin::kNone && wish.starts_with("gl_") ? "" : wish;
}

Name Printer::ClaimForIo(ValueId global, Scope scope) {
  if (const Name name = names_.ClaimIfWished(IoWish(global), scope)) return name;
  const ir::Io& io = module_.GlobalOf(global).io;
  if (io.builtin != ir::Builtin::kNone) return names_.Claim({}, BuiltinName(io.builtin), scope);
  return ClaimWithNumber(module_[global].space == Space::kInput ? "in" : "out", io.location, scope);
}

// The end of the output serves to spell the role.
Name Printer::ClaimWithNumber(std::string_view stem, uint32_t number, Scope scope) {
  const size_t start = out_.size();
  out_ << stem << number;
  const Name name = names_.Claim({}, out_.View(start, out_.size()), scope);
  out_.Truncate(start);
  return name;
}

// The name of the member that a value is a copy of, if any.
std::string_view Printer::SourceMemberName(ValueId value) const {
  if (module_[value].op == Op::Load) value = module_.Arg(value, 0);
  if (module_[value].op != Op::Member) return {};
  const TypeId whole = module_.TypeOf(module_.Arg(value, 0));
  if (types_[whole].is_wrapper) return SourceMemberName(module_.Arg(value, 0));
  return IsVector(whole) ? "" : module_.Text(module_.types.Members(whole)[module_[value].imm].name);
}

Name Printer::NameByRole(ValueId value) {
  const Inst& inst = module_[value];
  if (inst.op == Op::Param) return names_.ClaimNumbered(Numbered::kParameter);
  if (inst.op == Op::Local && plan_.VariableOf(value).is_counter) {
    for (const std::string_view counter : {"i", "j", "k"}) {
      if (names_.IsFree(counter)) return names_.Claim({}, counter, Scope::kLocal);
    }
    return names_.ClaimNumbered(Numbered::kCounter);
  }
  if (inst.op == Op::Load || inst.op == Op::Member) {
    if (const Name name = names_.ClaimIfWished(SourceMemberName(value), Scope::kLocal)) return name;
  }
  if (inst.type == ir::VectorOf(ir::kF32, 4) && Info(inst.op).signature == ir::Signature::Texture) {
    return names_.Claim({}, "texel", Scope::kLocal);
  }
  if ((inst.op == Op::If ? plan_.ConditionalOf(value).type : inst.type) == ir::kBool)
    return names_.ClaimNumbered(Numbered::kCondition);
  return names_.ClaimNumbered(inst.op == Op::Local ? Numbered::kVariable : Numbered::kTemporary);
}

void Printer::NameLocal(ValueId value) {
  Name name;
  if (module_[value].space == Space::kOutput) {
    name = names_.Claim(IoWish(value), "out", Scope::kLocal);
  } else if (module_[value].name) {
    name = names_.ClaimIfWished(Wish(value), Scope::kLocal);
  }
  plan_[value].name = name ? name : NameByRole(value);
}

ir::OutputNames Printer::HostNames() const {
  ir::OutputNames names;
  for (const ir::EntryPoint& entry_point : module_.entry_points) {
    names.entry_points.emplace_back(names_.Text(plan_.functions[entry_point.function].name));
  }
  for (const ir::Global& global : module_.globals)
    names.globals.Add(std::string(names_.Text(plan_[global.value].name)));
  for (const ir::Override& item : module_.overrides)
    names.overrides.Add(std::string(names_.Text(plan_[item.value].name)));
  return names;
}

}  // namespace tincture::wgsl
