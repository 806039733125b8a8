// In SPIR-V the decorations of an input or output depend on the stage, so no two entry points can share one.
//
// Before: entry points may share an input or output, or use one that they do not list. A sample mask may be a scalar.
// After:  each belongs to the one entry point that lists it, and a sample mask is an array. Where that was not so, the
//         code keeps a private variable, and the entry point copies it from or to one of its own.
#include <algorithm>
#include <optional>
#include <utility>

#include "ir/analysis/reach.h"
#include "ir/builder.h"
#include "lower/interface/variables.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

class IoSeparator {
 public:
  explicit IoSeparator(ir::Module& module) : module_(module), b(module) {}

  void Run() {
    const bool has_several = module_.entry_points.size() > 1;
    std::optional<ir::Reach<ir::ValueId>> named;
    if (has_several) named.emplace(FindNamedValues(module_));
    for (ir::EntryPoint& entry : module_.entry_points) {
      // The search only saves copies, so it may stop when many entry points over much code make it dear.
      if (named && named->steps() < kMaxSearchSteps) DropUnusedInputs(entry, named->From(entry.function));
      const auto needs_copy = [&](ir::ValueId global) { return NeedsCopy(global); };
      if (std::ranges::any_of(entry.inputs, needs_copy) || std::ranges::any_of(entry.outputs, needs_copy)) Wrap(entry);
    }
    MakeUnlistedPrivate();
  }

 private:
  static constexpr uint64_t kMaxSearchSteps = 1U << 22;

  bool IsScalarMask(ir::ValueId global) const {
    return module_.GlobalOf(global).io.builtin == ir::Builtin::kSampleMask && IsScalar(module_.TypeOf(global));
  }
  bool NeedsCopy(ir::ValueId global) const { return module_.entry_points.size() > 1 || IsScalarMask(global); }

  static void DropUnusedInputs(ir::EntryPoint& entry, std::vector<ir::ValueId> used) {
    std::ranges::sort(used, {}, &ir::ValueId::index);
    std::erase_if(entry.inputs, [&](ir::ValueId input) {
      return !std::ranges::binary_search(used, input.index, {}, &ir::ValueId::index);
    });
  }

  void Wrap(ir::EntryPoint& entry) {
    const ir::FunctionId inner = std::exchange(entry.function, b.AddFunction(entry.name, {}));
    b.SetFunction(entry.function);
    b.Open();
    for (ir::ValueId& input : entry.inputs) Replace(input);
    b.Call(inner, {});
    for (ir::ValueId& output : entry.outputs) Replace(output);
    const ir::BlockId body = b.Close();
    module_.functions[entry.function].body = body;
  }

  // Puts a new variable in the place of `listed`, and copies between the two.
  void Replace(ir::ValueId& listed) {
    if (!NeedsCopy(listed)) return;
    const ir::ValueId shared = listed;
    const ir::Inst inst = module_[shared];
    const bool is_mask = IsScalarMask(shared);
    listed = b.AddGlobal(inst.space, is_mask ? module_.types.Array(inst.type, 1) : inst.type, inst.name);
    module_.GlobalOf(listed).io = module_.GlobalOf(shared).io;
    const ir::ValueId own = is_mask ? b.Part(listed, 0) : listed;
    const bool is_input = inst.space == ir::Space::kInput;
    b.Store(is_input ? shared : own, b.Load(is_input ? own : shared));
  }

  void MakeUnlistedPrivate() {
    Table<ir::GlobalId, bool> is_listed(module_.globals.size());
    for (const ir::EntryPoint& entry : module_.entry_points) {
      for (const ir::ValueId input : entry.inputs) is_listed[ir::GlobalId{module_[input].imm}] = true;
      for (const ir::ValueId output : entry.outputs) is_listed[ir::GlobalId{module_[output].imm}] = true;
    }
    const auto is_io = [](const ir::Inst& inst) {
      return inst.space == ir::Space::kInput || inst.space == ir::Space::kOutput;
    };
    bool has_changed = false;
    for (const ir::Global& global : module_.globals) {
      ir::Inst& inst = module_[global.value];
      if (!is_io(inst) || is_listed[ir::GlobalId{inst.imm}]) continue;
      inst.space = ir::Space::kPrivate;
      has_changed = true;
    }
    if (has_changed) UpdatePointerSpaces(module_);
  }

  ir::Module& module_;
  ir::Builder b;
};

}  // namespace

void SeparateIo(ir::Module& module) { IoSeparator(module).Run(); }

}  // namespace tincture::lower
