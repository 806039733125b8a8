// Specialization constants as a graph of scalars. Vectors, composites and shuffles are seen through, so it is known
// of each lane which constants it follows from, by which of the IR's operations, and what it is at translation.
#ifndef TINCTURE_SPIRV_READER_CONSTANTS_SPEC_GRAPH_H_
#define TINCTURE_SPIRV_READER_CONSTANTS_SPEC_GRAPH_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "ir/op.h"
#include "ir/types.h"
#include "spirv/binary/binary.h"

namespace tincture::spirv {

using TermId = Id<struct TermTag>;  // "None" is a scalar of which nothing is known. Operands have lower ids.

struct SpecTerm {
  ir::Op op = ir::Op::None;  // Override for an OpSpecConstant, Constant for another, else what computes it.
  ir::TypeId type;
  std::array<TermId, 3> operands{};
  uint32_t id = 0;         // The first scalar constant that has this value, if any.
  bool is_result = false;  // Of a lane of an OpSpecConstantOp, and not merely a step on the way to one.
};

constexpr bool IsSpecConstant(uint32_t op) {
  return (op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstantOp) || op == kOpSpecConstantCompositeReplicate;
}

// The bits that a scalar constant's instruction gives, extended with zeros. For a specialization constant, its default.
uint64_t LiteralBits(const Binary& binary, Instruction inst);
inline uint64_t LiteralBits(const Binary& binary, uint32_t id) { return LiteralBits(binary, binary.Inst(id)); }

class SpecGraph {
 public:
  // `budget` bounds its terms and the steps taken to find them.
  SpecGraph(const Binary& binary, uint32_t budget);

  // Then some constants have no terms.
  bool exhausted() const { return budget_ == 0; }
  // Of a specialization constant that is a scalar or vector.
  TermId Lane(uint32_t id, uint32_t lane) const;
  const SpecTerm& operator[](TermId term) const { return terms_[term]; }
  uint32_t size() const { return terms_.size(); }

 private:
  using Path = absl::InlinedVector<uint32_t, 8>;  // Indices from a composite to a scalar, the last one first.

  TermId Make(Instruction inst, uint32_t lane);
  TermId Operand(uint32_t id, uint32_t lane);
  TermId Resolve(uint32_t id, Path path);
  uint32_t StepInto(Instruction inst, Path& path) const;
  TermId Operation(Instruction inst, uint32_t lane);
  TermId Add(ir::Op op, ir::TypeId type, TermId a = {}, TermId b = {}, TermId c = {});
  TermId Convert(TermId term, ir::TypeId type);
  bool Spend();

  const Binary& binary_;
  uint32_t budget_;
  Table<TermId, SpecTerm> terms_;
  PoolVector<std::array<TermId, 4>> lanes_;  // By Def::ordinal, for those that have been read.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CONSTANTS_SPEC_GRAPH_H_
