// Implements ir/idioms.h.
#include "ir/idioms.h"

#include <numeric>
#include <vector>

namespace tincture::ir {

void BreakWhen(Builder& b, ValueId condition) {
  b.If(condition, b.MakeBlock([&] { b.Break(); }));
}

ValueId LengthOf(Builder& b, TypeId array) {
  const Type type = b.module().types[array];
  return type.length ? b.Convert(type.length, kU32) : b.U32(type.count);
}

// Each use loads the counter anew, which is the shape that the WGSL writer prints as a `for` loop.
void EmitCountedLoop(Builder& b, const Counting& counting, absl::FunctionRef<void(ValueId)> body) {
  const ValueId counter = b.Local(b.TypeOf(counting.first), counting.name);
  b.Store(counter, counting.first);
  const BlockId turn = b.MakeBlock([&] {
    BreakWhen(b, b.Emit(Op::GreaterEqual, {b.Load(counter), counting.end}));
    body(b.Load(counter));
  });
  b.Loop(turn, b.MakeBlock([&] { b.Store(counter, b.Emit(Op::Add, {b.Load(counter), counting.step})); }));
}

void EmitCountedLoop(Builder& b, uint32_t count, absl::FunctionRef<void(ValueId)> body) {
  EmitCountedLoop(b, {b.U32(0), b.U32(count), b.U32(1)}, body);
}

ValueId EmitChoice(Builder& b, ValueId selector, std::span<const uint32_t> cases, TypeId result,
                   absl::FunctionRef<ValueId(uint32_t)> emit) {
  const ValueId chosen = result ? b.Local(result, "chosen") : ValueId{};
  std::vector<BlockId> blocks;
  for (uint32_t i = 0; i < cases.size(); ++i) {
    blocks.push_back(b.MakeBlock([&] {
      const ValueId value = emit(i);
      if (chosen) b.Store(chosen, value);
    }));
    const bool is_last = i + 1 == cases.size();
    b.SetCase(blocks.back(), cases.subspan(i, is_last ? 0 : 1), is_last);
  }
  b.Switch(selector, blocks);
  return chosen ? b.Load(chosen) : ValueId{};
}

ValueId EmitChoice(Builder& b, ValueId selector, uint32_t count, TypeId result,
                   absl::FunctionRef<ValueId(uint32_t)> emit) {
  std::vector<uint32_t> cases(count);
  std::iota(cases.begin(), cases.end(), 0);
  return EmitChoice(b, selector, cases, result, emit);
}

}  // namespace tincture::ir
