// Linking and targets from the command: which stages are chosen, what is refused, and what the reflection says.
// test/pipelines.mjs and test/differential/pairs.mjs have Dawn judge the output.
#include <nlohmann/json.hpp>

#include "unit/pipeline_fixture.h"

namespace tincture {
namespace {

TEST_F(Pipelines, DescribeTheStagesInEitherOrder) {
  CompilePlainPair();
  const nlohmann::json expected = R"({
    "bindGroupLayouts": [], "immediateSize": 0,
    "vertex": {"entryPoint": "main", "attributes": [{"shaderLocation": 2, "format": "sint32x3"}]},
    "fragment": {"entryPoint": "main_1", "targets": [{"format": "r16float"}, null, {"format": "rg32uint"}]},
    "depthStencil": {"format": "depth32float"}, "requiredFeatures": [], "requiredLimits": {}})"_json;
  EXPECT_EQ(PipelineOf("a.vert.spv a.frag.spv"), expected);
  EXPECT_EQ(PipelineOf("a.frag.spv a.vert.spv"), expected);
  EXPECT_FALSE(PipelineOf("a.vert.spv").contains("fragment"));

  const nlohmann::json fitted =
      PipelineOf("a.vert.spv a.frag.spv --color-targets rgba16unorm,r8unorm --depth-format none");
  EXPECT_EQ(fitted["fragment"]["targets"],
            R"([{"format": "rgba16unorm"}, {"format": "r8unorm", "writeMask": 0}])"_json);
  EXPECT_EQ(fitted["requiredFeatures"], R"(["texture-formats-tier1"])"_json);
  EXPECT_FALSE(fitted.contains("depthStencil"));
}

TEST_F(Pipelines, AreDumpedAsOneModule) {
  CompilePlainPair();
  const std::string link = "tint --link a.frag.spv a.vert.spv -f none --color-targets rgba8unorm ";
  Succeeds(link + "--dump-ir");
  EXPECT_LT(out.find("entry vertex"), out.find("entry fragment"));
  EXPECT_TRUE(Has(out, "entry fragment") && Has(out, "%id: ptr<output"));
  Succeeds(link + "--dump-ir-after fit-outputs");
  EXPECT_TRUE(Has(out, "// --- after fit-outputs\n") && Has(out, "entry vertex") && Has(out, "%id: ptr<private"));
}

TEST_F(Pipelines, ChooseAmongTheEntryPointsOfOneModule) {
  CompilePlainPair();
  Compile("b.frag", "layout(location = 0) out vec4 color; void main() { color = vec4(1); }", "-e other --sep main");
  Succeeds("spirv-link a.vert.spv a.frag.spv -o both.spv && spirv-link both.spv b.frag.spv -o all.spv");
  EXPECT_EQ(PipelineOf("both.spv"), PipelineOf("a.vert.spv a.frag.spv"));
  EXPECT_EQ(PipelineOf("both.spv b.frag.spv")["fragment"]["entryPoint"], "other");
  EXPECT_EQ(PipelineOf("all.spv --fragment-entry-point other")["fragment"]["entryPoint"], "other");
  Refuses("--link all.spv", "choose with --fragment-entry-point");
  Refuses("--link all.spv --fragment-entry-point none", "there is no fragment entry point 'none'");
}

TEST_F(Pipelines, RefuseStagesAndOptionsThatMakeNoPipeline) {
  CompilePlainPair();
  Compile("a.comp", "void main() {}");
  Refuses("--link a.vert.spv a.vert.spv",
          "the vertex shader 'main' of the first input and the vertex shader 'main' of the second");
  Refuses("--link a.frag.spv", "has no vertex shader to go with it");
  Refuses("--link a.comp.spv a.frag.spv", "no pipeline has both the fragment shader");
  Refuses("--link a.comp.spv --color-targets r8unorm", "--color-targets needs a fragment shader");
  Refuses("--link a.vert.spv a.frag.spv --color-targets rgba8unrom", "did you mean 'rgba8unorm'?");
  Refuses("--link a.vert.spv a.frag.spv --depth-format rgba8unorm", "is no format for a depth attachment");
  Refuses("a.frag.spv --sample-count 4", "--sample-count is for linking");
  Refuses("--link a.vert.spv a.frag.spv --color-targets ,,rg16float",
          "'id' at location 2 is vec2<u32>, and its colour target rg16float");
  Refuses("--link a.vert.spv a.frag.spv -f spirv", "linking writes WGSL");
  Refuses("a.frag.spv --color-targets r8unorm", "--color-targets is for linking");
  Refuses("--link a.vert.spv a.frag.spv --target core --color-targets r8snorm",
          "needs the feature texture-formats-tier1");
  Refuses("--link a.vert.spv a.frag.spv --target core --color-targets rgba32float,rgba32float,r32uint",
          "needs a maxColorAttachmentBytesPerSample of 36");
}

TEST_F(Pipelines, SayWhichInputAMismatchIsIn) {
  Compile("a.vert",
          "layout(location = 0) out int count; layout(binding = 1) uniform Scene { vec4 place; };\n"
          "void main() { gl_Position = place; count = 1; }");
  Compile("a.frag",
          "layout(location = 0) in float weight; layout(binding = 1) uniform sampler2D picture;\n"
          "layout(location = 0) out vec4 color; void main() { color = texture(picture, vec2(weight)); }");
  for (const std::string inputs : {"a.vert.spv a.frag.spv", "a.frag.spv a.vert.spv"}) {
    Refuses("--link " + inputs,
            "a.frag.spv: error: at location 0 the vertex shader writes 'count' of type i32, and the fragment shader "
            "reads 'weight'");
    EXPECT_TRUE(Has(err, "a uniform buffer, and the fragment shader has 'picture', a texture_2d<f32>"));
  }
}

TEST_F(Pipelines, NameAResourceInAMismatchAsTheInputHasIt) {
  const std::string buffer = "layout(binding = 0) readonly buffer Places { vec4 place; };";
  CompilePair(buffer, "place", "layout(binding = 0) uniform samplerBuffer table;", "texelFetch(table, 0)");
  Refuses("--link a.vert.spv a.frag.spv", "a storage buffer, and the fragment shader has 'table', a texel buffer");
  CompilePair(buffer, "place", "layout(binding = 0, rg16f) readonly uniform image2D map;", "imageLoad(map, ivec2(0))");
  Refuses("--link a.vert.spv a.frag.spv --target core", "the fragment shader has 'map', a storage image");
}

TEST_F(Pipelines, CallANamelessResourceByItsIdInTheInput) {
  CompilePair("", "vec4(1)", "layout(binding = 0) uniform usampler2D table;", "vec4(texture(table, vec2(0)))");
  Succeeds("spirv-opt --strip-debug a.frag.spv -o a.frag.spv");
  Fails("tint a.frag.spv", "the integer texture %");
  const std::string alone = err.substr(0, err.find('\n'));
  Refuses("--link a.vert.spv a.frag.spv", alone);
}

TEST_F(Pipelines, WarnOfFormatsThatHaveOneSample) {
  CompilePlainPair();
  const std::string link = "tint --link a.vert.spv a.frag.spv ";
  Succeeds(link + "--target core --sample-count 4");
  EXPECT_TRUE(Has(err, "no such attachment of rg32uint\n"));
  Succeeds(link + "--target core --sample-count 1");
  EXPECT_EQ(err, "");
  const std::string formats = " --sample-count 4 --color-targets r32float,rgba16float,rg8uint,rgb10a2unorm";
  Succeeds(link + "--target core" + formats);
  EXPECT_EQ(err, "");
  Succeeds(link + "--target compat" + formats);
  EXPECT_TRUE(Has(err, "no such attachment of r32float, rgba16float, rg8uint\n"));
}

TEST_F(Pipelines, GiveEachStageTheDimensionThatItSamples) {
  CompilePair("layout(binding = 0) uniform sampler2DArray faces;", "textureLod(faces, vec3(0), 0)",
              "layout(binding = 0) uniform samplerCube sky;", "texture(sky, vec3(1))");
  const nlohmann::json entries = EntriesOf("");
  ASSERT_EQ(entries.size(), 3U);
  EXPECT_EQ(entries[0]["texture"]["viewDimension"], "cube");
  EXPECT_EQ(entries[0]["visibility"], 2);
  EXPECT_EQ(entries[1]["texture"]["viewDimension"], "2d-array");
  EXPECT_EQ(entries[1]["visibility"], 1);
  EXPECT_EQ(entries[2]["visibility"], 3);
}

TEST_F(Pipelines, ShareATextureThatOneStageComparesWith) {
  CompilePair("layout(binding = 0) uniform sampler2D map;", "textureLod(map, vec2(0), 0)",
              "layout(binding = 0) uniform sampler2DShadow map;", "vec4(texture(map, vec3(0)))");
  const nlohmann::json entries = EntriesOf("");
  ASSERT_EQ(entries.size(), 3U);  // With two samplers.
  EXPECT_EQ(entries[0]["texture"]["sampleType"], "depth");
  EXPECT_EQ(entries[0]["visibility"], 3);
}

TEST_F(Pipelines, KeepAStorageImageReadOnlyInTheVertexStage) {
  CompilePair("layout(binding = 0, r32f) readonly uniform image2D map;", "imageLoad(map, ivec2(0))",
              "layout(binding = 0, r32f) writeonly uniform image2D map;"
              "vec4 mark() { imageStore(map, ivec2(1), vec4(1)); return vec4(1); }",
              "mark()");
  const nlohmann::json entries = EntriesOf("");
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0]["storageTexture"]["access"], "write-only");
  EXPECT_EQ(entries[0]["visibility"], 2);
  EXPECT_EQ(entries[1]["storageTexture"]["access"], "read-only");
  EXPECT_EQ(entries[1]["visibility"], 1);
}

TEST_F(Pipelines, KeepFilteringWithASamplerOfTablesOfTwoLengths) {
  CompilePair("layout(binding = 0) uniform sampler ways[2]; layout(binding = 1) uniform utexture2D ids;",
              "vec4(textureGather(usampler2D(ids, ways[0]), vec2(0)))",
              "layout(binding = 0) uniform sampler ways[3]; layout(binding = 2) uniform texture2D picture;",
              "texture(sampler2D(picture, ways[0]), vec2(0))");
  const nlohmann::json entries = EntriesOf("");
  ASSERT_EQ(entries.size(), 4U);
  EXPECT_EQ(entries[0]["sampler"]["type"], "filtering");
  EXPECT_EQ(entries[3]["sampler"]["type"], "non-filtering");
}

TEST_F(Pipelines, NumberEachStageAsTintDoes) {
  const std::string shared =
      "layout(binding = 0) uniform Scene { vec2 at; }; layout(binding = 1) uniform sampler2D map;";
  CompilePair(shared, "textureLod(map, at, 0)", shared + "layout(binding = 2) uniform Material { vec4 tint; };",
              "texture(map, at) * tint");
  const nlohmann::json entries = EntriesOf("--compat tint");
  ASSERT_EQ(entries.size(), 4U);
  for (size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(entries[i]["binding"], i);
    EXPECT_EQ(entries[i]["visibility"], i < 3 ? 3 : 2);
  }
}

TEST_F(Pipelines, GiveAColourOfThreeLanesAnAlphaOfOne) {
  CompilePlainPair();
  Compile("a.frag", "layout(location = 0) out vec3 color; void main() { color = gl_FragCoord.xyz; }");
  Succeeds("tint --link a.vert.spv a.frag.spv");
  EXPECT_TRUE(Has(out.substr(out.rfind("@fragment")), ", 1.0);"));
}

TEST_F(Pipelines, FitTheSourcesOfABlend) {
  CompilePlainPair();
  Compile("a.frag",
          "layout(location = 0, index = 0) out vec4 color; layout(location = 0, index = 1) out float factor;\n"
          "layout(location = 1) out vec4 glow; void main() { color = glow = vec4(1); factor = 0.5; }");
  const std::string pair = "--link a.vert.spv a.frag.spv --target-features dual-source-blending";
  Succeeds("tint " + pair + " --color-targets r8unorm");
  EXPECT_TRUE(Has(out, "@blend_src(1) factor: vec4f"));
  Refuses(pair, "needs just two colour outputs");
  // There the third attachment would need an output.
  Refuses("--target compat " + pair + " --color-targets r8unorm,,r8unorm", "needs just two colour outputs");
  Refuses("--link a.vert.spv a.frag.spv --target core --color-targets r8unorm",
          "a.frag.spv: error: the shader needs the feature dual-source-blending");
}

TEST_F(Pipelines, ClipWithoutAFragmentShader) {
  Compile("a.vert", "void main() { gl_Position = vec4(1); gl_ClipDistance[0] = gl_VertexIndex - 1; }");
  const std::string depth_pass = "a.vert.spv --target core --depth-format depth16unorm";
  EXPECT_EQ(PipelineOf(depth_pass)["fragment"], R"({"entryPoint": "tint_clip", "targets": []})"_json);
  EXPECT_EQ(err, "");
  EXPECT_FALSE(PipelineOf(depth_pass + " --target-features clip-distances").contains("fragment"));
  PipelineOf("a.vert.spv --target core");
  EXPECT_TRUE(Has(err, "warning: the pipeline has no attachment"));
}

TEST_F(Pipelines, ClipAheadOfEarlyTests) {
  Compile("a.vert", "void main() { gl_Position = vec4(1); gl_ClipDistance[0] = gl_VertexIndex - 1; }");
  const std::string early = "layout(early_fragment_tests) in; layout(location = 0) out float grey;";
  Compile("a.frag", early + "void main() { grey = 1; }");
  Succeeds("tint --link a.vert.spv a.frag.spv --target core");
  Compile("a.frag", early + "void main() { grey = 1; if (gl_FragCoord.x > 1) discard; }");
  Refuses("--link a.vert.spv a.frag.spv --target core", "cannot force early fragment tests");
}

TEST_F(Pipelines, CountIndicesAsAttributesInCompatibilityMode) {
  Compile("a.vert",
          "layout(location = 0) in vec4 parts[15]; void main() { gl_Position = parts[gl_VertexIndex] * "
          "gl_InstanceIndex; }");
  Succeeds("tint a.vert.spv --target core");
  Refuses("a.vert.spv --target compat", "needs a maxVertexAttributes of 17 for vertex_index, instance_index");
}

TEST_F(Pipelines, SayWhenWorkgroupMemoryFollowsAConstant) {
  Compile("a.comp",
          "layout(constant_id = 0) const int kSize = 2000; shared vec4 tile[kSize];\n"
          "layout(binding = 0) buffer B { uint i; }; void main() { tile[i].x = 1; i = uint(tile[1].x); }");
  Refuses("a.comp.spv --target core", "the length of 'tile' follows a specialization constant");
  Succeeds("tint a.comp.spv --target core --overrides kSize=1024");
}

TEST_F(Pipelines, AskForTheLongerOfTwoViewsOfABufferOfWords) {
  const std::string buffer =
      "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
      "layout(binding = 0) readonly buffer Data ";
  CompilePair(buffer + "{ float16_t head[2], rest[]; };", "vec4(rest[0])", buffer + "{ float16_t head[200], rest[]; };",
              "vec4(rest[0])");
  EXPECT_EQ(EntriesOf("")[0]["buffer"]["minBindingSize"], 404);
}

TEST_F(Pipelines, AskForTheStateOfADrawUnderATarget) {
  Compile("a.vert",
          "#extension GL_ARB_shader_draw_parameters : require\nvoid main() { gl_Position = vec4(gl_BaseVertexARB); }");
  Succeeds("tint --link a.vert.spv");
  EXPECT_TRUE(Has(out, "override base_vertex: i32;"));
  Refuses("--link a.vert.spv --target core", "--overrides base_vertex=N; --allow=draw-state");
  Succeeds("tint --link a.vert.spv --target core --allow=draw-state");
  EXPECT_TRUE(Has(out, "override base_vertex: i32 = 0;"));
}

TEST_F(Pipelines, NameTheLimitTheAmountAndTheResources) {
  Compile("a.comp",
          "layout(set = 5, binding = 0) buffer Cells { uint value; } cells[9]; shared vec4 tile[1025];\n"
          "void main() { tile[cells[0].value].x = 1; cells[uint(tile[1].x)].value = 1; }");
  Refuses("a.comp.spv --target core",
          "needs a maxStorageBuffersPerShaderStage of 9 for 'cells' (9 times), and the target's is 8");
  EXPECT_TRUE(Has(err, "needs a maxComputeWorkgroupStorageSize of 16400 for 'tile' (16400 bytes), and the"));
  EXPECT_TRUE(Has(err, "needs a maxBindGroups of 6"));

  const std::string roomy =
      "a.comp.spv --target-limits maxStorageBuffersPerShaderStage=10,maxComputeWorkgroupStorageSize=32768,maxFuture=1";
  const nlohmann::json pipeline = PipelineOf(roomy);
  EXPECT_EQ(pipeline["bindGroupLayouts"].size(), 1U);
  EXPECT_EQ(pipeline["requiredLimits"],
            R"({"maxStorageBuffersPerShaderStage": 9, "maxComputeWorkgroupStorageSize": 16400})"_json);
  EXPECT_EQ(PipelineOf("a.comp.spv")["requiredLimits"]["maxBindGroups"], 6);
}

TEST_F(Pipelines, NameTheFeature) {
  Compile("a.frag",
          "layout(location = 0, index = 0) out vec4 color; layout(location = 0, index = 1) out vec4 factor;\n"
          "layout(push_constant) uniform Push { float gain; }; void main() { color = vec4(gain); factor = color; }");
  Refuses("a.frag.spv --target core", "needs the feature dual-source-blending for 'factor'");
  Succeeds("tint a.frag.spv --target-features dual-source-blending,from-the-future");
  Refuses("a.frag.spv --target-features dual-source-blending --push-constants immediate",
          "language feature immediate_address_space");
}

TEST_F(Pipelines, CountPairsOfTexturesAndSamplersInCompatibilityMode) {
  Compile("a.frag",
          "layout(binding = 0) uniform texture2D maps[6]; layout(binding = 1) uniform sampler ways[3];\n"
          "layout(binding = 2) uniform U { int i, j; }; layout(location = 0) out vec4 color;\n"
          "void main() { color = texture(sampler2D(maps[i], ways[j]), vec2(0)); }");
  Succeeds("tint a.frag.spv --target core");
  Refuses("a.frag.spv --target compat", "needs a maxSampledTexturesPerShaderStage of 18");
  Succeeds("tint a.frag.spv --target compat --target-features core-features-and-limits");
}

TEST_F(Pipelines, ReportLargeVariables) {
  const auto compile = [&](const std::string& length) {
    Compile("a.comp", "layout(binding = 0) buffer B { uint i; }; uint kept[" + length +
                          "];\n"
                          "uint f() { uint scratch[" +
                          length +
                          "]; scratch[i] = 1; return scratch[i / 2] + kept[i]; }\n"
                          "void main() { kept[i / 3] = 2; i = f(); }");
  };
  compile("2048");
  Succeeds("tint a.comp.spv --target core");
  EXPECT_EQ(err, "");
  compile("2049");
  Succeeds("tint a.comp.spv");
  EXPECT_TRUE(Has(
      err, "warning: the private variables of entry point 'main' take 8196 bytes, and WGSL's limit is 8192 ('kept')"));
  EXPECT_TRUE(Has(err, "take 8196 bytes, and WGSL's limit is 8192 ('scratch')"));
  Refuses("a.comp.spv --target core", "error: the private variables");
}

}  // namespace
}  // namespace tincture
