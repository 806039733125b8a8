// Adds instructions, blocks and functions to a module. It checks nothing, and is safe on nonsense, "none" included:
// the verifier finds what is ill-typed. It folds only what leaves the output plainer at no cost, such as a part of a
// constant or a cast of a cast, so a method may return an existing value.
//
// C++ does not fix the order in which arguments are evaluated. To keep the output the same with every compiler,
// nest two calls that add to the module, constants too, only inside a braced list.
#ifndef TINCTURE_IR_BUILDER_H_
#define TINCTURE_IR_BUILDER_H_

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ir/module.h"

namespace tincture::ir {

// A borrowed list of values, written in braces or taken from a container. Not from the module's own pools.
struct Values : std::span<const ValueId> {
  using std::span<const ValueId>::span;
  // NOLINTBEGIN(google-explicit-constructor)
  Values(std::span<const ValueId> values) : span(values) {}
  Values(std::initializer_list<ValueId> values) : span(values.begin(), values.size()) {}
  // NOLINTEND(google-explicit-constructor)
};

class Builder {
 public:
  explicit Builder(Module& module) : module_(module) {}

  Module& module() const { return module_; }
  TypeId TypeOf(ValueId value) const { return module_.TypeOf(value); }
  // Later instructions record this word offset.
  void SetSource(uint32_t source) { source_ = source; }
  uint32_t source() const { return source_; }
  // Gives a name to a value that has none, unless it is a scalar constant. Returns the value.
  ValueId Named(ValueId value, std::string_view name);

  // Constants. They are not interned: compare them by their bits.
  // Bits past the scalar's width are dropped.
  ValueId Constant(TypeId scalar, uint64_t bits);
  ValueId Bool(bool value) { return Constant(kBool, value ? 1 : 0); }
  ValueId I32(int32_t value) { return Constant(kI32, static_cast<uint32_t>(value)); }
  ValueId U32(uint32_t value) { return Constant(kU32, value); }
  // A scalar, or a vector with these bits in every lane.
  ValueId Bits(TypeId type, uint64_t bits);
  // The same by value, for any scalar or vector type. The value must fit the type exactly, unless that is f32.
  ValueId Number(TypeId type, double value);
  ValueId Zero(TypeId type) { return IsScalar(type) ? Constant(type, 0) : Add(Op::Zero, type, {}); }

  // Variables.
  ValueId AddGlobal(Space space, TypeId type, NameId name);
  ValueId AddOverride(TypeId type, NameId name, ValueId initializer);
  ValueId Local(TypeId type, NameId name = {});
  ValueId Local(TypeId type, std::string_view name) { return Local(type, module_.AddName(name)); }
  ValueId Param(TypeId type, NameId name, Space space = Space::kValue);
  ValueId Param(TypeId type, std::string_view name) { return Param(type, module_.AddName(name)); }

  // Makes an instruction and lists it in the open block. With no block open, it is listed nowhere.
  ValueId Emit(Op op, TypeId type, Values args, uint32_t imm = 0) {
    return List({op, Space::kValue, static_cast<uint16_t>(args.size()), type}, module_.KeepArgs(args), imm);
  }
  // The same as Emit, with the result type that the operation's signature implies. For Signature::Own it is the type of
  // the first operand, which suits Select, Scale, Ldexp, Cross and Refract; Dot gives its component.
  ValueId Emit(Op op, Values args);

  // A lane, column, element or member of a value, or a pointer to it.
  ValueId Part(ValueId base, uint32_t index);
  ValueId Index(ValueId base, ValueId index);
  // One to four lanes of a vector or scalar value.
  ValueId Swizzle(ValueId vector, std::span<const uint32_t> lanes);
  ValueId Slice(ValueId vector, uint32_t first, uint32_t count);
  ValueId Construct(TypeId type, Values parts);
  ValueId Splat(ValueId scalar, uint32_t lanes);
  // Both change the component type and keep the lane count. Convert keeps the value, and Reinterpret the bits.
  ValueId Convert(ValueId value, TypeId scalar);
  ValueId Reinterpret(ValueId value, TypeId scalar);
  // To any numeric scalar or vector type of the same total width.
  ValueId Bitcast(ValueId value, TypeId type);
  ValueId Not(ValueId condition);
  ValueId Load(ValueId pointer, uint32_t imm = 0) { return Emit(Op::Load, TypeOf(pointer), {pointer}, imm); }
  void Store(ValueId pointer, ValueId value, uint32_t imm = 0) { Emit(Op::Store, {}, {pointer, value}, imm); }
  ValueId Call(FunctionId callee, Values args);
  void Return() { Emit(Op::Return, {}, {}); }
  void Return(ValueId value) { Emit(Op::Return, {}, {value}); }
  void Break() { Emit(Op::Break, {}, {}); }

  // Blocks nest: Open starts a new one inside the open one, and Close returns to that.
  BlockId Open();
  // Opens an existing block to fill it anew. Its old list stays readable until Close.
  void Reopen(BlockId block);
  BlockId Close();
  BlockId open_block() const { return block_; }
  // Lists an existing instruction in the open block.
  void Keep(ValueId value) { Keep(value, module_[value]); }
  void Keep(ValueId value, Inst& inst) {
    inst.block = block_;
    pending_.push_back(value);
  }
  // Makes room for open blocks of this many instructions.
  void Reserve(size_t count) { pending_.reserve(count); }
  // What the open block has so far.
  std::span<const ValueId> Pending() const { return {pending_.data() + start_, pending_.size() - start_}; }
  void DropLast() { pending_.pop_back(); }
  template <class Fill>
  BlockId MakeBlock(Fill&& fill) {
    Open();
    fill();
    return Close();
  }

  // These take closed blocks, and "none" for an empty one.
  ValueId If(ValueId condition, BlockId then_block, BlockId else_block = {});
  ValueId Loop(BlockId body, BlockId continuing = {});
  void SetCase(BlockId block, std::span<const uint32_t> selectors, bool is_default);
  ValueId Switch(ValueId selector, std::span<const BlockId> cases);

  // Local, Param and Call add to the current function.
  FunctionId AddFunction(NameId name, TypeId result);
  void SetFunction(FunctionId function) { function_ = function; }
  FunctionId function() const { return function_; }

  // A function that is built once for each name and variant, at any time, even amid another. `build` declares the
  // parameters, emits the body and returns the result, or "none" if there is no result.
  template <class Build>
  FunctionId Helper(std::string_view name, uint64_t variant, Build&& build) {
    if (const FunctionId known = FindHelper(name, variant)) return known;
    const FunctionId outer = function_;
    BeginHelper(name, variant);
    return EndHelper(build(), outer);
  }

 private:
  // The start of an Inst, which fits a register.
  struct Head {
    Op op;
    Space space;
    uint16_t arg_count;
    TypeId type;
  };

  ValueId Add(Op op, TypeId type, Values args, uint32_t imm = 0);
  ValueId List(Head head, ArgSlots slots, uint32_t imm);
  ValueId PartOfBuilt(ValueId base, uint32_t index);
  ValueId Step(ValueId base, uint32_t index);
  ValueId ConstructVector(TypeId type, Values parts);
  ValueId FoldConvert(ValueId constant, TypeId scalar, bool keep_bits);
  ValueId EmitWithBlocks(Op op, Values args, BlockId first, BlockId second);
  FunctionId FindHelper(std::string_view name, uint64_t variant) const;
  void BeginHelper(std::string_view name, uint64_t variant);
  FunctionId EndHelper(ValueId result, FunctionId outer);

  Module& module_;
  FunctionId function_;
  BlockId block_;
  uint32_t start_ = 0;  // Of the open block in `pending_`.
  uint32_t source_ = 0;
  // The lists of the open blocks. Two entries before each hold the `block_` and `start_` of the one around it.
  TableStorage<ValueId> pending_{module_.pool};
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_BUILDER_H_
