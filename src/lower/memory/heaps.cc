// Gives buffer addresses somewhere to point: storage buffers called heaps. An address's low word is a byte offset into
// one, and where there are several its high word says which. WebGPU keeps every access within its buffer.
// Before: WordsAt gives the memory at an address. Its users are Indexes, whose users are loads, stores and atomics.
// After:  those reach the heaps, which are read-only unless something is written through an address. The native
//         interface gets heaps only if it asks.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/memory/accesses.h"
#include "lower/memory/passes.h"
#include "opt/dead_code.h"

namespace tincture::lower {
namespace {

class HeapLowering {
 public:
  HeapLowering(ir::Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), options_(options), diagnostics_(diagnostics) {}

  ir::ValueId Edit(ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module_[value];
    if (inst.op == ir::Op::WordsAt) {
      if (heaps_.empty()) AddHeaps(b);
      const ir::ValueId word = inst.imm == ir::kFromStart
                                   ? b.U32(0)
                                   : b.Emit(ir::Op::ShiftRight, {LowWord(b, inst.first(), kDeepestSum), b.U32(2)});
      words_[value.index] = word.index;
      return {};
    }
    if (inst.arg_count == 0 || module_[module_.Arg(inst, 0)].space != ir::Space::kStorage) return value;
    const ir::ValueId word{words_.Find(module_.Arg(inst, 0).index)};
    if (!word) return value;
    if (inst.op != ir::Op::Index) return Access(b, inst, word);
    const ir::ValueId offset = b.Convert(inst.second(), ir::kU32);
    ir::ValueId sum = module_.ScalarBits(word) == 0 ? offset : word;
    if (module_.ScalarBits(word) != 0 && module_.ScalarBits(offset) != 0) sum = b.Emit(ir::Op::Add, {word, offset});
    words_[value.index] = sum.index;
    return {};
  }

 private:
  static constexpr uint32_t kDeepestSum = 4;

  // The low word of a sum or product needs only the low words of its operands.
  ir::ValueId LowWord(ir::Builder& b, ir::ValueId wide, uint32_t depth) {
    const ir::Inst inst = module_[wide];
    if (depth > 0 && (inst.op == ir::Op::Add || inst.op == ir::Op::Sub || inst.op == ir::Op::Mul)) {
      return b.Emit(inst.op, {LowWord(b, inst.first(), depth - 1), LowWord(b, inst.second(), depth - 1)});
    }
    if (depth > 0 && inst.op == ir::Op::Convert && ir::IsInteger(b.TypeOf(inst.first()))) {
      return ir::IsInteger64(b.TypeOf(inst.first())) ? LowWord(b, inst.first(), depth - 1)
                                                     : b.Convert(inst.first(), ir::kU32);
    }
    return b.Convert(wide, ir::kU32);
  }

  void AddHeaps(ir::Builder& b) {
    const Slot first = options_.heap_slot;
    const uint32_t count = std::clamp(options_.heaps, 1U, std::min(first.binding, kMaxHeaps - 1) + 1);
    if (count < options_.heaps) {
      diagnostics_.BadOption(
          0, {"there can be 1 to ", kMaxHeaps, " heaps, which count down from binding ", first.binding});
    }
    for (uint32_t i = 0; i < count; ++i) {
      const Slot slot = {first.group, first.binding - i};
      const ir::NameId name = module_.AddName(count == 1 ? "heap" : StrCat({"heap_", i}));
      heaps_.push_back(b.AddGlobal(ir::Space::kStorage, module_.types.Array(ir::kU32, 0), name));
      ir::Global& heap = module_.GlobalOf(heaps_.back());
      heap.slot = heap.origin.slot = slot;
      heap.origin.role = ir::Role::kHeap;
      heap.origin.name = name;
      heap.origin.element = i;
      heap.origin.array_length = count == 1 ? 0 : count;
    }
    diagnostics_.HostDuty(b.source(), {"WebGPU has no buffer addresses: bind the memory that they point into ",
                                       "as a storage buffer at group ", first.group, ", binding ", first.binding,
                                       ", and write byte offsets into it for addresses",
                                       count == 1 ? "" : "; their high word counts down from that binding"});
  }

  ir::ValueId AccessIn(ir::Builder& b, ir::ValueId heap, const ir::Inst& access, ir::ValueId word) {
    ir::Global& global = module_.GlobalOf(heap);
    if (access.op != ir::Op::Load) global.access = ir::Access::kReadWrite;
    global.coherent |= !IsAtomic(access.op) && access.imm != 0;
    ir::ValueList args = ir::CopyOf(module_.Args(access));
    args[0] = b.Index(heap, word);
    return b.Emit(access.op, access.type, args, access.imm);
  }

  // A high word that names no heap selects the last.
  ir::ValueId Access(ir::Builder& b, const ir::Inst& access, ir::ValueId word) {
    ir::ValueId result;
    // Past the limit, RunPasses refuses the module.
    if (heaps_.size() == 1 || module_.insts.size() > options_.limits.max_instructions) {
      result = AccessIn(b, heaps_[0], access, word);
    } else {
      const ir::ValueId address = module_.Arg(module_.Arg(module_.Arg(access, 0), 0), 0);
      const ir::ValueId high_word = b.Part(b.Bitcast(address, ir::VectorOf(ir::kU32, 2)), 1);
      result = EmitChoice(b, high_word, static_cast<uint32_t>(heaps_.size()), access.type,
                          [&](uint32_t i) { return AccessIn(b, heaps_[i], access, word); });
    }
    if (!access.type) return {};
    module_[result].name = access.name;
    return result;
  }

  static constexpr uint32_t kMaxHeaps = 64;

  ir::Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;
  std::vector<ir::ValueId> heaps_;
  NumberMap words_;  // By WordsAt or Index of one, which word of a heap it points to.
};

}  // namespace

void MakeHeaps(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::Op::WordsAt)) return;
  if (options.spirv_interface == SpirvInterface::kNative && options.heaps == 0) return;
  HeapLowering lowering(module, options, diagnostics);
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) { return lowering.Edit(b, value); });
  // Sums in 64 bits that only led to an access must go before they become calls.
  opt::RemoveDeadCode(module);
}

}  // namespace tincture::lower
