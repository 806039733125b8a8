// The reflection and the warnings about limits, on IR built by hand. test/pipelines.mjs has Dawn judge the layouts.
#include "reflect/reflect.h"

#include <gtest/gtest.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "unit/ir_fixture.h"

namespace tincture::ir {
namespace {

using Json = nlohmann::json;

class Reflect : public testing::Test {
 protected:
  Reflect() { options.reflect = true; }

  Json Describe() {
    EXPECT_EQ(b.Verdict(), "ok");
    Diagnostics collected;
    OutputNames names;
    names.overrides.resize(module.overrides.size());
    for (uint32_t i = 1; i < module.overrides.size(); ++i) names.overrides[OverrideId{i}] = "o" + std::to_string(i);
    const Reflection reflection = reflect::Finish(reflect::Describe(module, options, collected), names);
    diagnostics = collected.Take();
    return Json::parse(ToJson(reflection));
  }

  Json FirstEntryPoint() { return Describe().at("entryPoints").at(0); }

  ValueId UsedBuffer(Slot slot) {
    const ValueId buffer = b.Variable(Space::kStorage, kU32);
    module.GlobalOf(buffer).slot = slot;
    b.Load(buffer);
    return buffer;
  }

  Module module;
  Shader b{module};
  Options options;
  std::vector<Diagnostic> diagnostics;
};

TEST_F(Reflect, AnEntryPointListsWhatItUsesInOrder) {
  UsedBuffer({1, 0});
  UsedBuffer({0, 7});
  b.Begin(Stage::kFragment);
  UsedBuffer({0, 1});
  module.GlobalOf(b.Variable(Space::kUniform, kU32)).origin.role = Role::kBuffer;
  const Json json = Describe();
  const Json& resources = json["entryPoints"][0]["resources"];
  ASSERT_EQ(resources.size(), 2U);
  EXPECT_EQ(resources[0]["layout"], Json::parse(R"({"binding": 7, "visibility": 4,
                                                    "buffer": {"type": "read-only-storage", "minBindingSize": 4}})"));
  EXPECT_EQ(resources[1]["group"], 1);
  EXPECT_EQ(json["entryPoints"][1]["resources"].size(), 1U);
  EXPECT_EQ(json["unusedResources"].size(), 1U);
}

TEST_F(Reflect, ASamplerFollowsItsOwnTextureThroughACall) {
  const TypeId texture_type = module.types.TextureOf({}, kF32);
  const FunctionId sample = b.Helper("sample", 0, [&] {
    return b.Emit(Op::TextureSampleLevel, kVec4F,
                  {b.Param(texture_type, "t"), b.Param(kPlainSampler, "s"), b.Zero(kVec2F), b.Zero(kF32)});
  });
  for (const TextureHint hint : {TextureHint::kInferred, TextureHint::kUnfilterable}) {
    const ValueId texture = b.Variable(Space::kHandle, texture_type);
    module.GlobalOf(texture).origin.hint = hint;
    b.Call(sample, {texture, b.Variable(Space::kHandle, kPlainSampler)});
  }
  const Json resources = FirstEntryPoint()["resources"];
  ASSERT_EQ(resources.size(), 4U);
  EXPECT_EQ(resources[0]["layout"]["texture"]["sampleType"], "float");
  EXPECT_EQ(resources[1]["layout"]["sampler"]["type"], "filtering");
  EXPECT_EQ(resources[2]["layout"]["texture"]["sampleType"], "unfilterable-float");
  EXPECT_EQ(resources[3]["layout"]["sampler"]["type"], "non-filtering");
}

TEST_F(Reflect, SizesFollowFromTheDefaultsOfOverrides) {
  b.End();
  const ValueId width = b.AddOverride(kU32, {}, b.U32(8));
  module.overrides[OverrideId{1}].spec_id = 5;
  const ValueId twice = b.AddOverride(kU32, {}, b.Emit(Op::Mul, {width, b.U32(2)}));
  b.Begin(Stage::kCompute);
  module.entry_points.back().workgroup_size = {width, twice, b.U32(1)};
  b.Load(b.Part(b.Variable(Space::kWorkgroup, module.types.OverrideArray(kVec3F, twice)), 0));
  const Json entry_point = Describe()["entryPoints"][1];
  EXPECT_EQ(entry_point["workgroupSize"], Json::parse("[8, 16, 1]"));
  EXPECT_EQ(entry_point["workgroupSizeKeys"], Json::parse(R"(["5", "o2", null])"));
  EXPECT_EQ(entry_point["overrides"][1]["derived"], true);
  EXPECT_EQ(entry_point["limits"]["maxComputeInvocationsPerWorkgroup"], 128);
  EXPECT_EQ(entry_point["limits"]["maxComputeWorkgroupStorageSize"], 256);
}

TEST_F(Reflect, AFeatureOfTheModuleIsInEveryEntryPoint) {
  b.Begin(Stage::kCompute);
  b.Some(kF16);
  EXPECT_EQ(FirstEntryPoint()["features"], Json::parse(R"(["shader-f16"])"));
}

TEST_F(Reflect, PassingADefaultLimitWarnsWithoutReflection) {
  options.reflect = false;
  for (uint32_t i = 0; i < 9; ++i) UsedBuffer({0, i});
  EXPECT_TRUE(Describe()["entryPoints"].empty());
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0].message,
            "entry point 'main' needs a maxStorageBuffersPerShaderStage of 9, and WebGPU's default is 8");
}

TEST_F(Reflect, ALimitCountsOneEntryPointAtATime) {
  for (uint32_t i = 0; i < 16; ++i) {
    if (i == 8) b.Begin(Stage::kCompute);
    UsedBuffer({3, 984 + i});
  }
  Describe();
  EXPECT_TRUE(diagnostics.empty());
}

TEST_F(Reflect, AReflectionThatOutgrowsItsModuleIsRefused) {
  options.limits.max_instructions = 1000;
  const FunctionId shared = b.Helper("shared", 0, [&] {
    for (uint32_t i = 0; i < 8; ++i) UsedBuffer({0, i});
    return ValueId{};
  });
  for (int i = 0; i < 100; ++i) {
    b.Begin(Stage::kCompute);
    module.entry_points.back().name = module.AddName("kernel" + std::to_string(i));
    b.Call(shared, {});
  }
  Describe();
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0].code, "limit");
}

Json FrozenAsJson(const std::string& name, double value) {
  Reflection reflection;
  reflection.frozen_constants.push_back({name, 0, value, false});
  return Json::parse(ToJson(reflection))["frozenConstants"][0];
}

TEST(ReflectionJson, NamesStayText) {
  const std::string plain = "\"}, \\ \n\x01\x7f \u00e9\u4e16\U0001F600";
  EXPECT_EQ(FrozenAsJson(plain, 0)["originalName"], plain);
  // A lone continuation, an overlong form, a surrogate, past the last code point, and cut short.
  for (const std::string bad : {"\x80", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe4\xb8"}) {
    std::string replaced = "a";
    for (size_t i = 0; i < bad.size(); ++i) replaced += "\ufffd";
    EXPECT_EQ(FrozenAsJson("a" + bad, 0)["originalName"], replaced);
  }
}

TEST(ReflectionJson, NumbersAreShortAndValid) {
  EXPECT_EQ(FrozenAsJson("", 4294967295.0)["value"], 4294967295U);
  EXPECT_EQ(FrozenAsJson("", 0.1F)["value"], 0.1);
  EXPECT_EQ(FrozenAsJson("", -1e30F)["value"], -1e30);
  EXPECT_TRUE(FrozenAsJson("", std::numeric_limits<double>::infinity())["value"].is_null());
  EXPECT_TRUE(FrozenAsJson("", std::numeric_limits<double>::quiet_NaN())["value"].is_null());
}

}  // namespace
}  // namespace tincture::ir
