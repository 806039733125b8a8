// The names of all that SPIRV-Headers lists, supported or not, for messages. Each lookup scans a table.
#ifndef TINCTURE_SPIRV_BINARY_NAMES_H_
#define TINCTURE_SPIRV_BINARY_NAMES_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace tincture::spirv {

enum class Enumeration : uint8_t { kOpcode, kBuiltIn, kExecutionMode, kStorageClass, kExtendedInstruction };

// As the grammar has it, but an opcode lacks its "Op". Empty if unknown.
std::string NameOf(Enumeration enumeration, uint32_t number);

// What it is, its name, and the extension or else the capability that brings it:
// "built-in WarpIDARM (SPV_ARM_core_builtins)". One that is newer than the tables gets its number.
std::string Mention(Enumeration enumeration, uint32_t number);
// "instruction TimeAMD (SPV_AMD_gcn_shader)".
std::string MentionExtended(std::string_view set, uint32_t number);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_BINARY_NAMES_H_
