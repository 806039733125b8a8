// CarryAcrossSegments of lower/uniformity/repairs.h.
#include <utility>

#include "ir/rewrite.h"
#include "lower/uniformity/repairs.h"

namespace tincture::lower {
namespace {

class Hoister {
 public:
  Hoister(Builder& builder, std::span<const BlockId> segments)
      : module_(builder.module()),
        b_(builder),
        rewriter_(builder),
        segment_of_(module_.blocks.size()),
        variables_(module_.insts.size()) {
    for (const BlockId segment : segments) {
      segment_of_[segment] = segment;
      ForEachInst(module_, segment, [&](ValueId value) { segment_of_[module_[value].block] = segment; });
    }
  }

  void Hoist(FunctionId function) {
    b_.SetFunction(function);
    ForEachInst(module_, module_.functions[function].body, [&](ValueId value) {
      for (uint32_t i = 0; i < module_[value].arg_count; ++i) Reserve(module_.Arg(value, i), module_[value].block);
    });
    rewriter_.Run(function, [&](Builder&, ValueId value) {
      FetchOperands(value);
      if (!variables_[value]) return value;
      b_.Keep(value);
      b_.Store(variables_[value], value);
      return ValueId{};
    });
  }

 private:
  bool IsOutOfScope(ValueId value, BlockId user) const {
    const BlockId segment = segment_of_[module_[value].block];
    return segment && segment != segment_of_[user];
  }

  // Reserve and Fetch recurse along a pointer, which is as long as types are deep.
  void Reserve(ValueId value, BlockId user) {
    if (!IsOutOfScope(value, user) || variables_[value]) return;
    if (IsPointer(module_[value].space)) {
      for (uint32_t i = 0; i < module_[value].arg_count; ++i) Reserve(module_.Arg(value, i), user);
    } else {
      variables_[value] = b_.Local(module_.TypeOf(value), std::exchange(module_[value].name, {}));
    }
  }

  void FetchOperands(ValueId user) {
    for (uint32_t i = 0; i < module_[user].arg_count; ++i) {
      const ValueId operand = Fetch(module_.Arg(user, i));
      module_.Args(module_[user])[i] = operand;
    }
  }

  ValueId Fetch(ValueId value) {
    if (!IsOutOfScope(value, b_.open_block())) return value;
    if (variables_[value]) return b_.Load(variables_[value]);
    const Inst step = module_[value];
    const ValueId base = Fetch(module_.Arg(step, 0));
    return step.op == Op::Member ? b_.Part(base, step.imm) : b_.Index(base, Fetch(module_.Arg(step, 1)));
  }

  Module& module_;
  Builder& b_;
  ir::Rewriter rewriter_;
  Table<BlockId, BlockId> segment_of_;
  Table<ValueId, ValueId> variables_;
};

}  // namespace

void CarryAcrossSegments(Builder& builder, std::span<const BlockId> segments, std::span<const FunctionId> functions) {
  Hoister hoister(builder, segments);
  for (const FunctionId function : functions) hoister.Hoist(function);
}

}  // namespace tincture::lower
