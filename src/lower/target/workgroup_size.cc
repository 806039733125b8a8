// Runs a workgroup that is past the target's limits as a smaller one.
// Before: sizes and built-ins are WGSL's.
// After:  if its size is constant and its invocations never wait for or look at one another, a workgroup is within the
//         limits, and each invocation does the work of several in turn. The number of workgroups stays the same.
#include <algorithm>
#include <array>
#include <vector>

#include "base/device.h"
#include "ir/analysis/reach.h"
#include "ir/io.h"
#include "ir/rewrite.h"
#include "lower/link/stage_editor.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::Builtin;
using ir::Op;
using ir::ValueId;
using Size = std::array<uint32_t, 3>;

constexpr std::array kIdsInWorkgroup = {Builtin::kLocalInvocationId, Builtin::kLocalInvocationIndex,
                                        Builtin::kGlobalInvocationId};

// Zeros unless it is constant.
Size ConstantSize(const ir::Module& module, const ir::EntryPoint& entry_point) {
  Size size = {};
  for (size_t axis = 0; axis < 3; ++axis) {
    const ir::Inst& inst = module[entry_point.workgroup_size[axis]];
    if (inst.op != Op::Constant) return {};
    size[axis] = inst.imm;
  }
  return size;
}

// The last axes give way first, so that neighbours in x still run together.
Size SizeWithinLimits(Size size, const Device& device) {
  const Size limits = {device.Limit(DeviceLimit::kWorkgroupSizeX), device.Limit(DeviceLimit::kWorkgroupSizeY),
                       device.Limit(DeviceLimit::kWorkgroupSizeZ)};
  uint32_t room = device.Limit(DeviceLimit::kInvocations);
  for (size_t axis = 0; axis < 3 && size[axis] != 0; ++axis) {
    const uint32_t most = std::max(std::min(limits[axis], room), 1U);
    const uint32_t turns = 1 + ((size[axis] - 1) / most);
    size[axis] = 1 + ((size[axis] - 1) / turns);
    room /= size[axis];
  }
  return size;
}

// The functions in which, or under which, invocations act together.
Table<ir::FunctionId, bool> FindCooperation(const ir::Module& module) {
  Table<ir::FunctionId, bool> cooperates(module.functions.size());
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      const ir::Inst& inst = module[value];
      const ir::Effect effect = ir::Info(inst.op).effect;
      const bool asks_subgroup = inst.op == Op::Load && module[inst.first()].op == Op::Global &&
                                 module.GlobalOf(inst.first()).io.builtin >= Builtin::kSubgroupInvocationId;
      cooperates[function] |= effect == ir::Effect::Barrier || effect == ir::Effect::Subgroup || asks_subgroup ||
                              (inst.op == Op::Call && cooperates[ir::FunctionId{inst.imm}]);
    });
  }
  return cooperates;
}

class WorkgroupShrinker {
 public:
  // The ids that the code reads become private variables, which each entry point sets.
  explicit WorkgroupShrinker(ir::Module& module) : module_(module), b_(module), reach_(ir::FindNamedValues(module)) {
    for (ir::EntryPoint& entry_point : module.entry_points) {
      std::vector<Id>& ids = ids_.emplace_back();
      std::erase_if(entry_point.inputs, [&](ValueId input) {
        const Builtin builtin = module.GlobalOf(input).io.builtin;
        if (std::ranges::count(kIdsInWorkgroup, builtin) != 0) ids.push_back({input, builtin});
        return !ids.empty() && ids.back().variable == input;
      });
    }
    for (const std::vector<Id>& ids : ids_) {
      for (const Id id : ids) SetPrivate(module, id.variable);
    }
    UpdatePointerSpaces(module);
  }

  void Keep(size_t index) {
    for (const Id id : ids_[index]) {
      const ValueId input = ir::BuiltinInput(b_, id.builtin);
      ir::AtEntry(b_, module_.entry_points[index], [&] { b_.Store(id.variable, b_.Load(input)); });
    }
  }

  void Shrink(size_t index, Size size, Size smaller) {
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
    ir::EntryPoint& entry_point = module_.entry_points[index];
    entry_point.function = function;
    entry_point.dispatched_size = size;
    for (size_t axis = 0; axis < 3; ++axis) entry_point.workgroup_size[axis] = b_.U32(smaller[axis]);
  }

 private:
  struct Id {
    ValueId variable;
    Builtin builtin;
  };

  // A loop for each of the first `axes` that has shrunk, around `emit`, which finds the local id in `id`.
  void EmitTurns(uint32_t axes, ValueId first, Size size, Size smaller, std::array<ValueId, 3>& id,
                 absl::FunctionRef<void()> emit) {
    if (axes == 0) return emit();
    const uint32_t axis = axes - 1;
    id[axis] = b_.Part(first, axis);
    if (size[axis] == smaller[axis]) return EmitTurns(axis, first, size, smaller, id, emit);
    const ValueId counter = b_.Local(ir::kU32, std::string_view("xyz").substr(axis, 1));
    b_.Store(counter, id[axis]);
    const ir::BlockId body = b_.MakeBlock([&] {
      const ValueId is_done = b_.Emit(Op::GreaterEqual, {b_.Load(counter), b_.U32(size[axis])});
      b_.If(is_done, b_.MakeBlock([&] { b_.Break(); }));
      id[axis] = b_.Load(counter);
      EmitTurns(axis, first, size, smaller, id, emit);
    });
    b_.Loop(body,
            b_.MakeBlock([&] { b_.Store(counter, b_.Emit(Op::Add, {b_.Load(counter), b_.U32(smaller[axis])})); }));
  }

  void EmitInvocation(ir::FunctionId work, std::span<const Id> ids, const std::array<ValueId, 3>& id, Size size) {
    for (const ValueId value : reach_.From(work)) {
      const bool is_id = std::ranges::count(ids, value, &Id::variable) != 0;
      if (module_[value].space != ir::Space::kPrivate || is_id) continue;
      const ValueId initializer = module_.GlobalOf(value).initializer;
      b_.Store(value, initializer ? initializer : b_.Zero(module_.TypeOf(value)));
    }
    for (const auto [variable, builtin] : ids) b_.Store(variable, ValueOfId(builtin, id, size));
    b_.Call(work, {});
  }

  ValueId ValueOfId(Builtin builtin, const std::array<ValueId, 3>& id, Size size) {
    if (builtin == Builtin::kLocalInvocationIndex) {
      const ValueId row = b_.Emit(Op::Add, {b_.Emit(Op::Mul, {id[2], b_.U32(size[1])}), id[1]});
      return b_.Emit(Op::Add, {b_.Emit(Op::Mul, {row, b_.U32(size[0])}), id[0]});
    }
    const ir::TypeId type = ir::VectorOf(ir::kU32, 3);
    const ValueId local = b_.Construct(type, id);
    if (builtin == Builtin::kLocalInvocationId) return local;
    const ValueId group = b_.Load(ir::BuiltinInput(b_, Builtin::kWorkgroupId));
    const ValueId whole = b_.Construct(type, {b_.U32(size[0]), b_.U32(size[1]), b_.U32(size[2])});
    return b_.Emit(Op::Add, {b_.Emit(Op::Mul, {group, whole}), local});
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
  const auto is_too_large = [&](const ir::EntryPoint& entry_point) {
    const Size size = ConstantSize(module, entry_point);
    return SizeWithinLimits(size, device) != size;
  };
  if (std::ranges::none_of(module.entry_points, is_too_large)) return;
  const Table<ir::FunctionId, bool> cooperates = FindCooperation(module);
  const auto shrinks = [&](const ir::EntryPoint& each) { return is_too_large(each) && !cooperates[each.function]; };
  if (std::ranges::none_of(module.entry_points, shrinks)) return;

  WorkgroupShrinker shrinker(module);
  for (size_t i = 0; i < module.entry_points.size() && module.insts.size() <= options.limits.max_instructions; ++i) {
    const Size size = ConstantSize(module, module.entry_points[i]);
    if (shrinks(module.entry_points[i])) {
      shrinker.Shrink(i, size, SizeWithinLimits(size, device));
    } else {
      shrinker.Keep(i);
    }
  }
}

}  // namespace tincture::lower
