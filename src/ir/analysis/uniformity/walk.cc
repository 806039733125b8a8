// Builds the graph of ir/analysis/uniformity.h. Unlike the specification, it leaves control flow out of a value's node
// and adds it where the value is stored, returned or branched on. That comes to the same, since control flow never
// becomes more uniform within a value's scope, and most values then need no node of their own.
#include <algorithm>
#include <utility>

#include "ir/analysis/uniformity.h"

namespace tincture::ir {
namespace {

// Every block costs a step for each variable that is followed.
constexpr size_t kBaseSteps = 1U << 17;
constexpr size_t kStepsPerInst = 8;

// In NodeInfo::inputs, bit i is parameter i. The last of those stands for all later parameters too.
constexpr uint32_t kLastParamBit = 30;
constexpr uint32_t kSourceBit = 31;

// The most workgroup memory that the broadcast of one value may take.
constexpr uint32_t kMaxBroadcastBytes = 64;

}  // namespace

UniformityAnalysis::UniformityAnalysis(const Module& module, Precision precision, SharedLoads shared_loads)
    : module_(module),
      nodes_(module.pool, 1, module.insts.size() / 2),
      edges_(module.pool, 1, module.insts.size()),
      facts_(module.pool, module.insts.size()),
      functions_(module.functions.size()),
      entry_points_(module.functions.size()),
      copied_inputs_(module.globals.size()) {
  if (precision == Precision::kFull) {
    max_followed_ = static_cast<uint32_t>((kBaseSteps + (kStepsPerInst * module.insts.size())) / module.blocks.size());
  }
  for (const EntryPoint& entry_point : module.entry_points) entry_points_[entry_point.function] = &entry_point;
  for (const FunctionId function : module.CalleesFirst()) WalkFunction(function);
  Solve(shared_loads);
}

UniformityAnalysis::Node UniformityAnalysis::AddNode(Node from, Node also_from) {
  const Node node{nodes_.size()};
  EdgeId first_in;
  for (const Node cause : {from, also_from}) {
    if (cause) first_in = nodes_[cause].first_out = edges_.Add({cause, node, nodes_[cause].first_out, first_in});
  }
  nodes_.Add({{}, first_in, {}, 0});
  return node;
}

void UniformityAnalysis::AddEdge(Node from, Node to) {
  if (!from || from == to) return;
  const EdgeId edge = edges_.Add({from, to, nodes_[from].first_out, nodes_[to].first_in});
  nodes_[from].first_out = edge;
  nodes_[to].first_in = edge;
}

UniformityAnalysis::Node UniformityAnalysis::Join(Node a, Node b) {
  if (!a || a == b) return b;
  return b ? AddNode(a, b) : a;
}

UniformityAnalysis::Node UniformityAnalysis::AddSite(PoolVector<Site>& list, ValueId inst, Node from, Node also_from) {
  list.push_back({AddNode(from, also_from), inst, function_});
  return list.back().node;
}

std::span<const UniformityAnalysis::Node> UniformityAnalysis::Followed() const {
  return {variables_.data(), followed_};
}

void UniformityAnalysis::RestoreVariables(std::span<const Node> saved) {
  std::copy(saved.begin(), saved.end(), variables_.begin());
}

void UniformityAnalysis::Arrive(Meeting& meeting) {
  if (!std::exchange(meeting.reached, true)) {
    meeting.variables.insert(meeting.variables.end(), Followed().begin(), Followed().end());
    return;
  }
  for (uint32_t i = 0; i < followed_; ++i) meeting.variables[i] = Join(meeting.variables[i], variables_[i]);
}

void UniformityAnalysis::Assign(ValueId variable, Node value, bool whole) {
  const uint32_t index = facts_[variable].variable;
  if (index < followed_) {
    const Node stored = Join(flow_, value);
    variables_[index] = whole ? stored : Join(variables_[index], stored);
  } else {
    AddEdge(flow_, variables_[index]);
    AddEdge(value, variables_[index]);
  }
}

void UniformityAnalysis::WalkFunction(FunctionId function) {
  const Function& info = module_.functions[function];
  const FunctionNodes nodes = {AddNode(), static_cast<uint32_t>(info.params.size())};
  while (nodes_.size() <= nodes.Result().index) AddNode();
  functions_[function] = nodes;
  function_ = function;
  flow_ = nodes.start;

  variables_.clear();
  const auto declare = [&](ValueId variable, Node initial) {
    facts_[variable].variable = static_cast<uint32_t>(variables_.size());
    variables_.push_back(variables_.size() < max_followed_ ? initial : AddNode(initial));
  };
  for (uint32_t i = 0; i < nodes.param_count; ++i) {
    const ValueId param = info.params[i];
    if (IsPointer(module_[param].space)) {
      declare(param, nodes.Param(i));
    } else {
      facts_[param].node = nodes.Param(i);
    }
  }
  for (const ValueId local : info.locals) declare(local, {});
  followed_ = std::min(max_followed_, static_cast<uint32_t>(variables_.size()));

  const size_t first_source = sources_.size();
  const size_t first_shared_load = shared_loads_.size();
  barrier_count_ = 0;
  return_.reached = false;
  return_.variables.clear();
  if ((WalkBlock(info.body) & kCompletes) != 0) Arrive(return_);
  RestoreVariables(return_.variables);
  for (uint32_t i = 0; i < nodes.param_count; ++i) {
    const ValueId param = info.params[i];
    if (IsPointer(module_[param].space)) AddEdge(variables_[facts_[param].variable], nodes.Output(i));
  }

  functions_[function].has_barrier = barrier_count_ != 0;
  if (barrier_count_ == 0 && entry_points_[function] == nullptr) {
    Summarize(nodes.start, std::span(sources_).subspan(first_source),
              std::span(shared_loads_).subspan(first_shared_load));
  }
}

Exits UniformityAnalysis::WalkBlock(BlockId block) {
  const size_t first_jumping = jumping_.size();
  Exits exits = kCompletes;
  const std::span<const ValueId> insts = module_.Insts(block);
  for (size_t i = WalkPlainRun(insts, 0); i < insts.size(); i = WalkPlainRun(insts, i + 1)) {
    const ValueId value = insts[i];
    const Inst& inst = module_[value];
    const uint32_t earlier_barriers = barrier_count_;
    facts_[value].before = flow_;
    Exits own = kCompletes;
    if (Info(inst.op).effect != Effect::Control) {
      facts_[value].node = WalkOperation(value);
    } else if (HasBlocks(inst.op)) {
      own = inst.op == Op::Loop ? WalkLoop(value) : WalkBranch(value);
      facts_[value].after = flow_;
    } else {
      own = WalkJump(inst);
    }
    if (barrier_count_ != earlier_barriers) {
      facts_[value].has_barrier = true;
      for (; jumping_.size() > first_jumping; jumping_.pop_back()) {
        Facts& jumping = facts_[jumping_.back()];
        jumping.jumps_over_barrier = true;
        AddEdge(jumping.after, jumping.node);
      }
    }
    if (own != kCompletes && HasBlocks(inst.op)) jumping_.push_back(value);
    exits = (exits & ~kCompletes) | own;
  }
  jumping_.resize(first_jumping);
  return exits;
}

// Walks pure operations, loads and stores, which have no barrier and no jump. Returns the position after them.
size_t UniformityAnalysis::WalkPlainRun(std::span<const ValueId> insts, size_t position) {
  for (; position < insts.size(); ++position) {
    const ValueId value = insts[position];
    const Inst& inst = module_[value];
    if (Info(inst.op).effect == Effect::Pure && !inst.has_long_list()) {
      facts_[value].node = Join(facts_[inst.first()].node, facts_[inst.second()].node);
    } else if (inst.op == Op::Load) {
      facts_[value].node = WalkLoad(value);
    } else if (inst.op != Op::Store) {
      break;
    } else if (module_[inst.first()].space == Space::kFunction) {
      const ValueId variable = module_.Root(inst.first());
      Assign(variable, Join(facts_[inst.first()].node, facts_[inst.second()].node), inst.first() == variable);
    }
  }
  return position;
}

Exits UniformityAnalysis::WalkJump(const Inst& inst) {
  const Node operand = inst.arg_count != 0 ? Join(flow_, facts_[module_.Arg(inst, 0)].node) : Node{};
  switch (inst.op) {
    case Op::Break: Arrive(*break_); return kBreaks;
    case Op::Continue: Arrive(*continue_); return kContinues;
    case Op::BreakIf:
      flow_ = operand;
      Arrive(*break_);
      return kCompletes | kBreaks;
    default:
      AddEdge(operand, functions_[function_].Result());
      Arrive(return_);
      return kReturns;
  }
}

Exits UniformityAnalysis::WalkBranch(ValueId statement) {
  const Inst& inst = module_[statement];
  const Node before = flow_;
  const Node inside = facts_[statement].node = AddNode(flow_, facts_[module_.Arg(inst, 0)].node);
  const Nodes entry(Followed().begin(), Followed().end());
  Meeting end;
  Meeting* const outer_break = break_;
  if (inst.op == Op::Switch) break_ = &end;

  Exits exits = 0;
  Node after;
  for (BlockId block = Module::FirstBlock(inst); block; block = module_.blocks[block].next) {
    RestoreVariables(entry);
    flow_ = inside;
    const Exits own = WalkBlock(block);
    if ((own & kCompletes) != 0) Arrive(end);
    exits |= own;
    after = Join(after, flow_);
  }
  break_ = outer_break;
  if (inst.op == Op::Switch) exits = AfterBreaking(exits);
  RestoreVariables(end.variables);
  flow_ = exits == kCompletes ? before : after;
  return exits;
}

Exits UniformityAnalysis::WalkLoop(ValueId statement) {
  const Inst& inst = module_[statement];
  const Node before = flow_;
  const Node head = flow_ = facts_[statement].node = AddNode(flow_);
  for (uint32_t i = 0; i < followed_; ++i) variables_[i] = AddNode(variables_[i]);
  const Nodes at_head(Followed().begin(), Followed().end());
  Meeting end;
  Meeting continuing;
  Meeting* const outer_break = std::exchange(break_, &end);
  Meeting* const outer_continue = std::exchange(continue_, &continuing);

  const Exits body = WalkBlock(Module::FirstBlock(inst));
  if ((body & kCompletes) != 0) Arrive(continuing);
  if (continuing.reached) {
    RestoreVariables(continuing.variables);
    WalkBlock(module_.SecondBlock(inst));
    AddEdge(flow_, head);
    for (uint32_t i = 0; i < followed_; ++i) AddEdge(variables_[i], at_head[i]);
  } else {
    // It never runs, but the repairs must know of its calls.
    const Node after_body = std::exchange(flow_, head);
    WalkBlock(module_.SecondBlock(inst));
    flow_ = after_body;
  }
  break_ = outer_break;
  continue_ = outer_continue;
  RestoreVariables(end.reached ? end.variables : at_head);
  if ((body & kReturns) == 0) flow_ = before;
  return kCompletes | (body & kReturns);
}

UniformityAnalysis::Node UniformityAnalysis::WalkOperation(ValueId value) {
  const Inst& inst = module_[value];
  if (inst.op == Op::Call) return WalkCall(value);
  if (inst.op == Op::AtomicLoad) return WalkLoad(value);
  switch (Info(inst.op).effect) {
    case Effect::Pure: break;
    case Effect::Read:
      if (module_.types[module_.TypeOf(module_.Arg(inst, 0))].texture.access == Access::kRead) break;
      return AddSite(sources_, value);
    case Effect::Write: return inst.type ? AddSite(sources_, value) : Node{};
    default: return WalkCollective(value);
  }
  Node node;
  for (const ValueId arg : module_.Args(inst)) node = Join(node, facts_[arg].node);
  return node;
}

UniformityAnalysis::Node UniformityAnalysis::WalkCollective(ValueId value) {
  const Inst& inst = module_[value];
  const bool operand_too = inst.op == Op::WorkgroupUniformLoad || TakesUniformOffset(inst.op);
  AddSite(requirements_, value, flow_, operand_too ? facts_[module_.Args(inst).back()].node : Node{});
  if (Info(inst.op).effect != Effect::Barrier) return AddSite(sources_, value);
  ++barrier_count_;
  return {};
}

UniformityAnalysis::Node UniformityAnalysis::WalkLoad(ValueId value) {
  const ValueId pointer = module_[value].first();
  const ValueId root = module_.Root(pointer);
  const Node address = facts_[pointer].node;
  switch (module_[root].space) {
    case Space::kFunction: return Join(address, variables_[facts_[root].variable]);
    case Space::kUniform:
    case Space::kImmediate: return address;
    case Space::kInput: return Join(address, WalkInputLoad(value, root));
    case Space::kWorkgroup: return AddSite(shared_loads_, value, flow_, address);
    case Space::kStorage:
      if (module_.AccessOf(root) == Access::kRead) return address;
      return AddSite(module_.types[module_.TypeOf(value)].size <= kMaxBroadcastBytes ? shared_loads_ : sources_, value,
                     flow_, address);
    default: return AddSite(sources_, value);
  }
}

UniformityAnalysis::Node UniformityAnalysis::WalkInputLoad(ValueId value, ValueId input) {
  if (!IsUniformBuiltin(module_.GlobalOf(input).io.builtin)) return AddSite(sources_, value);
  const EntryPoint* entry_point = entry_points_[function_];
  if (entry_point != nullptr && entry_point->stage != Stage::kCompute) return AddSite(sources_, value);
  if (entry_point != nullptr &&
      std::find(entry_point->inputs.begin(), entry_point->inputs.end(), input) != entry_point->inputs.end()) {
    return AddSite(uniform_input_loads_, value);
  }
  copied_inputs_[GlobalId{module_[input].imm}] = 1;
  return AddSite(sources_, value);
}

UniformityAnalysis::Node UniformityAnalysis::WalkCall(ValueId value) {
  const Inst& inst = module_[value];
  const FunctionNodes callee = functions_[FunctionId{inst.imm}];
  AddEdge(flow_, callee.start);
  if (callee.has_barrier) ++barrier_count_;

  // A pointer argument stands for its contents while the outputs are worked out.
  const std::span<const ValueId> args = module_.Args(inst);
  Node last_args;
  for (uint32_t i = 0; i < args.size(); ++i) {
    Facts& arg = facts_[args[i]];
    if (IsPointer(module_[args[i]].space)) arg.node = variables_[arg.variable];
    AddEdge(arg.node, callee.Param(i));
    if (i >= kLastParamBit) last_args = Join(last_args, arg.node);
  }
  const Node result = CallOutput(value, callee.Result(), last_args);
  for (uint32_t i = 0; i < args.size(); ++i) {
    if (IsPointer(module_[args[i]].space)) Assign(args[i], CallOutput(value, callee.Output(i), last_args), true);
  }
  for (const ValueId arg : args) {
    if (IsPointer(module_[arg].space)) facts_[arg].node = {};
  }
  return result;
}

UniformityAnalysis::Node UniformityAnalysis::CallOutput(ValueId call, Node output, Node last_args) {
  const Inst& inst = module_[call];
  if (functions_[FunctionId{inst.imm}].has_barrier) return output;
  const uint32_t inputs = nodes_[output].inputs;
  if ((inputs >> kSourceBit) != 0) return AddSite(sources_, call);
  if (inputs == 0) return {};
  const Node node = AddNode((inputs >> kLastParamBit) != 0 ? last_args : Node{});
  for (uint32_t i = 0; i < inst.arg_count && i < kLastParamBit; ++i) {
    if (((inputs >> i) & 1) != 0) AddEdge(facts_[module_.Arg(inst, i)].node, node);
  }
  return node;
}

// Finds what the outputs of the function that was just walked depend on, so that each call can be told apart.
// Its shared loads cannot be broadcast for one call alone, so they count as sources.
void UniformityAnalysis::Summarize(Node start, std::span<const Site> sources, std::span<const Site> shared_loads) {
  const auto reach = [&](Node node, uint32_t inputs) {
    if (node.index < start.index || (inputs & ~nodes_[node].inputs) == 0) return;
    nodes_[node].inputs |= inputs;
    work_.push_back(node);
  };
  const FunctionNodes& nodes = functions_[function_];
  for (uint32_t i = 0; i < nodes.param_count; ++i) reach(nodes.Param(i), 1U << std::min(i, kLastParamBit));
  // Nothing else matters to a node that a source reaches, so these set every bit and go first.
  for (const Site& site : sources) reach(site.node, UINT32_MAX);
  for (const Site& site : shared_loads) reach(site.node, UINT32_MAX);
  while (!work_.empty()) {
    const Node node = work_.back();
    work_.pop_back();
    for (EdgeId edge = nodes_[node].first_out; edge; edge = edges_[edge].next_out) {
      reach(edges_[edge].to, nodes_[node].inputs);
    }
  }
}

}  // namespace tincture::ir
