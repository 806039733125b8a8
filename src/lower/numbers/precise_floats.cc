// Keeps precise arithmetic apart in WGSL, which lets a compiler fuse and reorder floats and has no way to forbid it.
// Before: arithmetic may be marked kPrecise.
// After:  none is. Its result, and each operand that other arithmetic may have given, passes through integer
//         operations that change nothing, in a way that compilers do not see. Doubles need none: they become integers.
#include <algorithm>

#include "ir/numbers.h"
#include "lower/numbers/operation.h"
#include "lower/numbers/passes.h"
#include "lower/numbers/vocabulary.h"
#include "polyfill/numbers.h"

namespace tincture::lower {
namespace {

class Separator {
 public:
  ValueId Separate(Builder& b, const Operation& o) {
    Module& module = b.module();
    const ir::Accuracy accuracy = AccuracyOf(module, module[o.value]);
    if (accuracy == ir::Accuracy::kNoArithmetic || o.op == Op::SubgroupScan || (o.imm & ir::kPrecise) == 0)
      return o.value;
    module[o.value].imm &= ~ir::kPrecise;
    if (accuracy == ir::Accuracy::kExact || ScalarOf(o.type) == kF64) return o.value;
    Operands args = o.args;
    for (uint32_t i = 0; i < o.count; ++i) {
      if (IsFloat(ScalarOf(b.TypeOf(args[i]))) && !IsApart(module, args[i])) args[i] = Veil(b, args[i]);
    }
    const ValueId result = Veil(b, b.Emit(o.op, o.type, {args.data(), o.count}, module[o.value].imm));
    veiled_.resize(module.insts.size());
    veiled_[result] = true;
    return result;
  }

 private:
  // Whether a compiler can know of no arithmetic that gave it.
  bool IsApart(const Module& module, ValueId value, int depth = 4) const {
    const Inst& inst = module[value];
    if (value.index < veiled_.size() && veiled_[value]) return true;
    const auto is_apart = [&](ValueId part) { return depth > 0 && IsApart(module, part, depth - 1); };
    switch (inst.op) {
      case Op::Constant:
      case Op::Composite:
      case Op::Zero:
      case Op::Override: return true;
      case Op::Member:
      case Op::Index:
      case Op::Swizzle:
      case Op::Negate:
      case Op::Transpose: return is_apart(inst.first());
      case Op::Construct: return inst.arg_count <= 4 && std::ranges::all_of(module.Args(inst), is_apart);
      case Op::Load: return IsReadOnly(module, inst.first());
      default: return false;
    }
  }

  static bool IsReadOnly(const Module& module, ValueId pointer) {
    const ir::Space space = module[pointer].space;
    if (space == ir::Space::kStorage) return module.GlobalOf(module.Root(pointer)).access == ir::Access::kRead;
    return space == ir::Space::kUniform || space == ir::Space::kImmediate || space == ir::Space::kInput;
  }

  static ValueId Veil(Builder& b, ValueId value) {
    const TypeId type = b.TypeOf(value);
    if (IsMatrix(type)) return FromParts(b, type, [&](uint32_t i) { return Veil(b, b.Part(value, i)); });
    if (ScalarOf(type) == kF32) return polyfill::kFloats.Call(b, "unfused", {value});
    const ValueId bits = polyfill::kFloats.Call(b, "opaque", {b.Convert(b.Reinterpret(value, ir::kU16), kU32)});
    return b.Reinterpret(b.Convert(bits, ir::kU16), kF16);
  }

  Table<ValueId, bool> veiled_;
};

}  // namespace

void SeparatePreciseFloats(Module& module) {
  if (!module.MayHave(ir::Feature::kPreciseFloats)) return;
  Separator separator;
  ReplaceOperations(module, [&](Builder& b, const Operation& o) { return separator.Separate(b, o); });
}

}  // namespace tincture::lower
