// The edges of a function's control-flow graph, and the phis that they carry.
#ifndef TINCTURE_SPIRV_CFG_CFG_H_
#define TINCTURE_SPIRV_CFG_CFG_H_

#include <cstdint>
#include <vector>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// Blocks are known by their index in Binary::blocks, and zero is none.
class Cfg {
 public:
  explicit Cfg(Reader& reader) : r(reader) {}

  // Counts the edges into each block of a function.
  void Analyse(const FunctionDef& function);
  // Zero, after an error, if the label is not in the function.
  uint32_t BlockOf(uint32_t label) const {
    const Def& def = r.binary[label];
    return def.op == SpvOpLabel && def.ordinal - first_ < nodes_.size() ? def.ordinal : RefuseLabel(label);
  }
  // How many reachable blocks branch to it, other than by a back edge.
  uint32_t Predecessors(uint32_t block) const { return nodes_[block - first_].predecessors; }

  // Sets the variables of the phis in `to`, all at once, to their values for the edge from `from`.
  void StorePhis(uint32_t from, uint32_t to) {
    if (r.binary.blocks[to].has_phi) StoreEachPhi(r.binary.blocks[from].label, r.binary.blocks[to]);
  }

 private:
  struct Node {
    uint32_t predecessors = 0;
    uint32_t last_predecessor = 0;
    bool seen = false;
    bool on_path = false;
  };

  uint32_t RefuseLabel(uint32_t label) const;
  void CountEdge(uint32_t from, uint32_t label);
  void StoreEachPhi(uint32_t from_label, const BasicBlock& to);
  uint32_t Incoming(Instruction phi, uint32_t from_label);
  void AddPointerAlternative(Instruction phi, uint32_t pointer);

  Reader& r;
  uint32_t first_ = 0;
  std::vector<Node> nodes_;
  std::vector<uint32_t> stack_;
  NumberMap wide_phis_;  // PairKey(phi, parent label) -> value, for phis too wide to search.
};

// Where the literals and labels of an OpSwitch alternate: how many words a literal takes.
inline uint32_t SelectorWords(const Reader& r, Instruction inst) {
  return r.binary.NumericOf(inst[1]).bits == 64 ? 2 : 1;
}

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_CFG_CFG_H_
