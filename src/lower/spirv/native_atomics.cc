// Leaves atomics as they are for the native interface, unless one has no form in SPIR-V. Then all are lowered as for
// WebGPU.
//
// Before: an atomic may be on a float, or on a part of a word, in memory that the reader keeps as words.
// After:  each atomic is one instruction of SPIR-V.
#include <algorithm>

#include "ir/analysis/reach.h"
#include "ir/verify/verify.h"
#include "lower/memory/passes.h"
#include "lower/spirv/passes.h"

namespace tincture::lower {
namespace {

// The reader puts some buffers in plain words, and an instruction computes only with the type that it points to.
bool IsOneInstruction(const ir::Module& module, const ir::Inst& atomic) {
  using ir::Op;
  const uint32_t operands = atomic.op == Op::AtomicLoad ? 1 : atomic.op == Op::AtomicCompareExchange ? 3 : 2;
  const ir::TypeId cell = module.TypeOf(module.Arg(atomic, 0));
  const ir::TypeId number = atomic.op == Op::AtomicLoad ? atomic.type : module.TypeOf(module.Arg(atomic, 1));
  if (atomic.op == Op::AtomicCompareExchangeWeak) return true;
  if (atomic.arg_count != operands) return false;
  if (atomic.op == Op::AtomicLoad || atomic.op == Op::AtomicStore || atomic.op == Op::AtomicExchange) return true;
  if (!IsFloat(number) && !IsFloat(cell)) return true;
  return number == cell && (atomic.op == Op::AtomicAdd || atomic.op == Op::AtomicMin || atomic.op == Op::AtomicMax);
}

}  // namespace

void LowerNativeAtomics(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const auto needs_loop = ir::FindFunctionsWith(
      module, [&](const ir::Inst& inst) { return IsAtomic(inst.op) && !IsOneInstruction(module, inst); });
  if (std::ranges::count(needs_loop, true) == 0) return;
  if (module.MayHave(ir::Op::TexelPointer) || (options.trust_addresses && module.MayHave(ir::Op::WordsAt))) {
    diagnostics.Unsupported(0, {"the native interface does not support image atomics or addresses beside an atomic on "
                                "a float or on part of a word that a variable pointer reaches"});
    return;
  }
  MakeCells(module, options, diagnostics);
  ir::VerifyAfter("making cells", module, diagnostics);
  LowerAtomics(module, options);
}

}  // namespace tincture::lower
