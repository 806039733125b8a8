// Declares module-scope variables on first use: buffers, push constants, and private and workgroup memory.
#ifndef TINCTURE_SPIRV_READER_MEMORY_VARIABLES_H_
#define TINCTURE_SPIRV_READER_MEMORY_VARIABLES_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_map.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/layout.h"
#include "spirv/reader/memory/raw/layout.h"
#include "spirv/reader/memory/sources.h"
#include "spirv/reader/memory/survey/uses.h"

namespace tincture::spirv {

// A variable's set and binding.
Slot SlotOf(const Binary& binary, uint32_t variable);
// The type of what a variable holds, under any arrays.
uint32_t InnermostType(const Binary& binary, uint32_t variable);
bool IsBufferArray(const Binary& binary, uint32_t variable);
// Whether this private variable's initializer is no constant of the IR, so that each entry point must store it.
bool IsInitializedLate(const Binary& binary, uint32_t variable);

class Variables {
 public:
  Variables(Context& context, Shapes& shapes, RawLayouts& raw_layouts, VariableUses& uses, BufferSource& buffers)
      : r(context),
        layouts_(context, shapes),
        raw_layouts_(raw_layouts),
        packed_layouts_(context, shapes, true),
        uses_(uses),
        buffers_(buffers),
        roots_(context.binary.variables.size()) {}

  // A variable pointer reaches only what its entry point names. This takes the position of the one that is read next,
  // and returns whether code that was emitted for the last one depends on that.
  bool BeginEntryPoint(uint32_t position) {
    entry_point_ = position;
    return std::exchange(has_asked_entry_point_, false);
  }
  // Those that a pointer may point into. Nothing once too much has been searched.
  std::optional<IdStack> Under(uint32_t pointer);

  // Each takes the id of a module-scope variable.
  const std::optional<Root>& Known(uint32_t variable) const { return roots_[r.binary[variable].ordinal]; }
  void SetRoot(uint32_t variable, Root root) { roots_[r.binary[variable].ordinal] = root; }
  Root RootOf(uint32_t variable);
  // For an array of buffers, or an alias of one: the whole array, with the shape of an element.
  Root ArrayRoot(uint32_t variable);
  bool LiesInArray(uint32_t variable) const;
  // What variable pointers know it by. Buffers on one binding have one number, and so have overlapping blocks of
  // workgroup memory, so that pointers to one byte are equal.
  uint32_t NumberOf(uint32_t variable);
  // Whether two buffers in words share a binding and yet have two numbers, as they do where memory is kept.
  bool NumbersAliasesApart();
  // How types lie in the words that a pointer points into.
  RawLayouts& LayoutsUnder(uint32_t pointer);

 private:
  // One variable of each kind that is laid out as words, or zero.
  struct WorkgroupKinds {
    uint32_t overlapping = 0;
    uint32_t block = 0;
    uint32_t plain = 0;
  };

  const WorkgroupKinds& KindsInWorkgroup();
  Root Make(uint32_t variable);
  Root MakePrivate(uint32_t variable);
  Root MakeWorkgroup(uint32_t variable);
  TypeId PackedWords(uint32_t type);
  bool EndsShort(uint32_t buffer, TypeId stored);
  Root MakeBuffer(uint32_t variable);
  ValueId DeclareWords(uint32_t variable, ir::Space space);
  ir::Space SpaceOf(uint32_t buffer) const;
  uint32_t AccessFlags(uint32_t variable) const;

  Context& r;
  Layouts layouts_;
  RawLayouts& raw_layouts_;
  RawLayouts packed_layouts_;
  uint32_t entry_point_ = 0;
  bool has_asked_entry_point_ = false;
  std::optional<WorkgroupKinds> workgroup_kinds_;
  std::optional<bool> numbers_aliases_apart_;
  VariableUses& uses_;
  BufferSource& buffers_;
  absl::InlinedVector<std::optional<Root>, 16> roots_;  // By Def::ordinal.
  std::vector<Root> array_roots_;
  NumberMap array_positions_;  // By variable, from 1 in `array_roots_`.
  NumberMap shared_words_;     // By the first of several aliases and their space, the global that they share.
  ValueId workgroup_blocks_;   // The words that overlapping blocks of workgroup memory lie in.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_VARIABLES_H_
