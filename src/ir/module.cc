// Implements ir/module.h and ir/interface.h.
#include "ir/module.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"

namespace tincture::ir {
namespace {

constexpr size_t kMaxNameLength = 1024;

// Room that is never touched costs nothing, and saves a copy when passes add instructions. It also makes this block
// larger than all the translation's others together. glibc keeps twice the largest block that it has seen freed, and
// would otherwise give the pages back after each translation and fault them in again, at a third of the time.
size_t RoomForInsts(size_t expected) {
  constexpr size_t kSmall = 256, kMostSpare = size_t{1} << 17;
  return expected <= kSmall ? expected : expected + std::min(3 * expected, kMostSpare + (expected / 2));
}

}  // namespace

std::string_view BuiltinName(Builtin builtin) {
  static constexpr std::array<std::string_view, 19> kNames = {"",
                                                              "position",
                                                              "clip_distances",
                                                              "vertex_index",
                                                              "instance_index",
                                                              "front_facing",
                                                              "frag_depth",
                                                              "sample_index",
                                                              "sample_mask",
                                                              "primitive_index",
                                                              "local_invocation_id",
                                                              "local_invocation_index",
                                                              "global_invocation_id",
                                                              "workgroup_id",
                                                              "num_workgroups",
                                                              "subgroup_invocation_id",
                                                              "subgroup_size",
                                                              "subgroup_id",
                                                              "num_subgroups"};
  return kNames[static_cast<size_t>(builtin)];
}

Function::Function() = default;

Module::Module(size_t expected_insts)
    : insts(1, RoomForInsts(expected_insts)), blocks(1, 4 + (expected_insts / 8)), functions(1, 4), globals(1, 16) {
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
  char* stored = names.Extend(sizeof length + length);
  std::memcpy(stored, &length, sizeof length);
  CopyShortText(text, stored + sizeof length);
  return name;
}

ArgSlots Module::KeepLongList(std::span<const ValueId> list) {
  const ValueId position{static_cast<uint32_t>(args.size())};
  args.append(list.begin(), list.end());
  return {position};
}

FunctionList Module::CalleesFirst() const {
  FunctionList order;
  order.reserve(functions.size());
  if (entry_points.size() == 1 && functions[entry_points[0].function].callees.empty()) {
    order.push_back(entry_points[0].function);
    return order;
  }
  SmallVector<bool> seen(functions.size());
  struct Visit {
    FunctionId function;
    size_t next_callee;
  };
  SmallVector<Visit> path;
  for (const EntryPoint& entry_point : entry_points) {
    path.push_back({entry_point.function, 0});
    while (!path.empty()) {
      auto& [function, next] = path.back();
      if (next == functions[function].callees.size()) {
        order.push_back(function);
        path.pop_back();
      } else if (const FunctionId callee = functions[function].callees[next++]; !seen[callee.index]) {
        seen[callee.index] = true;
        path.push_back({callee, 0});
      }
    }
  }
  return order;
}

}  // namespace tincture::ir
