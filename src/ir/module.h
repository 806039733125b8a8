// The IR: functions that are trees of blocks of typed SSA instructions, in flat tables. It holds both what the input
// means and what lowering makes of that for WGSL; ir/ops.def says what each instruction does.
//
// - There are no phis. A value is visible after its definition, in its block and the blocks nested there. A loop's
//   continuing block also sees the values at the top of the body that precede every Continue of that loop.
// - A block that runs to its end goes on after its If or Switch, or to its loop's continuing block. Nothing follows
//   a jump, or an If or Switch that cannot complete. A Loop always counts as able to complete. A function with a
//   result cannot reach its end. No jump leaves a continuing block.
// - A pointer is a Global, Local, Param, WordsAt or TexelPointer, or a chain of Member and Index on one. Pointers are
//   never stored or selected. A pointer argument is a whole Local, a pointer Param or, with kPointerParameters, a
//   Global that the callee does not name. No two in one call are the same.
// - Tables may hold dead entries. What no entry point reaches is not part of the program.
#ifndef TINCTURE_IR_MODULE_H_
#define TINCTURE_IR_MODULE_H_

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/hash_map.h"
#include "base/id.h"
#include "ir/contents.h"
#include "ir/interface.h"
#include "ir/op.h"
#include "ir/types.h"

namespace tincture::ir {

using BlockId = Id<struct BlockTag>;

// Nearly all instructions have one or two operands. They lie in the instruction, and a slot that is not used holds
// "none", so a sweep can treat both slots without asking how many there are. A longer list lies in Module::args, and
// the first slot has its position.
using ArgSlots = std::array<ValueId, 2>;

struct Inst {
  bool has_long_list() const { return arg_count > slots.size(); }
  // Only without a long list. Module::Arg serves any instruction.
  ValueId first() const { return slots[0]; }
  ValueId second() const { return slots[1]; }
  ValueId last() const { return slots[arg_count >> 1]; }

  Op op = Op::None;
  Space space = Space::kValue;
  uint16_t arg_count = 0;
  TypeId type;
  ArgSlots slots;
  uint32_t imm = 0;
  BlockId block;        // The block that lists it, if any. The builder keeps it current.
  NameId name;          // A wish, as raw as the input had it. It may be empty, illegal or taken.
  uint32_t source = 0;  // The word offset in the input that it came from.
};
static_assert(sizeof(Inst) == 32);

struct Block {
  uint32_t first = 0;
  uint32_t count = 0;
  BlockId next;  // The next block of the same If, Loop or Switch.
  // For a case: its selector values, as bits. No value is in two cases.
  uint32_t first_selector = 0;
  uint32_t selector_count = 0;
  bool is_default = false;
};

struct Function {
  explicit Function(Pool* pool) : callees(pool), params(pool), locals(pool) {}
  Function() : Function(nullptr) {}

  NameId name;
  TypeId result;
  BlockId body;
  uint32_t source = 0;
  // Every function that it calls, perhaps with repeats and ones no longer called.
  SmallVector<FunctionId, 4> callees;
  SmallVector<ValueId, 4> params;
  SmallVector<ValueId, 12> locals;
};

using ValueList = absl::InlinedVector<ValueId, 32>;
// For a list in a module that must last while the module grows.
inline ValueList CopyOf(std::span<const ValueId> values) { return {values.begin(), values.end()}; }
using FunctionList = absl::InlinedVector<FunctionId, 32>;

// Spans and references into a module last until something is added to it.
struct Module {
  // `expected_insts` sizes the tables, so that they seldom grow.
  explicit Module(size_t expected_insts = 0, Pool* memory = nullptr);

  Inst& operator[](ValueId value) { return insts[value]; }
  const Inst& operator[](ValueId value) const { return insts[value]; }
  TypeId TypeOf(ValueId value) const { return insts[value].type; }

  std::span<ValueId> Args(Inst& inst) {
    return {inst.has_long_list() ? args.data() + inst.slots[0].index : inst.slots.data(), inst.arg_count};
  }
  std::span<const ValueId> Args(const Inst& inst) const {
    return {inst.has_long_list() ? args.data() + inst.slots[0].index : inst.slots.data(), inst.arg_count};
  }
  ValueId Arg(const Inst& inst, uint32_t index) const {
    return inst.has_long_list() ? args[inst.slots[0].index + index] : inst.slots[index];
  }
  ValueId Arg(ValueId value, uint32_t index) const { return Arg(insts[value], index); }

  // Calls `visit` for each operand, and for the "none" in each slot that is not used.
  template <class Visit>
  void ForEachSlot(Inst& inst, Visit visit) {
    if (inst.has_long_list()) {
      for (ValueId& arg : Args(inst)) visit(arg);
    } else {
      visit(inst.slots[0]);
      visit(inst.slots[1]);
    }
  }

  // The slots for an instruction with these operands, which are not from `args`.
  ArgSlots KeepArgs(std::span<const ValueId> list) {
    if (list.size() > 2) return KeepLongList(list);
    return {list.empty() ? ValueId{} : list[0], list.size() < 2 ? ValueId{} : list[1]};
  }
  void SetArgs(Inst& inst, std::span<const ValueId> list) {
    inst.slots = KeepArgs(list);
    inst.arg_count = static_cast<uint16_t>(list.size());
  }

  std::span<ValueId> Insts(BlockId block) { return {listed.data() + blocks[block].first, blocks[block].count}; }
  std::span<const ValueId> Insts(BlockId block) const {
    return {listed.data() + blocks[block].first, blocks[block].count};
  }
  std::span<const uint32_t> Selectors(BlockId block) const {
    return {selectors.data() + blocks[block].first_selector, blocks[block].selector_count};
  }
  // Of an If, Loop or Switch.
  static BlockId FirstBlock(const Inst& inst) { return BlockId{inst.imm}; }
  BlockId SecondBlock(const Inst& inst) const { return blocks[BlockId{inst.imm}].next; }

  // What a chain of Member and Index starts from.
  ValueId Root(ValueId pointer) const {
    while (IsStep(insts[pointer].op)) pointer = insts[pointer].first();
    return pointer;
  }
  Global& GlobalOf(ValueId value) { return globals[GlobalId{insts[value].imm}]; }
  const Global& GlobalOf(ValueId value) const { return globals[GlobalId{insts[value].imm}]; }
  // The type of a Global, or that of each element if it is an array of resources.
  TypeId ResourceTypeOf(ValueId global) const {
    return GlobalOf(global).is_resource_array ? types[TypeOf(global)].element : TypeOf(global);
  }
  // Of a Global or Param in the storage space.
  Access AccessOf(ValueId root) const {
    return insts[root].op == Op::Param ? static_cast<Access>(insts[root].imm) : GlobalOf(root).access;
  }

  // The bits of a scalar constant of any width, extended with zeros. Nothing for another value.
  std::optional<uint64_t> ScalarBits(ValueId value) const;
  // The same for a scalar constant, or a vector constant whose lanes are equal.
  std::optional<uint64_t> SplatBits(ValueId value) const;

  NameId AddName(std::string_view text);
  std::string_view Text(NameId name) const {
    NameLength length = 0;
    std::memcpy(&length, names.data() + name.index, sizeof length);
    return {names.data() + name.index + sizeof length, length};
  }

  // The functions that entry points may reach, each after all that it calls.
  FunctionList CalleesFirst() const { return CalleesFirst(entry_points); }
  FunctionList CalleesFirst(std::span<const EntryPoint> roots) const;

  Pool* pool;  // For its own tables, and for the scratch memory of whatever works on it.
  Types types{pool};
  Table<ValueId, Inst> insts;
  Table<BlockId, Block> blocks;
  Table<FunctionId, Function> functions;
  Table<GlobalId, Global> globals;
  Table<OverrideId, Override> overrides{pool};
  PoolVector<EntryPoint> entry_points;

  // For reflection alone.
  PoolVector<Origin> unused_resources;
  std::vector<FrozenConstant> frozen_constants;

  // Pools that the tables above point into.
  TableStorage<ValueId> args{pool};
  TableStorage<ValueId> listed{pool};
  SmallVector<uint32_t, 16> selectors;
  TableStorage<char> names{pool};
  StringMap helpers{pool};  // See Builder::Helper.
  NameId fault;             // The text of an internal error, from code that has no Diagnostics.

  // Whether it may hold any of these operations, effects, features or kinds of type.
  template <class... What>
  bool MayHave(What... what) const {
    return (contents.Has(what) || ...);
  }
  Contents contents;

  // Whether a type can be loaded, stored, built, passed and returned in this module.
  bool HasValues(TypeId type) const {
    if (types.IsConstructible(type)) return true;
    return type && MayHave(Feature::kNativeInterface) && (types[type].flags & ~kScalarFlags) == kHasOverrideArray;
  }

 private:
  using NameLength = uint16_t;  // It precedes the text in `names`.

  ArgSlots KeepLongList(std::span<const ValueId> list);
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_MODULE_H_
