// Implements ir/text/parser/document.h and ir/text/parse.h.
#include "ir/text/parser/document.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/text/parse.h"
#include "ir/text/parser/parser.h"

namespace tincture::ir {
namespace text {

std::string ImportKey(std::string_view library, std::string_view label, TypeId type) {
  std::string key = StrCat({library, label});
  AppendKey(key, type.index);
  return key;
}

Document::Nesting::Nesting(Document& document, Scanner& scanner) : document_(document) {
  constexpr uint32_t kMaxDepth = 1024;
  if (++document.depth_ > kMaxDepth) scanner.Fail({"this is nested too deeply"});
}

Document::Document(std::string_view library, std::string_view text, Module& module, std::optional<uint32_t> offset)
    : library_(library), text_(text), module_(module), offset_(offset) {
  IndexDeclarations();
}

const Document::Keyword* Document::FindKeyword(std::string_view line) {
  static constexpr auto kKeywords = std::to_array<Keyword>({{"override ", Kind::kOverride, '%'},
                                                            {"struct ", Kind::kStruct, '$'},
                                                            {"global ", Kind::kGlobal, '%'},
                                                            {"fn ", Kind::kFunction, '@'},
                                                            {"const ", Kind::kConst, '%'},
                                                            {"entry ", Kind::kEntry, 0},
                                                            {"features ", Kind::kFeatures, 0},
                                                            {"module ", Kind::kModule, 0}});
  for (const Keyword& keyword : kKeywords) {
    if (line.starts_with(keyword.text[0]) && line.starts_with(keyword.text)) return &keyword;
  }
  return nullptr;
}

// A declaration starts a line with its keyword.
void Document::IndexDeclarations() {
  uint32_t line = 1;
  for (size_t start = 0; start < text_.size(); start = std::min(text_.find('\n', start), text_.size()) + 1, ++line) {
    Scanner scanner(text_.substr(start), line, error_);
    const std::string_view ahead = scanner.Ahead();
    const Keyword* keyword = FindKeyword(ahead);
    if (keyword == nullptr) {
      if (declarations_.empty() && !ahead.empty() && ahead[0] != '\n') scanner.FailExpecting("a declaration");
      continue;
    }
    scanner.Word();
    const std::string_view label = keyword->sigil == 0 ? "" : scanner.Label(keyword->sigil);
    declarations_.push_back({keyword->kind, label, scanner});
    if (keyword->sigil == 0) continue;
    if (label.empty())
      scanner.FailExpecting(StrCat({"a label that starts with ", std::string_view(&keyword->sigil, 1)}));
    if (std::exchange(positions_[std::string(label)], static_cast<uint32_t>(declarations_.size())) != 0) {
      scanner.Fail({label, " is declared twice"});
    }
  }
}

bool Document::IsGeneric(std::string_view label) const {
  const uint32_t position = positions_.Find(std::string(label));
  return position != 0 && Scanner(declarations_[position - 1].scanner).Peek() == '<';
}

uint32_t Document::Resolve(std::string_view label, Scanner& user, TypeId type) {
  const std::string key = ImportKey(library_, label, type);
  if (const uint32_t known = module_.helpers.Find(key)) return known;
  const uint32_t position = positions_.Find(std::string(label));
  if (position == 0) user.Fail({label, " is not declared"});
  const Nesting nesting(*this, user);
  if (user.failed()) return 0;
  Declaration& declaration = declarations_[position - 1];
  if (std::exchange(declaration.is_open, true)) user.Fail({label, " depends on itself"});
  const uint32_t index = Read(declaration, type);
  declaration.is_open = false;
  module_.helpers[key] = index;
  return index;
}

uint32_t Document::Read(const Declaration& declaration, TypeId type) {
  Parser parser(*this, declaration.scanner, type);
  const NameId name = module_.AddName(NameInLabel(declaration.label));
  uint32_t index = 0;
  switch (declaration.kind) {
    case Kind::kOverride: index = parser.ReadOverride(name).index; break;
    case Kind::kStruct: index = parser.ReadStruct(name).index; break;
    case Kind::kConst: index = parser.ReadConst(name).index; break;
    case Kind::kEntry: parser.ReadEntryPoint(); break;
    case Kind::kFeatures: parser.ReadFeatures(); break;
    case Kind::kModule: parser.ReadFields(module_); break;
    case Kind::kGlobal:
      index = parser.ReadGlobalHead(name).index;
      remainders_.push_back({Kind::kGlobal, index, type, parser.scanner()});
      return index;
    case Kind::kFunction:
      index = parser.ReadFunctionHead(name).index;
      remainders_.push_back({Kind::kFunction, index, type, declaration.scanner});
      return index;
  }
  parser.EndDeclaration();
  return index;
}

void Document::ResolveAll() {
  std::vector<Declaration> by_kind = declarations_;
  std::ranges::sort(by_kind, {}, [](const Declaration& each) { return std::pair(each.kind, each.scanner.line()); });
  for (Declaration& declaration : by_kind) {
    if (declaration.label.empty()) {
      Read(declaration, {});
    } else if (!IsGeneric(declaration.label)) {
      Resolve(declaration.label, declaration.scanner);
    }
  }
}

std::string Document::Finish() {
  for (size_t done = 0; done < remainders_.size() && error_.empty();) {
    const Remainder remainder = remainders_[done++];
    Parser parser(*this, remainder.scanner, remainder.type);
    if (remainder.kind == Kind::kGlobal) {
      parser.ReadGlobalFields(ValueId{remainder.index});
    } else {
      parser.ReadFunctionBody(FunctionId{remainder.index});
    }
    parser.EndDeclaration();
  }
  return error_;
}

}  // namespace text

std::string Parse(std::string_view text, Module& module) {
  // The labels are of no use afterwards, and must not be taken for those of another text.
  StringMap helpers = std::exchange(module.helpers, {});
  text::Document document("", text, module, std::nullopt);
  document.ResolveAll();
  std::string error = document.Finish();
  module.helpers = std::move(helpers);
  return error;
}

FunctionId ParseFunction(const Import& request, Module& module, std::string& error) {
  const std::string label = StrCat({"@", request.function});
  for (const TypeId type : {TypeId{}, request.type}) {
    if (const uint32_t known = module.helpers.Find(text::ImportKey(request.library, label, type)))
      return FunctionId{known};
  }
  text::Document document(request.library, request.text, module, request.offset);
  text::Scanner start = document.Start();
  const FunctionId function{document.Resolve(label, start, document.IsGeneric(label) ? request.type : TypeId{})};
  error = document.Finish();
  return function;
}

}  // namespace tincture::ir
