// Gathers the bytes that a loop stores one after another, so that memory is touched once for each word.
// Before: a store to part of a word is an AtomicAnd and then an AtomicOr of that word.
// After:  where such a pair is all that a loop does to its variable, and nothing else in the loop could tell or wait,
//         the pair updates variables of the function. They go to memory when the word changes and when the loop ends,
//         by one store if the word is complete.
#include <algorithm>
#include <cstdint>

#include "ir/analysis/use_counts.h"
#include "ir/memory_order.h"
#include "ir/rewrite.h"
#include "lower/memory/accesses.h"
#include "lower/memory/passes.h"

namespace tincture::lower {
namespace {

class ByteGatherer {
 public:
  explicit ByteGatherer(ir::Module& module) : module_(module), uses_(module) {}

  void Run() {
    for (const ir::FunctionId function : uses_.functions()) {
      ir::ForEachInst(module_, module_.functions[function].body, [&](ir::ValueId value) {
        if (module_[value].op == ir::Op::Loop) Survey(value);
      });
    }
    if (gatherings_.size() > 1) ir::Rewrite(module_, [&](ir::Builder& b, ir::ValueId value) { return Edit(b, value); });
  }

 private:
  using GatheringId = Id<struct GatheringTag>;
  struct Gathering {
    ir::ValueId clear;  // The AtomicAnd.
    ir::ValueId set;    // The AtomicOr.
    // Variables: the word's index, the bits of it that stay, and the bits to set.
    ir::ValueId index;
    ir::ValueId kept;
    ir::ValueId bits;
  };
  struct LoopFacts {
    Gathering pair;
    ir::ValueList touched;  // The variables of all other accesses.
    bool has_obstacle = false;
  };

  bool IsBlindUpdate(ir::ValueId value) const {
    const ir::Inst& inst = module_[value];
    if (inst.arg_count != 2 || inst.type != ir::kU32 || (inst.imm & ~ir::kClearsPart) != 0 || uses_[value] != 0)
      return false;
    const ir::Inst& word = module_[inst.first()];
    return word.op == ir::Op::Index && word.type == ir::kU32 && module_[word.first()].op == ir::Op::Global;
  }

  // It stops at an inner loop, so all surveys together see each instruction once.
  void SurveyBlocks(const ir::Inst& owner, LoopFacts& facts) const {
    for (ir::BlockId block = ir::Module::FirstBlock(owner); block; block = module_.blocks[block].next) {
      for (const ir::ValueId value : module_.Insts(block)) {
        const ir::Inst& inst = module_[value];
        const ir::Inst& clear = module_[facts.pair.clear];
        if (inst.op == ir::Op::If || inst.op == ir::Op::Switch) {
          SurveyBlocks(inst, facts);
        } else if (inst.op == ir::Op::AtomicAnd && !facts.pair.clear && IsBlindUpdate(value)) {
          facts.pair.clear = value;
        } else if (inst.op == ir::Op::AtomicOr && !facts.pair.set && IsBlindUpdate(value) &&
                   inst.first() == clear.first() && inst.block == clear.block) {
          facts.pair.set = value;
        } else if (inst.op == ir::Op::Load || inst.op == ir::Op::Store) {
          facts.has_obstacle |= inst.imm != 0;
          facts.touched.push_back(module_.Root(inst.first()));
        } else if (inst.op != ir::Op::Break && inst.op != ir::Op::Continue && inst.op != ir::Op::BreakIf) {
          facts.has_obstacle |= Info(inst.op).effect >= ir::Effect::Write;
        }
      }
    }
  }

  void Survey(ir::ValueId loop) {
    LoopFacts facts;
    SurveyBlocks(module_[loop], facts);
    if (facts.has_obstacle || !facts.pair.set) return;
    if (std::ranges::count(facts.touched, module_.Root(module_[facts.pair.set].first())) != 0) return;
    const GatheringId id = gatherings_.Add(facts.pair);
    for (const ir::ValueId part : {loop, facts.pair.clear, facts.pair.set}) gathering_of_[part.index] = id.index;
  }

  // The Rewriter shows the pair before its loop.
  ir::ValueId Edit(ir::Builder& b, ir::ValueId value) {
    const GatheringId id{gathering_of_.Find(value.index)};
    if (!id) return value;
    Gathering& gathering = gatherings_[id];
    if (value == gathering.clear) {
      gathering.index = b.Local(ir::kU32, "word_index");
      gathering.kept = b.Local(ir::kU32, "kept_bits");
      gathering.bits = b.Local(ir::kU32, "new_bits");
      const ir::ValueId index = b.Convert(module_[module_[value].first()].second(), ir::kU32);
      const ir::ValueId has_moved = b.Emit(ir::Op::NotEqual, {index, b.Load(gathering.index)});
      b.If(has_moved, b.MakeBlock([&] {
        Flush(b, gathering);
        b.Store(gathering.index, index);
        Reset(b, gathering);
      }));
      for (const ir::ValueId variable : {gathering.kept, gathering.bits}) Combine(b, ir::Op::And, variable, value);
    } else if (value == gathering.set) {
      Combine(b, ir::Op::Or, gathering.bits, value);
    } else {
      Reset(b, gathering);
      b.Keep(value);
      Flush(b, gathering);
    }
    return {};
  }

  void Combine(ir::Builder& b, ir::Op op, ir::ValueId variable, ir::ValueId atomic) const {
    b.Store(variable, b.Emit(op, {b.Load(variable), module_.Arg(atomic, 1)}));
  }

  static void Reset(ir::Builder& b, const Gathering& gathering) {
    b.Store(gathering.kept, b.U32(UINT32_MAX));
    b.Store(gathering.bits, b.U32(0));
  }

  void Flush(ir::Builder& b, const Gathering& gathering) const {
    const ir::ValueId words = module_.Root(module_[gathering.set].first());
    const ir::FunctionId store_bits = b.Helper("store_bits", words.index, [&] {
      const ir::ValueId index = b.Param(ir::kU32, "index");
      const ir::ValueId kept = b.Param(ir::kU32, "kept");
      const ir::ValueId bits = b.Param(ir::kU32, "bits");
      const ir::ValueId is_whole = b.Emit(ir::Op::Equal, {kept, b.U32(0)});
      const ir::BlockId whole = b.MakeBlock([&] { b.Emit(ir::Op::AtomicStore, {b.Index(words, index), bits}); });
      const ir::BlockId part = b.MakeBlock([&] {
        const ir::ValueId changed = b.Emit(ir::Op::Or, {b.Emit(ir::Op::Complement, {kept}), bits});
        const ir::ValueId is_changed = b.Emit(ir::Op::NotEqual, {changed, b.U32(0)});
        b.If(is_changed, b.MakeBlock([&] {
          const ir::ValueId word = b.Index(words, index);
          b.Emit(ir::Op::AtomicAnd, {word, kept});
          b.Emit(ir::Op::AtomicOr, {word, bits});
        }));
      });
      b.If(is_whole, whole, part);
      return ir::ValueId{};
    });
    b.Call(store_bits, {b.Load(gathering.index), b.Load(gathering.kept), b.Load(gathering.bits)});
  }

  ir::Module& module_;
  const ir::UseCounts uses_;
  Table<GatheringId, Gathering> gatherings_;
  NumberMap gathering_of_;  // By loop, and by each atomic of its pair.
};

}  // namespace

void GatherByteStores(ir::Module& module) {
  if (module.MayHave(ir::Op::AtomicAnd) && module.MayHave(ir::Op::AtomicOr) && module.MayHave(ir::Op::Loop)) {
    ByteGatherer(module).Run();
  }
}

}  // namespace tincture::lower
