// Makes WGSL's barriers, each of which waits for the whole workgroup and orders one kind of memory.
// Before: there are ControlBarriers, Fences and SubgroupBarriers.
// After:  a ControlBarrier is a WGSL barrier for each kind of memory that the module writes, and that it, a fence
//         beside it or a lone fence names. The other two are gone, since a WGSL barrier in their place would have to
//         be reached by every invocation. The accesses that they order are marked, to become atomics, and a subgroup
//         meets at a ballot.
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
      for (const ir::FunctionId function : module_.CalleesFirst()) {
        ir::ForEachInst(module_, module_.functions[function].body, [&](ir::ValueId value) { Note(value, joined); });
      }
    }
    ir::Rewrite(module_, [&](ir::Builder& b, ir::ValueId value) { return Edit(b, value); });
  }

 private:
  void NoteVariable(const ir::Global& global) {
    const ir::Inst& variable = module_[global.value];
    if (!global.may_be_used) return;
    uint32_t memory = variable.space == ir::Space::kWorkgroup ? ir::kFenceWorkgroup : 0;
    if (variable.space == ir::Space::kStorage && global.access == ir::Access::kReadWrite) memory = ir::kFenceStorage;
    if (module_.types[variable.type].texture.access == ir::Access::kReadWrite) memory = ir::kFenceTexture;
    shared_ |= memory;
    if (memory == ir::kFenceWorkgroup || global.coherent) coherent_ |= memory;
  }

  void Note(ir::ValueId value, const JoinedFences& joined) {
    const ir::Inst& inst = module_[value];
    if (inst.op != ir::Op::Fence && inst.op != ir::Op::SubgroupBarrier) return;
    const uint32_t memory = ir::MemoryOrder::Unpack(inst.imm).memory;
    if (inst.op == ir::Op::SubgroupBarrier) {
      within_subgroups_ |= memory;
    } else if (const ir::ValueId barrier = joined.BarrierOf(value)) {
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
      case ir::Op::ControlBarrier: EmitBarriers(b, ir::MemoryOrder::Unpack(inst.imm).memory | lone_); return {};
      case ir::Op::SubgroupBarrier: EmitMeeting(b, ir::MemoryOrder::Unpack(inst.imm).memory | lone_); return {};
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

  // The ballot is stored, or a compiler would drop it.
  void EmitMeeting(ir::Builder& b, uint32_t memory) {
    const bool is_compute = stages_[b.function()] == ir::StageBit(ir::Stage::kCompute);
    memory &= is_compute ? coherent_ : coherent_ & ~ir::kFenceWorkgroup;
    if (memory == 0) return;
    if (!is_compute || (memory & ir::kFenceTexture) != 0) {
      diagnostics_.Approximate(Approximation::kMemoryOrder, b.source(),
                               {"WGSL has no subgroup barrier to order accesses to a coherent ",
                                is_compute ? "image" : "buffer or image outside a compute shader"});
    }
    if (!is_compute) return;
    b.Call(b.Helper("subgroup_barrier", 0,
                    [&] {
                      const ir::ValueId met = b.AddGlobal(ir::Space::kWorkgroup, ir::kU32, module_.AddName("tint_met"));
                      const ir::ValueId ballot = b.Emit(ir::Op::SubgroupBallot, ir::VectorOf(ir::kU32, 4), {b.Bool(true)});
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
  // Kinds of memory.
  uint32_t shared_ = 0;            // That invocations may share.
  uint32_t coherent_ = 0;          // And in which they see each other's writes.
  uint32_t lone_ = 0;              // That lone fences name.
  uint32_t within_subgroups_ = 0;  // That subgroup barriers name.
};

}  // namespace

void LowerBarriers(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Op::ControlBarrier, ir::Op::Fence, ir::Op::SubgroupBarrier)) return;
  BarrierLowering(module, diagnostics).Run();
}

}  // namespace tincture::lower
