// Runs a workgroup that has no barrier, and is past the target's limits, as a smaller one.
// Before: sizes and built-ins are WGSL's.
// After:  if its size is constant and its invocations never wait for or look at one another, a workgroup is within the
//         limits, and each invocation does the work of several in turn. The number of workgroups stays the same.
#include <algorithm>
#include <array>
#include <vector>

#include "base/device.h"
#include "ir/analysis/reach.h"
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

bool ActsWithOthers(const ir::Module& module, const ir::Inst& inst) {
  const ir::Effect effect = ir::Info(inst.op).effect;
  const bool asks_subgroup = inst.op == Op::Load && module[inst.first()].op == Op::Global &&
                             module.GlobalOf(inst.first()).io.builtin >= Builtin::kSubgroupInvocationId;
  return effect == ir::Effect::Barrier || effect == ir::Effect::Subgroup || effect == ir::Effect::Derivative ||
         asks_subgroup;
}

class WorkgroupShrinker {
 public:
  // The ids that the code reads become private variables, which each entry point sets.
  explicit WorkgroupShrinker(ir::Module& module) : module_(module), b_(module), reach_(ir::FindNamedValues(module)) {
    for (ir::EntryPoint& entry_point : module.entry_points) {
      std::vector<Id>& ids = ids_.emplace_back();
      std::erase_if(entry_point.inputs, [&](ValueId input) {
        const Builtin builtin = module.GlobalOf(input).io.builtin;
        if (IsIdInWorkgroup(builtin)) ids.push_back({input, builtin});
        return !ids.empty() && ids.back().variable == input;
      });
    }
    for (const std::vector<Id>& ids : ids_) {
      for (const Id id : ids) SetPrivate(module, id.variable);
    }
    UpdatePointerSpaces(module);
  }

  uint64_t search_steps() const { return reach_.steps(); }

  void Keep(size_t index) {
    for (const Id id : ids_[index]) {
      const ValueId input = ir::BuiltinInput(b_, id.builtin);
      ir::AtEntry(b_, module_.entry_points[index], [&] { b_.Store(id.variable, b_.Load(input)); });
    }
  }

  void Shrink(size_t index, WorkgroupSize size, WorkgroupSize smaller) {
    const ir::FunctionId work = module_.entry_points[index].function;
    const ir::NameId name = module_.functions[work].name;
    module_.functions[work].name = module_.AddName("invocation");
    b_.SetSource(module_.functions[work].source);
    const ir::FunctionId function = b_.AddFunction(name, {});
    b_.SetFunction(function);
    const ir::BlockId body = b_.MakeBlock([&] {
      const ValueId first = b_.Load(ir::BuiltinInput(b_, Builtin::kLocalInvocationId));
      std::array<ValueId, 3> id;
      EmitTurns(3, first, size, smaller, id, [&] { EmitInvocation(work, ids_[index], id, size); });
    });
    module_.functions[function].body = body;
    SetShrunken(b_, module_.entry_points[index], function, smaller);
    // Nothing uses its derivative groups, and the new size may not divide into them.
    std::erase_if(module_.entry_points[index].modes, [](const ir::Mode& mode) { return IsDerivativeGroup(mode.kind); });
  }

 private:
  struct Id {
    ValueId variable;
    Builtin builtin;
  };

  // A loop for each of the first `axes` that has shrunk, around `emit`, which finds the local id in `id`.
  void EmitTurns(uint32_t axes, ValueId first, WorkgroupSize size, WorkgroupSize smaller, std::array<ValueId, 3>& id,
                 absl::FunctionRef<void()> emit) {
    if (axes == 0) return emit();
    const uint32_t axis = axes - 1;
    id[axis] = b_.Part(first, axis);
    if (size[axis] == smaller[axis]) return EmitTurns(axis, first, size, smaller, id, emit);
    const std::string_view name = std::string_view("xyz").substr(axis, 1);
    EmitCountedLoop(b_, {id[axis], b_.U32(size[axis]), b_.U32(smaller[axis]), name}, [&](ValueId position) {
      id[axis] = position;
      EmitTurns(axis, first, size, smaller, id, emit);
    });
  }

  void EmitInvocation(ir::FunctionId work, std::span<const Id> ids, const std::array<ValueId, 3>& id,
                      WorkgroupSize size) {
    for (const ValueId value : reach_.From(work)) {
      const bool is_id = std::ranges::count(ids, value, &Id::variable) != 0;
      if (module_[value].space != ir::Space::kPrivate || is_id) continue;
      const ValueId initializer = module_.GlobalOf(value).initializer;
      b_.Store(value, initializer ? initializer : b_.Zero(module_.TypeOf(value)));
    }
    for (const auto [variable, builtin] : ids) b_.Store(variable, ValueOfId(b_, builtin, id, size));
    b_.Call(work, {});
  }

  ir::Module& module_;
  ir::Builder b_;
  ir::Reach<ValueId> reach_;
  std::vector<std::vector<Id>> ids_;  // By entry point.
};

}  // namespace

void ShrinkWorkgroups(ir::Module& module, const Options& options) {
  if (!options.target) return;
  const Device device(options.target);
  const auto is_too_large = [&](const ir::EntryPoint& each) { return IsTooLarge(module, each, device); };
  if (std::ranges::none_of(module.entry_points, is_too_large)) return;
  const Table<ir::FunctionId, bool> cooperates =
      FindFunctionsWith(module, [&](const ir::Inst& inst) { return ActsWithOthers(module, inst); });
  const auto shrinks = [&](const ir::EntryPoint& each) { return is_too_large(each) && !cooperates[each.function]; };
  if (std::ranges::none_of(module.entry_points, shrinks)) return;

  WorkgroupShrinker shrinker(module);
  for (size_t i = 0; i < module.entry_points.size() && module.insts.size() <= options.limits.max_instructions; ++i) {
    const WorkgroupSize size = ConstantSize(module, module.entry_points[i]);
    // What stays too large is refused with the limit named.
    if (shrinks(module.entry_points[i]) && shrinker.search_steps() <= options.limits.max_instructions) {
      shrinker.Shrink(i, size, SizeWithinLimits(size, device, false));
    } else {
      shrinker.Keep(i);
    }
  }
}

}  // namespace tincture::lower
