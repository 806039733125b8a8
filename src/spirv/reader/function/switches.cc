// Emits switches.
#include <utility>

#include "spirv/reader/function/cases.h"
#include "spirv/reader/function/function_emitter.h"

namespace tincture::spirv {

FunctionEmitter::Flow FunctionEmitter::EmitSwitch(NodeId header, ConstructId construct) {
  Cases cases(r, cfg_, header);
  const Skips::Mark start = skips_.mark();
  const ConstructId outer = std::exchange(open_, construct);
  // The header's stores to the phis of a case that is fallen into come first, so that the fall does not repeat them.
  for (const Case& entry : cases.list()) {
    if (IsJoin(entry.edge)) phis_.Store(cfg_.Block(header), cfg_.Block(entry.edge.to));
  }

  bool completes = cfg_[construct].breaks_loop;
  for (Case& entry : cases.list()) {
    const NodeId falls_to = entry.edge.kind == EdgeKind::kForward ? cfg_[entry.edge.to].falls_to : NodeId{};
    r.values.OpenBlock();
    const Skips::Mark start_of_case = skips_.mark();
    const Flow flow = IsJoin(entry.edge) ? Flow{entry.edge.to} : Take(header, entry.edge);
    completes |= FinishRegion(flow, start_of_case) && !falls_to;
    if (falls_to) {
      skips_.Settle(falls_to, start);
    } else {
      DropTrailing(Op::Break);
    }
    entry.body = r.values.CloseBlock();
  }

  open_ = outer;
  AtTerminator(header);
  cases.EmitSwitch();
  if (cfg_[construct].breaks_loop) PassOnLoopBreak();
  return LeaveBreakable(construct, start, completes);
}

}  // namespace tincture::spirv
