// Spells what can stand within a line of IR text: labels, types, constants and records. It notes the structs and the
// constants that these mention, which then need declarations.
#ifndef TINCTURE_IR_TEXT_PRINTER_TERMS_H_
#define TINCTURE_IR_TEXT_PRINTER_TERMS_H_

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/hash_map.h"
#include "base/text.h"
#include "ir/module.h"
#include "ir/text/fields.h"
#include "ir/text/inference.h"
#include "ir/text/literals.h"
#include "ir/text/spelling.h"

namespace tincture::ir::text {

// Appends to a list between commas.
inline void AppendItem(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ", ").append(item); }

class Terms {
 public:
  explicit Terms(const Module& module);

  // Says that a value is the current function's own. It gets its label when first spelled.
  void MarkLocal(ValueId value) { is_local_[value] = true; }
  void BeginFunction();

  std::string Spell(ValueId value);
  std::string Spell(TypeId type);
  std::string Spell(FullType type);
  std::string Spell(FunctionId function);
  std::string Spell(NameId name) { return Quote(module_.Text(name)); }
  std::string Spell(std::string_view text) { return Quote(text); }
  template <class T>
  std::string Spell(const T& value);

  // A Constant, Zero or Composite itself, even if it has a label.
  std::string Literal(ValueId value);
  // Those that differ from their defaults, in braces after `prefix`, or nothing.
  template <class Record>
  std::string Fields(std::string_view prefix, const Record& record);

  // In the order in which they were first spelled.
  const std::vector<TypeId>& structs() const { return structs_; }
  const std::vector<ValueId>& constants() const { return constants_; }

 private:
  // Tells apart the labels of one kind.
  struct Namer {
    StringMap counts;
    uint32_t unnamed = 0;
  };

  std::string NewLabel(std::string_view sigil, NameId name, Namer& namer, uint32_t taken = 0) const;
  bool StandsInPlace(const Inst& inst) const;

  const Module& module_;
  Table<ValueId, std::string> values_;
  Table<TypeId, std::string> types_;
  Table<FunctionId, std::string> functions_;
  Table<ValueId, bool> is_local_;
  Namer global_namer_, local_namer_, type_namer_, function_namer_;
  std::vector<TypeId> structs_;
  std::vector<ValueId> constants_;
};

template <class T>
std::string Terms::Spell(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_enum_v<T>) {
    const std::string_view word = WordFor(value);
    return word.empty() ? StrCat({static_cast<uint32_t>(value)}) : std::string(word);
  } else if constexpr (std::is_integral_v<T>) {
    return StrCat({+value});
  } else if constexpr (std::is_floating_point_v<T>) {
    return DoubleText(value);
  } else if constexpr (IsOptional<T>) {
    return value ? Spell(*value) : "none";
  } else if constexpr (IsList<T>) {
    std::string items;
    for (const auto& item : value) AppendItem(items, Spell(item));
    return StrCat({"[", items, "]"});
  } else {
    const std::string fields = Fields("", value);
    return fields.empty() ? "{}" : fields;
  }
}

template <class Record>
std::string Terms::Fields(std::string_view prefix, const Record& record) {
  const Record defaults = Record();
  std::string fields;
  Describe(std::type_identity<Record>(), [&](std::string_view name, auto member) {
    const std::string value = this->Spell(record.*member);
    if (value == this->Spell(defaults.*member)) return;
    const bool is_flag = std::is_same_v<decltype(member), bool Record::*> && value == "true";
    AppendItem(fields, is_flag ? std::string(name) : StrCat({name, ": ", value}));
  });
  return fields.empty() ? fields : StrCat({prefix, "{", fields, "}"});
}

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_PRINTER_TERMS_H_
