// Decides what each specialization constant becomes. A scalar with a SpecId is an override, unless the caller gave its
// value, or it sizes what the IR cannot size late: then it is fixed, as is all that follows from fixed ones alone.
// What follows from overrides is computed in function bodies, unless it sizes a workgroup or an array: then it
// is an override too.
#ifndef TINCTURE_SPIRV_READER_CONSTANTS_SPECIALIZATION_H_
#define TINCTURE_SPIRV_READER_CONSTANTS_SPECIALIZATION_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/builder.h"
#include "spirv/reader/constants/spec_graph.h"
#include "tincture/options.h"

namespace tincture::spirv {

class Specialization {
 public:
  // No block may be open. It declares the overrides, and lists in the module the constants that it fixes.
  Specialization(const Binary& binary, std::span<const OverrideValue> given, ir::Builder& builder,
                 Diagnostics& diagnostics);

  const SpecGraph& graph() const { return graph_; }
  // Its value at translation, and whether it has that value for good.
  std::optional<uint64_t> Bits(TermId term) const { return states_[term].bits; }
  bool IsFixed(TermId term) const { return states_[term].is_fixed; }
  // The override that stands for it, if any.
  ir::ValueId OverrideOf(TermId term) const { return states_[term].value; }
  // The override that gives an array type its length, unless that is needed now.
  ir::ValueId LateLength(uint32_t array_type) const;
  // Whether the input itself allows an array type no length but its default.
  bool IsListed(uint32_t array_type) const;

  // For code that relies on a value at translation: marks the overrides that it follows from as fixed.
  void RelyOn(TermId term, std::string_view purpose);
  // Refuses a size that is out of range, and names the constants that it follows from. Only the first.
  void RefuseSize(TermId term, std::string_view what);

 private:
  struct State {
    std::optional<uint64_t> bits;
    std::optional<uint32_t> spec_id;
    TermId next_sharer;  // In a ring of the constants with one specialization id.
    ir::ValueId value;
    bool is_given = false;
    bool is_fixed = false;
    bool is_relied_on = false;
    bool fits_override = false;  // An override's initializer can compute it.
    bool is_size = false;
    bool is_listed = false;  // It is the length of an array whose elements the input lists.
  };

  template <class Visit>
  void ForEachSharer(TermId leaf, Visit visit) const;
  void ReadLeaves();
  void TakeGiven(std::span<const OverrideValue> given);
  void Compute(TermId term);
  void MarkSize(TermId term);
  void MarkSizes();
  void Declare(TermId term);
  void DeclareLeaf(TermId leaf);
  ir::ValueId Expression(TermId term);
  void ListFixed(TermId leaf, std::string_view purpose);

  const Binary& binary_;
  ir::Builder& b;
  Diagnostics& diagnostics_;
  SpecGraph graph_;
  Table<TermId, State> states_;
  std::vector<uint32_t> early_arrays_;
  bool has_refused_size_ = false;
  NumberMap declared_;  // By specialization id: the first constant that was declared with it.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CONSTANTS_SPECIALIZATION_H_
