// Expands spirv/binary/opcodes.def into lookup tables.
#include "spirv/binary/opcodes.h"

#include <algorithm>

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

// In the order of the rows. One string needs no relocations when the program starts.
constexpr std::string_view kOpcodeNames =
#define OPCODE(number, name, defines, group) "Op" #name " "
#include "spirv/binary/opcodes.def"
#undef OPCODE
    ;

// The number of rows if there is none.
size_t FindRow(uint32_t opcode) {
  const auto row = std::ranges::lower_bound(kOpcodeRows, opcode, {}, &OpcodeRow::opcode);
  return row != kOpcodeRows.end() && row->opcode == opcode ? row - kOpcodeRows.begin() : kOpcodeRows.size();
}

}  // namespace

constexpr std::array<OpcodeInfo, kCoreOpcodeCount> kCoreOpcodes = [] {
  std::array<OpcodeInfo, kCoreOpcodeCount> table{};
  for (const OpcodeRow& row : kOpcodeRows) {
    if (row.opcode >= kCoreOpcodeCount) continue;
    table[row.opcode] = row.info;
  }
  return table;
}();

OpcodeInfo DescribeExtensionOpcode(uint32_t opcode) {
  const size_t row = FindRow(opcode);
  return row < kOpcodeRows.size() ? kOpcodeRows[row].info : OpcodeInfo{};
}

std::string_view OpcodeName(uint32_t opcode) {
  std::string_view rest = kOpcodeNames;
  for (size_t row = FindRow(opcode); row > 0; --row) rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find(' '));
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
    case Group::Address: return "buffer addresses";
    case Group::PointerComparison: return "pointer comparisons";
    case Group::UntypedPointer: return "untyped pointers";
    default: return "";
  }
}

}  // namespace tincture::spirv
