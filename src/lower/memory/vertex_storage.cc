// Gives vertex stages the read-only storage buffers that WebGPU demands of them.
// Before: a vertex stage may use a buffer that is declared read-write, since another stage writes it.
// After:  it uses a twin on the same binding that is declared read-only, through its own copies of the functions that
//         it shares with other stages. A vertex stage that writes a buffer is refused.
#include <algorithm>

#include "ir/analysis/reach.h"
#include "ir/clone.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/memory/accesses.h"
#include "lower/memory/passes.h"
#include "lower/resources/globals.h"

namespace tincture::lower {
namespace {

using ir::FunctionId;
using ir::Op;
using ir::ValueId;

constexpr ir::Stages kVertexStage = ir::StageBit(ir::Stage::kVertex);

bool IsWritableBuffer(const ir::Module& module, ValueId value) {
  const ir::Inst& inst = module[value];
  return inst.op == Op::Global && inst.space == ir::Space::kStorage &&
         module.GlobalOf(value).access != ir::Access::kRead;
}

class VertexStorage {
 public:
  explicit VertexStorage(ir::Module& module)
      : module_(module),
        b_(module),
        functions_(module.CalleesFirst()),
        stages_(ir::FindStages(module)),
        reaches_buffer_(module.functions.size()),
        copies_(module.functions.size()),
        stages_of_buffer_(module.globals.size()),
        twins_(module.globals.size()) {}

  // Returns whether no vertex stage writes.
  bool Survey(Diagnostics& diagnostics) {
    bool only_reads = true;
    for (const FunctionId function : functions_) {
      ir::ForEachInst(module_, module_.functions[function].body, [&](ValueId value) {
        const ir::Inst& inst = module_[value];
        if (inst.op == Op::Call && reaches_buffer_[FunctionId{inst.imm}]) reaches_buffer_[function] = true;
        if (inst.arg_count != 0 && IsWritableBuffer(module_, module_.Arg(inst, 0))) {
          reaches_buffer_[function] = true;
          stages_of_buffer_[ir::GlobalId{module_[module_.Arg(inst, 0)].imm}] |= stages_[function];
        }
        const SharedAccess access = SharedAccessOf(module_, inst);
        if ((stages_[function] & kVertexStage) == 0 || access.memory != ir::kFenceStorage || !access.writes) return;
        only_reads = false;
        diagnostics.Unsupported(inst.source, {"WebGPU has no writable storage buffers in vertex shaders, and ",
                                              QuotedVariable(module_, access.global), " is written in one"});
      });
    }
    return only_reads;
  }

  void Redirect() {
    ir::Rewriter rewriter(b_);
    for (const FunctionId function : functions_) {
      if ((stages_[function] & kVertexStage) == 0 || !reaches_buffer_[function]) continue;
      const FunctionId own = stages_[function] == kVertexStage ? function : ir::CloneFunction(b_, function);
      copies_[function] = own;
      rewriter.Run(own, [&](ir::Builder&, ValueId value) { return Edit(value); });
      for (FunctionId& callee : module_.functions[own].callees) callee = CopyOf(callee);
    }
  }

 private:
  FunctionId CopyOf(FunctionId function) const { return copies_[function] ? copies_[function] : function; }

  ValueId Edit(ValueId value) {
    if (module_[value].op == Op::Call) module_[value].imm = CopyOf(FunctionId{module_[value].imm}).index;
    if (module_[value].arg_count == 0) return value;
    const ValueId first = module_.Arg(value, 0);
    if (IsWritableBuffer(module_, first)) {
      const ValueId twin = TwinOf(first);
      module_.Args(module_[value])[0] = twin;
    }
    // Nothing that a vertex stage can wait for writes the buffer, so any load will do.
    const ir::Inst inst = module_[value];
    if (inst.op != Op::AtomicLoad || module_[first].space != ir::Space::kStorage) return value;
    ValueId bits = b_.Load(module_.Arg(inst, 0));
    if (inst.arg_count == 2) {
      const ir::TypeId narrow = ir::IntegerOf(false, ir::BitWidth(inst.type));
      bits = b_.Convert(b_.Emit(Op::ShiftRight, {bits, inst.second()}), narrow);
    }
    return b_.Bitcast(bits, inst.type);
  }

  ValueId TwinOf(ValueId buffer) {
    const ir::GlobalId id{module_[buffer].imm};
    if (twins_[id]) return twins_[id];
    const ValueId twin = stages_of_buffer_[id] == kVertexStage ? buffer : CopyGlobal(b_, buffer, b_.TypeOf(buffer));
    module_.GlobalOf(twin).access = ir::Access::kRead;
    return twins_[id] = twin;
  }

  ir::Module& module_;
  ir::Builder b_;
  const ir::FunctionList functions_;
  const Table<FunctionId, ir::Stages> stages_;
  Table<FunctionId, bool> reaches_buffer_;
  Table<FunctionId, FunctionId> copies_;
  Table<ir::GlobalId, ir::Stages> stages_of_buffer_;
  Table<ir::GlobalId, ValueId> twins_;
};

}  // namespace

void MakeVertexStorageReadOnly(ir::Module& module, Diagnostics& diagnostics) {
  const auto is_vertex = [](const ir::EntryPoint& entry) { return entry.stage == ir::Stage::kVertex; };
  const auto is_writable = [&](const ir::Global& global) { return IsWritableBuffer(module, global.value); };
  if (std::ranges::none_of(module.entry_points, is_vertex) || std::ranges::none_of(module.globals, is_writable)) return;
  VertexStorage pass(module);
  if (pass.Survey(diagnostics)) pass.Redirect();
}

}  // namespace tincture::lower
