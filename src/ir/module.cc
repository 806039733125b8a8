// Implements ir/module.h.
#include "ir/module.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "base/text.h"

namespace tincture::ir {
namespace {

constexpr size_t kMaxNameLength = 1024;

}  // namespace

Module::Module(size_t expected_insts, Pool* memory)
    : pool(memory),
      insts(pool, 1, expected_insts + (expected_insts / 2)),
      blocks(pool, 1, 4 + (expected_insts / 8)),
      functions(pool, 1, 4),
      globals(pool, 1, 16),
      entry_points(pool),
      unused_resources(pool),
      selectors(pool) {
  args.reserve(expected_insts / 2);
  listed.reserve(expected_insts * 2);
  names.reserve(expected_insts * 3);
  names.resize(sizeof(NameLength));
}

NameId Module::AddName(std::string_view text) {
  if (text.empty()) return {};
  text = text.substr(0, kMaxNameLength);
  const NameId name{static_cast<uint32_t>(names.size())};
  const auto length = static_cast<NameLength>(text.size());
  // A part of another name would not outlast the growth of the pool.
  if (std::less_equal()(static_cast<const char*>(names.data()), text.data()) && std::less()(text.data(), names.end()))
    return AddName(std::string(text));
  names.append({reinterpret_cast<const char*>(&length), sizeof length});
  names.append(text);
  return name;
}

std::optional<uint64_t> Module::ScalarBits(ValueId value) const {
  const Inst& inst = insts[value];
  if (inst.op == Op::Constant) return inst.imm;
  if (inst.op != Op::Composite || !IsScalar(inst.type) || inst.arg_count != 2) return std::nullopt;
  return insts[inst.first()].imm | (uint64_t{insts[inst.second()].imm} << 32);
}

std::optional<uint64_t> Module::SplatBits(ValueId value) const {
  const Inst& inst = insts[value];
  if (!IsVector(inst.type)) return ScalarBits(value);
  if (inst.op == Op::Zero) return 0;
  if (inst.op != Op::Composite) return std::nullopt;
  const std::optional<uint64_t> first = ScalarBits(Arg(inst, 0));
  const bool is_splat = std::ranges::all_of(Args(inst), [&](ValueId lane) { return ScalarBits(lane) == first; });
  return is_splat ? first : std::nullopt;
}

ArgSlots Module::KeepLongList(std::span<const ValueId> list) {
  const ValueId position{static_cast<uint32_t>(args.size())};
  args.append(list);
  return {position};
}

FunctionList Module::CalleesFirst(std::span<const EntryPoint> roots) const {
  FunctionList order;
  if (roots.size() == 1 && functions[roots[0].function].callees.empty()) {
    order.push_back(roots[0].function);
    return order;
  }
  order.reserve(functions.size());
  Table<FunctionId, bool> seen(functions.size());
  struct Visit {
    FunctionId function;
    size_t next_callee;
  };
  absl::InlinedVector<Visit, 16> path;
  for (const EntryPoint& entry_point : roots) {
    path.push_back({entry_point.function, 0});
    while (!path.empty()) {
      auto& [function, next] = path.back();
      if (next == functions[function].callees.size()) {
        order.push_back(function);
        path.pop_back();
      } else if (const FunctionId callee = functions[function].callees[next++]; !seen[callee]) {
        seen[callee] = true;
        path.push_back({callee, 0});
      }
    }
  }
  return order;
}

}  // namespace tincture::ir
