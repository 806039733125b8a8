// Implements spirv/reader/constants/spec_graph.h.
#include "spirv/reader/constants/spec_graph.h"

#include <algorithm>
#include <utility>

#include "spirv/reader/arithmetic/rules.h"

namespace tincture::spirv {
namespace {

using ir::Op;
using ir::TypeId;

// Into a composite. SPIR-V allows 255 indices.
constexpr uint32_t kLongestPath = 300;

// Of the instructions that a shader may have in a specialization constant, those on one or two integers or bools.
ArithmeticRule SpecRule(uint32_t opcode) {
  if (opcode == SpvOpSConvert) return RuleFor(Op::Convert, ArithmeticRule::kSigned);
  if (opcode == SpvOpUConvert) return RuleFor(Op::Convert, ArithmeticRule::kUnsigned);
  if (opcode == SpvOpSNegate) return RuleFor(Op::Negate, ArithmeticRule::kSigned);
  if (opcode >= kArithmeticRules.core.size()) return {};
  const ArithmeticRule rule = kArithmeticRules.core[opcode];
  const bool is_logical = opcode >= SpvOpLogicalEqual && opcode <= SpvOpLogicalNot;
  const bool takes_integers = rule.treatment >= ArithmeticRule::kSigned && opcode <= SpvOpNot;
  return is_logical || takes_integers ? rule : ArithmeticRule{};
}

TypeId ComponentType(Numeric numeric) {
  if (numeric.kind == Numeric::kBool) return ir::kBool;
  if (numeric.kind == Numeric::kInt) return ir::IntegerOf(numeric.is_signed, numeric.bits);
  if (numeric.kind != Numeric::kFloat || numeric.bits == 8) return {};
  return numeric.bits == 16 ? ir::kF16 : numeric.bits == 32 ? ir::kF32 : ir::kF64;
}

bool TakesApart(uint32_t op) {
  return op == SpvOpCompositeExtract || op == SpvOpCompositeInsert || op == SpvOpVectorShuffle;
}

// Zero for a type that is no scalar or vector.
uint32_t LaneCount(const Binary& binary, uint32_t id) {
  return binary[binary.TypeOf(id)].op == SpvOpTypeMatrix ? 0 : binary.NumericOf(id).lanes;
}

}  // namespace

uint64_t LiteralBits(const Binary& binary, Instruction inst) {
  if (inst.op() == SpvOpConstantTrue || inst.op() == SpvOpSpecConstantTrue) return 1;
  const uint32_t width = binary.NumericType(inst[1]).bits;
  const bool has_literal = (inst.op() == SpvOpConstant || inst.op() == SpvOpSpecConstant) && width != 0;
  return has_literal ? PairKey(inst[4], inst[3]) & (UINT64_MAX >> (64 - width)) : 0;
}

SpecGraph::SpecGraph(const Binary& binary, uint32_t budget)
    : binary_(binary), budget_(budget), terms_(binary.pool, 1, 2 * binary.spec_constants.size()), lanes_(binary.pool) {
  lanes_.reserve(binary.spec_constants.size());
  for (const uint32_t id : binary.spec_constants) {
    std::array<TermId, 4> lanes;
    const uint32_t count = LaneCount(binary, id);
    for (uint32_t lane = 0; lane < count; ++lane) {
      lanes[lane] = Make(binary.Inst(id), lane);
      if (terms_[lanes[lane]].type != ComponentType(binary.NumericOf(id))) lanes[lane] = {};
    }
    if (count == 1 && lanes[0] && terms_[lanes[0]].id == 0) terms_[lanes[0]].id = id;
    lanes_.push_back(lanes);
  }
}

TermId SpecGraph::Lane(uint32_t id, uint32_t lane) const {
  const Def& def = binary_[id];
  return IsSpecConstant(def.op) && def.ordinal < lanes_.size() && lane < 4 ? lanes_[def.ordinal][lane] : TermId{};
}

TermId SpecGraph::Make(Instruction inst, uint32_t lane) {
  const Numeric numeric = binary_.NumericType(inst[1]);
  if (inst.op() <= SpvOpSpecConstant) {
    const bool has_other_encoding = numeric.kind == Numeric::kFloat && binary_.Inst(inst[1]).size() > 3;
    return numeric.lanes == 1 && !has_other_encoding ? Add(Op::Override, ComponentType(numeric)) : TermId{};
  }
  if (inst.op() == SpvOpSpecConstantOp && !TakesApart(inst[3])) {
    const TermId result = Operation(inst, lane);
    if (result) terms_[result].is_result = true;
    return result;
  }
  Path path;
  if (numeric.lanes > 1) path.push_back(lane);
  const uint32_t part = StepInto(inst, path);
  return Resolve(part, std::move(path));
}

// A scalar serves every lane.
TermId SpecGraph::Operand(uint32_t id, uint32_t lane) {
  return Resolve(id, LaneCount(binary_, id) > 1 ? Path{lane} : Path{});
}

TermId SpecGraph::Resolve(uint32_t id, Path path) {
  while (path.size() < kLongestPath && Spend()) {
    const Instruction inst = binary_.Inst(id);
    if (IsSpecConstant(inst.op()) && LaneCount(binary_, id) != 0) return Lane(id, path.empty() ? 0 : path.back());
    if (inst.op() == SpvOpConstantNull || inst.op() == SpvOpUndef) {
      uint32_t type = inst[1];
      for (; !path.empty(); path.pop_back()) {
        type = binary_.Inst(type)[binary_[type].op == SpvOpTypeStruct ? 2 + path.back() : 2];
      }
      return Add(Op::Constant, ComponentType(binary_.NumericType(type)));
    }
    if (inst.op() >= SpvOpConstantTrue && inst.op() <= SpvOpConstant) {
      const TermId literal = Add(Op::Constant, ComponentType(binary_.NumericOf(id)));
      if (literal) terms_[literal].id = id;
      return literal;
    }
    if (id == 0) break;
    id = StepInto(inst, path);
  }
  return {};
}

// Gives the operand that holds the scalar at `path`, and changes `path` to where it is in that. Zero if none does.
uint32_t SpecGraph::StepInto(Instruction inst, Path& path) const {
  const bool is_op = inst.op() == SpvOpSpecConstantOp;
  if (is_op && inst[3] == SpvOpCompositeExtract && inst.size() < kLongestPath) {
    path.insert(path.end(), inst.From(5).rbegin(), inst.From(5).rend());
    return inst[4];
  }
  if (path.empty()) return 0;
  if (is_op && inst[3] == SpvOpCompositeInsert) {
    const std::span<const uint32_t> where = inst.From(6);
    if (where.size() > path.size() || !std::equal(where.begin(), where.end(), path.rbegin())) return inst[5];
    path.resize(path.size() - where.size());
    return inst[4];
  }
  const uint32_t index = std::min<uint32_t>(path.back(), UINT16_MAX);
  if (is_op && inst[3] == SpvOpVectorShuffle) {
    const uint32_t first_count = LaneCount(binary_, inst[4]);
    const uint32_t lane = inst[6 + index] == UINT32_MAX ? 0 : inst[6 + index];  // Any lane will do.
    path.back() = lane < first_count ? lane : lane - first_count;
    return inst[lane < first_count ? 4 : 5];
  }
  path.pop_back();
  if (inst.op() == SpvOpConstantComposite || inst.op() == SpvOpSpecConstantComposite) return inst[3 + index];
  return inst.op() == kOpConstantCompositeReplicate || inst.op() == kOpSpecConstantCompositeReplicate ? inst[3] : 0;
}

TermId SpecGraph::Operation(Instruction inst, uint32_t lane) {
  const TypeId result = ComponentType(binary_.NumericType(inst[1]));
  if (inst[3] == SpvOpSelect) {
    const std::array parts = {Operand(inst[6], lane), Operand(inst[5], lane), Operand(inst[4], lane)};
    return parts[0] && parts[1] && parts[2] ? Add(Op::Select, result, parts[0], parts[1], parts[2]) : TermId{};
  }
  const ArithmeticRule rule = SpecRule(inst[3]);
  if (rule.op == Op::None) return {};
  const ir::Form form = Info(rule.op).form;
  const TermId first = Operand(inst[4], lane);
  TypeId type = form == ir::Form::Relational ? terms_[first].type : result;
  if (rule.treatment == ArithmeticRule::kSigned || rule.treatment == ArithmeticRule::kUnsigned) {
    type = ir::WithSign(terms_[first].type, rule.treatment == ArithmeticRule::kSigned);
  }
  const TermId a = Convert(first, type);
  if (!a || rule.op == Op::Convert) return Convert(a, result);
  if (rule.operand_count == 1) return Convert(Add(rule.op, type, a), result);

  const TermId second = Operand(inst[5], lane);
  // glslang changes signedness by adding zero.
  if (rule.op == Op::Add && terms_[second].op == Op::Constant && LiteralBits(binary_, terms_[second].id) == 0) return a;
  const TermId b = Convert(second, form == ir::Form::Shift ? ir::kU32 : type);
  if (!b) return {};
  return Convert(Add(rule.op, form == ir::Form::Relational ? ir::kBool : type, a, b), result);
}

TermId SpecGraph::Add(Op op, TypeId type, TermId a, TermId b, TermId c) {
  return type && Spend() ? terms_.Add({op, type, {a, b, c}}) : TermId{};
}

bool SpecGraph::Spend() {
  if (budget_ != 0) --budget_;
  return budget_ != 0;
}

TermId SpecGraph::Convert(TermId term, TypeId type) {
  return !term || terms_[term].type == type ? term : Add(Op::Convert, type, term);
}

}  // namespace tincture::spirv
