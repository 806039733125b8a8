// Prints a module's declarations. Nothing in the text depends on an id but the order of declarations, so a module
// prints the same after it is parsed.
#include "ir/text/print.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir/rewrite.h"
#include "ir/text/printer/code.h"
#include "ir/text/printer/terms.h"

namespace tincture::ir {
namespace {

using text::Terms;

// Like Module::CalleesFirst, without the functions that are no longer called. All of them if there is no entry point.
FunctionList FunctionsToPrint(const Module& module) {
  std::vector<std::pair<FunctionId, bool>> stack;  // With whether its callees are done.
  stack.reserve(module.functions.size());
  for (const EntryPoint& entry_point : module.entry_points) stack.emplace_back(entry_point.function, false);
  for (uint32_t i = 1; module.entry_points.empty() && i < module.functions.size(); ++i)
    stack.emplace_back(FunctionId{i}, false);
  std::ranges::reverse(stack);
  FunctionList order;
  Table<FunctionId, bool> seen(module.functions.size());
  while (!stack.empty()) {
    const auto [function, is_ready] = stack.back();
    stack.pop_back();
    if (is_ready) order.push_back(function);
    if (std::exchange(seen[function], true)) continue;
    stack.emplace_back(function, true);
    const auto first_callee = std::ssize(stack);
    ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      if (module[value].op == Op::Call) stack.emplace_back(FunctionId{module[value].imm}, false);
    });
    std::reverse(stack.begin() + first_callee, stack.end());
  }
  return order;
}

std::string PrintFeatures(const Module& module) {
  std::string list;
  for (const auto& [feature, word] : text::kWords<Feature>) {
    if (module.contents.Has(feature)) text::AppendItem(list, word);
  }
  return list.empty() ? list : StrCat({"features ", list, "\n"});
}

std::string PrintStruct(const Module& module, TypeId type, Terms& terms) {
  std::string members;
  Member previous;
  for (const Member& member : module.types.Members(type)) {
    Member shown = member;
    if (member.offset == text::InferOffset(module.types, previous, member.type)) shown.offset = 0;
    const std::string_view name = module.Text(member.name);
    members += StrCat({"  ", text::IsPlain(name) ? std::string(name) : text::Quote(name), ": ",
                       terms.Spell(member.type), terms.Fields(" ", shown), "\n"});
    previous = member;
  }
  const uint32_t size = module.types[type].size;
  const bool is_padded = size != text::InferOffset(module.types, previous, type);
  return StrCat({"struct ", terms.Spell(type), is_padded ? StrCat({" size ", size}) : "", " {\n", members, "}\n"});
}

// Each may mention more of them. They are printed in the order in which they were made, parts first.
std::string PrintStructs(const Module& module, Terms& terms) {
  Table<TypeId, std::string> texts(module.types.size());
  for (size_t done = 0; done < terms.structs().size();) {
    const TypeId type = terms.structs()[done++];
    texts[type] = PrintStruct(module, type, terms);
  }
  std::string all;
  for (const std::string& each : texts) all += each;
  return all;
}

template <class Record>
std::string PrintVariable(const Module& module, std::string_view keyword, const Record& record, Terms& terms) {
  const Inst& inst = module[record.value];
  return StrCat({keyword, terms.Spell(record.value), ": ", terms.Spell(text::FullType{inst.type, inst.space}),
                 terms.Fields(" ", record), "\n"});
}

}  // namespace

std::string Print(const Module& module) {
  Terms terms(module);
  text::CodePrinter code(module, terms);
  std::string variables;
  for (const Override& entry : module.overrides) variables += PrintVariable(module, "override ", entry, terms);
  for (const Global& entry : module.globals) variables += PrintVariable(module, "global ", entry, terms);
  std::string rest;
  for (const FunctionId function : FunctionsToPrint(module)) rest += "\n" + code.PrintFunction(function);
  if (!module.entry_points.empty()) rest += "\n";
  for (const EntryPoint& entry : module.entry_points) {
    const bool renamed = module.Text(entry.name) != module.Text(module.functions[entry.function].name);
    rest += StrCat({"entry ", terms.Spell(entry.stage), " ", terms.Spell(entry.function),
                    renamed ? " as " + terms.Spell(entry.name) : "", terms.Fields(" ", entry), "\n"});
  }
  if (const std::string fields = terms.Fields("module ", module); !fields.empty()) rest += fields + "\n";
  std::string constants;
  for (size_t done = 0; done < terms.constants().size();) {
    const ValueId value = terms.constants()[done++];
    constants += StrCat({"const ", terms.Spell(value), " = ", code.PrintValue(value), "\n"});
  }
  const std::string all = StrCat({PrintFeatures(module), PrintStructs(module, terms), constants, variables, rest});
  return all.substr(all.starts_with('\n') ? 1 : 0);
}

}  // namespace tincture::ir
