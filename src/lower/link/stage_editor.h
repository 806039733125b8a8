// What the passes of linking share: finding a stage, and changing its inputs and outputs.
#ifndef TINCTURE_LOWER_LINK_STAGE_EDITOR_H_
#define TINCTURE_LOWER_LINK_STAGE_EDITOR_H_

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "ir/entry_edits.h"
#include "ir/module.h"

namespace tincture::lower {

// The locations of the varyings that linking adds. PackVaryings renumbers them.
inline constexpr uint32_t kPointCoordLocation = 0x10000, kCentroidWLocation = 0x10001, kFirstDistanceLocation = 0x10002;

// Null unless the module is linked and has the stage.
ir::EntryPoint* LinkedStage(ir::Module& module, ir::Stage stage);

// Integers are flat however they are declared.
ir::Interpolation InterpolationOf(const ir::Module& module, ir::ValueId varying);

// Cuts a scalar or vector short, or extends it with the last lanes of (0, 0, 0, 1).
ir::ValueId Resized(ir::Builder& b, ir::ValueId value, uint32_t lanes);

// A variable changes form by becoming private, while code at the ends of the entry point copies between it and a new
// one. No other entry point may list the variables. The module is valid again after Finish.
class StageEditor {
 public:
  using Code = std::function<void(ir::Builder&)>;

  StageEditor(ir::Module& module, ir::EntryPoint& entry_point) : b_(module), entry_point_(entry_point) {}

  ir::Module& module() const { return b_.module(); }

  void MakePrivate(ir::ValueId variable);
  // Makes the built-in private and returns it, or "none" if the stage does not have it.
  ir::ValueId TakeBuiltin(ir::Builtin builtin, ir::Space space);
  // Adds it if the stage does not have it.
  ir::ValueId NeedBuiltin(ir::Builtin builtin, ir::Space space);
  ir::ValueId AddInput(ir::TypeId type, ir::NameId name, const ir::Io& io);
  ir::ValueId AddOutput(ir::TypeId type, ir::NameId name, const ir::Io& io);
  // Makes it private, and lists a variable of its name and attributes in its place.
  ir::ValueId Replace(ir::ValueId variable, ir::TypeId type);
  ir::ValueId ResizeOutput(ir::ValueId output, uint32_t lanes);

  // Code that is added later runs further from the shader's own: earlier at the entry, and later at each exit.
  void AtEntry(Code code) { at_entry_.push_back(std::move(code)); }
  void AtExits(Code code) { at_exits_.push_back(std::move(code)); }

  void Finish();

 private:
  PoolVector<ir::ValueId>& ListOf(ir::Space space) {
    return space == ir::Space::kInput ? entry_point_.inputs : entry_point_.outputs;
  }
  ir::ValueId AddVariable(ir::Space space, ir::TypeId type, ir::NameId name, const ir::Io& io);

  ir::Builder b_;
  ir::EntryPoint& entry_point_;
  std::vector<Code> at_entry_;
  std::vector<Code> at_exits_;
  NumberMap replacements_;
  bool has_new_privates_ = false;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_LINK_STAGE_EDITOR_H_
