// Implements spirv/reader/function/cases.h.
#include "spirv/reader/function/cases.h"

#include <algorithm>
#include <numeric>

#include "spirv/cfg/branches.h"
#include "spirv/reader/function/composites.h"

namespace tincture::spirv {

Cases::Cases(Context& r, const Cfg& cfg, NodeId header)
    : b(r.b), cfg_(cfg), cases_(r.module.pool), selectors_(r.module.pool) {
  const Instruction inst = r.binary.At(cfg.Block(header).terminator);
  const ValueId value = r.values.Of(inst[1]);
  const uint32_t words = LiteralWords(r.binary, inst);
  // A 64-bit selector becomes the position of the literal that it equals.
  selector_ = words == 1 ? AsIndex(r, value) : b.U32(0);
  const std::span<const Edge> edges = cfg.Edges(header);
  cases_.reserve(edges.size());
  PoolVector<uint32_t> by_target(edges.size(), r.module.pool);
  std::iota(by_target.begin(), by_target.end(), 0);
  std::ranges::sort(by_target, {}, [&](uint32_t i) { return PairKey(edges[i].to.index, i); });
  for (const uint32_t i : by_target) {
    if (cases_.empty() || cases_.back().edge.to != edges[i].to) {
      cases_.push_back({edges[i], static_cast<uint32_t>(selectors_.size()), 0, i == 0, {}});
    }
    if (cases_.back().is_default) continue;
    const uint32_t word = 3 + ((i - 1) * (words + 1));
    selectors_.push_back(words == 1 ? inst[word] : word);
    ++cases_.back().selector_count;
    if (words == 1) continue;
    const ValueId literal = b.Constant(b.TypeOf(value), PairKey(inst[word + 1], inst[word]));
    selector_ = b.Emit(Op::Select, {selector_, b.U32(word), b.Emit(Op::Equal, {value, literal})});
  }
}

void Cases::EmitSwitch() {
  const auto has_body = [](const Case& entry) { return entry.edge.kind == EdgeKind::kForward; };
  const auto case_at = [&](NodeId node) {
    return &*std::ranges::lower_bound(cases_, node.index, {}, [](const Case& entry) { return entry.edge.to.index; });
  };
  SmallVector<ir::BlockId, 8> blocks(b.module().pool);
  SmallVector<const Case*, 4> chain(b.module().pool);
  for (const Case& entry : cases_) {
    if (has_body(entry) && cfg_[entry.edge.to].predecessors > 1) continue;
    chain.assign(1, &entry);
    while (has_body(entry) && cfg_[chain.back()->edge.to].falls_to) {
      chain.push_back(case_at(cfg_[chain.back()->edge.to].falls_to));
    }
    if (chain.size() == 1) b.SetCase(entry.body, SelectorsOf(entry), entry.is_default);
    blocks.push_back(chain.size() == 1 ? entry.body : Chain(chain));
  }
  b.Switch(selector_, blocks);
}

ValueId Cases::AddTests(ValueId test, const Case& entry, Op compare, Op join) {
  for (const uint32_t bits : SelectorsOf(entry)) {
    const ValueId one = b.Emit(compare, {selector_, b.Constant(b.TypeOf(selector_), bits)});
    test = test ? b.Emit(join, {test, one}) : one;
  }
  return test;
}

// A case runs if the selector chose it or an earlier one. From the default on, that is if it chose no later one.
ir::BlockId Cases::Chain(std::span<const Case* const> chain) {
  const size_t last = chain.size() - 1;
  const size_t default_at = std::ranges::find(chain, true, &Case::is_default) - chain.begin();
  const bool has_default = default_at != chain.size();
  PoolVector<ValueId> runs(chain.size(), b.module().pool);
  b.Open();
  for (size_t i = 0; i < std::min(default_at, last); ++i) {
    runs[i] = AddTests(i == 0 ? ValueId{} : runs[i - 1], *chain[i], Op::Equal, Op::Or);
  }
  for (size_t i = last; i-- > default_at;) runs[i] = AddTests(runs[i + 1], *chain[i + 1], Op::NotEqual, Op::And);
  for (size_t i = 0; i < last; ++i) b.If(runs[i], chain[i]->body);
  for (const ValueId value : b.module().Insts(chain[last]->body)) b.Keep(value);
  const ir::BlockId block = b.Close();

  std::vector<uint32_t> selectors;
  for (const Case* entry : chain) {
    if (!has_default) selectors.insert(selectors.end(), SelectorsOf(*entry).begin(), SelectorsOf(*entry).end());
  }
  b.SetCase(block, selectors, has_default);
  return block;
}

}  // namespace tincture::spirv
