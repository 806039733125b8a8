// Where a diagnostic is said to be, and how it is shown.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "cli/report.h"
#include "spirv/binary/locate.h"
#include "spirv/unified1/spirv.h"
#include "spirv_tools/spirv_tools.h"

namespace tincture {
namespace {

std::vector<uint32_t> Assembled(std::string_view text) {
  Diagnostic error;
  const auto words = spirv_tools::Assemble(text, error);
  EXPECT_TRUE(words) << error.message;
  return words.value_or(std::vector<uint32_t>());
}

// A diagnostic at the first instruction with this opcode.
Diagnostic LocatedAt(const std::vector<uint32_t>& words, SpvOp opcode) {
  Diagnostic diagnostic;
  uint32_t at = 5;
  while ((words.at(at) & 0xFFFF) != opcode) at += words[at] >> 16;
  diagnostic.word_offset = at;
  spirv::Locate(words, {&diagnostic, 1});
  return diagnostic;
}

constexpr std::string_view kCoreLines = R"(
  OpEntryPoint Fragment %main "main"
  %file = OpString "a.frag"
  OpSource GLSL 450 %file "// OpModuleProcessed client vulkan100
// OpModuleProcessed entry-point main
#line 1
#version 450
  disc"
  OpSourceContinued "ard;
#line 2 \"b.glsl\"
other"
  OpName %helper "helper(f1;"
  %void = OpTypeVoid
  %type = OpTypeFunction %void
  %main = OpFunction %void None %type
  %1 = OpLabel
  OpLine %file 2 3
  OpKill
  %2 = OpLabel
  OpUnreachable
  OpFunctionEnd
  %helper = OpFunction %void None %type
  %3 = OpLabel
  OpReturn
  OpFunctionEnd
)";

constexpr std::string_view kDebugInfoLines = R"(
  %set = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
  %file = OpString "a.slang"
  %text = OpString "one
tw"
  %more = OpString "o"
  %void = OpTypeVoid
  %uint = OpTypeInt 32 0
  %one = OpConstant %uint 1
  %two = OpConstant %uint 2
  %source = OpExtInst %void %set DebugSource %file %text
  %continued = OpExtInst %void %set DebugSourceContinued %more
  %type = OpTypeFunction %void
  %9 = OpFunction %void None %type
  %label = OpLabel
  %line = OpExtInst %void %set DebugLine %source %two %two %one %two
  OpNop
  %none = OpExtInst %void %set DebugNoLine
  OpReturn
  OpFunctionEnd
)";

TEST(Locate, FollowsLinesThroughContinuedSourceAndLineDirectives) {
  const Diagnostic diagnostic = LocatedAt(Assembled(kCoreLines), SpvOpKill);
  EXPECT_EQ(diagnostic.function, "main");
  EXPECT_EQ(diagnostic.instruction, "OpKill");
  EXPECT_EQ(diagnostic.file, "a.frag");
  EXPECT_EQ(diagnostic.line, 2U);
  EXPECT_EQ(diagnostic.column, 3U);
  EXPECT_EQ(diagnostic.source_line, "  discard;");
}

TEST(Locate, QuotesNoLineWhoseNumberIsInDoubt) {
  const auto quoted = [](const std::string& text) {
    const std::string source = "%file = OpString \"a\"\nOpSource GLSL 450 %file \"" + text + "\"\n";
    return LocatedAt(Assembled(source + "OpLine %file 2 0\nOpKill\nOpNop"), SpvOpKill).source_line;
  };
  EXPECT_EQ(quoted("one\ntwo\n#if 0\n#line 2\ndead\n#endif\n/*\n#line 2\n*/"), "two");
  EXPECT_EQ(quoted(" # line 1\none\ntwo\n#line 2\n\n"), "two");
  EXPECT_EQ(quoted("a\nprelude\n#line 1\none\ntwo"), "");
  EXPECT_EQ(quoted("one\ntwo\n#ifdef A\n#line 9\n#endif"), "");
  EXPECT_EQ(quoted("one\n"), "");
}

TEST(Locate, LinesEndWithTheirBlock) { EXPECT_EQ(LocatedAt(Assembled(kCoreLines), SpvOpUnreachable).line, 0U); }

TEST(Locate, NamesFunctions) {
  EXPECT_EQ(LocatedAt(Assembled(kCoreLines), SpvOpReturn).function, "helper");
  EXPECT_EQ(LocatedAt(Assembled(kCoreLines), SpvOpTypeVoid).function, "");
  EXPECT_EQ(LocatedAt(Assembled(kDebugInfoLines), SpvOpFunction).function, "%9");
}

TEST(Locate, FollowsNonSemanticLines) {
  const Diagnostic diagnostic = LocatedAt(Assembled(kDebugInfoLines), SpvOpNop);
  EXPECT_EQ(diagnostic.file, "a.slang");
  EXPECT_EQ(diagnostic.line, 2U);
  EXPECT_EQ(diagnostic.column, 1U);
  EXPECT_EQ(diagnostic.source_line, "two");
  EXPECT_EQ(LocatedAt(Assembled(kDebugInfoLines), SpvOpReturn).line, 0U);
}

TEST(Locate, KeepsTheOrderAndStaysInsideDamagedModules) {
  for (const std::string_view text : {kCoreLines, kDebugInfoLines}) {
    const std::vector<uint32_t> whole = Assembled(text);
    for (size_t at = 5; at < whole.size(); ++at) {
      for (const uint32_t damage : {0U, 0xFFFFFFFFU, (whole[at] & 0xFFFF) | 0x10000}) {
        std::vector<uint32_t> words = whole;
        words[at] = damage;
        const auto size = static_cast<uint32_t>(words.size());
        std::vector<Diagnostic> list(3);
        list[0].word_offset = size + 0x10000;
        list[1].word_offset = size - 2;
        list[2].word_offset = size / 2;
        spirv::Locate(words, list);
        ASSERT_EQ(list[0].instruction, "");
        ASSERT_EQ(list[2].word_offset, size / 2);
      }
    }
  }
}

TEST(Report, ShowsSourceInstructionAndHelp) {
  Diagnostic diagnostic = LocatedAt(Assembled(kCoreLines), SpvOpKill);
  diagnostic.word_offset = 70;
  diagnostic.column = 5;
  diagnostic.message = "what";
  diagnostic.help = "how";
  EXPECT_EQ(cli::RenderText({"a.spv", {diagnostic}}, false),
            "a.spv: error: what\n"
            "  --> a.frag:2:5\n"
            "  2 | discard;\n"
            "    |   ^\n"
            "  at: function 'main', word 70: OpKill\n"
            "  help: how\n");
  EXPECT_NE(cli::RenderText({"a.spv", {diagnostic}}, true).find("\x1b[1;31merror: "), std::string::npos);
}

TEST(Report, KeepsTextFromSteeringATerminal) {
  EXPECT_EQ(cli::Printable("a\x1b[2J\n\x7f"), "a\\x1b[2J\\x0a\\x7f");
  EXPECT_EQ(cli::Printable("\xC3\xA9\xE8\x89\xB2\xF0\x9F\x98\x80"), "\xC3\xA9\xE8\x89\xB2\xF0\x9F\x98\x80");
  EXPECT_EQ(cli::Printable("\xC2\x9B"), "\\xc2\\x9b");
  EXPECT_EQ(cli::Printable("\xE2\x80\xA8"), "\\xe2\\x80\\xa8");
  EXPECT_EQ(cli::Printable("\xE0\x80\x9B"), "\\xe0\\x80\\x9b");
  EXPECT_EQ(cli::Printable("\xE8\x89"), "\\xe8\\x89");
}

TEST(Report, JsonIsAsciiWhateverTheText) {
  const cli::Report report = {"a\".spv", {cli::MakeError("invalid", "\x1b\xFF\xC3\xA9")}};
  EXPECT_EQ(cli::RenderJson({&report, 1}), R"([
  {
    "code": "invalid",
    "input": "a\".spv",
    "message": "\u001b\ufffd\u00e9",
    "severity": "error"
  }
]
)");
}

}  // namespace
}  // namespace tincture
