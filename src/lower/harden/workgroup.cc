// Zeroes workgroup memory, where Vulkan leaves what an earlier dispatch wrote.
//
// Before: an entry point relies on its workgroup variables starting as zero.
// After:  it zeroes them first. The invocations share out the elements of arrays, the first one takes all the rest, and
//         a barrier follows.
#include <algorithm>
#include <vector>

#include "ir/analysis/reach.h"
#include "ir/entry_edits.h"
#include "ir/idioms.h"
#include "lower/harden/passes.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::kU32;
using ir::Op;
using ir::TypeKind;
using ir::ValueId;

// What is no larger is not worth sharing out.
constexpr uint32_t kSmallBytes = 64;

class WorkgroupZeroer {
 public:
  WorkgroupZeroer(ir::Builder& b, const Limits& limits, const ir::EntryPoint& entry, ValueId invocation)
      : b_(b), module_(b.module()), limits_(limits), invocation_(invocation), invocations_(b.U32(1)) {
    for (const ValueId size : entry.workgroup_size) invocations_ = Multiply(invocations_, b.Convert(size, kU32));
  }

  void Zero(ValueId pointer) {
    // Structs that repeat one another can have exponentially many parts. RunPasses reports it.
    if (module_.insts.size() > limits_.max_instructions) return;
    const ir::Type type = module_.types[b_.TypeOf(pointer)];
    if (type.size <= kSmallBytes && (type.flags & ir::kHasOverrideArray) == 0) {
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
        for (const ValueId pointer : small_) StoreZero(pointer);
      }));
    }
    b_.Emit(Op::WorkgroupBarrier, {}, {});
  }

 private:
  bool IsOne(ValueId value) const { return module_.ScalarBits(value) == 1U; }

  ValueId Multiply(ValueId lhs, ValueId rhs) {
    if (IsOne(lhs) || IsOne(rhs)) return IsOne(lhs) ? rhs : lhs;
    if (module_[lhs].op != Op::Constant || module_[rhs].op != Op::Constant) return b_.Emit(Op::Mul, {lhs, rhs});
    return b_.U32(module_[lhs].imm * module_[rhs].imm);
  }

  // How many elements a type has when arrays of arrays are taken as one.
  ValueId FlatCount(ir::TypeId type) {
    ValueId count = b_.U32(1);
    for (; module_.types[type].kind == TypeKind::kArray; type = module_.types[type].element) {
      count = Multiply(count, LengthOf(b_, type));
    }
    return count;
  }

  void ZeroArray(ValueId pointer) {
    const ValueId total = FlatCount(b_.TypeOf(pointer));
    EmitCountedLoop(b_, {invocation_, total, invocations_}, [&](ValueId position) { ZeroElement(pointer, position); });
  }

  void ZeroElement(ValueId pointer, ValueId position) {
    while (module_.types[b_.TypeOf(pointer)].kind == TypeKind::kArray) {
      const ValueId inner = FlatCount(module_.types[b_.TypeOf(pointer)].element);
      pointer = b_.Index(pointer, IsOne(inner) ? position : b_.Emit(Op::Div, {position, inner}));
      if (module_.types[b_.TypeOf(pointer)].kind == TypeKind::kArray) position = b_.Emit(Op::Rem, {position, inner});
    }
    StoreZero(pointer);
  }

  // What holds atomics cannot be stored whole.
  void StoreZero(ValueId pointer) {
    if (module_.insts.size() > limits_.max_instructions) return;
    const ir::Type type = module_.types[b_.TypeOf(pointer)];
    if ((type.flags & ir::kHasAtomic) == 0) {
      b_.Store(pointer, b_.Zero(b_.TypeOf(pointer)));
    } else if (type.kind == TypeKind::kAtomic) {
      b_.Emit(Op::AtomicStore, {}, {pointer, b_.Zero(type.element)});
    } else if (type.kind == TypeKind::kStruct) {
      for (uint32_t i = 0; i < type.count; ++i) StoreZero(b_.Part(pointer, i));
    } else {
      EmitCountedLoop(b_, {b_.U32(0), LengthOf(b_, b_.TypeOf(pointer)), b_.U32(1)},
                      [&](ValueId index) { StoreZero(b_.Index(pointer, index)); });
    }
  }

  ir::Builder& b_;
  const ir::Module& module_;
  const Limits& limits_;
  ValueId invocation_;
  ValueId invocations_;
  std::vector<ValueId> small_;
};

}  // namespace
}  // namespace harden

void ZeroWorkgroupMemory(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const auto is_shared = [&](ir::ValueId value) { return module[value].space == ir::Space::kWorkgroup; };
  if (!options.workgroup_init || std::ranges::none_of(module.globals, is_shared, &ir::Global::value)) return;
  ir::Builder b(module);
  ir::ValueId index;
  const auto zero = [&](const ir::EntryPoint& entry, std::vector<ir::ValueId> variables) {
    std::erase_if(variables, [&](ir::ValueId value) { return !is_shared(value); });
    if (variables.empty() || entry.stage != ir::Stage::kCompute) return;
    if (!index) index = BuiltinInput(b, ir::Builtin::kLocalInvocationIndex);
    AtEntry(b, entry, [&] {
      harden::WorkgroupZeroer zeroer(b, options.limits, entry, b.Load(index));
      for (const ir::ValueId variable : variables) zeroer.Zero(variable);
      zeroer.Finish();
    });
  };
  ForEachEntryPointReach(module, options.limits.max_instructions, diagnostics, zero);
}

}  // namespace tincture::lower
