// Reads blocks and statements.
#include <vector>

#include "ir/text/parser/parser.h"

namespace tincture::ir::text {

BlockId Parser::ReadBlock() {
  const Document::Nesting nesting(document_, in_);
  in_.Expect("{");
  builder_.Open();
  for (in_.SkipLineEnds(); !in_.failed() && !in_.Take("}"); in_.SkipLineEnds()) {
    ReadStatement();
    if (!in_.AtLineEnd()) in_.FailExpecting("the end of the statement");
  }
  return builder_.Close();
}

void Parser::ReadStatement() {
  builder_.SetSource(document_.SourceOf(in_));
  if (in_.TakeWord("var")) return ReadVariable();
  const Scanner start = in_;
  std::string_view label = in_.Label('%');
  if (label.empty() || in_.Ahead().starts_with("==") || !in_.Take("=")) {
    in_ = start;
    label = {};
  }
  const std::string_view word = in_.PeekWord();
  const auto control = std::ranges::find(kControlWords, word, &Word<Op>::text);
  const uint32_t first_new = module_.insts.size();
  const ValueId value = control != kControlWords.end() && in_.Take(word) ? ReadControl(control->value) : ReadValue();
  if (label.empty()) return;
  Bind(label, value);
  // A label for a constant, or a second label for a value, is only a shorthand.
  if (value.index >= first_new && module_[value].block) module_[value].name = module_.AddName(NameInLabel(label));
}

void Parser::ReadVariable() {
  const std::string_view label = in_.Label('%');
  if (label.empty()) in_.FailExpecting("a label");
  const TypeId type = in_.Take(":") ? ReadType() : TypeId{};
  const ValueId initial = in_.Take("=") ? ReadValue(type) : ValueId{};
  if (!type && !initial) in_.FailExpecting("':' or '='");
  const ValueId local = builder_.Local(type ? type : module_.TypeOf(initial), NameInLabel(label));
  Bind(label, local);
  if (initial) builder_.Store(local, initial);
}

ValueId Parser::ReadControl(Op op) {
  if (op == Op::Switch) return ReadSwitch();
  if (!HasBlocks(op)) {
    if (in_.AtLineEnd()) return builder_.Emit(op, {}, {});
    return builder_.Emit(op, {}, {ReadValue(module_.functions[builder_.function()].result)});
  }
  const uint32_t offset = builder_.source();
  const ValueId condition = op == Op::If ? ReadValue() : ValueId{};
  const BlockId first = ReadBlock();
  BlockId second;
  if (in_.TakeWord(op == Op::If ? "else" : "continuing")) {
    const Document::Nesting nesting(document_, in_);
    second = op == Op::If && in_.PeekWord() == "if" ? builder_.MakeBlock([&] { ReadStatement(); }) : ReadBlock();
  }
  builder_.SetSource(offset);
  return op == Op::If ? builder_.If(condition, first, second) : builder_.Loop(first, second);
}

ValueId Parser::ReadSwitch() {
  const uint32_t offset = builder_.source();
  const ValueId selector = ReadValue();
  in_.Expect("{");
  std::vector<BlockId> cases;
  for (in_.SkipLineEnds(); in_.TakeWord("case"); in_.SkipLineEnds()) {
    std::vector<uint32_t> selectors;
    bool is_default = false;
    for (bool more = true; more; more = in_.Take(",")) {
      if (in_.TakeWord("default")) {
        is_default = true;
      } else {
        selectors.push_back(static_cast<uint32_t>(in_.Integer()));
      }
    }
    cases.push_back(ReadBlock());
    builder_.SetCase(cases.back(), selectors, is_default);
  }
  in_.Expect("}");
  builder_.SetSource(offset);
  return builder_.Switch(selector, cases);
}

}  // namespace tincture::ir::text
