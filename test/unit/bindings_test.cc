// Tests the rules of docs/bindings.md through the public interface.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "base/text.h"
#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"

namespace tincture {
namespace {

// kTypes has a pointer type `%to_<type>` for each `type`.
struct Variable {
  std::string name;
  std::string type;
  uint32_t binding = 0;
  uint32_t group = 0;
};

constexpr const char* kTypes = R"(
  %void = OpTypeVoid
  %fn = OpTypeFunction %void
  %float = OpTypeFloat 32
  %vec2 = OpTypeVector %float 2
  %vec4 = OpTypeVector %float 4
  %uint = OpTypeInt 32 0
  %0u = OpConstant %uint 0
  %1u = OpConstant %uint 1
  %17u = OpConstant %uint 17
  %20u = OpConstant %uint 20
  %half = OpConstant %float 0.5
  %uv = OpConstantComposite %vec2 %half %half
  %texture = OpTypeImage %float 2D 0 0 0 1 Unknown
  %sampler = OpTypeSampler
  %combined = OpTypeSampledImage %texture
  %array = OpTypeArray %combined %20u
  %unsized = OpTypeRuntimeArray %combined
  %block = OpTypeStruct %float
  %to_texture = OpTypePointer UniformConstant %texture
  %to_sampler = OpTypePointer UniformConstant %sampler
  %to_combined = OpTypePointer UniformConstant %combined
  %to_array = OpTypePointer UniformConstant %array
  %to_unsized = OpTypePointer UniformConstant %unsized
  %to_block = OpTypePointer Uniform %block
  %to_push = OpTypePointer PushConstant %block
  %to_float = OpTypePointer Output %float
  %out = OpVariable %to_float Output
)";

// Assembles fragment shaders that add up what they read.
class Shader {
 public:
  explicit Shader(const std::vector<Variable>& variables) {
    for (const Variable& variable : variables) {
      const std::string id = "%" + variable.name;
      names_ += StrCat({"OpName ", id, " \"", variable.name, "\"\n"});
      const char* storage = variable.type == "block" ? "Uniform" : "UniformConstant";
      if (variable.type == "push") {
        storage = "PushConstant";
      } else {
        decorations_ += StrCat({"OpDecorate ", id, " DescriptorSet ", variable.group, "\nOpDecorate ", id, " Binding ",
                                variable.binding, "\n"});
      }
      variables_ += StrCat({id, " = OpVariable %to_", variable.type, " ", storage, "\n"});
    }
    EntryPoint("main");
  }

  Shader& EntryPoint(const std::string& name) {
    if (!code_.empty()) code_ += End();
    entry_points_ += StrCat({"OpEntryPoint Fragment %", name, " \"", name, "\" %out\n"});
    modes_ += StrCat({"OpExecutionMode %", name, " OriginUpperLeft\n"});
    code_ += StrCat({"%", name, " = OpFunction %void None %fn\n"});
    Emit({"OpLabel"});
    sum_ = "%half";
    return *this;
  }
  Shader& Read(const std::string& block) {
    return Add(Emit({"OpCompositeExtract %float ", Emit({"OpLoad %block %", block}), " 0"}));
  }
  // `sampler` is empty for a combined image sampler.
  Shader& Sample(const std::string& texture, const std::string& sampler = "") {
    return AddSample(Pair(texture, sampler));
  }
  Shader& Compare(const std::string& texture, const std::string& sampler = "") {
    return Add(Emit({"OpImageSampleDrefImplicitLod %float ", Pair(texture, sampler), " %uv %half"}));
  }
  Shader& LoadOnly(const std::string& combined) {
    Emit({"OpLoad %combined %", combined});
    return *this;
  }
  Shader& SampleElement(const std::string& array, uint32_t index) {
    return AddSample(Emit({"OpLoad %combined ", Emit({"OpAccessChain %to_combined %", array, " %", index, "u"})}));
  }

  Result Translate(Options options) const {
    const std::string text =
        StrCat({"; Version: 1.3\nOpCapability Shader\nOpMemoryModel Logical GLSL450\n", entry_points_, modes_,
                "OpName %block \"Block\"\n", names_,
                "OpDecorate %out Location 0\nOpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0\n",
                decorations_, kTypes, variables_, code_, End()});
    Diagnostic error;
    const auto words = spirv_tools::Assemble(text, error);
    EXPECT_TRUE(words.has_value()) << error.message;
    options.reflect = true;
    return tincture::Translate(words.value_or(std::vector<uint32_t>()), options);
  }

  // "name group:binding" for each resource, with " | " between entry points; or the error and its help.
  std::string Bindings(const Options& options = {}) const {
    const Result result = Translate(options);
    for (const Diagnostic& diagnostic : result.diagnostics) {
      if (diagnostic.severity == Severity::kError) return diagnostic.message + ": " + diagnostic.help;
    }
    std::string text;
    for (const Reflection::EntryPoint& entry_point : result.reflection.entry_points) {
      const char* separator = text.empty() ? "" : " | ";
      for (const Reflection::Resource& resource : entry_point.resources) {
        text += StrCat({separator, resource.name, " ", resource.slot.group, ":", resource.slot.binding});
        separator = ", ";
      }
    }
    return text;
  }

 private:
  std::string End() const { return "OpStore %out " + sum_ + "\nOpReturn\nOpFunctionEnd\n"; }
  std::string Emit(Pieces instruction) {
    std::string id = StrCat({"%v", ++ids_});
    code_ += StrCat({id, " = ", StrCat(instruction), "\n"});
    return id;
  }
  Shader& Add(const std::string& value) {
    sum_ = Emit({"OpFAdd %float ", sum_, " ", value});
    return *this;
  }
  Shader& AddSample(const std::string& pair) {
    return Add(Emit({"OpCompositeExtract %float ", Emit({"OpImageSampleImplicitLod %vec4 ", pair, " %uv"}), " 0"}));
  }
  std::string Pair(const std::string& texture, const std::string& sampler) {
    if (sampler.empty()) return Emit({"OpLoad %combined %", texture});
    return Emit(
        {"OpSampledImage %combined ", Emit({"OpLoad %texture %", texture}), " ", Emit({"OpLoad %sampler %", sampler})});
  }

  std::string entry_points_;
  std::string modes_;
  std::string names_;
  std::string decorations_;
  std::string variables_;
  std::string code_;
  std::string sum_;
  int ids_ = 0;
};

ResourceOptions& Named(Options& options, const std::string& name) {
  options.resources.emplace_back().name = name;
  return options.resources.back();
}

ResourceOptions& At(Options& options, Slot slot) {
  options.resources.emplace_back().slot = slot;
  return options.resources.back();
}

// A combined image sampler, a buffer, a separate texture and sampler, and push constants.
Shader Mixed() {
  Shader shader({{"c", "combined", 1}, {"b", "block", 2}, {"t", "texture", 3}, {"s", "sampler", 4}, {"p", "push"}});
  return shader.Sample("c").Read("b").Sample("t", "s").Read("p");
}

TEST(Bindings, OnlyAdditionsGetNewSlots) {
  EXPECT_EQ(Mixed().Bindings(), "c 0:1, b 0:2, t 0:3, s 0:4, c_sampler 0:501, p 0:999");
}

TEST(Bindings, FollowTheOffsetAndThePushConstantSlot) {
  Options options;
  options.sampler_offset = 16;
  options.push_constant_slot = {3, 0};
  EXPECT_EQ(Mixed().Bindings(options), "c 0:1, b 0:2, t 0:3, s 0:4, c_sampler 0:17, p 3:0");
}

TEST(Bindings, DoublingSchemesMoveEveryResource) {
  Options options;
  options.sampler_scheme = SamplerScheme::kTextureFirst;
  EXPECT_EQ(Mixed().Bindings(options), "c 0:2, c_sampler 0:3, b 0:4, t 0:6, s 0:8, p 0:999");
  options.sampler_scheme = SamplerScheme::kSamplerFirst;
  EXPECT_EQ(Mixed().Bindings(options), "c_sampler 0:2, c 0:3, b 0:4, t 0:6, s 0:8, p 0:999");
}

TEST(Bindings, RemapBySlotVariableOrBlockAndTheLastEntryWins) {
  Options options;
  At(options, {0, 1}).move_to = Slot{1, 7};
  Named(options, "s").move_to = Slot{2, 0};
  Named(options, "Block").move_to = Slot{2, 1};
  Named(options, "p").move_to = Slot{2, 2};
  EXPECT_EQ(Mixed().Bindings(options), "t 0:3, c 1:7, c_sampler 1:507, s 2:0, b 2:1, p 2:2");
}

TEST(Bindings, SamplersMoveAlone) {
  Options options;
  Named(options, "c").sampler_to = Slot{1, 1};
  At(options, {0, 4}).sampler_to = Slot{1, 4};
  EXPECT_EQ(Mixed().Bindings(options), "c 0:1, b 0:2, t 0:3, p 0:999, c_sampler 1:1, s 1:4");
}

TEST(Bindings, ATextureAndASamplerOnOneBindingAreSplit) {
  Shader shader({{"t", "texture", 1}, {"s", "sampler", 1}});
  EXPECT_EQ(shader.Sample("t", "s").Bindings(), "t 0:1, s 0:501");
  Options options;
  Named(options, "s").move_to = Slot{0, 2};
  EXPECT_EQ(shader.Bindings(options), "t 0:1, s 0:2");
}

TEST(Bindings, EntryPointsMayUseOneBindingForDifferentThings) {
  Shader shader({{"t", "texture", 0}, {"s", "sampler", 1}, {"u", "texture", 1}, {"v", "sampler", 0}});
  shader.Sample("t", "s").EntryPoint("other").Compare("u", "v");
  EXPECT_EQ(shader.Bindings(), "t 0:0, s 0:1 | v 0:0, u 0:1");
}

TEST(Bindings, BuffersOnOneBindingMergeOnlyIfOneEntryPointUsesBoth) {
  Shader shader({{"a", "block", 1}, {"b", "block", 1}});
  EXPECT_EQ(shader.Read("a").EntryPoint("second").Read("b").Bindings(), "a 0:1 | b 0:1");
  EXPECT_EQ(shader.EntryPoint("third").Read("a").Read("b").Bindings(), "a 0:1 | a 0:1 | a 0:1");
}

TEST(Bindings, AliasesShareOneGlobal) {
  Shader shader({{"c", "combined", 1}, {"d", "combined", 1}});
  EXPECT_EQ(shader.Sample("c").Sample("d").Bindings(), "c 0:1, c_sampler 0:501");
  EXPECT_TRUE(shader.Translate({}).reflection.unused_resources.empty());
}

TEST(Bindings, ASamplerUsedBothWaysHasATwin) {
  Shader shader({{"t", "texture", 0}, {"s", "sampler", 1}, {"c", "combined", 2}});
  shader.Compare("t", "s").Sample("t", "s").Compare("c").Sample("c");
  EXPECT_EQ(shader.Bindings(), "t 0:0, s 0:1, c 0:2, c_comparison_sampler 0:482, s_comparison 0:501, c_sampler 0:502");
}

TEST(Bindings, ElementsAreAStrideApartAndUnusedOnesTakeNoSlot) {
  Shader shader({{"a", "array", 2}});
  shader.SampleElement("a", 1).SampleElement("a", 17);
  EXPECT_EQ(shader.Bindings(), "a_1 0:32, a_17 0:77, a_1_sampler 0:532, a_17_sampler 0:577");
  Options options;
  options.array_binding_stride = 1;
  EXPECT_EQ(shader.Bindings(options), "a_1 0:3, a_17 0:19, a_1_sampler 0:503, a_17_sampler 0:519");
}

TEST(Bindings, AnUnsizedArrayTakesItsLengthFromTheCaller) {
  Shader shader({{"a", "unsized", 0}});
  Options options;
  Named(options, "a").array_length = 3;
  const Result result = shader.SampleElement("a", 1).Translate(options);
  ASSERT_TRUE(result.ok);
  EXPECT_EQ(result.reflection.entry_points.at(0).resources.at(0).origin.array_length, 3U);
  EXPECT_TRUE(result.diagnostics.empty());
}

TEST(Bindings, OptionsTakeTheNamesThatTheOutputShows) {
  Shader shader({{"target", "combined", 1}, {"_", "combined", 2}, {"a", "array", 3}});
  shader.Sample("target").Sample("_").SampleElement("a", 1);
  ASSERT_EQ(shader.Bindings(),
            "target_ 0:1, tex 0:2, a_1 0:33, target_sampler 0:501, sampler_ 0:502, a_1_sampler 0:533");
  Options options;
  for (const char* name : {"target_", "target_sampler", "tex", "a_1", "a_1_sampler"}) {
    ResourceOptions& entry = options.resources.emplace_back();
    entry.name = name;
    entry.move_to = Slot{1, static_cast<uint32_t>(options.resources.size())};
  }
  EXPECT_EQ(shader.Bindings(options),
            "target_ 1:1, target_sampler 1:2, tex 1:3, a_1 1:4, a_1_sampler 1:5, sampler_ 1:503");
  EXPECT_TRUE(shader.Translate(options).diagnostics.empty());
}

TEST(Bindings, TintCountsAResourceThatIsOnlyLoaded) {
  Options options;
  options.compat_tint = true;
  EXPECT_EQ(Shader({{"c", "combined", 1}, {"b", "block", 2}}).LoadOnly("c").Read("b").Bindings(options), "b 0:3");
  EXPECT_EQ(Shader({{"c", "combined", 1}, {"b", "block", 2}}).Read("b").Bindings(options), "b 0:2");
}

TEST(Bindings, ACollisionNamesTheOptionThatResolvesIt) {
  EXPECT_EQ(Shader({{"c", "combined", 1}, {"b", "block", 501}}).Sample("c").Read("b").Bindings(),
            "the sampler of 'c' and 'b' both need group 0, binding 501: "
            "move one with --remap b=GROUP:BINDING, or choose another --sampler-offset");
  EXPECT_EQ(Shader({{"a", "array", 0}, {"b", "block", 30}}).SampleElement("a", 1).Read("b").Bindings(),
            "element 1 of 'a' and 'b' both need group 0, binding 30: "
            "move one with --remap b=GROUP:BINDING, or choose another --array-binding-stride");
  EXPECT_EQ(Shader({{"b", "block", 999}, {"p", "push"}}).Read("b").Read("p").Bindings(),
            "'b' and 'p' both need group 0, binding 999: "
            "move the push constants with --push-constant-slot GROUP:BINDING");
}

TEST(Bindings, AnAdditionMayNotLandOnAnotherEntryPointsResource) {
  Shader shader({{"c", "combined", 1}, {"b", "block", 501}});
  EXPECT_FALSE(shader.Sample("c").EntryPoint("other").Read("b").Translate({}).ok);
}

TEST(Bindings, DoNotWrapAround) {
  EXPECT_FALSE(Shader({{"c", "combined", UINT32_MAX - 10}}).Sample("c").Translate({}).ok);
  Options options;
  options.sampler_scheme = SamplerScheme::kSamplerFirst;
  Named(options, "c").move_to = Slot{0, 0};
  EXPECT_FALSE(Mixed().Translate(options).ok);
}

TEST(Bindings, AnEntryThatMatchesNothingIsAWarningAndABadFormatAnError) {
  Options options;
  Named(options, "missing").format = "rgba8unorm";
  const Result result = Mixed().Translate(options);
  EXPECT_TRUE(result.ok);
  ASSERT_EQ(result.diagnostics.size(), 1U);
  EXPECT_NE(result.diagnostics[0].message.find("'missing'"), std::string::npos);
  options.resources[0].format = "rgb8";
  EXPECT_FALSE(Mixed().Translate(options).ok);
}

TEST(Bindings, UnusedResourcesAreListed) {
  Shader shader({{"c", "combined", 1}, {"b", "block", 2}, {"s", "sampler", 3}, {"a", "unsized", 4}});
  std::string unused;
  for (const Reflection::Origin& origin : shader.Sample("c").Translate({}).reflection.unused_resources) {
    unused += StrCat({origin.name, " ", origin.role, " ", origin.slot.binding, "; "});
  }
  EXPECT_EQ(unused, "b buffer 2; s sampler 3; a combined-texture 4; ");
}

TEST(Bindings, TintPushesLaterResourcesAlong) {
  Options options;
  options.compat_tint = true;
  Shader shader({{"c", "combined", 1},
                 {"unused", "block", 2},
                 {"d", "combined", 3},
                 {"b", "block", 4},
                 {"far", "block", 9},
                 {"other", "block", 1, 1}});
  shader.Read("other").Read("far").Read("b").Sample("d").Sample("c");
  EXPECT_EQ(shader.Bindings(options), "c 0:1, c_sampler 0:2, d 0:3, d_sampler 0:4, b 0:5, far 0:9, other 1:1");
}

TEST(Bindings, TintPushesThroughEveryEntryPoint) {
  Options options;
  options.compat_tint = true;
  Shader shader({{"c", "combined", 0}, {"a", "block", 1}, {"b", "block", 2}, {"x", "block", 1}});
  shader.Sample("c").Read("a").EntryPoint("second").Read("a").Read("b").EntryPoint("third").Read("x");
  EXPECT_EQ(shader.Bindings(options), "c 0:0, c_sampler 0:1, a 0:2 | a 0:2, b 0:3 | x 0:1");
}

TEST(Bindings, ASamplerMappingStopsTintsRenumbering) {
  Options options;
  options.compat_tint = true;
  At(options, {0, 1}).sampler_to = Slot{0, 8};
  EXPECT_EQ(Mixed().Bindings(options), "c 0:1, b 0:2, t 0:3, s 0:4, c_sampler 0:8");
}

}  // namespace
}  // namespace tincture
