// Compiles GLSL, and asks the command about the pipeline that it makes.
#ifndef TINCTURE_TEST_UNIT_PIPELINE_FIXTURE_H_
#define TINCTURE_TEST_UNIT_PIPELINE_FIXTURE_H_

#include <nlohmann/json.hpp>

#include "unit/command_fixture.h"

namespace tincture {

class Pipelines : public Command {
 protected:
  // Compiles GLSL to NAME.spv. The name ends in the stage.
  void Compile(const std::string& name, const std::string& glsl, const std::string& flags = "") {
    Write(name, "#version 450\n" + glsl);
    ASSERT_EQ(Shell("glslangValidator -V -g " + flags + " " + name + " -o " + name + ".spv"), 0) << out;
  }
  void CompilePlainPair() {
    Compile("a.vert", "layout(location = 2) in ivec3 cell; void main() { gl_Position = vec4(cell, 1); }");
    Compile("a.frag",
            "layout(location = 0) out float grey; layout(location = 2) out uvec2 id;"
            "void main() { grey = 1; id = uvec2(2); gl_FragDepth = 0.5; }");
  }
  // Each stage gives one vec4, from its own declarations.
  void CompilePair(const std::string& vertex, const std::string& position, const std::string& fragment,
                   const std::string& color) {
    Compile("a.vert", vertex + "void main() { gl_Position = " + position + "; }");
    Compile("a.frag", fragment + "layout(location = 0) out vec4 color; void main() { color = " + color + "; }");
  }
  nlohmann::json EntriesOf(const std::string& options, size_t group = 0) {
    return PipelineOf("a.vert.spv a.frag.spv --target core " + options)["bindGroupLayouts"][group]["entries"];
  }
  nlohmann::json PipelineOf(const std::string& arguments) {
    Succeeds("tint --link -f none --reflect - " + arguments);
    return nlohmann::json::parse(out, nullptr, false)["pipeline"];
  }
  // It must write nothing.
  void Refuses(const std::string& arguments, std::string_view phrase) {
    Fails("tint -o refused.wgsl --reflect refused.json " + arguments, phrase);
    EXPECT_FALSE(fs::exists(folder / "refused.wgsl") || fs::exists(folder / "refused.json"));
  }
};

}  // namespace tincture

#endif  // TINCTURE_TEST_UNIT_PIPELINE_FIXTURE_H_
