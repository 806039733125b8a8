// Where the blocks of one function say that control may go, as their instructions have it.
#ifndef TINCTURE_SPIRV_CFG_BRANCHES_H_
#define TINCTURE_SPIRV_CFG_BRANCHES_H_

#include <cstdint>

#include "spirv/binary/binary.h"
#include "spirv/cfg/cfg.h"

namespace tincture::spirv {

// How many words each literal of an OpSwitch takes.
inline uint32_t LiteralWords(const Binary& binary, Instruction branch) {
  return binary.NumericOf(branch[1]).bits == 64 ? 2 : 1;
}

class Branches {
 public:
  Branches(const Binary& binary, const FunctionDef& function) : binary_(binary), function_(function) {}

  Pool* pool() const { return binary_.pool; }
  uint32_t block_count() const { return function_.block_count; }
  const BasicBlock& Block(NodeId node) const { return binary_.blocks[function_.first_block + node.index - 1]; }
  Instruction Terminator(NodeId node) const { return binary_.At(Block(node).terminator); }
  // Its OpSelectionMerge or OpLoopMerge, or an empty instruction.
  Instruction Merge(NodeId node) const { return binary_.At(Block(node).merge); }

  // "None" unless the id labels a block of this function.
  NodeId NodeOf(uint32_t label) const {
    const uint32_t position = binary_[label].ordinal - function_.first_block;
    return binary_[label].op == SpvOpLabel && position < block_count() ? NodeId{position + 1} : NodeId{};
  }

  // Calls `visit` with each label of the block's terminator, in order.
  template <class Visit>
  void ForEachLabel(NodeId node, Visit visit) const {
    const Instruction branch = Terminator(node);
    if (branch.op() == SpvOpBranch) {
      visit(branch[1]);
    } else if (branch.op() == SpvOpBranchConditional) {
      visit(branch[2]);
      visit(branch[3]);
    } else if (branch.op() == SpvOpSwitch) {
      visit(branch[2]);
      const uint32_t words = LiteralWords(binary_, branch);
      for (uint32_t i = 3; i < branch.size(); i += words + 1) visit(branch[i + words]);
    }
  }

 private:
  const Binary& binary_;
  const FunctionDef& function_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_CFG_BRANCHES_H_
