// Runs the command as people and build systems meet it: a process, in a folder of its own.
#ifndef TINCTURE_TEST_UNIT_COMMAND_FIXTURE_H_
#define TINCTURE_TEST_UNIT_COMMAND_FIXTURE_H_

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace tincture {

namespace fs = std::filesystem;

// It needs --allow=point-size.
inline constexpr std::string_view kRefused = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %main "main" %size %given
OpDecorate %size BuiltIn PointSize
OpDecorate %given Location 0
%void = OpTypeVoid
%function = OpTypeFunction %void
%float = OpTypeFloat 32
%input = OpTypePointer Input %float
%output = OpTypePointer Output %float
%given = OpVariable %input Input
%size = OpVariable %output Output
%main = OpFunction %void None %function
%entry = OpLabel
%value = OpLoad %float %given
OpStore %size %value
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
    Write("points.spvasm", kRefused);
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

}  // namespace tincture

#endif  // TINCTURE_TEST_UNIT_COMMAND_FIXTURE_H_
