// Implements ir/text/printer/terms.h.
#include "ir/text/printer/terms.h"

#include <algorithm>

namespace tincture::ir::text {
namespace {

std::string NameText(std::string_view name) { return IsPlain(name) ? std::string(name) : Quote(name); }

}  // namespace

Terms::Terms(const Module& module)
    : module_(module),
      values_(module.insts.size()),
      types_(module.types.size()),
      functions_(module.functions.size()),
      is_local_(module.insts.size()) {
  const auto label = [&](ValueId value) {
    values_[value] = NewLabel(module[value].name ? "%" : "%_", module[value].name, global_namer_);
  };
  for (const Override& entry : module.overrides) label(entry.value);
  for (const Global& entry : module.globals) label(entry.value);
}

void Terms::BeginFunction() { local_namer_ = {}; }

std::string Terms::NewLabel(std::string_view sigil, NameId name, Namer& namer, uint32_t taken) const {
  if (!name) return StrCat({sigil, ++namer.unnamed});
  const std::string text(module_.Text(name));
  const uint32_t count = ++namer.counts[text] + taken;
  return StrCat({sigil, NameText(text), count == 1 ? "" : StrCat({"'", count})});
}

// What may be large is declared once, so that the text is linear in the module's size.
bool Terms::StandsInPlace(const Inst& inst) const {
  if (inst.name || !IsConstant(inst.op)) return false;
  if (inst.op != Op::Composite || IsScalar(inst.type)) return true;
  const auto is_smaller = [&](ValueId part) { return module_.TypeOf(part) == module_.types[inst.type].element; };
  return ScalarOf(inst.type) && inst.arg_count <= 4 && std::ranges::all_of(module_.Args(inst), is_smaller);
}

std::string Terms::Spell(ValueId value) {
  const Inst& inst = module_[value];
  if (!value) return "none";
  if (StandsInPlace(inst)) return Literal(value);
  std::string& label = values_[value];
  if (!label.empty()) return label;
  if (is_local_[value]) {
    label = NewLabel("%", inst.name, local_namer_, global_namer_.counts.Find(std::string(module_.Text(inst.name))));
  } else {
    constants_.push_back(value);
    label = StrCat({"%", inst.name ? NameText(module_.Text(inst.name)) + "'" : "_", "c", constants_.size()});
  }
  return label;
}

std::string Terms::Literal(ValueId value) {
  const Inst& constant = module_[value];
  if (IsScalar(constant.type)) return LiteralText(constant.type, module_.ScalarBits(value).value_or(0));
  std::vector<std::string> parts;
  for (const ValueId part : module_.Args(constant)) parts.push_back(Spell(part));
  if (IsVector(constant.type) && !parts.empty() && std::ranges::count(parts, parts[0]) == std::ssize(parts)) {
    parts.resize(1);
  }
  std::string list;
  for (const std::string& part : parts) AppendItem(list, part);
  return StrCat({Spell(constant.type), "(", list, ")"});
}

std::string Terms::Spell(TypeId type) {
  if (const std::string_view word = WordIn(kTypeWords, type); !word.empty()) return std::string(word);
  const Type& info = module_.types[type];
  switch (info.kind) {
    case TypeKind::kScalar: return std::string(ScalarName(type));
    case TypeKind::kVector: return StrCat({"vec", info.count, SuffixOf(type)});
    case TypeKind::kMatrix: return StrCat({"mat", info.count, "x", Lanes(info.element), SuffixOf(type)});
    case TypeKind::kAtomic: return StrCat({"atomic<", Spell(info.element), ">"});
    case TypeKind::kTexture: return StrCat({"texture<", Spell(info.element), Fields(", ", info.texture), ">"});
    case TypeKind::kArray: {
      const std::string text = "array<" + Spell(info.element);
      if (info.length) return StrCat({text, ", ", Spell(info.length), ">"});
      return info.count == 0 ? text + ">" : StrCat({text, ", ", info.count, ">"});
    }
    case TypeKind::kStruct:
      if (types_[type].empty()) {
        types_[type] = NewLabel("$", info.name, type_namer_);
        structs_.push_back(type);
      }
      return types_[type];
    default: return StrCat({"type", type.index, "?"});
  }
}

std::string Terms::Spell(FullType type) {
  const std::string text = Spell(type.type);
  return IsPointer(type.space) ? StrCat({"ptr<", Spell(type.space), ", ", text, ">"}) : text;
}

std::string Terms::Spell(FunctionId function) {
  if (!function) return "none";
  if (functions_[function].empty()) {
    functions_[function] = NewLabel("@", module_.functions[function].name, function_namer_);
  }
  return functions_[function];
}

}  // namespace tincture::ir::text
