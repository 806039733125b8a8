// Refuses the length of an array of bytes or halves. WebGPU binds a storage buffer in whole words, so a host with 10
// bytes must bind 12, and the shader cannot tell how many of them are padding.
// Before: an ArrayLength may be marked kCountsPartsOfWords.
// After:  the same. It counts the padding.
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/memory/accesses.h"
#include "lower/memory/passes.h"

namespace tincture::lower {

void CheckPaddedLengths(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Feature::kNarrowArrayLength)) return;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      const ir::Inst& inst = module[value];
      if (inst.op != ir::Op::ArrayLength || inst.imm != ir::kCountsPartsOfWords) return;
      diagnostics.Approximate(Approximation::kPaddedLength, inst.source,
                              {"WebGPU binds buffers in multiples of 4 bytes, so the length of the array in ",
                               QuotedVariable(module, module.Root(inst.first())), " may count padding"},
                              {"pass the length in a uniform"});
    });
  }
}

}  // namespace tincture::lower
