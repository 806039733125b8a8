// Builds variables, blocks, control flow and functions. The methods that fold are in ir/builder_values.cc.
#include "ir/builder.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

namespace tincture::ir {
namespace {

std::string HelperKey(std::string_view name, uint64_t variant) {
  std::string key(name);
  AppendKey(key, static_cast<uint32_t>(variant));
  AppendKey(key, static_cast<uint32_t>(variant >> 32));
  return key;
}

}  // namespace

ValueId Builder::Add(Op op, TypeId type, Values args, uint32_t imm) {
  const auto count = static_cast<uint16_t>(args.size());
  module_.contents.Add(module_.types[type]);
  return module_.insts.Add({op, Space::kValue, count, type, module_.KeepArgs(args), imm, {}, {}, source_});
}

ValueId Builder::Constant(TypeId scalar, uint64_t bits) {
  const Type& type = module_.types[scalar];
  if (type.size == sizeof bits && IsScalar(scalar)) {
    return Add(Op::Composite, scalar, {Constant(kU32, bits), Constant(kU32, bits >> 32)});
  }
  if (type.size < sizeof(uint32_t)) bits &= (1U << (8 * type.size)) - 1;
  module_.contents.Add(type);
  return module_.insts.Add({Op::Constant, Space::kValue, 0, scalar, {}, static_cast<uint32_t>(bits), {}, {}, source_});
}

ValueId Builder::List(Head head, ArgSlots slots, uint32_t imm) {
  const ValueId value =
      module_.insts.Add({head.op, head.space, head.arg_count, head.type, slots, imm, block_, {}, source_});
  module_.contents.Add(head.op);
  module_.contents.Add(module_.types[head.type]);
  if (block_) pending_.push_back(value);
  return value;
}

ValueId Builder::Named(ValueId value, std::string_view name) {
  if (value && !module_[value].name && !module_.ScalarBits(value)) module_[value].name = module_.AddName(name);
  return value;
}

ValueId Builder::AddGlobal(Space space, TypeId type, NameId name) {
  const ValueId value = Add(Op::Global, type, {}, module_.globals.size());
  module_[value].space = space;
  module_[value].name = name;
  module_.globals[module_.globals.Add()].value = value;
  return value;
}

ValueId Builder::AddOverride(TypeId type, NameId name, ValueId initializer) {
  const ValueId value = Add(Op::Override, type, {}, module_.overrides.size());
  module_[value].name = name;
  module_.overrides.Add({value, initializer, {}, {}});
  return value;
}

ValueId Builder::Local(TypeId type, NameId name) {
  const ValueId value = module_.insts.Add({Op::Local, Space::kFunction, 0, type, {}, 0, {}, name, source_});
  module_.contents.Add(module_.types[type]);
  module_.functions[function_].locals.push_back(value);
  return value;
}

ValueId Builder::Param(TypeId type, NameId name, Space space) {
  const ValueId value = Add(Op::Param, type, {});
  module_[value].space = (module_.types[type].flags & kHasHandle) != 0 ? Space::kHandle : space;
  module_[value].name = name;
  module_.functions[function_].params.push_back(value);
  return value;
}

ValueId Builder::Call(FunctionId callee, Values args) {
  auto& callees = module_.functions[function_].callees;
  if (callees.empty() || callees.back() != callee) callees.push_back(callee);
  return Emit(Op::Call, module_.functions[callee].result, args, callee.index);
}

BlockId Builder::Open() {
  Reopen(module_.blocks.Add());
  return block_;
}

void Builder::Reopen(BlockId block) {
  pending_.push_back({block_.index});
  pending_.push_back({start_});
  block_ = block;
  start_ = static_cast<uint32_t>(pending_.size());
}

BlockId Builder::Close() {
  const std::span<const ValueId> insts = Pending();
  Block& block = module_.blocks[block_];
  if (insts.size() > block.count) {
    block.first = static_cast<uint32_t>(module_.listed.size());
    module_.listed.append(insts);
  } else {
    std::ranges::copy(insts, module_.listed.begin() + block.first);
  }
  block.count = static_cast<uint32_t>(insts.size());
  pending_.resize(start_);
  start_ = pending_.pop_back().index;
  return std::exchange(block_, BlockId{pending_.pop_back().index});
}

ValueId Builder::EmitWithBlocks(Op op, Values args, BlockId first, BlockId second) {
  if (!first) first = module_.blocks.Add();
  if (!second) second = module_.blocks.Add();
  module_.blocks[first].next = second;
  module_.blocks[second].next = {};
  return Emit(op, {}, args, first.index);
}

ValueId Builder::If(ValueId condition, BlockId then_block, BlockId else_block) {
  return EmitWithBlocks(Op::If, {condition}, then_block, else_block);
}

ValueId Builder::Loop(BlockId body, BlockId continuing) { return EmitWithBlocks(Op::Loop, {}, body, continuing); }

void Builder::SetCase(BlockId block, std::span<const uint32_t> selectors, bool is_default) {
  Block& info = module_.blocks[block];
  info.first_selector = static_cast<uint32_t>(module_.selectors.size());
  info.selector_count = static_cast<uint32_t>(selectors.size());
  info.is_default = is_default;
  module_.selectors.insert(module_.selectors.end(), selectors.begin(), selectors.end());
}

ValueId Builder::Switch(ValueId selector, std::span<const BlockId> cases) {
  BlockId next;
  for (size_t i = cases.size(); i-- > 0;) module_.blocks[cases[i]].next = std::exchange(next, cases[i]);
  return Emit(Op::Switch, {}, {selector}, next.index);
}

FunctionId Builder::AddFunction(NameId name, TypeId result) {
  const FunctionId id = module_.functions.Add(Function(module_.pool));
  Function& function = module_.functions[id];
  function.name = name;
  function.result = result;
  function.source = source_;
  return id;
}

FunctionId Builder::FindHelper(std::string_view name, uint64_t variant) const {
  return FunctionId{module_.helpers.Find(HelperKey(name, variant))};
}

void Builder::BeginHelper(std::string_view name, uint64_t variant) {
  function_ = AddFunction(module_.AddName(name), {});
  module_.helpers[HelperKey(name, variant)] = function_.index;
  Open();
}

FunctionId Builder::EndHelper(ValueId result, FunctionId outer) {
  if (result) Return(result);
  const BlockId body = Close();
  module_.functions[function_].body = body;
  module_.functions[function_].result = TypeOf(result);
  return std::exchange(function_, outer);
}

}  // namespace tincture::ir
