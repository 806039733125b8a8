// Numbers the subgroups of a workgroup on a target that has `subgroups` but not the language feature `subgroup_id`.
// Before: the subgroup's id and the number of subgroups may be inputs.
// After:  they are private variables. Each subgroup marks its lowest local index in workgroup memory, and its id is the
//         number of marks below its own. That holds however the device assigns invocations to subgroups.
#include <algorithm>
#include <vector>

#include "base/device.h"
#include "ir/entry_edits.h"
#include "ir/idioms.h"
#include "lower/interface/variables.h"
#include "lower/target/passes.h"
#include "lower/target/workgroups/turns.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;

// No device comes near this.
constexpr uint32_t kMaxMarkedInvocations = 4096;

// Workgroup memory starts as zero.
ValueId AddMarks(ir::Builder& b, const ir::EntryPoint& entry_point, const Device& device) {
  ir::Module& module = b.module();
  const WorkgroupSize size = ConstantSize(module, entry_point);
  const uint32_t invocations = size[0] != 0 ? size[0] * size[1] * size[2] : device.Limit(DeviceLimit::kInvocations);
  const uint32_t words = (std::clamp(invocations, 1U, kMaxMarkedInvocations) + 31) / 32;
  return b.AddGlobal(ir::Space::kWorkgroup, module.types.Array(ir::kAtomicU32, words),
                     module.AddName("subgroup_marks"));
}

// `id` or `count` may be "none".
void NumberSubgroups(ir::Builder& b, ValueId marks, ValueId id, ValueId count) {
  const ValueId index = b.Load(ir::BuiltinInput(b, Builtin::kLocalInvocationIndex));
  const ValueId lowest = b.Named(b.Emit(Op::SubgroupMin, {index}), "lowest_index");
  const ValueId own_word = b.Emit(Op::ShiftRight, {lowest, b.U32(5)});
  const ValueId own_bit = b.Emit(Op::ShiftLeft, {b.U32(1), b.Emit(Op::And, {lowest, b.U32(31)})});
  const ValueId is_lowest = b.Emit(Op::Equal, {index, lowest});
  b.If(is_lowest, b.MakeBlock([&] { b.Emit(Op::AtomicOr, ir::kU32, {b.Index(marks, own_word), own_bit}); }));
  b.Emit(Op::WorkgroupBarrier, {}, {});

  const auto add_marks = [&](ValueId sum, ValueId bits) {
    b.Store(sum, b.Emit(Op::Add, {b.Load(sum), b.Emit(Op::CountOneBits, {bits})}));
  };
  ir::EmitCountedLoop(b, b.module().types[b.TypeOf(marks)].count, [&](ValueId word) {
    const ValueId bits = b.Named(b.Emit(Op::AtomicLoad, ir::kU32, {b.Index(marks, word)}), "marks");
    if (count) add_marks(count, bits);
    if (!id) return;
    const ValueId in_own_word =
        b.Emit(Op::Select, {b.U32(0), b.Emit(Op::Sub, {own_bit, b.U32(1)}), b.Emit(Op::Equal, {word, own_word})});
    const ValueId below = b.Emit(Op::Select, {in_own_word, b.U32(UINT32_MAX), b.Emit(Op::Less, {word, own_word})});
    add_marks(id, b.Emit(Op::And, {bits, below}));
  });
}

}  // namespace

void ComputeSubgroupIds(ir::Module& module, const Options& options) {
  if (!options.target || options.format == Format::kSpirv) return;
  const Device device(options.target);
  if (!device.Has(DeviceFeature::kSubgroups) || device.Has(LanguageFeature::kSubgroupId)) return;
  const ir::ValueList inputs = ListedBuiltins(module, ir::Space::kInput, [](Builtin builtin) {
    return builtin == Builtin::kSubgroupId || builtin == Builtin::kNumSubgroups;
  });
  if (inputs.empty()) return;

  ir::Builder b(module);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    const auto used = [&](Builtin builtin) {
      const ValueId input = ir::FindBuiltin(module, entry_point.inputs, builtin);
      return input && module.GlobalOf(input).may_be_used ? input : ValueId{};
    };
    const ValueId id = used(Builtin::kSubgroupId);
    const ValueId count = used(Builtin::kNumSubgroups);
    if (!id && !count) continue;
    const ValueId marks = AddMarks(b, entry_point, device);
    ir::AtEntry(b, entry_point, [&] { NumberSubgroups(b, marks, id, count); });
  }
  for (const ValueId input : inputs) {
    Unlist(module, input);
    SetPrivate(module, input);
  }
}

}  // namespace tincture::lower
