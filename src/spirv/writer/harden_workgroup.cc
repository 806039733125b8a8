// Zeroes the workgroup memory that an entry point uses, before anything else runs. The invocations share out the
// elements of arrays, the first one takes all the rest, and a barrier follows.
#include <algorithm>

#include "spirv/writer/harden.h"

namespace tincture::spirv::writer {
namespace {

using ir::kU32;
using ir::Op;
using ir::TypeKind;
using ir::ValueId;

// What is no larger is not worth sharing out.
constexpr uint32_t kSmallBytes = 64;

ValueId InvocationIndex(ir::Builder& b, ir::EntryPoint& entry) {
  ir::Module& module = b.module();
  for (const ValueId input : entry.inputs) {
    if (module.GlobalOf(input).io.builtin == ir::Builtin::kLocalInvocationIndex) return input;
  }
  const ValueId input = b.AddGlobal(ir::Space::kInput, kU32, module.AddName("tint_local_index"));
  module.GlobalOf(input).io.builtin = ir::Builtin::kLocalInvocationIndex;
  entry.inputs.push_back(input);
  return input;
}

class WorkgroupZeroer {
 public:
  WorkgroupZeroer(ir::Builder& b, const Limits& limits, const ir::EntryPoint& entry, ValueId invocation)
      : b_(b), module_(b.module()), limits_(limits), invocation_(invocation), invocations_(b.U32(1)) {
    for (const ValueId size : entry.workgroup_size) invocations_ = Multiply(invocations_, b.Convert(size, kU32));
  }

  void Zero(ValueId pointer) {
    // Structs that repeat one another can have exponentially many parts. The caller reports it.
    if (module_.insts.size() > limits_.max_instructions) return;
    const ir::Type type = module_.types[b_.TypeOf(pointer)];
    if (type.size <= kSmallBytes && !type.length) {
      small_.push_back(pointer);
    } else if (type.kind == TypeKind::kStruct) {
      for (uint32_t i = 0; i < type.count; ++i) Zero(b_.Part(pointer, i));
    } else {
      ZeroArray(pointer);
    }
  }

  void Finish() {
    if (!small_.empty()) {
      const ValueId is_first = b_.Emit(Op::Equal, {invocation_, b_.U32(0)});
      b_.If(is_first, b_.MakeBlock([&] {
        for (const ValueId pointer : small_) b_.Store(pointer, b_.Zero(b_.TypeOf(pointer)));
      }));
    }
    b_.Emit(Op::WorkgroupBarrier, {}, {});
  }

 private:
  ValueId Multiply(ValueId lhs, ValueId rhs) {
    if (module_[lhs].op != Op::Constant || module_[rhs].op != Op::Constant) return b_.Emit(Op::Mul, {lhs, rhs});
    return b_.U32(module_[lhs].imm * module_[rhs].imm);
  }

  // How many elements a type has when arrays of arrays are taken as one.
  uint32_t FlatCount(ir::TypeId type) const {
    uint64_t count = 1;
    for (; module_.types[type].kind == TypeKind::kArray; type = module_.types[type].element) {
      count = std::min<uint64_t>(count * module_.types[type].count, INT32_MAX);
    }
    return static_cast<uint32_t>(count);
  }

  void ZeroArray(ValueId pointer) {
    const ir::Type type = module_.types[b_.TypeOf(pointer)];
    const ValueId length = type.length ? b_.Convert(type.length, kU32) : b_.U32(type.count);
    const ValueId total = Multiply(length, b_.U32(FlatCount(type.element)));
    const ValueId counter = b_.Local(kU32, "tint_element");
    b_.Store(counter, invocation_);
    b_.Open();
    const ValueId position = b_.Load(counter);
    const ValueId done = b_.Emit(Op::GreaterEqual, {position, total});
    b_.If(done, b_.MakeBlock([&] { b_.Break(); }));
    ZeroElement(pointer, position);
    b_.Store(counter, b_.Emit(Op::Add, {position, invocations_}));
    b_.Loop(b_.Close());
  }

  void ZeroElement(ValueId pointer, ValueId position) {
    while (module_.types[b_.TypeOf(pointer)].kind == TypeKind::kArray) {
      const uint32_t inner = FlatCount(module_.types[b_.TypeOf(pointer)].element);
      pointer = b_.Index(pointer, inner == 1 ? position : b_.Emit(Op::Div, {position, b_.U32(inner)}));
      if (module_.types[b_.TypeOf(pointer)].kind == TypeKind::kArray) {
        position = b_.Emit(Op::Rem, {position, b_.U32(inner)});
      }
    }
    b_.Store(pointer, b_.Zero(b_.TypeOf(pointer)));
  }

  ir::Builder& b_;
  const ir::Module& module_;
  const Limits& limits_;
  ValueId invocation_;
  ValueId invocations_;
  std::vector<ValueId> small_;
};

}  // namespace

void ZeroWorkgroupMemory(ir::Builder& b, ir::EntryPoint& entry, std::vector<ValueId>& globals, const Limits& limits) {
  ir::Module& module = b.module();
  const auto is_workgroup = [&](ValueId global) { return module[global].space == ir::Space::kWorkgroup; };
  if (std::none_of(globals.begin(), globals.end(), is_workgroup)) return;

  const ValueId index = InvocationIndex(b, entry);
  globals.push_back(index);
  const ir::BlockId body = module.functions[entry.function].body;
  b.SetFunction(entry.function);
  b.Reopen(body);
  WorkgroupZeroer zeroer(b, limits, entry, b.Load(index));
  for (const ValueId global : globals) {
    if (is_workgroup(global)) zeroer.Zero(global);
  }
  zeroer.Finish();
  for (const ValueId value : module.Insts(body)) b.Keep(value);
  b.Close();
}

}  // namespace tincture::spirv::writer
