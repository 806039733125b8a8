// Expands spirv/binary/opcodes.def into lookup tables.
#include "spirv/binary/opcodes.h"

#include <algorithm>

#include "spirv/binary/names.h"

namespace tincture::spirv {
namespace {

struct OpcodeRow {
  uint16_t opcode;
  OpcodeInfo info;
};
constexpr auto kOpcodeRows = std::to_array<OpcodeRow>({
#define OPCODE(number, name, defines, group) OpcodeRow{number, {Defines::defines, Group::group}},
#include "spirv/binary/opcodes.def"
#undef OPCODE
});

// Runs of opcodes that define the same. Each is its first opcode times 4, plus a Defines, or 3 where there are none.
constexpr auto kDefinitionRuns = std::to_array<uint16_t>({
#define NAMES(...)
#define DEFINITIONS(...) __VA_ARGS__
#include "spirv/binary/names.def"
#undef DEFINITIONS
#undef NAMES
});

// For an opcode that has no row.
constexpr OpcodeInfo DescribeByGrammar(uint32_t opcode) {
  const uint32_t kind = *(std::ranges::upper_bound(kDefinitionRuns, (uint64_t{opcode} * 4) + 3) - 1) % 4;
  return {kind == 3 ? Defines::None : static_cast<Defines>(kind), Group::Unknown};
}

// The number of rows if there is none.
size_t FindRow(uint32_t opcode) {
  const auto row = std::ranges::lower_bound(kOpcodeRows, opcode, {}, &OpcodeRow::opcode);
  return row != kOpcodeRows.end() && row->opcode == opcode ? row - kOpcodeRows.begin() : kOpcodeRows.size();
}

}  // namespace

constexpr std::array<OpcodeInfo, kCoreOpcodeCount> kCoreOpcodes = [] {
  std::array<OpcodeInfo, kCoreOpcodeCount> table{};
  for (uint32_t opcode = 0; opcode < kCoreOpcodeCount; ++opcode) table[opcode] = DescribeByGrammar(opcode);
  for (const OpcodeRow& row : kOpcodeRows) {
    if (row.opcode >= kCoreOpcodeCount) continue;
    table[row.opcode] = row.info;
  }
  return table;
}();

OpcodeInfo DescribeExtensionOpcode(uint32_t opcode) {
  const size_t row = FindRow(opcode);
  return row < kOpcodeRows.size() ? kOpcodeRows[row].info : DescribeByGrammar(opcode);
}

std::string OpcodeName(uint32_t opcode) {
  const std::string name = NameOf(Enumeration::kOpcode, opcode);
  return name.empty() ? name : "Op" + name;
}

std::string_view FeatureName(Group group) {
  switch (group) {
    case Group::RayQuery: return "ray queries";
    case Group::RayTracing: return "ray tracing";
    case Group::Tensor: return "tensors";
    case Group::Geometry: return "geometry shaders";
    case Group::Mesh: return "mesh shaders";
    case Group::CooperativeMatrix: return "cooperative matrices";
    case Group::Interlock: return "fragment shader interlock";
    case Group::Clock: return "shader clocks";
    default: return "";
  }
}

}  // namespace tincture::spirv
