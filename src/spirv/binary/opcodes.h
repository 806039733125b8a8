// What the reader knows about an opcode, from spirv/binary/opcodes.def.
#ifndef TINCTURE_SPIRV_BINARY_OPCODES_H_
#define TINCTURE_SPIRV_BINARY_OPCODES_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "spirv/unified1/spirv.h"

namespace tincture::spirv {

// Opcodes that are newer than the oldest SPIRV-Headers that we build with.
inline constexpr uint32_t kOpTypeUntypedPointer = 4417;
inline constexpr uint32_t kOpUntypedVariable = 4418;
inline constexpr uint32_t kOpUntypedAccessChain = 4419;
inline constexpr uint32_t kOpUntypedInBoundsAccessChain = 4420;
inline constexpr uint32_t kOpUntypedPtrAccessChain = 4423;
inline constexpr uint32_t kOpUntypedInBoundsPtrAccessChain = 4424;
inline constexpr uint32_t kOpUntypedArrayLength = 4425;
inline constexpr uint32_t kOpFma = 4427;
inline constexpr uint32_t kOpConstantCompositeReplicate = 4461;
inline constexpr uint32_t kOpSpecConstantCompositeReplicate = 4462;
inline constexpr uint32_t kOpCompositeConstructReplicate = 4463;
inline constexpr uint32_t kOpFDot2MixAcc32 = 6916;
inline constexpr uint32_t kOpFDot2MixAcc16 = 6917;

// The value is the word that holds the result id. A typed result has its type in word 1.
enum class Defines : uint8_t { None = 0, Plain = 1, Typed = 2 };

enum class Group : uint8_t {
  Unknown,
  Ignored,
  Declaration,
  Structure,
  Terminator,
  Memory,
  Composite,
  Arithmetic,
  Extended,
  Image,
  Atomic,
  Barrier,
  Subgroup,
  Call,
  // Features that the IR cannot express.
  RayQuery,
  RayTracing,
  Geometry,
  Mesh,
  CooperativeMatrix,
  Interlock,
  Clock,
  Tensor,
};

struct OpcodeInfo {
  Defines defines = Defines::None;
  Group group = Group::Unknown;
};

inline constexpr uint32_t kCoreOpcodeCount = 404;
extern const std::array<OpcodeInfo, kCoreOpcodeCount> kCoreOpcodes;
OpcodeInfo DescribeExtensionOpcode(uint32_t opcode);

inline OpcodeInfo Describe(uint32_t opcode) {
  return opcode < kCoreOpcodeCount ? kCoreOpcodes[opcode] : DescribeExtensionOpcode(opcode);
}
// "OpLoad". Empty if unknown.
std::string OpcodeName(uint32_t opcode);
// "ray queries". Empty unless the group is a feature that the IR cannot express.
std::string_view FeatureName(Group group);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_OPCODES_H_
