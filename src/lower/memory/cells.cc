// Retypes the parts of shared variables that invocations touch at the same time. WGSL has atomics only on atomic<i32>
// and atomic<u32>, lets nothing else touch those, and lets a store to a lane rewrite the whole vector.
// Before: atomics, coherent and volatile accesses and stores to lanes reach any part of a variable.
// After:  an atomic's pointer is to a 32-bit integer, unless it works on 64 bits. In WGSL that is an atomic<T>, and
//         every access to it is an atomic. There, so is what coherent or volatile accesses reach in memory that is
//         both read and written, and a vector is an array if different lanes of it are stored alone.
#include <cstdint>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/memory/accesses.h"
#include "lower/memory/cell_types.h"
#include "lower/memory/passes.h"

namespace tincture::lower {
namespace {

bool IsInSharedSpace(const ir::Inst& pointer) {
  return pointer.space == ir::Space::kStorage || pointer.space == ir::Space::kWorkgroup;
}

class CellSurvey {
 public:
  CellSurvey(const ir::Module& module, CellTypes& cells, bool is_wgsl)
      : module_(module), cells_(cells), is_wgsl_(is_wgsl), uses_(module.pool, module.globals.size()) {}

  void Run(Diagnostics& diagnostics) {
    for (const ir::FunctionId function : module_.CalleesFirst()) {
      ir::ForEachInst(module_, module_.functions[function].body, [&](ir::ValueId value) { Note(value); });
    }
    for (const ir::ValueId value : marked_) {
      const ir::Inst& inst = module_[value];
      const ir::ValueId global = module_.Root(inst.first());
      const Uses uses = uses_[ir::GlobalId{module_[global].imm}];
      if (!uses.read || !uses.written) continue;
      cells_.DemandAt(inst.first()).atomic = true;
      const bool has_halves = (module_.types[module_.TypeOf(inst.first())].flags & ir::kHasF16) != 0;
      if (has_halves && module_[global].space == ir::Space::kStorage && (inst.imm & ir::kVolatile) != 0) {
        diagnostics.Approximate(Approximation::kMemoryOrder, inst.source,
                                {"WGSL has no atomic halves, so other invocations may not see writes to those in ",
                                 QuotedVariable(module_, global)});
      }
    }
  }

 private:
  struct Uses {
    bool read = false;
    bool written = false;
  };

  void Note(ir::ValueId value) {
    const ir::Inst& inst = module_[value];
    const SharedAccess access = SharedAccessOf(module_, inst);
    if (!access || access.memory == ir::kFenceTexture) return;
    Uses& uses = uses_[ir::GlobalId{module_[access.global].imm}];
    uses = {uses.read || access.reads, uses.written || access.writes};
    if (IsAtomic(inst.op)) return NoteAtomic(inst);
    if (!is_wgsl_) return;
    if (inst.imm != 0) marked_.push_back(value);
    const ir::Inst& step = module_[inst.first()];
    if (access.writes && IsStep(step.op) && ir::IsVector(module_.TypeOf(step.first()))) {
      const uint32_t lane = ir::ConstantPart(module_, step);
      cells_.DemandAt(inst.first()).stored_lanes |= lane == ir::kUnknownPart ? 0b1111 : 1U << lane;
    }
  }

  void NoteAtomic(const ir::Inst& inst) {
    const ir::ValueId pointer = module_.Arg(inst, 0);
    CellTypes::Demand& demand = cells_.DemandAt(pointer);
    if (module_.types[module_.TypeOf(pointer)].size == 8) {
      demand.wide |= inst.op == ir::Op::AtomicStoreMin || inst.op == ir::Op::AtomicStoreMax;
      return;
    }
    demand.atomic = true;
    const bool compares = inst.op == ir::Op::AtomicMin || inst.op == ir::Op::AtomicMax;
    demand.compares_signed |= compares && inst.type == ir::kI32;
    demand.compares_unsigned |= compares && inst.type == ir::kU32;
    // Only an unsigned word has parts.
    const ir::TypeId number = inst.type ? inst.type : module_.TypeOf(module_.Arg(inst, 1));
    demand.compares_unsigned |= module_.types[number].size < 4;
  }

  const ir::Module& module_;
  CellTypes& cells_;
  bool is_wgsl_;
  Table<ir::GlobalId, Uses> uses_;
  std::vector<ir::ValueId> marked_;  // Coherent or volatile accesses.
};

// Makes pointers follow the new types of their variables, and splits loads and stores to suit.
class CellAccesses {
 public:
  CellAccesses(ir::Builder& builder, uint32_t max_instructions, Diagnostics& diagnostics)
      : b_(builder), module_(builder.module()), max_instructions_(max_instructions), diagnostics_(diagnostics) {}

  ir::ValueId Edit(ir::ValueId value) {
    const ir::Inst inst = module_[value];
    if (inst.arg_count == 0 || !IsInSharedSpace(module_[module_.Arg(inst, 0)])) return value;
    const ir::ValueId pointer = module_.Arg(inst, 0);
    const ir::TypeId stored = b_.TypeOf(pointer);
    if (inst.op == ir::Op::Member && module_.types[stored].kind == ir::TypeKind::kArray)
      return b_.Part(pointer, inst.imm);
    if (IsStep(inst.op)) module_[value].type = module_.types.Part(stored, inst.imm);
    if (inst.op == ir::Op::Load && inst.type != stored) {
      const ir::ValueId loaded = Load(pointer, inst.type, inst.imm);
      if (module_[loaded].block) module_[loaded].name = inst.name;
      return loaded;
    }
    if (inst.op == ir::Op::Store && b_.TypeOf(inst.second()) != stored) {
      Store(pointer, inst.second(), inst.imm);
      return {};
    }
    if (IsAtomic(inst.op)) AddBitOffset(value);
    return value;
  }

 private:
  static constexpr uint32_t kLongestUnrolled = 4;

  // A narrow scalar of workgroup memory now lies at the start of a word.
  void AddBitOffset(ir::ValueId atomic) {
    ir::ValueList args = ir::CopyOf(module_.Args(module_[atomic]));
    const ir::Op op = module_[atomic].op;
    const size_t numbers = op == ir::Op::AtomicLoad ? 0 : 1 + (op == ir::Op::AtomicCompareExchange ? 1 : 0);
    const ir::TypeId number = b_.TypeOf(numbers == 0 ? atomic : args[1]);
    if (module_.types[number].size >= 4 || args.size() > 1 + numbers) return;
    args.push_back(b_.U32(0));
    module_.SetArgs(module_[atomic], args);
  }

  // Structs that repeat one another can have exponentially many parts. The pass list reports it.
  bool IsTooLarge() const { return module_.insts.size() > max_instructions_; }
  bool NeedsLoop(const ir::Type& type) const {
    return type.kind == ir::TypeKind::kArray && type.count > kLongestUnrolled;
  }

  ir::ValueId Load(ir::ValueId pointer, ir::TypeId type, uint32_t flags) {
    if (b_.TypeOf(pointer) == type) return b_.Load(pointer, flags);
    if (ir::IsScalar(type)) return LoadCell(pointer, type, flags);
    if (IsTooLarge()) return b_.Zero(type);
    const ir::Type info = module_.types[type];
    if (NeedsLoop(info)) {
      const ir::ValueId whole = b_.Local(type);
      EmitCountedLoop(b_, info.count, [&](ir::ValueId index) {
        const ir::ValueId element = Load(b_.Index(pointer, index), info.element, flags);
        b_.Store(b_.Index(whole, index), element);
      });
      return b_.Load(whole);
    }
    ir::ValueList parts;
    for (uint32_t i = 0; i < info.count; ++i)
      parts.push_back(Load(b_.Part(pointer, i), module_.types.Part(type, i), flags));
    return b_.Construct(type, parts);
  }

  void Store(ir::ValueId pointer, ir::ValueId value, uint32_t flags) {
    const ir::TypeId type = b_.TypeOf(value);
    if (b_.TypeOf(pointer) == type) return b_.Store(pointer, value, flags);
    if (ir::IsScalar(type)) return StoreCell(pointer, value, flags);
    if (IsTooLarge()) return;
    const ir::Type info = module_.types[type];
    if (NeedsLoop(info)) {
      return EmitCountedLoop(b_, info.count, [&](ir::ValueId index) {
        const ir::ValueId element = b_.Index(value, index);
        Store(b_.Index(pointer, index), element, flags);
      });
    }
    for (uint32_t i = 0; i < info.count; ++i) {
      const ir::ValueId part = b_.Part(value, i);
      Store(b_.Part(pointer, i), part, flags);
    }
  }

  // Returns whether it had to.
  bool RefuseIfWide(ir::ValueId pointer) {
    if (module_.types[b_.TypeOf(pointer)].kind != ir::TypeKind::kAtomic) return false;
    diagnostics_.Unsupported(b_.source(), {"WebGPU cannot load or store what 64-bit atomics reach, as in ",
                                           QuotedVariable(module_, module_.Root(pointer))});
    return true;
  }

  ir::ValueId LoadCell(ir::ValueId pointer, ir::TypeId type, uint32_t flags) {
    const uint32_t size = module_.types[type].size;
    if (size == 8 && RefuseIfWide(pointer)) return b_.Zero(type);
    if (size == 8) return b_.Bitcast(Load(pointer, ir::VectorOf(ir::kU32, 2), flags), type);
    const ir::ValueId word =
        ir::IsScalar(b_.TypeOf(pointer)) ? b_.Load(pointer, flags) : b_.Emit(ir::Op::AtomicLoad, {pointer});
    if (type == ir::kBool) return b_.Convert(word, type);
    return size == 4 ? b_.Reinterpret(word, type) : b_.Bitcast(b_.Convert(word, ir::IntegerOf(false, 8 * size)), type);
  }

  void StoreCell(ir::ValueId pointer, ir::ValueId value, uint32_t flags) {
    const uint32_t size = module_.types[b_.TypeOf(value)].size;
    if (size == 8 && RefuseIfWide(pointer)) return;
    if (size == 8) return Store(pointer, b_.Bitcast(value, ir::VectorOf(ir::kU32, 2)), flags);
    const ir::TypeId cell = b_.TypeOf(pointer);
    const ir::TypeId word = ir::IsScalar(cell) ? cell : module_.types[cell].element;
    if (size < 4) value = b_.Bitcast(value, ir::IntegerOf(false, 8 * size));
    value = b_.TypeOf(value) == ir::kF32 ? b_.Reinterpret(value, word) : b_.Convert(value, word);
    if (cell == word) return b_.Store(pointer, value, flags);
    b_.Emit(ir::Op::AtomicStore, {pointer, value});
  }

  ir::Builder& b_;
  ir::Module& module_;
  uint32_t max_instructions_;
  Diagnostics& diagnostics_;
};

}  // namespace

void MakeCells(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const bool is_wgsl = options.format != Format::kSpirv;
  const bool has_accesses = is_wgsl && module.MayHave(ir::Feature::kCoherentAccess, ir::Feature::kSharedLaneStore);
  if (!has_accesses && !MayHaveAtomics(module)) return;
  CellTypes cells(module, is_wgsl);
  CellSurvey(module, cells, is_wgsl).Run(diagnostics);
  bool changed = false;
  for (const ir::Global& global : module.globals) {
    const ir::TypeId type = cells.TypeOf(global.value);
    changed |= type != module.TypeOf(global.value);
    module[global.value].type = type;
  }
  if (!changed) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    return CellAccesses(b, options.limits.max_instructions, diagnostics).Edit(value);
  });
}

}  // namespace tincture::lower
