// Resources that have several names, in one stage or in two: what options reach, and what the host is asked to bind.
#include <nlohmann/json.hpp>

#include "unit/pipeline_fixture.h"

namespace tincture {
namespace {

using Aliases = Pipelines;

TEST_F(Aliases, TakeEitherNameOfASharedTexture) {
  CompilePair("layout(binding = 0) uniform sampler2D height;", "textureLod(height, vec2(0), 0)",
              "layout(binding = 0) uniform sampler2D picture;", "texture(picture, vec2(0))");
  for (const std::string name : {"height", "picture"}) {
    EXPECT_EQ(EntriesOf("--unfilterable " + name)[0]["texture"]["sampleType"], "unfilterable-float") << name;
    EXPECT_EQ(EntriesOf("--depth " + name)[0]["texture"]["sampleType"], "depth") << name;
  }
  EXPECT_EQ(EntriesOf("--remap height=1:3", 1)[0]["visibility"], 1);
  EXPECT_EQ(EntriesOf("--remap height=1:3 --depth height")[0]["texture"]["sampleType"], "float");
  EXPECT_EQ(EntriesOf("--remap picture=1:3", 1)[0]["visibility"], 2);
  EXPECT_EQ(EntriesOf("--remap 0:0=1:3", 1)[0]["visibility"], 3);
}

TEST_F(Aliases, TakeAnyNameOfAnImageThatOneStageDeclaresTwice) {
  CompilePair("", "vec4(1)",
              "layout(binding = 0) uniform sampler2D first; layout(binding = 0) uniform sampler2D second;",
              "texture(first, vec2(0)) + texture(second, vec2(1))");
  EXPECT_EQ(EntriesOf("--unfilterable second")[0]["texture"]["sampleType"], "unfilterable-float");

  Compile("b.frag",
          "layout(binding = 0) uniform sampler2DShadow shadow; layout(binding = 0) uniform sampler2D plain;\n"
          "layout(location = 0) out vec4 color; void main() { color = texture(shadow, vec3(0)) + texture(plain, "
          "vec2(0)); }");
  Succeeds("tint b.frag.spv --depth plain");
  EXPECT_TRUE(Has(out, "@binding(480) var shadow_comparison_sampler: sampler_comparison;"));
  EXPECT_FALSE(Has(out, "texture_2d"));
}

TEST_F(Aliases, KeepTablesApartThatAnOptionTellsApart) {
  Compile("a.frag",
          "layout(binding = 0) uniform sampler2D colors[2]; layout(binding = 0) uniform sampler2D depths[2];\n"
          "layout(location = 0) out vec4 color;\n"
          "void main() { color = texture(colors[1], vec2(0)) + texture(depths[0], vec2(0)) +\n"
          "                      texture(depths[1], vec2(0)); }");
  for (const std::string name : {"depths", "depths_1"}) {
    Succeeds("tint a.frag.spv -f none --reflect - --unfilterable " + name);
    EXPECT_TRUE(Has(out, R"("sampleType": "float")"));
    EXPECT_TRUE(Has(out, R"("sampleType": "unfilterable-float")"));
  }
}

TEST_F(Aliases, GiveTwinsToASamplerThatIsNamedBothAloneAndCombined) {
  Compile("a.frag",
          "layout(binding = 0) uniform sampler2D picture; layout(binding = 0) uniform sampler alone;\n"
          "layout(binding = 1) uniform utexture2D ids; layout(binding = 2) uniform texture2D depths;\n"
          "layout(location = 0) out vec4 color;\n"
          "void main() { color = texture(picture, vec2(0)) + textureGather(usampler2D(ids, alone), vec2(0)) +\n"
          "                      texture(sampler2DShadow(depths, alone), vec3(0)); }");
  Succeeds("tint a.frag.spv -f none --reflect -");
  for (const std::string type : {"filtering", "non-filtering", "comparison"}) {
    EXPECT_TRUE(Has(out, R"("type": ")" + type + '"'));
  }
}

TEST_F(Aliases, GiveTheVertexStageNothingThatTheOtherWritesUnderASecondName) {
  const std::string read =
      "layout(binding = 0, r32f) readonly uniform image2D heights;"
      "layout(binding = 1) uniform samplerBuffer table;";
  const std::string sum = "imageLoad(heights, ivec2(0)) + texelFetch(table, 0)";
  CompilePair(read, sum,
              read +
                  "layout(binding = 0, r32f) writeonly uniform image2D new_heights;"
                  "layout(binding = 1, r32f) writeonly uniform imageBuffer new_table;",
              sum + "; imageStore(new_heights, ivec2(1), color); imageStore(new_table, 1, color)");
  std::string kinds;
  for (const nlohmann::json& entry : EntriesOf("--storage-format table=r32float")) {
    kinds += entry["visibility"].dump();
    kinds += entry.contains("buffer") ? entry["buffer"]["type"].dump() : entry["storageTexture"]["access"].dump();
  }
  EXPECT_EQ(kinds, R"(2"read-write"2"storage"1"read-only"1"read-only-storage")");
}

TEST_F(Aliases, TakeEitherNameOfAStorageImage) {
  CompilePair("layout(binding = 0, r32f) readonly uniform image2D height;", "imageLoad(height, ivec2(0))",
              "layout(binding = 0, r32f) readonly uniform image2D picture;", "imageLoad(picture, ivec2(0))");
  const nlohmann::json entries = EntriesOf("--image-buffer picture");
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_EQ(entries[0]["buffer"]["type"], "read-only-storage");
}

TEST_F(Aliases, TakeEitherNameOfTablesOfTwoLengths) {
  CompilePair("layout(binding = 0) uniform sampler2D heights[2];", "textureLod(heights[0], vec2(0), 0)",
              "layout(binding = 0) uniform sampler2D pictures[3];", "texture(pictures[0], vec2(0))");
  for (const std::string name : {"heights", "pictures"}) {
    const nlohmann::json entries = EntriesOf("--unfilterable " + name);
    ASSERT_EQ(entries.size(), 2U) << name;
    EXPECT_EQ(entries[0]["texture"]["sampleType"], "unfilterable-float") << name;
    EXPECT_EQ(entries[0]["visibility"], 3) << name;
    EXPECT_EQ(entries[1]["sampler"]["type"], "non-filtering") << name;
  }
}

}  // namespace
}  // namespace tincture
