// Options given as text.
#include "api/option_table.h"

#include <gtest/gtest.h>

#include "tincture/tincture.h"

namespace tincture {
namespace {

Options With(std::string_view name, std::string_view value) {
  Options options;
  EXPECT_EQ(SetOption(options, name, value), "");
  return options;
}

bool Rejects(std::string_view name, std::string_view value) {
  Options options;
  return !SetOption(options, name, value).empty();
}

TEST(OptionTable, SetsChoicesAndSwitches) {
  EXPECT_EQ(With("format", "spirv").format, Format::kSpirv);
  EXPECT_EQ(With("sampler-scheme", "sampler-first").sampler_scheme, SamplerScheme::kSamplerFirst);
  EXPECT_EQ(With("push-constants", "immediate").push_constants, PushConstants::kImmediate);
  EXPECT_EQ(With("spirv-version", "1.4").spirv_version, SpirvVersion::k1_4);
  EXPECT_EQ(With("push-constant-slot", "3:7").push_constant_slot, (Slot{3, 7}));
  EXPECT_EQ(With("limit", "max_id_bound=0x10,max_type_depth=3").limits.max_id_bound, 16U);
  EXPECT_TRUE(With("compat", "tint").compat_tint);
  EXPECT_TRUE(With("flip-y", "true").flip_y);
  EXPECT_FALSE(With("disable-robustness", "true").robustness);
  EXPECT_TRUE(With("disable-workgroup-init", "false").workgroup_init);
}

TEST(OptionTable, ReadsNumbersExactly) {
  const Options options = With("overrides", "a=0.1, 7=-1.25e+3,b=true,c=false,d=0xFFFFFFFF,e=.5,f=4.");
  std::vector<double> values;
  values.reserve(options.overrides.size());
  for (const OverrideValue& entry : options.overrides) values.push_back(entry.value);
  EXPECT_EQ(values, (std::vector<double>{0.1, -1250, 1, 0, 4294967295, 0.5, 4}));
  EXPECT_EQ(options.overrides[1].key, "7");
  for (const char* bad : {"a", "a=", "=1", "a=1x", "a=.", "a=1.2.3", "a=1e", "a=1e999", "a=nan", "a=--1"}) {
    EXPECT_TRUE(Rejects("overrides", bad)) << bad;
  }
}

TEST(OptionTable, NamesResourcesBySlotOrName) {
  const Options options = With("remap", "0:1=2:3,ubo=1:0");
  ASSERT_EQ(options.resources.size(), 2U);
  EXPECT_EQ(options.resources[0].slot, (Slot{0, 1}));
  EXPECT_EQ(options.resources[0].move_to, (Slot{2, 3}));
  EXPECT_FALSE(options.resources[1].slot);
  EXPECT_EQ(options.resources[1].name, "ubo");
  EXPECT_EQ(With("storage-format", "image=r32float").resources[0].format, "r32float");
  EXPECT_EQ(With("depth", "1:2").resources[0].texture, TextureHint::kDepth);
}

TEST(OptionTable, ReadsSamplerMappings) {
  const Options options = With("sampler-mapping", "2,0:2,1  0,4:1,5");
  ASSERT_EQ(options.resources.size(), 2U);
  EXPECT_EQ(options.resources[1].slot, (Slot{0, 4}));
  EXPECT_EQ(options.resources[1].sampler_to, (Slot{1, 5}));
}

TEST(OptionTable, ReadsVaryings) {
  const Varying varying = With("varying", "2=linear:centroid:3").varyings.at(0);
  EXPECT_EQ(varying.location, 2U);
  EXPECT_EQ(varying.interpolation, "linear");
  EXPECT_EQ(varying.sampling, "centroid");
  EXPECT_EQ(varying.components, 3U);
}

TEST(OptionTable, FailureChangesNothing) {
  Options options;
  EXPECT_EQ(SetOption(options, "remap", "a=0:1,b=2"), "option 'remap' takes RESOURCE=GROUP:BINDING, not 'b=2'");
  EXPECT_TRUE(options.resources.empty());
  EXPECT_EQ(SetOption(options, "speed", "1"), "there is no option 'speed'");
  EXPECT_TRUE(Rejects("sampler-offset", "4294967296"));
  EXPECT_TRUE(Rejects("sampler-offset", "-1"));
  EXPECT_TRUE(Rejects("sampler-offset", ""));
  EXPECT_TRUE(Rejects("minify", "yes"));
  EXPECT_TRUE(Rejects("limit", "max_fun=1"));
}

TEST(OptionTable, SuggestsTheNearestNameOrValue) {
  const auto suggestion = [](std::string_view name, std::string_view value) {
    Options options;
    const std::string message = SetOption(options, name, value);
    return message.substr(std::min(message.find("; "), message.size()));
  };
  EXPECT_EQ(suggestion("flip_y", "true"), "; did you mean 'flip-y'?");
  EXPECT_EQ(suggestion("push-constants", "imediate"), "; did you mean 'immediate'?");
  EXPECT_EQ(suggestion("minify", "ture"), "; did you mean 'true'?");
  EXPECT_EQ(suggestion("varying", "1=flat:centriod"), "; did you mean 'centroid'?");
  EXPECT_EQ(suggestion("limit", "max_instruction=5"), "; did you mean 'max_instructions'?");
  EXPECT_EQ(suggestion("overrides", "fog=True"), "; did you mean 'true'?");
  EXPECT_EQ(suggestion("limit", "max_instructions=many"), "");
  EXPECT_EQ(suggestion("sampler-offset", "n"), "");
}

TEST(OptionTable, TranslateSuggestsForFieldsSetInCpp) {
  Options options;
  options.allow = {"pointsize"};
  options.varyings.push_back({1, "flta", "", 0});
  ResourceOptions& image = options.resources.emplace_back();
  image.name = "image";
  image.format = "rgba8unrom";
  std::vector<std::string> helps;
  for (const Diagnostic& diagnostic : Translate({}, options).diagnostics) helps.push_back(diagnostic.help);
  EXPECT_EQ(helps, (std::vector<std::string>{"did you mean 'point-size'?", "did you mean 'flat'?",
                                             "did you mean 'rgba8unorm'?"}));
}

TEST(OptionTable, TranslateReportsEveryBadValue) {
  Options options;
  options.allow = {"point-size", "triples"};
  options.varyings.push_back({1, "wavy", "", 5});
  const Result result = Translate({}, options);
  EXPECT_FALSE(result.ok);
  ASSERT_EQ(result.diagnostics.size(), 3U);
  EXPECT_EQ(result.diagnostics[0].message, "there is no approximation 'triples' to allow");
  EXPECT_EQ(result.diagnostics[2].code, "option");
}

}  // namespace
}  // namespace tincture
