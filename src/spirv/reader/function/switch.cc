// Emits switches. Cases that fall into one another become one case, in which each runs under a test of the selector.
#include <algorithm>
#include <array>
#include <utility>

#include "spirv/reader/function/function_emitter.h"

namespace tincture::spirv {

// Lists the cases in the order of their blocks, and returns the selector as an i32 or u32.
ValueId FunctionEmitter::ListCases(Instruction inst, std::vector<Case>& cases, std::vector<uint32_t>& selectors) {
  const ValueId value = r.values.Of(inst[1]);
  const uint32_t words = SelectorWords(r, inst);
  // A 64-bit selector becomes the position of the literal that it equals.
  ValueId selector = words == 1 ? value : b.U32(0);
  const uint32_t default_block = cfg_.BlockOf(inst[2]);
  std::vector<uint64_t> edges;
  edges.reserve(inst.size());
  edges.push_back(PairKey(default_block, 0));
  for (uint32_t i = 3; i < inst.size(); i += words + 1) {
    const uint32_t target = cfg_.BlockOf(inst[i + words]);
    if (target == default_block) continue;
    edges.push_back(PairKey(target, i));
    if (words == 1) continue;
    const ValueId literal = b.Construct(b.TypeOf(value), {b.U32(inst[i]), b.U32(inst[i + 1])});
    selector = b.Emit(Op::Select, {selector, b.U32(i), b.Emit(Op::All, {b.Emit(Op::Equal, {value, literal})})});
  }
  std::ranges::sort(edges);
  cases.reserve(edges.size());
  selectors.reserve(edges.size());
  for (const uint64_t edge : edges) {
    const auto target = static_cast<uint32_t>(edge >> 32);
    const auto word = static_cast<uint32_t>(edge);
    if (cases.empty() || cases.back().target != target) {
      cases.push_back({.target = target,
                       .first_selector = static_cast<uint32_t>(selectors.size()),
                       .is_default = word == 0,
                       .body = {}});
    }
    if (word == 0) continue;
    selectors.push_back(words == 1 ? inst[word] : word);
    ++cases.back().selector_count;
  }
  return selector;
}

FunctionEmitter::Flow FunctionEmitter::EmitSwitch(uint32_t header, Instruction inst, uint32_t merge) {
  std::vector<Case> cases;
  std::vector<uint32_t> selectors;
  const ValueId selector = ListCases(inst, cases, selectors);
  if (merge == 0) r.errors.Invalid({"an OpSwitch has no OpSelectionMerge"});
  if (merge == 0 || cases.front().target == 0) return {};
  Construct construct;
  construct.kind = Construct::kSwitch;
  construct.merge = merge;
  const size_t pending_before = pending_.size();
  const uint32_t ends_before = open_ends_;
  Enter(construct);
  // These stores come first so that a case that is fallen into does not repeat them.
  for (const Case& entry : cases) {
    const Edge edge = Classify(entry.target);
    if (edge == Edge::kNext || edge == Edge::kJoin) State(entry.target).case_of = &construct;
    if (edge == Edge::kJoin) cfg_.StorePhis(header, entry.target);
  }
  bool completes = false;
  for (Case& entry : cases) completes |= EmitCase(header, entry);
  for (const Case& entry : cases) {
    if (State(entry.target).case_of == &construct) State(entry.target).case_of = nullptr;
  }
  construct_ = construct.parent;
  b.SetSource(r.binary.blocks[header].terminator);
  if (pending_.size() != pending_before) r.errors.Invalid({"a branch leaves a switch other than by its merge block"});
  AssembleSwitch(selector, cases, selectors);

  if (construct.leaves_loop) {
    const Construct& loop = *construct.loop;
    const bool may_run_again = construct_->breakable == &loop && loop.parent != nullptr && loop.parent->loop != nullptr;
    const ValueId leaves = b.Load(loop.exit_flag);
    b.If(leaves, b.MakeBlock([&] {
      if (may_run_again) b.Store(loop.exit_flag, b.Bool(false));
      b.Break();
    }));
  }
  return LeaveBreakable(construct, ends_before, completes || construct.leaves_loop);
}

// Returns whether control can leave the switch by the end of this case.
bool FunctionEmitter::EmitCase(uint32_t header, Case& entry) {
  const size_t first_pending = pending_.size();
  const bool has_body = State(entry.target).case_of == construct_;
  r.values.OpenBlock();
  if (has_body && cfg_.Predecessors(entry.target) == 1) cfg_.StorePhis(header, entry.target);
  const bool completes = Finish(has_body ? Flow{entry.target, false} : Take(header, entry.target));
  entry.falls_to = std::exchange(construct_->falls_to, 0);
  if (entry.falls_to == 0) {
    DropTrailing(Op::Break);
  } else {
    ClearPending(entry.falls_to, first_pending);
  }
  entry.body = r.values.CloseBlock();
  return completes && entry.falls_to == 0;
}

void FunctionEmitter::AssembleSwitch(ValueId selector, std::vector<Case>& cases,
                                     const std::vector<uint32_t>& selectors) {
  const auto fallen_into = [&](const Case& entry) {
    return &*std::ranges::lower_bound(cases, entry.falls_to, {}, &Case::target);
  };
  for (const Case& entry : cases) {
    if (entry.falls_to != 0 && std::exchange(fallen_into(entry)->fallen_into, true)) {
      r.errors.Invalid({"two cases fall through to the same one"});
      return;
    }
  }
  std::vector<ir::BlockId> blocks;
  std::vector<const Case*> chain;
  size_t placed = 0;
  for (const Case& entry : cases) {
    if (entry.fallen_into) continue;
    chain.assign(1, &entry);
    while (chain.back()->falls_to != 0) chain.push_back(fallen_into(*chain.back()));
    placed += chain.size();
    blocks.push_back(ChainCases(selector, chain, selectors));
  }
  if (placed != cases.size()) r.errors.Invalid({"cases fall through to one another in a circle"});
  b.Switch(selector, blocks);
}

ir::BlockId FunctionEmitter::ChainCases(ValueId selector, std::span<const Case* const> chain,
                                        const std::vector<uint32_t>& selectors) {
  const auto selectors_of = [&](const Case* entry) {
    return std::span(selectors).subspan(entry->first_selector, entry->selector_count);
  };
  if (chain.size() == 1) {
    b.SetCase(chain[0]->body, selectors_of(chain[0]), chain[0]->is_default);
    return chain[0]->body;
  }
  const auto add_tests = [&](ValueId test, const Case* entry, Op compare, Op join) {
    for (const uint32_t bits : selectors_of(entry)) {
      const ValueId one = b.Emit(compare, {selector, b.Constant(b.TypeOf(selector), bits)});
      test = test ? b.Emit(join, {test, one}) : one;
    }
    return test;
  };
  // A case runs if the selector chose it or an earlier one. From the default on, that is if it chose no later one.
  const size_t default_at = std::ranges::find(chain, true, &Case::is_default) - chain.begin();
  std::vector<ValueId> runs(chain.size());
  r.values.OpenBlock();
  for (size_t i = 0; i < std::min(default_at, chain.size() - 1); ++i) {
    runs[i] = add_tests(i == 0 ? ValueId{} : runs[i - 1], chain[i], Op::Equal, Op::Or);
  }
  for (size_t i = chain.size() - 1; i-- > default_at;)
    runs[i] = add_tests(runs[i + 1], chain[i + 1], Op::NotEqual, Op::And);
  std::vector<uint32_t> all_selectors;
  for (size_t i = 0; i < chain.size(); ++i) {
    if (i + 1 < chain.size()) b.If(runs[i], chain[i]->body);
    if (default_at == chain.size())
      all_selectors.insert(all_selectors.end(), selectors_of(chain[i]).begin(), selectors_of(chain[i]).end());
  }
  for (const ValueId value : r.module.Insts(chain.back()->body)) b.Keep(value);
  const ir::BlockId block = r.values.CloseBlock();
  b.SetCase(block, all_selectors, default_at != chain.size());
  return block;
}

}  // namespace tincture::spirv
