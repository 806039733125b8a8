// Leaves only the atomics that WebGPU has. The others become loops round a compare-exchange of the word.
// Before: an atomic's pointer is to a 32-bit integer or an atomic<T>, and it computes with any type of number.
// After:  it computes with the integer that its pointer points to. In WGSL, no compare-exchange is strong. Atomics on
//         64 bits stay as they are.
//
// The atomics of a helper invocation do nothing and give anything, so in a fragment stage a loop also ends when the
// invocation has been demoted, or has failed many times in a row on a word that did not change.
#include <cstdint>

#include "ir/analysis/reach.h"
#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/control/demotion.h"
#include "lower/memory/accesses.h"
#include "lower/memory/passes.h"

namespace tincture::lower {
namespace {

constexpr uint32_t kMaxStalls = 64;

class AtomicLowering {
 public:
  // `demotion` is null where no helper can run it.
  AtomicLowering(ir::Builder& builder, ir::ValueId atomic, DemotionFlag* demotion)
      : b_(builder), atomic_(atomic), inst_(builder.module()[atomic]), demotion_(demotion) {
    const ir::Module& module = b_.module();
    const std::span<const ir::ValueId> args = module.Args(inst_);
    pointer_ = args[0];
    word_ = ir::IsScalar(b_.TypeOf(pointer_)) ? b_.TypeOf(pointer_) : module.types[b_.TypeOf(pointer_)].element;
    if (inst_.op == ir::Op::AtomicCompareExchange) comparator_ = args[1];
    if (inst_.op != ir::Op::AtomicLoad) operand_ = args[comparator_ ? 2 : 1];
    number_ = operand_ ? b_.TypeOf(operand_) : inst_.type;
    if (bits() < 32) offset_ = args.back();
  }

  uint32_t bits() const { return ir::BitWidth(number_); }

  ir::ValueId Lower(bool has_strong_exchange) {
    if (number_ == word_ && (!comparator_ || has_strong_exchange)) return atomic_;
    const ir::ValueId old = offset_ ? OnPartOfWord() : OnWord(has_strong_exchange);
    if (!inst_.type) return {};
    const ir::ValueId result = NumberIn(old);
    if (!b_.module()[result].name) b_.module()[result].name = inst_.name;
    return result;
  }

 private:
  using enum ir::Op;

  // These two give the old word.
  ir::ValueId OnWord(bool has_strong_exchange) {
    if (inst_.op == AtomicLoad) return Builtin(AtomicLoad, {pointer_});
    const bool moves_bits = inst_.op == AtomicStore || inst_.op == AtomicExchange;
    const bool needs_type = ir::IsFloat(number_) || inst_.op == AtomicMin || inst_.op == AtomicMax;
    if (needs_type && !moves_bits) return Update();
    if (!comparator_) return Builtin(inst_.op, {pointer_, Placed(operand_)});
    if (!has_strong_exchange) return ExchangeStrongly();
    return Builtin(AtomicCompareExchange, {pointer_, Placed(comparator_), Placed(operand_)});
  }

  ir::ValueId OnPartOfWord() {
    switch (inst_.op) {
      case AtomicLoad: return Builtin(AtomicLoad, {pointer_});
      case AtomicAnd: return Builtin(AtomicAnd, {pointer_, b_.Emit(Or, {Placed(operand_), OtherBits()})});
      case AtomicOr:
      case AtomicXor: return Builtin(inst_.op, {pointer_, Placed(operand_)});
      default: return Update();
    }
  }

  ir::ValueId Builtin(ir::Op op, ir::Values args) {
    const ir::ValueId result = b_.Emit(op, args);
    b_.module()[result].imm = inst_.imm;
    return result;
  }

  ir::ValueId NumberIn(ir::ValueId word) {
    if (!offset_) return b_.Reinterpret(word, number_);
    return b_.Bitcast(b_.Convert(b_.Emit(ShiftRight, {word, offset_}), ir::IntegerOf(false, bits())), number_);
  }

  // A word that holds the number, and zeros.
  ir::ValueId Placed(ir::ValueId number) {
    if (!offset_) return b_.Reinterpret(number, word_);
    return b_.Emit(ShiftLeft, {b_.Convert(b_.Bitcast(number, ir::IntegerOf(false, bits())), word_), offset_});
  }

  ir::ValueId OtherBits() { return b_.Emit(Complement, {b_.Emit(ShiftLeft, {b_.U32((1U << bits()) - 1), offset_})}); }

  ir::ValueId Updated(ir::ValueId old) {
    switch (inst_.op) {
      case AtomicAdd: return b_.Emit(Add, {old, operand_});
      case AtomicSub: return b_.Emit(Sub, {old, operand_});
      case AtomicMin: return b_.Emit(Min, {old, operand_});
      case AtomicMax: return b_.Emit(Max, {old, operand_});
      case AtomicCompareExchange: return b_.Emit(Select, {old, operand_, b_.Emit(Equal, {old, comparator_})});
      default: return operand_;
    }
  }

  ir::ValueId NewStallCount() {
    if (demotion_ == nullptr) return {};
    const ir::ValueId stalls = b_.Local(ir::kU32, "stalls");
    b_.Store(stalls, b_.U32(0));
    return stalls;
  }

  // Counts a failure on an unchanged word, and tells whether to give up.
  ir::ValueId IsHelper(ir::ValueId stalls, ir::ValueId is_unchanged) {
    const ir::ValueId count = b_.Emit(Select, {b_.U32(0), b_.Emit(Add, {b_.Load(stalls), b_.U32(1)}), is_unchanged});
    b_.Store(stalls, count);
    const ir::ValueId is_stuck = b_.Emit(Equal, {count, b_.U32(kMaxStalls)});
    const ir::ValueId is_demoted = demotion_->Load(b_);
    return is_demoted ? b_.Emit(Or, {is_demoted, is_stuck}) : is_stuck;
  }

  ir::ValueId Update() {
    const ir::ValueId old = b_.Local(word_, "old");
    b_.Store(old, b_.Emit(AtomicLoad, {pointer_}));
    const ir::ValueId stalls = NewStallCount();
    b_.Loop(b_.MakeBlock([&] {
      const ir::ValueId expected = b_.Load(old);
      ir::ValueId wanted = Placed(Updated(NumberIn(expected)));
      if (offset_) wanted = b_.Emit(Or, {b_.Emit(And, {expected, OtherBits()}), wanted});
      const ir::ValueId attempt = b_.Named(Builtin(AtomicCompareExchangeWeak, {pointer_, expected, wanted}), "attempt");
      BreakWhen(b_, b_.Part(attempt, 1));
      // What a helper's exchange gives may differ each time, but memory comes to rest.
      const ir::ValueId seen = stalls ? b_.Emit(AtomicLoad, {pointer_}) : b_.Part(attempt, 0);
      if (stalls) BreakWhen(b_, IsHelper(stalls, b_.Emit(Equal, {seen, expected})));
      b_.Store(old, seen);
    }));
    return b_.Load(old);
  }

  // A helper is told that it succeeded, so that a loop of the shader's own ends too.
  ir::ValueId ExchangeStrongly() {
    const ir::ValueId expected = Placed(comparator_);
    const ir::ValueId wanted = Placed(operand_);
    const ir::ValueId old = b_.Local(word_, "old");
    const ir::ValueId stalls = NewStallCount();
    b_.Loop(b_.MakeBlock([&] {
      const ir::ValueId attempt = b_.Named(Builtin(AtomicCompareExchangeWeak, {pointer_, expected, wanted}), "attempt");
      if (stalls) {
        b_.Store(old, expected);
        BreakWhen(b_, IsHelper(stalls, b_.Emit(Equal, {b_.Part(attempt, 0), expected})));
      }
      b_.Store(old, b_.Part(attempt, 0));
      BreakWhen(b_, b_.Emit(Or, {b_.Part(attempt, 1), b_.Emit(NotEqual, {b_.Load(old), expected})}));
    }));
    return b_.Load(old);
  }

  ir::Builder& b_;
  ir::ValueId atomic_;
  ir::Inst inst_;
  DemotionFlag* demotion_;
  ir::TypeId word_;
  ir::TypeId number_;
  ir::ValueId pointer_;
  ir::ValueId comparator_;
  ir::ValueId operand_;
  ir::ValueId offset_;  // In bits, of a number that is part of the word.
};

}  // namespace

void LowerAtomics(ir::Module& module, const Options& options) {
  if (!MayHaveAtomics(module)) return;
  const Table<ir::FunctionId, ir::Stages> stages = ir::FindStages(module);
  DemotionFlag demotion("tint_demoted");
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    if (!IsAtomic(inst.op) || inst.op == ir::Op::AtomicCompareExchangeWeak) return value;
    if (module.types[module.TypeOf(module.Arg(inst, 0))].size == 8) return value;
    const bool has_helpers = (stages[b.function()] & ir::StageBit(ir::Stage::kFragment)) != 0;
    AtomicLowering atomic(b, value, has_helpers ? &demotion : nullptr);
    return atomic.Lower(options.format == Format::kSpirv);
  });
  demotion.AddStores(module);
}

}  // namespace tincture::lower
