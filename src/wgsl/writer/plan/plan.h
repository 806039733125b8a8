// Everything that is decided before a function is printed, and the steps that decide it:
//
//   Plan's constructor   once             takes the use counts, and settles constants and module-scope variables
//   Scheduler            forwards         picks what is a statement and what is inlined, and places variables
//   ShapeLoops           over its loops   finds the headers of `for` and `while`
//
// They choose among spellings of the same program, by what can be inlined where, and they leave the module as it is.
#ifndef TINCTURE_WGSL_WRITER_PLAN_PLAN_H_
#define TINCTURE_WGSL_WRITER_PLAN_PLAN_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "base/table_storage.h"
#include "ir/analysis/use_counts.h"
#include "ir/module.h"
#include "wgsl/writer/names/names.h"

namespace tincture::wgsl {

using ir::BlockId;
using ir::FunctionId;
using ir::Inst;
using ir::Module;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::ValueId;
using VariableId = Id<struct VariableTag>;
using LoopId = Id<struct LoopTag>;
using ConditionalId = Id<struct ConditionalTag>;

// A set of things that an expression may depend on. Variables share bits, which at worst costs a `let`.
using Memory = uint64_t;
inline constexpr Memory kControl = 1;  // Which invocations are running.
inline constexpr Memory kStorage = 2, kWorkgroup = 4, kTextures = 8;
inline constexpr Memory kShared = kStorage | kWorkgroup | kTextures;
inline constexpr uint32_t kFirstPrivateBit = 4, kFirstLocalBit = 16;
inline constexpr Memory kNonLocal = (Memory{1} << kFirstLocalBit) - 1;

// Counts instructions in the order in which they are scheduled.
using Time = uint32_t;

// Infinities and NaNs have no literal, and compilers lose the sign of a literal zero.
constexpr bool HasLiteral(TypeId scalar, uint32_t bits) {
  if (scalar == ir::kF32) return (bits & 0x7F800000U) != 0x7F800000U && bits != 0x80000000U;
  if (scalar == ir::kF16) return (bits & 0x7C00U) != 0x7C00U && bits != 0x8000U;
  return true;
}

// An expression is costly, guarded or has an effect if an operand that is inlined into it is or has.
using Traits = uint8_t;
inline constexpr Traits kCostly = 1;         // It should be evaluated only once.
inline constexpr Traits kHasEffect = 2;      // It may also write what it reads.
inline constexpr Traits kLooksConstant = 4;  // It is constant to a compiler that sees through `let`.
inline constexpr Traits kGuarded = 8;        // It must not run where the shader would have skipped it.

// `reads`, `cost`, `traits` and `constant` describe a use: the whole expression, or just a name.
struct ValuePlan {
  Memory reads = 0;
  Time time = 0;  // For an If, Loop or Switch, that of its end.
  // For a variable, its VariableId; for a Loop, its LoopId; for a forwarded Load, the value.
  // For an If that is spelled as an expression, its ConditionalId; for the Store that takes its result, the If.
  uint32_t link = 0;
  Name name;
  uint32_t uses = 0;
  uint8_t cost = 0;  // About the number of tokens at a use. It saturates.
  Traits traits = 0;
  // Printed where it is used, or in a loop's header, and not in its block. A later use may yet pin a value in place.
  bool inlined = false;
  bool constant = false;                   // A const- or override-expression.
  bool forwarded = false;                  // A Load that stands for the value that was stored.
  bool short_circuit = false;              // It is printed as `&&` or `||`.
  bool returns : 1 = false;                // A Store of an entry point's only output that is printed as `return`.
  bool has_constant_operands : 1 = false;  // All of them, even where a `let` holds it.
  bool declares : 1 = false;               // A Store that is printed as a declaration.
  bool has_break : 1 = false;              // A Loop or Switch that some jump leaves.
  // An input or output that is used outside the entry functions that list it.
  bool escapes : 1 = false;

  bool costly() const { return (traits & kCostly) != 0; }
  bool has_effect() const { return (traits & kHasEffect) != 0; }
  bool looks_constant() const { return (traits & kLooksConstant) != 0; }
};
static_assert(sizeof(ValuePlan) == 32);

struct BlockPlan {
  uint32_t first = 0;  // In Plan::statements.
  uint32_t count = 0;
  Time start = 0;
  BlockId parent;
  ValueId loop;             // The innermost that holds it.
  VariableId declarations;  // Those without an initializer, earliest first.
  bool completes = true;    // It can run to its end.
  bool open = false;
  bool vanished = false;  // It became part of an expression.
};

// A function's variable, or the only output of an entry function.
struct Variable {
  ValueId value;
  uint32_t accesses = 0;  // All of them.
  uint32_t touches = 0;   // Those that are scheduled so far.
  uint32_t stores = 0;    // Those among them that write it.
  Time first_time = 0;
  Time second_time = 0;
  Time last_time = 0;
  ValueId first_store{};  // If the first touch is a Store of the whole.
  BlockId block{};        // Where it is declared.
  VariableId next{};      // In BlockPlan::declarations.
  bool partly_stored = false;
  bool is_counter = false;
};

// An If that only picks a variable's value, as an expression.
struct Conditional {
  std::span<const ValueId> Operands() const { return {operands.data(), static_cast<size_t>(Info(op).operand_count)}; }

  Op op = Op::If;        // Select, And, Or or Not. The second operand of And and Or runs only if it decides.
  bool negated = false;  // One of the last three takes the opposite of its first operand.
  TypeId type;
  std::array<ValueId, 3> operands;  // None is forwarded.
};

struct LoopPlan {
  ValueId loop;
  bool has_continue = false;
  ValueId previous{};  // The statement before it.
  // The header. `test` is the If that starts the body, one of whose arms only breaks.
  ValueId init{};
  ValueId test{};
  ValueId update{};
  bool test_negated = false;
};

struct FunctionPlan {
  const ir::EntryPoint* entry_point = nullptr;
  Memory reads = 0;  // Of what its callers can see.
  Memory writes = 0;
  uint32_t first_loop = 0;
  uint32_t loop_count = 0;
  Name name;
  bool live = false;
  bool is_guarded = false;  // It holds an expression that is.
  bool too_deep = false;
};

struct Plan {
  explicit Plan(const Module& planned);

  ValuePlan& operator[](ValueId value) { return values[value]; }
  const ValuePlan& operator[](ValueId value) const { return values[value]; }
  std::span<const ValueId> Statements(BlockId block) const {
    return {statements.data() + blocks[block].first, blocks[block].count};
  }
  Variable& VariableOf(ValueId value) { return variables[VariableId{values[value].link}]; }
  LoopPlan& LoopOf(ValueId value) { return loops[LoopId{values[value].link}]; }
  const Conditional& ConditionalOf(ValueId branch) const { return conditionals[ConditionalId{values[branch].link}]; }

  // What is printed, where that may differ from what the instruction says. It may be an If, which has no type: take
  // that from `value`.
  ValueId Shown(ValueId value) const { return values[value].forwarded ? ValueId{values[value].link} : value; }
  Op OpOf(ValueId value) const { return module[value].op == Op::If ? ConditionalOf(value).op : module[value].op; }
  // These two take a value, not a statement.
  bool IsNegated(ValueId value) const { return module[value].op == Op::If && ConditionalOf(value).negated; }
  ValueId FirstOperand(ValueId value) const {
    return module[value].op == Op::If ? ConditionalOf(value).operands[0] : Shown(module.Arg(value, 0));
  }
  ValueId Stored(ValueId store) const {
    return values[store].link != 0 ? ValueId{values[store].link} : Shown(module[store].second());
  }
  BlockId BlockOfStore(ValueId store) const {
    return module[values[store].link != 0 ? ValueId{values[store].link} : store].block;
  }

  const Module& module;
  ir::UseCounts uses;
  Table<ValueId, ValuePlan> values;
  Table<BlockId, BlockPlan> blocks;
  Table<FunctionId, FunctionPlan> functions;
  Table<VariableId, Variable> variables;
  Table<ConditionalId, Conditional> conditionals;
  Table<LoopId, LoopPlan> loops;
  TableStorage<ValueId> statements;  // Of the function that was scheduled last.
  TableStorage<ValueId> tables;      // Constant matrices, arrays and structs in use, each after its parts.
};

// What a load or store under this Global, Local or Param touches. Nothing, if it cannot change.
inline Memory MemoryOf(const Module& module, const Plan& plan, ValueId root) {
  constexpr uint32_t kLocalBits = 64 - kFirstLocalBit;
  const Inst& inst = module[root];
  if (inst.op != Op::Global && inst.space <= Space::kPrivate) {
    return Memory{1} << (kFirstLocalBit + ((inst.op == Op::Local ? plan[root].link : root.index) % kLocalBits));
  }
  switch (inst.space) {
    case Space::kPrivate:
    case Space::kOutput: return Memory{1} << (kFirstPrivateBit + (inst.imm % (kFirstLocalBit - kFirstPrivateBit)));
    case Space::kWorkgroup: return kWorkgroup;
    case Space::kStorage: return module.AccessOf(root) == ir::Access::kRead ? 0 : kStorage;
    default: return 0;
  }
}

// The output that an entry point returns as it is, if it needs no struct.
ValueId OnlyOutput(const Module& module, const ir::EntryPoint& entry_point);

// Whether compilers could evaluate it early, or check a lane of it. The pass that hides such operands does not look
// into variables, so a variable that holds one must not be printed as a `let`, or as its value.
inline bool ShowsConstant(const Module& module, const Plan& plan, ValueId value) {
  return plan[value].looks_constant() || (module[value].op == Op::Construct && IsInteger(module.TypeOf(value)));
}

void ShapeLoops(const Module& module, FunctionId function, Plan& plan);

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_PLAN_PLAN_H_
