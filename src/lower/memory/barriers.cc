// Makes WGSL's barriers, each of which waits for the whole workgroup and orders one kind of memory.
// Before: there are ControlBarriers, Fences and SubgroupBarriers.
// After:  a ControlBarrier is a WGSL barrier for each kind of memory that the module writes, and that it, a fence
//         beside it or a lone fence names. So is a SubgroupBarrier of a compute shader, which the repairs of uniformity
//         then have every invocation reach. Fences are gone, and the accesses that a lone one orders are marked, to
//         become atomics.
//
// Where the workgroup cannot wait for a subgroup, its barrier is only approximated: by atomics, and a ballot.
#include <cstdint>

#include "ir/analysis/reach.h"
#include "ir/rewrite.h"
#include "lower/memory/accesses.h"
#include "lower/memory/joined_fences.h"
#include "lower/memory/passes.h"

namespace tincture::lower {
namespace {

class BarrierLowering {
 public:
  BarrierLowering(ir::Module& module, Diagnostics& diagnostics) : module_(module), diagnostics_(diagnostics) {
    for (const ir::Global& global : module.globals) NoteVariable(global);
  }

  // For a module that has nothing but ControlBarriers, only the last step is needed.
  void Run() {
    if (module_.MayHave(ir::Op::Fence, ir::Op::SubgroupBarrier)) {
      const JoinedFences joined(module_);
      stages_ = ir::FindStages(module_);
      may_spin_ = joined.may_poll() && HandsOverByFlag();
      for (const ir::FunctionId function : module_.CalleesFirst()) {
        const ir::BlockId body = module_.functions[function].body;
        ir::ForEachInst(module_, body, [&](ir::ValueId value) { NoteFence(value, joined); });
        if (CanWaitForWorkgroup(function)) continue;
        ir::ForEachInst(module_, body, [&](ir::ValueId value) {
          if (module_[value].op == ir::Op::SubgroupBarrier)
            within_subgroups_ |= CoherentPart(function, MemoryOf(module_[value]));
        });
      }
    }
    ir::Rewrite(module_, [&](ir::Builder& b, ir::ValueId value) { return Edit(b, value); });
  }

 private:
  static uint32_t MemoryOf(const ir::Inst& inst) { return ir::MemoryOrder::Unpack(inst.imm).memory; }

  bool HandsOverByFlag() const {
    Diagnostics trial;
    CheckHandOvers(module_, trial);
    return trial.failed();
  }

  // A subgroup that spins on a flag would never reach the barrier at which the flag's writer waits.
  bool CanWaitForWorkgroup(ir::FunctionId function) const {
    return stages_[function] == ir::StageBit(ir::Stage::kCompute) && !may_spin_;
  }

  uint32_t CoherentPart(ir::FunctionId function, uint32_t memory) const {
    const bool has_workgroup = (stages_[function] & ir::StageBit(ir::Stage::kCompute)) != 0;
    return memory & (has_workgroup ? coherent_ : coherent_ & ~ir::kFenceWorkgroup);
  }

  void NoteVariable(const ir::Global& global) {
    const ir::Inst& variable = module_[global.value];
    if (!global.may_be_used) return;
    uint32_t memory = variable.space == ir::Space::kWorkgroup ? ir::kFenceWorkgroup : 0;
    if (variable.space == ir::Space::kStorage && global.access == ir::Access::kReadWrite) memory = ir::kFenceStorage;
    if (module_.types[variable.type].texture.access == ir::Access::kReadWrite) memory = ir::kFenceTexture;
    shared_ |= memory;
    const bool may_be_atomic = memory == ir::kFenceStorage && MayHaveAtomics(module_);
    if (memory == ir::kFenceWorkgroup || global.coherent || may_be_atomic) coherent_ |= memory;
  }

  void NoteFence(ir::ValueId value, const JoinedFences& joined) {
    if (module_[value].op != ir::Op::Fence) return;
    const uint32_t memory = MemoryOf(module_[value]);
    if (const ir::ValueId barrier = joined.BarrierOf(value)) {
      ir::MemoryOrder order = ir::MemoryOrder::Unpack(module_[barrier].imm);
      order.memory |= memory;
      module_[barrier].imm = order.Pack();
    } else {
      lone_ |= memory;
    }
  }

  ir::ValueId Edit(ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module_[value];
    switch (inst.op) {
      case ir::Op::ControlBarrier: EmitBarriers(b, MemoryOf(inst) | lone_); return {};
      case ir::Op::SubgroupBarrier: EmitSubgroupBarrier(b, MemoryOf(inst) | lone_); return {};
      case ir::Op::Fence: return {};
      case ir::Op::Load:
      case ir::Op::Store:
        if ((lone_ | within_subgroups_) != 0) Mark(module_[value]);
        return value;
      default: return value;
    }
  }

  // Barriers for memory that nothing writes are left out: textureBarrier needs a language feature.
  void EmitBarriers(ir::Builder& b, uint32_t memory) const {
    memory &= shared_ | ir::kFenceWorkgroup;
    if (memory == 0 || (memory & ir::kFenceWorkgroup) != 0) b.Emit(ir::Op::WorkgroupBarrier, {}, {});
    if ((memory & ir::kFenceStorage) != 0) b.Emit(ir::Op::StorageBarrier, {}, {});
    if ((memory & ir::kFenceTexture) != 0) b.Emit(ir::Op::TextureBarrier, {}, {});
  }

  void EmitSubgroupBarrier(ir::Builder& b, uint32_t memory) {
    if (CanWaitForWorkgroup(b.function())) {
      if ((memory & shared_) != 0) EmitBarriers(b, memory & shared_);
      return;
    }
    if (CoherentPart(b.function(), memory) == 0) return;
    const bool is_compute = stages_[b.function()] == ir::StageBit(ir::Stage::kCompute);
    diagnostics_.Approximate(
        Approximation::kMemoryOrder, b.source(),
        {"WGSL has no subgroup barrier, and a workgroup barrier cannot stand for one ",
         is_compute ? "where subgroups may wait for each other's flags" : "outside a compute shader"});
    if (is_compute) EmitMeeting(b);
  }

  // The ballot is stored, or a compiler would drop it.
  void EmitMeeting(ir::Builder& b) {
    b.Call(b.Helper("subgroup_barrier", 0,
                    [&] {
                      const ir::ValueId met = b.AddGlobal(ir::Space::kWorkgroup, ir::kU32, module_.AddName("tint_met"));
                      const ir::ValueId ballot =
                          b.Emit(ir::Op::SubgroupBallot, ir::VectorOf(ir::kU32, 4), {b.Bool(true)});
                      b.Emit(ir::Op::AtomicStore, {met, b.Part(ballot, 0)});
                      return ir::ValueId{};
                    }),
           {});
  }

  // The source promises nothing for a buffer that is not coherent.
  void Mark(ir::Inst& inst) {
    const SharedAccess access = SharedAccessOf(module_, inst);
    if ((access.memory & (lone_ | within_subgroups_)) == 0) return;
    if (access.memory == ir::kFenceStorage && !module_.GlobalOf(access.global).coherent) return;
    inst.imm |= (access.memory & within_subgroups_) != 0 ? ir::kVolatile | ir::kCoherent : ir::kCoherent;
    module_.contents.Add(ir::Feature::kCoherentAccess);
  }

  ir::Module& module_;
  Diagnostics& diagnostics_;
  Table<ir::FunctionId, ir::Stages> stages_;
  bool may_spin_ = false;
  // Kinds of memory.
  uint32_t shared_ = 0;            // That invocations may share.
  uint32_t coherent_ = 0;          // And in which they see each other's writes.
  uint32_t lone_ = 0;              // That lone fences name.
  uint32_t within_subgroups_ = 0;  // That approximated subgroup barriers name.
};

}  // namespace

void LowerBarriers(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Op::ControlBarrier, ir::Op::Fence, ir::Op::SubgroupBarrier)) return;
  BarrierLowering(module, diagnostics).Run();
}

}  // namespace tincture::lower
