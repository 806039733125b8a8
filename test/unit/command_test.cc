// The command as people and build systems meet it: a process, in a folder of its own.
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "api/option_table.h"

namespace tincture {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDoubles = R"(OpCapability Shader
OpCapability Float64
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %block BufferBlock
OpMemberDecorate %block 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
%void = OpTypeVoid
%function = OpTypeFunction %void
%double = OpTypeFloat 64
%int = OpTypeInt 32 1
%zero = OpConstant %int 0
%block = OpTypeStruct %double
%block_pointer = OpTypePointer Uniform %block
%pointer = OpTypePointer Uniform %double
%buffer = OpVariable %block_pointer Uniform
%main = OpFunction %void None %function
%entry = OpLabel
%place = OpAccessChain %pointer %buffer %zero
%old = OpLoad %double %place
%new = OpFMul %double %old %old
OpStore %place %new
OpReturn
OpFunctionEnd
)";

class Command : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = (fs::temp_directory_path() / "tincture-XXXXXX").string();
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder = name;
    fs::copy(TINCTURE_TEST_DIR "/../examples/shaders/blur.spvasm", folder / "blur.spvasm");
    Write("doubles.spvasm", kDoubles);
  }
  void TearDown() override { fs::remove_all(folder); }

  // Runs a shell command in which `tint` is the command under test.
  int Shell(const std::string& script) {
    const std::string line = "cd '" + folder.string() + "' && PATH='" TINCTURE_COMMAND_DIR "':$PATH && { " + script +
                             "; } </dev/null >.out 2>.err";
    const int status = std::system(line.c_str());
    out = Read(".out");
    err = Read(".err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  void Succeeds(const std::string& script) { EXPECT_EQ(Shell(script), 0) << script << "\n" << out << err; }
  void Fails(const std::string& script, std::string_view phrase) {
    EXPECT_EQ(Shell(script), 1) << script;
    EXPECT_TRUE(Has(err, phrase)) << script;
  }

  static testing::AssertionResult Has(const std::string& text, std::string_view phrase) {
    return testing::AssertionResult(text.find(phrase) != std::string::npos) << "'" << phrase << "' in:\n" << text;
  }
  std::string Read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return text.str();
  }
  void Write(const std::string& name, std::string_view text) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }

  fs::path folder;
  std::string out;
  std::string err;
};

TEST_F(Command, TranslatesFilesAndStreamsAlike) {
  Succeeds("tint blur.spvasm");
  const std::string wgsl = out;
  EXPECT_TRUE(Has(wgsl, "@fragment"));
  EXPECT_EQ(err, "");
  for (const char* script : {"tint <blur.spvasm", "cat blur.spvasm | tint - -o -", "tint -fwgsl -- blur.spvasm",
                             "tint blur.spvasm --output-name=a && cat a", "sed 's/$/\r/' blur.spvasm | tint"}) {
    Succeeds(script);
    EXPECT_EQ(out, wgsl) << script;
  }
}

TEST_F(Command, InfersTheFormatFromTheOutputName) {
  Succeeds("tint blur.spvasm -o a.spv --validate && tint blur.spvasm -o a.spvasm && tint a.spv -f spirv -o b.wgsl");
  EXPECT_TRUE(Read("a.spv").starts_with("\x03\x02\x23\x07"));
  EXPECT_TRUE(Has(Read("a.spvasm"), "OpEntryPoint Fragment"));
  EXPECT_TRUE(Read("b.wgsl").starts_with("\x03\x02\x23\x07"));
}

TEST_F(Command, TakesTheFlagsOfGooglesTint) {
  Succeeds(
      "tint -if spvasm -ep main --allow-non-uniform-derivatives true --disable-unreachable-code-warning "
      "--rename-all false --sampler-mapping '0,0:2,1' --validate --color off --ep main blur.spvasm");
  EXPECT_TRUE(Has(out, "@group(2) @binding(1)"));
  Succeeds(
      "tint --minify blur.spvasm >a && tint --minify true blur.spvasm | cmp - a && ! tint --minify=false blur.spvasm | "
      "cmp - a");
  Succeeds("tint --parse-only blur.spvasm -o none.wgsl && test ! -e none.wgsl");
  Succeeds("tint --dump-inspector-bindings blur.spvasm -o a.wgsl");
  EXPECT_TRUE(Has(out, "[0][500]"));
  Succeeds("tint --dump-ir --parse-only blur.spvasm");
  EXPECT_TRUE(Has(out, "main"));
}

TEST_F(Command, SaysWhatIsWrongWithACommandLine) {
  Fails("tint --frobnicate blur.spvasm", "there is no option '--frobnicate'");
  Fails("tint blur.spvasm -o", "needs a value");
  Fails("tint blur.spvasm -f msl", "does not write msl");
  Fails("tint blur.spvasm -o a.hlsl", "does not write hlsl");
  Fails("tint -if wgsl a.wgsl", "does not read WGSL");
  Fails("tint -if spirv blur.spvasm", "this is assembly");
  Fails("tint --sampler-offset x blur.spvasm", "takes N, not 'x'");
  Fails("tint blur.spvasm doubles.spvasm", "need --output-dir");
  Fails("tint blur.spvasm -o a --reflect a", "same place");
  Fails("tint .", "this is a folder");
  Fails("tint missing.spv", "missing.spv: error: cannot read it");
  Fails("tint --limit max_input_bytes=100 blur.spvasm", "max_input_bytes");
}

TEST_F(Command, PointsAtAMistakeInAssembly) {
  Write("bad.spvasm", "OpCapability Shader\nOpMemoryModel Logical Oops\n");
  Fails("tint bad.spvasm", "--> bad.spvasm:2:23\n  2 | OpMemoryModel Logical Oops\n");
}

TEST_F(Command, RefusesAnApproximationUntilItIsAllowed) {
  Fails("tint doubles.spvasm", "--allow=doubles");
  EXPECT_EQ(out, "");
  Succeeds("tint doubles.spvasm --allow=doubles");
  EXPECT_TRUE(Has(err, "doubles.spvasm: warning: "));
  Succeeds("tint doubles.spvasm --allow all --quiet");
  EXPECT_EQ(err, "");
  Fails("tint doubles.spvasm --diagnostics-format json", R"("code": "doubles")");
  Fails("tint doubles.spvasm --color", "\x1b[");
  Fails("tint doubles.spvasm --verbose", " = Op");
}

TEST_F(Command, LeavesOldFilesAloneOnFailure) {
  Write("out/a.wgsl", "old");
  Fails("tint doubles.spvasm -o out/a.wgsl", "error");
  Fails("tint blur.spvasm -o out/a.wgsl --reflect missing/a.json", "cannot write missing/a.json");
  Succeeds("ls out && cat out/a.wgsl");
  EXPECT_EQ(out, "a.wgsl\nold");
}

TEST_F(Command, WritesThroughLinksAndPipes) {
  Succeeds("touch real && chmod 600 real && ln -s real link && tint blur.spvasm -o link && test -L link");
  EXPECT_TRUE(Has(Read("real"), "@fragment"));
  EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  Succeeds("mkfifo pipe && { tint blur.spvasm -o pipe & cmp pipe real; } && test -p pipe");
}

TEST_F(Command, BatchCarriesOnAndIsTheSameOnAnyNumberOfThreads) {
  for (int i = 0; i < 20; ++i) {
    Write("in/" + std::to_string(i % 3) + "/" + std::to_string(i) + ".frag.spvasm",
          i % 4 == 1 ? kDoubles : Read("blur.spvasm"));
  }
  Write("in/notes.txt", "not a shader");
  Fails("tint in --output-dir one --reflect one -j1", "15 translated (0 with warnings), 5 failed");
  const std::string messages = err;
  Fails("tint in --output-dir four --reflect four -j 4", messages);
  Succeeds("diff -r one four && tint blur.spvasm | cmp - one/0/3.frag.wgsl && test ! -e one/1/1.frag.wgsl");
  EXPECT_TRUE(Has(Read("one/0/3.frag.json"), "entryPoints"));
}

TEST_F(Command, BatchKeepsOutputsApart) {
  Succeeds("mkdir a b empty && cp blur.spvasm a && cp blur.spvasm b && tint a b/blur.spvasm --output-dir out");
  Succeeds("test -s out/a/blur.wgsl && test -s out/b/blur.wgsl");
  Fails("cp blur.spvasm a/blur && tint a/blur a/blur.spvasm --output-dir out", "is also that of a/blur");
  Fails("tint b --output-dir b -f spvasm", "would replace an input");
  Fails("tint empty --output-dir out", "holds no .spv");
  Succeeds("tint b --output-dir b/out -f spirv && tint b --output-dir b/out -f spirv && test ! -e b/out/out");
}

TEST_F(Command, DescribesEveryOption) {
  Succeeds("tint --version");
  EXPECT_TRUE(out.starts_with("tint (Tincture) "));
  Succeeds("tint -h");
  const std::string manual = Read(TINCTURE_TEST_DIR "/../docs/options.md");
  for (const OptionSpec& spec : OptionSpecs()) {
    EXPECT_TRUE(Has(out, "--" + std::string(spec.name)));
    EXPECT_TRUE(Has(manual, "`--" + std::string(spec.name)));
  }
}

}  // namespace
}  // namespace tincture
