// Implements ir/io.h.
#include "ir/io.h"

#include <algorithm>

namespace tincture::ir {

std::string_view BuiltinName(Builtin builtin) { return Info(builtin).name; }

bool SuitsBuiltin(const Types& types, TypeId type, Builtin builtin) {
  const BuiltinInfo& info = Info(builtin);
  const TypeId element =
      types[type].kind == TypeKind::kArray && types[type].count != 0 ? types[type].element : TypeId{};
  switch (info.form) {
    case BuiltinInfo::kExact: return type == info.type;
    case BuiltinInfo::kEitherSign: return WithSign(type, false) == info.type;
    case BuiltinInfo::kArray: return element == info.type;
    case BuiltinInfo::kWords: return type == info.type || WithSign(element, false) == info.type;
  }
  return false;
}

std::vector<ValueId> AtLocations(const Module& module, std::span<const ValueId> variables) {
  std::vector<ValueId> located;
  for (const ValueId variable : variables) {
    if (module.GlobalOf(variable).io.builtin == Builtin::kNone) located.push_back(variable);
  }
  std::ranges::sort(located, {}, [&](ValueId each) { return PairKey(module.GlobalOf(each).io.location, each.index); });
  return located;
}

}  // namespace tincture::ir
