// Stores to part of a word with one atomic that writes, in place of two.
// Before: such a store is the pair of atomics of ir/part_store.h.
// After:  where the word is an element of a variable, the pair is a call. It loads the word and flips the bits that
//         differ. If another invocation wrote the same part in between, it runs the pair after all. Vulkan leaves such
//         a race undefined, but shaders do let many invocations set one flag, and two flips would undo each other.
#include <span>

#include "ir/memory_order.h"
#include "ir/rewrite.h"
#include "lower/memory/passes.h"

namespace tincture::lower {
namespace {

ir::FunctionId PartStorer(ir::Builder& b, ir::ValueId words) {
  using enum ir::Op;
  return b.Helper("store_part", words.index, [&] {
    const ir::ValueId index = b.Param(ir::kU32, "index");
    const ir::ValueId kept = b.Param(ir::kU32, "kept");
    const ir::ValueId bits = b.Param(ir::kU32, "bits");
    const ir::ValueId word = b.Index(words, index);
    const ir::ValueId part = b.Named(b.Emit(Complement, {kept}), "part");
    const ir::ValueId seen = b.Named(b.Emit(And, {b.Emit(AtomicLoad, ir::kU32, {word}), part}), "seen");
    const ir::ValueId old = b.Emit(And, {b.Emit(AtomicXor, ir::kU32, {word, b.Emit(Xor, {seen, bits})}), part});
    const ir::ValueId has_raced = b.Emit(NotEqual, {old, seen});
    b.If(has_raced, b.MakeBlock([&] {
      b.Emit(AtomicAnd, ir::kU32, {word, b.Emit(Or, {kept, bits})});
      b.Emit(AtomicOr, ir::kU32, {word, bits});
    }));
    return ir::ValueId{};
  });
}

}  // namespace

void ShortenPartStores(ir::Module& module) {
  if (!module.MayHave(ir::Op::AtomicAnd) || !module.MayHave(ir::Op::AtomicOr)) return;
  ir::Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst set = module[value];
    if (set.op != ir::Op::AtomicOr) return value;
    const ir::Inst word = module[set.first()];
    if (word.op != ir::Op::Index || word.type != ir::kU32 || module[word.first()].op != ir::Op::Global) return value;
    // Splitting an array of buffers gives each of the two its own pointer, which then lies between them.
    const std::span<const ir::ValueId> before = b.Pending();
    const size_t between = !before.empty() && before.back() == set.first() ? 1 : 0;
    if (before.size() <= between) return value;
    const ir::Inst clear = module[before[before.size() - 1 - between]];
    if (clear.op != ir::Op::AtomicAnd || clear.imm != ir::kClearsPart) return value;
    const ir::Inst cleared = module[clear.first()];
    if (cleared.op != word.op || cleared.first() != word.first() || cleared.second() != word.second()) return value;
    b.DropLast();
    if (between != 0) {
      b.DropLast();
      b.Keep(set.first());
    }
    const ir::FunctionId storer = PartStorer(b, word.first());
    b.Call(storer, {b.Convert(word.second(), ir::kU32), clear.second(), set.second()});
    return ir::ValueId{};
  });
}

}  // namespace tincture::lower
