// Reads declarations and types.
#include <algorithm>
#include <vector>

#include "ir/text/parser/parser.h"

namespace tincture::ir::text {
namespace {

Space SpaceOfDeclared(const Module& module, FullType type) {
  return (module.types[type.type].flags & kHasHandle) != 0 && !IsPointer(type.space) ? Space::kHandle : type.space;
}

}  // namespace

void Parser::EndDeclaration() {
  if (in_.Peek() != '\n' && in_.Peek() != '\0') in_.FailExpecting("the end of the line");
  in_.SkipLineEnds();
  if (in_.Peek() != '\0' && !Document::StartsDeclaration(in_.Ahead())) in_.FailExpecting("a declaration");
}

void Parser::Read(std::string_view& text) {
  const std::string_view quoted = in_.Quoted();
  if (!quoted.empty()) text = quoted.substr(1, quoted.size() - 2);
}

void Parser::Read(FunctionId& function) {
  if (in_.TakeWord("none")) return;
  const std::string_view label = in_.Label('@');
  if (label.empty()) in_.FailExpecting("a function");
  function = FunctionId{document_.Resolve(label, in_)};
}

ValueId Parser::ReadOverride(NameId name) {
  in_.Expect(":");
  const TypeId type = ReadType();
  Override entry;
  ReadFields(entry);
  entry.value = builder_.AddOverride(type, name, entry.initializer);
  module_.overrides[OverrideId{module_[entry.value].imm}] = entry;
  return entry.value;
}

TypeId Parser::ReadStruct(NameId name) {
  uint32_t size = 0;
  if (in_.TakeWord("size")) Read(size);
  in_.Expect("{");
  std::vector<Member> members;
  for (in_.SkipLineEnds(); !in_.failed() && !in_.Take("}"); in_.SkipLineEnds()) {
    Member member;
    member.name = module_.AddName(in_.Peek() == '"' ? Unquote(in_.Quoted()) : std::string(in_.Word()));
    in_.Expect(":");
    member.type = ReadType();
    if (!members.empty()) member.offset = InferOffset(module_.types, members.back(), member.type);
    ReadFields(member);
    members.push_back(member);
    in_.Take(",");
  }
  return module_.types.LaidOutStruct(name, members, size);
}

ValueId Parser::ReadConst(NameId name) {
  in_.Expect("=");
  const ValueId value = ReadValue();
  if (value && !module_[value].name) module_[value].name = name;
  return value;
}

ValueId Parser::ReadGlobalHead(NameId name) {
  in_.Expect(":");
  const FullType type = ReadFullType();
  return builder_.AddGlobal(SpaceOfDeclared(module_, type), type.type, name);
}

void Parser::ReadGlobalFields(ValueId global) {
  Global entry = module_.GlobalOf(global);
  ReadFields(entry);
  module_.GlobalOf(global) = std::move(entry);
}

template <class Visit>
void Parser::ReadSignature(Function& function, Visit&& visit_param) {
  if (in_.Take("<")) {
    in_.Expect("T");
    in_.Expect(">");
  }
  in_.Expect("(");
  in_.List(")", [&] {
    const std::string_view label = in_.Label('%');
    if (label.empty()) in_.FailExpecting("a parameter");
    in_.Expect(":");
    const FullType type = ReadFullType();
    visit_param(label, type, in_.TakeWord("read_write") ? Access::kReadWrite : Access::kRead);
  });
  if (in_.Take("->")) function.result = ReadType();
  if (in_.TakeWord("with")) ReadFields(function);
}

FunctionId Parser::ReadFunctionHead(NameId name) {
  const FunctionId id = builder_.AddFunction(name, {});
  builder_.SetFunction(id);
  Function function = module_.functions[id];
  ReadSignature(function, [&](std::string_view label, FullType type, Access access) {
    function.params.push_back(builder_.Param(type.type, module_.AddName(NameInLabel(label)), type.space));
    module_[function.params.back()].imm = static_cast<uint32_t>(access);
  });
  module_.functions[id] = std::move(function);
  return id;
}

void Parser::ReadFunctionBody(FunctionId function) {
  builder_.SetFunction(function);
  Function known;
  size_t count = 0;
  ReadSignature(known, [&](std::string_view label, FullType, Access) {
    Bind(label, module_.functions[function].params[count++]);
  });
  const BlockId body = ReadBlock();
  module_.functions[function].body = body;
}

void Parser::ReadEntryPoint() {
  EntryPoint entry;
  Read(entry.stage);
  Read(entry.function);
  entry.name = module_.functions[entry.function].name;
  if (in_.TakeWord("as")) Read(entry.name);
  ReadFields(entry);
  for (ValueId& extent : entry.workgroup_size) {
    if (!extent && entry.stage == Stage::kCompute) extent = builder_.U32(1);
  }
  module_.entry_points.push_back(std::move(entry));
}

void Parser::ReadFeatures() {
  for (bool more = true; more; more = in_.Take(",")) {
    const auto feature = ReadEnum<Feature>();
    if (WordFor(feature).empty()) return in_.Fail({"there is no such feature"});
    module_.contents.Add(feature);
  }
}

FullType Parser::ReadFullType() {
  if (!in_.TakeWord("ptr")) return {ReadType()};
  FullType type;
  in_.Expect("<");
  Read(type.space);
  in_.Expect(",");
  type.type = ReadType();
  in_.Expect(">");
  return type;
}

TypeId Parser::ReadType() {
  const Document::Nesting nesting(document_, in_);
  if (const std::string_view label = in_.Label('$'); !label.empty()) return TypeId{document_.Resolve(label, in_)};
  if (in_.PeekWord().empty()) in_.FailExpecting("a type");
  const std::string_view word = in_.Word();
  for (const Word<TypeId>& each : kTypeWords) {
    if (each.text == word) return each.value;
  }
  TypeId type = word == "T" ? generic_ : ReadNumericType(word);
  if (!type && in_.Take("<")) {
    type = ReadTypeArguments(word);
    if (type) in_.Expect(">");
  }
  if (!type) in_.Fail({"there is no type or operation '", word, "' of this form"});
  return type;
}

// Such as f32, vec3f, vec3<f32> or mat2x4h.
TypeId Parser::ReadNumericType(std::string_view word) {
  const bool is_vector = word.size() >= 4 && word.starts_with("vec");
  const bool is_matrix = word.size() >= 6 && word.starts_with("mat") && word[4] == 'x';
  const std::string_view suffix = word.substr(is_vector ? 4 : is_matrix ? 6 : 0);
  TypeId scalar;
  for (const ScalarInfo& each : kScalars) {
    if (suffix == (is_vector || is_matrix ? SuffixOf(each.type) : each.name)) scalar = each.type;
  }
  if (!is_vector && !is_matrix) return scalar;
  if (suffix.empty() && in_.Take("<")) {
    scalar = ReadType();
    in_.Expect(">");
  }
  const auto digit = [&](size_t position) { return static_cast<uint32_t>(word[position] - '0'); };
  return is_vector ? VectorOf(scalar, digit(3)) : MatrixOf(VectorOf(scalar, digit(5)), digit(3));
}

TypeId Parser::ReadTypeArguments(std::string_view word) {
  const TypeId first = ReadType();
  if (word == "atomic") return IsVector(first) ? module_.types.AtomicPair() : AtomicOf(first);
  if (word == "scalar") return ScalarOf(first);
  const bool has_second = in_.Take(",");
  if (word == "like") return WithScalar(first, ReadType());
  if (word == "texture") {
    Texture texture;
    if (has_second) Read(texture);
    return module_.types.TextureOf(texture, first);
  }
  if (word != "array") return {};
  if (const std::string_view label = in_.Label('%'); !label.empty()) {
    return module_.types.OverrideArray(first, ValueId{document_.Resolve(label, in_)});
  }
  uint32_t count = 0;
  if (has_second) Read(count);
  return module_.types.Array(first, count);
}

}  // namespace tincture::ir::text
