// The repairs of lower/uniformity/repairs.h that let WGSL see that a value is uniform.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ir/entry_edits.h"
#include "ir/rewrite.h"
#include "lower/uniformity/repairs.h"

namespace tincture::lower {
namespace {

constexpr std::array kUniformBuiltins = {ir::Builtin::kWorkgroupId, ir::Builtin::kNumWorkgroups,
                                         ir::Builtin::kSubgroupSize, ir::Builtin::kNumSubgroups};

ir::Builtin InputBuiltin(const Module& module, ValueId value) {
  const Inst& inst = module[value];
  return inst.op == Op::Global && inst.space == Space::kInput ? module.GlobalOf(value).io.builtin : ir::Builtin::kNone;
}

// Looking is several times cheaper than rewriting, and few functions need it.
template <class Test>
bool HasAny(const Module& module, FunctionId function, Test test) {
  bool found = false;
  ForEachInst(module, module.functions[function].body, [&](ValueId value) { found |= test(value); });
  return found;
}

// Passes one built-in down from the entry points.
class InputPasser {
 public:
  InputPasser(Module& module, ir::Builtin builtin)
      : module_(module), b_(module), builtin_(builtin), params_(module.pool, module.functions.size()) {}

  void Run() {
    Table<FunctionId, const ir::EntryPoint*> entry_points(module_.pool, module_.functions.size());
    for (const ir::EntryPoint& entry_point : module_.entry_points) entry_points[entry_point.function] = &entry_point;
    ir::Rewriter rewriter(b_);
    for (const FunctionId function : module_.CalleesFirst()) {
      entry_point_ = entry_points[function];
      if (!HasAny(module_, function, [&](ValueId value) { return IsConcerned(module_[value]); })) continue;
      rewriter.Run(function, [&](Builder&, ValueId value) { return Edit(value); });
    }
  }

 private:
  bool IsConcerned(const Inst& inst) const {
    if (inst.op == Op::Call) return static_cast<bool>(params_[FunctionId{inst.imm}]);
    return entry_point_ == nullptr && !inst.has_long_list() && InputBuiltin(module_, inst.first()) == builtin_;
  }

  ValueId Edit(ValueId value) {
    const Inst inst = module_[value];
    if (inst.op == Op::Call) {
      if (const ValueId param = params_[FunctionId{inst.imm}]) AppendArgument(module_, value, ValueLike(param));
      return value;
    }
    if (entry_point_ != nullptr || inst.arg_count == 0) return value;
    // A pointer to the built-in, or to a lane of it, becomes the value there, and loading that does nothing.
    if (const ValueId base = module_.Arg(inst, 0); InputBuiltin(module_, base) == builtin_) {
      const ValueId param = ValueLike(base);
      module_.Args(module_[value])[0] = param;
      module_[value].space = Space::kValue;
    }
    const ValueId base = module_.Arg(value, 0);
    return inst.op == Op::Load && module_[base].space == Space::kValue ? base : value;
  }

  // The built-in in the current function. `model` has its type and name.
  ValueId ValueLike(ValueId model) {
    if (entry_point_ != nullptr) {
      const ValueId input = FindBuiltin(module_, entry_point_->inputs, builtin_);
      return input ? b_.Load(input) : b_.Zero(module_.TypeOf(model));
    }
    ValueId& param = params_[b_.function()];
    if (!param) param = b_.Param(module_.TypeOf(model), BuiltinName(builtin_));
    return param;
  }

  Module& module_;
  Builder b_;
  ir::Builtin builtin_;
  Table<FunctionId, ValueId> params_;
  const ir::EntryPoint* entry_point_ = nullptr;
};

}  // namespace

void AppendArgument(Module& module, ValueId call, ValueId argument) {
  ir::ValueList args = CopyOf(module.Args(module[call]));
  args.push_back(argument);
  module.SetArgs(module[call], args);
}

void PassUniformInputs(Module& module) {
  if (module.functions.size() == module.entry_points.size() + 1) return;
  for (const ir::Builtin builtin : kUniformBuiltins) {
    const auto is_it = [&](const ir::Global& global) { return global.io.builtin == builtin; };
    if (std::any_of(module.globals.begin(), module.globals.end(), is_it)) InputPasser(module, builtin).Run();
  }
}

ValueId Workgroup::LocalIndex() {
  if (!local_index_) local_index_ = BuiltinInput(b_, ir::Builtin::kLocalInvocationIndex);
  return local_index_;
}

// `computation` is not listed yet.
ValueId Workgroup::FromFirstInvocation(ValueId computation) {
  const ir::TypeId type = b_.TypeOf(computation);
  uint32_t& known = mailboxes_[type.index];
  if (known == 0) known = b_.AddGlobal(Space::kWorkgroup, type, b_.module().AddName("tint_broadcast")).index;
  const ValueId mailbox{known};
  const ValueId is_first = b_.Emit(Op::Equal, {b_.Load(LocalIndex()), b_.U32(0)});
  b_.If(is_first, b_.MakeBlock([&] {
    b_.Keep(computation);
    b_.Store(mailbox, computation);
  }));
  return b_.Emit(Op::WorkgroupUniformLoad, type, {mailbox});
}

ValueId Workgroup::Any(ValueId condition) {
  const FunctionId any = b_.Helper("tint_workgroup_any", 0, [&] {
    const ValueId votes = b_.AddGlobal(Space::kWorkgroup, ir::kAtomicU32, b_.module().AddName("tint_votes"));
    const ValueId vote = b_.Param(ir::kBool, "vote");
    b_.If(vote, b_.MakeBlock([&] { b_.Emit(Op::AtomicStore, {}, {votes, b_.U32(1)}); }));
    b_.Emit(Op::WorkgroupBarrier, {}, {});
    const ValueId count = b_.Emit(Op::AtomicExchange, ir::kU32, {votes, b_.U32(0)});
    b_.DropLast();
    return b_.Emit(Op::NotEqual, {FromFirstInvocation(count), b_.U32(0)});
  });
  return b_.Call(any, {condition});
}

ValueId Workgroup::LoadOnce(ValueId load) {
  const Module& module = b_.module();
  const Inst inst = module[load];
  const ValueId pointer = module.Arg(inst, 0);
  const Inst step = module[pointer];
  if (step.space == Space::kStorage || inst.op == Op::AtomicLoad) {
    b_.Emit(step.space == Space::kStorage ? Op::StorageBarrier : Op::WorkgroupBarrier, {}, {});
    return FromFirstInvocation(load);
  }
  // WGSL has no pointer to a lane.
  const ValueId whole = step.arg_count != 0 ? module.Arg(step, 0) : ValueId{};
  if (!IsVector(module.TypeOf(whole))) return b_.Emit(Op::WorkgroupUniformLoad, inst.type, {pointer});
  const ValueId vector = b_.Emit(Op::WorkgroupUniformLoad, module.TypeOf(whole), {whole});
  return step.op == Op::Member ? b_.Part(vector, step.imm) : b_.Index(vector, module.Arg(step, 1));
}

void BroadcastLoads(Builder& builder, Workgroup& workgroup, std::span<const ValueId> loads) {
  if (loads.empty()) return;
  Module& module = builder.module();
  Table<ValueId, uint8_t> chosen(module.pool, module.insts.size());
  for (const ValueId load : loads) chosen[load] = 1;
  ir::Rewriter rewriter(builder);
  for (const FunctionId function : module.CalleesFirst()) {
    if (!HasAny(module, function, [&](ValueId value) { return chosen[value] != 0; })) continue;
    rewriter.Run(function, [&](Builder&, ValueId value) {
      if (chosen[value] == 0) return value;
      const ValueId uniform = workgroup.LoadOnce(value);
      module[uniform].name = std::exchange(module[value].name, {});
      return uniform;
    });
  }
}

}  // namespace tincture::lower
