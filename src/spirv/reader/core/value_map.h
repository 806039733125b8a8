// The IR value of each SPIR-V id. SPIR-V lets a value be used wherever its definition dominates, and the IR only in
// the blocks nested under it, so a value that outlives its block is hoisted: carried out in a variable.
#ifndef TINCTURE_SPIRV_READER_CORE_VALUE_MAP_H_
#define TINCTURE_SPIRV_READER_CORE_VALUE_MAP_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "base/hash_map.h"
#include "ir/builder.h"
#include "spirv/binary/id_table.h"
#include "spirv/reader/core/constant_source.h"
#include "spirv/reader/core/errors.h"

namespace tincture::spirv {

// Gives the value of a pointer that has not been defined as one.
class PointerSource {
 public:
  virtual ir::ValueId ValueOf(uint32_t pointer) = 0;

 protected:
  ~PointerSource() = default;
};

class ValueMap {
 public:
  ValueMap(const Binary& binary, ir::Builder& builder, Errors& errors, ConstantSource& constants);
  void SetPointerSource(PointerSource& pointers) { pointers_ = &pointers; }

  // The value of an id, usable in the open block. Ask again in another block, and after a store to a phi.
  ir::ValueId Of(uint32_t id) {
    const Binding& bound = bindings_[id];
    const bool is_at_hand =
        bound.emission == kEveryEmission || (bound.emission == emission_ && bound.block == b.open_block());
    return is_at_hand ? bound.value : Find(id);
  }
  // `value` itself if it is visible in the open block, else a load of a variable that its definition will set.
  ir::ValueId Reach(ir::ValueId value);

  // Records the value of a result id, and gives it the id's name. The value of a phi is its variable.
  void Define(uint32_t id, ir::ValueId value) {
    const ir::BlockId block = b.module()[value].block;
    bindings_[id] = {value, emission_, block};
    if (block && binary_[id].name != 0) b.Named(value, binary_.Name(id));
  }
  // The same for an id of module scope. If the value is computed in a block, it is made anew where that is out of
  // sight.
  void DefineConstant(uint32_t id, ir::ValueId value);
  // What Define was given in this emission, if anything.
  ir::ValueId Defined(uint32_t id) const {
    return bindings_[id].emission == emission_ ? bindings_[id].value : ir::ValueId{};
  }

  // A function may be emitted several times. This number tells the ids of one emission from those of another.
  uint32_t emission() const { return emission_; }
  void BeginFunction() { ++emission_; }
  // Adds the stores of hoisted values.
  void EndFunction();

  // The builder's Open and Close, for blocks in which ids are defined.
  void OpenBlock();
  ir::BlockId CloseBlock();
  // Lets the open block see the values of a closed one that were made before `end`. "None" hides them again.
  void Show(ir::BlockId block, ir::ValueId end) { visible_below_[block] = end.index; }

 private:
  static constexpr uint32_t kEveryEmission = 1;

  struct Binding {
    ir::ValueId value;
    uint32_t emission = 0;
    ir::BlockId block;  // That lists the value.
  };

  ir::ValueId Find(uint32_t id);
  bool IsVisible(ir::ValueId value) const;

  const Binary& binary_;
  ir::Builder& b;
  Errors& errors_;
  ConstantSource& constants_;
  PointerSource* pointers_ = nullptr;
  IdTable<Binding> bindings_;
  uint32_t emission_ = kEveryEmission + 1;
  Table<ir::BlockId, uint32_t> visible_below_;  // Values of the block below this id are visible.
  PoolVector<ir::BlockId> hoisted_from_{binary_.pool};
  NumberMap hoisted_{binary_.pool};  // By value, its variable.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CORE_VALUE_MAP_H_
