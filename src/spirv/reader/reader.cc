// Finds the values of ids, keeps them in scope, and reports.
#include "spirv/reader/reader.h"

#include <algorithm>
#include <array>

#include "spirv/reader/constants/constants.h"

namespace tincture::spirv {

Reader::Reader(Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target)
    : binary(decoded),
      options(chosen),
      diagnostics(sink),
      module(target),
      b(target),
      visible_below(1, decoded.blocks.size() * 2),
      places(1, 8 + (decoded.words.size() / 16)),
      shapes(1, 16),
      max_insts_(chosen.limits.max_instructions) {
  module.functions.reserve(decoded.functions.size() + decoded.entry_points.size() + 2);
  b.Reserve(decoded.words.size() / 4);
  roots.reserve(decoded.variables.size());
}

ValueId Reader::FindValue(uint32_t id) {
  const Def& def = binary[id];
  if (def.offset != 0 && def.offset < binary.first_function) return ConstantValue(*this, id);
  if (def.owner != emission) return Invalid({Quote(id), " is not a value here"});
  // A phi's variable changes only on the way into its block, so it holds the phi's value wherever that can be used.
  return def.op == SpvOpPhi ? b.Load(ValueId{def.result}) : Reach(ValueId{def.result});
}

ValueId Reader::Reach(ValueId value) {
  const ir::BlockId block = module[value].block;
  if (!block || block == b.open_block()) return value;
  if (block.index < visible_below.size() && value.index < visible_below[block]) return value;
  uint32_t& known = hoisted_index[value.index];
  if (known == 0) {
    known = b.Local(module.TypeOf(value), module[value].name).index;
    module[value].name = {};
    hoisted.emplace_back(value, ValueId{known});
  }
  return b.Load(ValueId{known});
}

void Reader::NameValue(uint32_t id, ValueId value) {
  if (module[value].block) b.Named(value, binary.Name(id));
}

ValueId Reader::SwitchOnIndex(ValueId index, uint32_t count, TypeId result, absl::FunctionRef<ValueId(uint32_t)> emit) {
  if (count == 0) return {};
  if (count == 1) return emit(0);
  if (module[index].op == Op::Constant) return emit(std::min(module[index].imm, count - 1));
  const ValueId chosen = result ? b.Local(result, "chosen") : ValueId{};
  std::vector<ir::BlockId> cases;
  for (uint32_t i = 0; i < count && !Exhausted(); ++i) {
    cases.push_back(b.MakeBlock([&] {
      const ValueId value = emit(i);
      if (chosen) b.Store(chosen, value);
    }));
    const bool last = i + 1 == count;
    b.SetCase(cases.back(), {&i, last ? 0U : 1U}, last);
  }
  b.Switch(index, cases);
  return chosen ? b.Load(chosen) : ValueId{};
}

std::string Reader::Quote(uint32_t id) const {
  std::string_view name = binary.Name(id);
  if (name.empty() && binary[id].op == SpvOpVariable) name = binary.Name(binary.Pointee(binary.TypeOf(id)));
  constexpr size_t kLongestQuote = 200;
  return name.empty() ? StrCat({"%", id}) : StrCat({"'", name.substr(0, kLongestQuote), "'"});
}

ValueId Reader::Invalid(Pieces message) {
  diagnostics.Invalid(b.source(), message);
  return {};
}

ValueId Reader::Unsupported(Pieces feature, Pieces help) {
  const std::string user = subject == 0 ? "" : StrCat({", which ", Quote(subject), " needs"});
  diagnostics.Unsupported(b.source(), {"WebGPU has no ", StrCat(feature), user}, help);
  return {};
}

bool Reader::ReportTooLarge() {
  if (diagnostics.stopped()) return true;
  diagnostics.OverLimit(b.source(), "the number of instructions", "max_instructions", max_insts_);
  return true;
}

}  // namespace tincture::spirv
