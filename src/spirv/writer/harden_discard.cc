// Gives Discard its WGSL meaning without asking the device for demotion. A discarded invocation runs on, so that
// its neighbours keep their derivatives, but writes nothing that the host can see, and is killed at its end.
#include "spirv/writer/harden.h"

namespace tincture::spirv::writer {

using ir::Op;
using ir::ValueId;

ValueId GuardWriteAfterDiscard(ir::Builder& b, ValueId value, ValueId discarded, ValueId in_bounds) {
  const ir::Inst inst = b.module()[value];
  ValueId runs = b.Not(b.Load(discarded));
  if (in_bounds) runs = b.Emit(Op::And, {runs, in_bounds});
  if (!inst.type) {
    b.If(runs, b.MakeBlock([&] { b.Keep(value); }));
    return {};
  }
  // An exchange that is skipped claims success, or a loop that retries it would never end.
  ValueId skipped = b.Zero(inst.type);
  if (inst.op == Op::AtomicCompareExchange) skipped = b.module().Arg(inst, 1);
  if (inst.op == Op::AtomicCompareExchangeWeak) {
    skipped = b.Emit(Op::Construct, inst.type, {b.module().Arg(inst, 1), b.Bool(true)});
  }
  const ValueId result = b.Local(inst.type, inst.name);
  b.Store(result, skipped);
  b.If(runs, b.MakeBlock([&] {
    b.Keep(value);
    b.Store(result, value);
  }));
  return b.Load(result);
}

void DiscardAtEnd(ir::Builder& b, ir::EntryPoint& entry, ValueId discarded) {
  b.Call(BeginWrapper(b, entry), {});
  const ValueId condition = b.Load(discarded);
  b.If(condition, b.MakeBlock([&] { b.Emit(Op::Discard, {}, {}); }));
  EndWrapper(b);
}

}  // namespace tincture::spirv::writer
