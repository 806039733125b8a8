// Takes apart Ifs that are nested more deeply than WGSL compilers accept. Each tall If sets a flag for each arm, and
// the pieces of its arms become siblings that test the flags:
//
//   if a { A; if b { B } C }   ->   x = a;  if x { A }  y = x & b;  if y { B }  if x { C }
//
// Before: control flow may nest as deeply as the reader allows.
// After:  only loops and switches, which stay since jumps refer to them, can make it too deep. Values that end up
//         out of scope go through variables.
#include <algorithm>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/builder.h"
#include "ir/nesting.h"
#include "lower/control/scopes.h"
#include "lower/wgsl/passes.h"

namespace tincture::lower {
namespace {

using ir::BlockId;
using ir::FunctionId;
using ir::Inst;
using ir::Module;
using ir::Op;
using ir::ValueId;

// It leaves room for what the repairs of uniformity add.
constexpr uint32_t kMaxHeight = ir::kMaxWgslNesting - 12;
// What has no more levels than this is left whole.
constexpr uint32_t kKeptHeight = 16;

class Flattener {
 public:
  explicit Flattener(Module& module) : module_(module), builder_(module), tall_(module.pool, module.insts.size()) {}

  void Run();

 private:
  uint32_t Measure(BlockId block);
  void Refill(BlockId block);
  void Spread(BlockId block, ValueId guard);
  void SplitIf(ValueId branch, ValueId guard, uint32_t first, uint32_t end);
  void Piece(ValueId guard, uint32_t first, uint32_t end);
  void ClosePiece(ValueId guard);
  ValueId NewFlag(BlockId arm);
  bool IsIdle(ValueId value) const;

  Module& module_;
  ir::Builder builder_;
  Table<ValueId, bool> tall_;
};

uint32_t Flattener::Measure(BlockId block) {
  uint32_t height = 0;
  for (const ValueId value : module_.Insts(block)) {
    const Inst& inst = module_[value];
    if (!HasBlocks(inst.op)) continue;
    uint32_t own = 0;
    for (BlockId inner = Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
      own = std::max(own, Measure(inner) + NestingCost(inst.op));
    }
    tall_[value] = own > kKeptHeight;
    height = std::max(height, own);
  }
  return height;
}

void Flattener::Refill(BlockId block) {
  builder_.Reopen(block);
  Spread(block, {});
  builder_.Close();
}

// Lists the block's instructions in the open block, to run only if `guard` is set or is none.
void Flattener::Spread(BlockId block, ValueId guard) {
  uint32_t first = module_.blocks[block].first;
  const uint32_t end = first + module_.blocks[block].count;
  for (uint32_t position = first; position < end; ++position) {
    const ValueId value = module_.listed[position];
    if (!tall_[value]) continue;
    if (module_[value].op == Op::If) {
      SplitIf(value, guard, first, position);
      first = position + 1;
      continue;
    }
    for (BlockId inner = Module::FirstBlock(module_[value]); inner; inner = module_.blocks[inner].next) Refill(inner);
  }
  if (first == end) return;
  Piece(guard, first, end);
  ClosePiece(guard);
}

ValueId Flattener::NewFlag(BlockId arm) {
  return module_.blocks[arm].count != 0 ? builder_.Local(ir::kBool, "taken") : ValueId{};
}

// Whether running it needlessly does no harm.
bool Flattener::IsIdle(ValueId value) const {
  const Inst& inst = module_[value];
  // The result of a compare-exchange cannot go through a variable, so its members stay beside it.
  if (inst.op == Op::Member) return module_[module_.Arg(inst, 0)].op != Op::AtomicCompareExchangeWeak;
  return CanSpeculate(module_, inst);
}

// The instructions from `first` to `end` lead up to the If. They go unguarded where they can, since a long chain of
// branches that each feed the next takes SwiftShader exponential time.
void Flattener::SplitIf(ValueId branch, ValueId guard, uint32_t first, uint32_t end) {
  const BlockId then_block = Module::FirstBlock(module_[branch]);
  const BlockId else_block = module_.SecondBlock(module_[branch]);
  const ValueId then_flag = NewFlag(then_block);
  const ValueId else_flag = NewFlag(else_block);
  uint32_t idle = end;
  while (idle > first && IsIdle(module_.listed[idle - 1])) --idle;
  if (idle != first) {
    Piece(guard, first, idle);
    ClosePiece(guard);
  }
  Piece({}, idle, end);
  builder_.SetSource(module_[branch].source);
  const auto set = [&](ValueId flag, ValueId condition) {
    builder_.Store(
        flag, guard ? builder_.Emit(Op::Select, {builder_.Bool(false), condition, builder_.Load(guard)}) : condition);
  };
  const ValueId condition = module_.Arg(branch, 0);
  if (then_flag) set(then_flag, condition);
  if (else_flag) set(else_flag, builder_.Emit(Op::Not, {condition}));
  Spread(then_block, then_flag);
  Spread(else_block, else_flag);
}

void Flattener::Piece(ValueId guard, uint32_t first, uint32_t end) {
  if (guard) {
    builder_.SetSource(module_[module_.listed[first]].source);
    builder_.Open();
  }
  for (uint32_t position = first; position < end; ++position) builder_.Keep(module_.listed[position]);
}

void Flattener::ClosePiece(ValueId guard) {
  if (!guard) return;
  const BlockId piece = builder_.Close();
  builder_.If(builder_.Load(guard), piece);
}

void Flattener::Run() {
  ir::FunctionList functions;
  for (const FunctionId function : module_.CalleesFirst()) {
    if (Measure(module_.functions[function].body) > kMaxHeight) functions.push_back(function);
  }
  if (functions.empty()) return;
  for (const FunctionId function : functions) {
    builder_.SetFunction(function);
    Refill(module_.functions[function].body);
  }
  RestoreScopes(builder_, functions);
}

}  // namespace

void FlattenDeepIfs(Module& module) {
  // Each level takes a block at least.
  if (module.blocks.size() * NestingCost(Op::Switch) > kMaxHeight) Flattener(module).Run();
}

}  // namespace tincture::lower
