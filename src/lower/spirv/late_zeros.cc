// SPIRV-Cross, and so MoltenVK, cannot read a null constant whose length is a specialization constant.
//
// Before: a constant, or a variable that starts as zero, may hold an array that an override sizes.
// After:  no constant does. Loops zero such variables, which the writer leaves without an initializer.
#include <utility>

#include "ir/entry_edits.h"
#include "ir/idioms.h"
#include "ir/packing.h"
#include "ir/rewrite.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

class LateZeros {
 public:
  LateZeros(ir::Module& module, const Limits& limits) : module_(module), limits_(limits) {}

  bool IsLate(ir::ValueId value) const {
    return (module_.types[module_.TypeOf(value)].flags & ir::kHasOverrideArray) != 0;
  }

  // An instruction for such a constant. Anything else stays.
  ir::ValueId Computed(ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module_[value];
    if (!IsConstant(inst.op) || !IsLate(value) || IsTooLarge()) return value;
    if (inst.op == ir::Op::Zero) return b.Load(b.Local(inst.type));
    ir::ValueList parts = ir::CopyOf(module_.Args(inst));
    for (ir::ValueId& part : parts) part = Computed(b, part);
    return b.Emit(ir::Op::Construct, inst.type, parts);
  }

  void Fill(ir::Builder& b, ir::ValueId pointer) {
    const ir::TypeId type = b.TypeOf(pointer);
    if (!IsLate(pointer)) return b.Store(pointer, b.Zero(type));
    if (module_.types[type].kind == ir::TypeKind::kArray) {
      return EmitCountedLoop(b, {b.U32(0), LengthOf(b, type), b.U32(1)},
                             [&](ir::ValueId index) { Fill(b, b.Index(pointer, index)); });
    }
    for (uint32_t i = 0; i < module_.types[type].count && !IsTooLarge(); ++i) Fill(b, b.Part(pointer, i));
  }

 private:
  // Structs that repeat one another can have exponentially many parts. RunPasses reports it.
  bool IsTooLarge() const { return module_.insts.size() > limits_.max_instructions; }

  ir::Module& module_;
  const Limits& limits_;
};

}  // namespace

void ZeroLateArrays(ir::Module& module, const Options& options) {
  if (!KeepsMemory(module) || !module.MayHave(ir::kHasOverrideArray)) return;
  LateZeros zeros(module, options.limits);
  ir::Builder builder(module);
  for (const ir::Global& global : module.globals) {
    if (module[global.value].space != ir::Space::kPrivate || !zeros.IsLate(global.value) || !global.may_be_used)
      continue;
    const ir::ValueId initializer = std::exchange(module.GlobalOf(global.value).initializer, {});
    for (const ir::EntryPoint& entry : module.entry_points) {
      if (module.insts.size() > options.limits.max_instructions) return;
      AtEntry(builder, entry,
              [&] { initializer ? builder.Store(global.value, initializer) : zeros.Fill(builder, global.value); });
    }
  }
  Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    for (uint32_t i = 0; i < module[value].arg_count; ++i) {
      const ir::ValueId computed = zeros.Computed(b, module.Arg(value, i));
      module.Args(module[value])[i] = computed;
    }
    return value;
  });
  for (const ir::FunctionId function : module.CalleesFirst()) {
    const ir::BlockId body = module.functions[function].body;
    builder.SetFunction(function);
    builder.Reopen(body);
    for (const ir::ValueId local : ir::CopyOf(module.functions[function].locals)) {
      if (zeros.IsLate(local)) zeros.Fill(builder, local);
    }
    for (const ir::ValueId value : module.Insts(body)) builder.Keep(value);
    builder.Close();
  }
}

}  // namespace tincture::lower
