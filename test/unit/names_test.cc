// All that the installed grammar of SPIR-V lists is either read, or refused by its name and its extension.
#include "spirv/binary/names.h"

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "spirv/binary/opcodes.h"
#include "tincture/tincture.h"

#ifndef TINCTURE_GRAMMAR_DIR
#define TINCTURE_GRAMMAR_DIR "/usr/include/spirv/unified1"
#endif

namespace tincture::spirv {
namespace {

using Words = std::vector<uint32_t>;

nlohmann::json Grammar(const std::string& name) {
  return nlohmann::json::parse(std::ifstream(TINCTURE_GRAMMAR_DIR "/" + name + ".grammar.json"));
}

// Promotion changes the vendor at the end of a name.
std::string WithoutVendor(std::string name) {
  for (const std::string vendor : {"KHR", "EXT", "NV", "INTEL", "ALTERA", "GOOGLE"}) {
    if (name.ends_with(vendor)) return name.substr(0, name.size() - vendor.size());
  }
  return name;
}

void ExpectNamed(Enumeration enumeration, uint32_t number, const std::string& name, const nlohmann::json& entry) {
  const std::string ours = (enumeration == Enumeration::kOpcode ? "Op" : "") + NameOf(enumeration, number);
  EXPECT_EQ(WithoutVendor(ours), WithoutVendor(name));
  if (!entry.contains("extensions")) return;
  EXPECT_NE(Mention(enumeration, number).find(" (SPV_"), std::string::npos) << name;
}

// Old grammars list an alias as an enumerant of its own, which this leaves out.
std::vector<nlohmann::json> Enumerants(const nlohmann::json& grammar, const std::string& kind) {
  std::vector<nlohmann::json> found;
  for (const nlohmann::json& each : grammar["operand_kinds"]) {
    if (each["kind"] != kind) continue;
    for (const nlohmann::json& enumerant : each["enumerants"]) {
      if (found.empty() || found.back()["value"] != enumerant["value"]) found.push_back(enumerant);
    }
  }
  return found;
}

Words Encode(uint32_t opcode, Words operands) {
  operands.insert(operands.begin(), static_cast<uint32_t>((operands.size() + 1) << 16) | opcode);
  return operands;
}

// A fragment shader. Id 1 is its function, 2 is void and 4 is float. Ids from 6 are for the three parts that are given.
Result TranslateWith(const std::vector<Words>& head, const std::vector<Words>& declarations, const Words& body) {
  std::vector<Words> parts = {{SpvMagicNumber, 0x10000, 0, 16, 0},
                              Encode(SpvOpEntryPoint, {SpvExecutionModelFragment, 1, 'm', 7})};
  parts.insert(parts.end(), head.begin(), head.end());
  parts.insert(parts.end(),
               {Encode(SpvOpTypeVoid, {2}), Encode(SpvOpTypeFunction, {3, 2}), Encode(SpvOpTypeFloat, {4, 32})});
  parts.insert(parts.end(), declarations.begin(), declarations.end());
  parts.insert(parts.end(), {Encode(SpvOpFunction, {2, 1, 0, 3}), Encode(SpvOpLabel, {5}), body,
                             Encode(SpvOpReturn, {}), Encode(SpvOpFunctionEnd, {})});
  Words words;
  for (const Words& part : parts) words.insert(words.end(), part.begin(), part.end());
  return Translate(words, {});
}

void ExpectRefusal(const Result& result, const std::string& mention) {
  ASSERT_FALSE(result.ok) << mention;
  const Diagnostic& error = result.diagnostics.front();
  EXPECT_EQ(error.code, "unsupported") << mention << ": " << error.message;
  EXPECT_NE((error.message + error.help).find(mention), std::string::npos) << mention << ": " << error.message;
}

Result LoadFromVariable(uint32_t storage, const std::vector<Words>& decorations) {
  return TranslateWith(decorations, {Encode(SpvOpTypePointer, {6, storage, 4}), Encode(SpvOpVariable, {6, 7, storage})},
                       Encode(SpvOpLoad, {4, 8, 7}));
}

TEST(SpirvNames, HaveTheirExtensionOrCapability) {
  EXPECT_EQ(Mention(Enumeration::kOpcode, 5296),
            "instruction OpGroupNonUniformPartitionEXT (SPV_EXT_shader_subgroup_partitioned)");
  EXPECT_EQ(Mention(Enumeration::kBuiltIn, 4164), "built-in WarpMaxIDARM (SPV_ARM_core_builtins)");
  EXPECT_EQ(Mention(Enumeration::kOpcode, SpvOpReadPipe), "instruction OpReadPipe (capability Pipes)");
  EXPECT_EQ(Mention(Enumeration::kOpcode, 60000), "instruction with opcode 60000");
  EXPECT_EQ(MentionExtended("SPV_AMD_gcn_shader", 3), "instruction TimeAMD (SPV_AMD_gcn_shader)");
  EXPECT_EQ(MentionExtended("Other", 3), "instruction 3 (Other)");
}

TEST(SpirvNames, CoverTheInstructions) {
  const nlohmann::json grammar = Grammar("spirv.core");
  for (const nlohmann::json& each : grammar["instructions"]) {
    const uint32_t opcode = each["opcode"];
    ExpectNamed(Enumeration::kOpcode, opcode, each["opname"], each);
    int results = 0;
    for (const nlohmann::json& operand : each.value("operands", nlohmann::json::array())) {
      results += operand["kind"] == "IdResult" || operand["kind"] == "IdResultType" ? 1 : 0;
    }
    const OpcodeInfo info = Describe(opcode);
    // Old grammars give some instructions of OpenCL kernels the wrong results.
    if (static_cast<int>(info.defines) != results && each["opname"].get<std::string>().ends_with("INTEL")) continue;
    EXPECT_EQ(static_cast<int>(info.defines), results) << each["opname"];
    if (info.group != Group::Unknown && FeatureName(info.group).empty()) continue;
    const std::string mention = Mention(Enumeration::kOpcode, opcode);
    if (OpcodeName(opcode).starts_with("OpType") && results == 1) {
      ExpectRefusal(TranslateWith({}, {Encode(opcode, {6})}, Encode(SpvOpUndef, {6, 8})), mention);
    } else {
      ExpectRefusal(TranslateWith({}, {}, Encode(opcode, results == 2 ? Words{4, 8} : Words{8})), mention);
    }
  }
}

TEST(SpirvNames, CoverBuiltinsModesAndStorageClasses) {
  const nlohmann::json grammar = Grammar("spirv.core");
  for (const nlohmann::json& each : Enumerants(grammar, "BuiltIn")) {
    const uint32_t number = each["value"];
    ExpectNamed(Enumeration::kBuiltIn, number, each["enumerant"], each);
    const Result result =
        LoadFromVariable(SpvStorageClassInput, {Encode(SpvOpDecorate, {7, SpvDecorationBuiltIn, number})});
    // One that is known is found to have the wrong type or stage.
    if (result.ok || result.diagnostics[0].code == "unsupported") {
      ExpectRefusal(result, Mention(Enumeration::kBuiltIn, number));
    }
  }
  for (const nlohmann::json& each : Enumerants(grammar, "ExecutionMode")) {
    const uint32_t number = each["value"];
    ExpectNamed(Enumeration::kExecutionMode, number, each["enumerant"], each);
    const Result result = TranslateWith({Encode(SpvOpExecutionMode, {1, number, 32})}, {}, {});
    if (!result.ok) ExpectRefusal(result, Mention(Enumeration::kExecutionMode, number));
  }
  for (const nlohmann::json& each : Enumerants(grammar, "StorageClass")) {
    const uint32_t number = each["value"];
    ExpectNamed(Enumeration::kStorageClass, number, each["enumerant"], each);
    const bool is_foreign = number == SpvStorageClassCrossWorkgroup || number > SpvStorageClassStorageBuffer;
    if (is_foreign && number != SpvStorageClassPhysicalStorageBuffer) {
      ExpectRefusal(LoadFromVariable(number, {}), Mention(Enumeration::kStorageClass, number));
    }
  }
}

TEST(SpirvNames, ADeclarationFromTheFutureIsNotCalledInvalid) {
  ExpectRefusal(TranslateWith({}, {Encode(60000, {6})}, Encode(SpvOpUndef, {6, 8})), "opcode 60000");
}

TEST(SpirvNames, CoverExtendedSets) {
  for (const auto& [set, file] :
       {std::pair{"OpenCL.std", "opencl.std.100"},
        {"SPV_AMD_gcn_shader", "spv-amd-gcn-shader"},
        {"SPV_AMD_shader_ballot", "spv-amd-shader-ballot"},
        {"SPV_AMD_shader_explicit_vertex_parameter", "spv-amd-shader-explicit-vertex-parameter"}}) {
    const nlohmann::json grammar = Grammar(std::string("extinst.") + file);
    for (const nlohmann::json& each : grammar["instructions"]) {
      EXPECT_EQ(MentionExtended(set, each["opcode"]),
                "instruction " + each["opname"].get<std::string>() + " (" + set + ")");
    }
  }
}

}  // namespace
}  // namespace tincture::spirv
